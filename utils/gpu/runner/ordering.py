"""Runs a lock and message passing, with our atomics and with plain LLVM's."""

from ctypes import c_void_p

from .driver import Device

# Each block has a flag, a reply and a message, in cache lines of their own.
LINE = 128
_ROUNDS = 2000


def _count_lost_updates(device: Device, module: c_void_p, by: str, blocks: int) -> int:
    with device.upload(bytes(2 * LINE)) as memory:
        device.launch(module, f"lock_{by}", blocks, 1, [memory, _ROUNDS])
        total = int.from_bytes(device.read(memory)[LINE:LINE + 4], "little")
    return blocks * _ROUNDS - total


def _count_stale_reads(device: Device, module: c_void_p, by: str, blocks: int) -> int:
    with device.upload(bytes(blocks * 2 * LINE)) as memory:
        device.launch(module, f"message_{by}", blocks, 1, [memory, _ROUNDS])
        content = device.read(memory)
    return sum(int.from_bytes(content[start:start + 4], "little")
               for start in range(3 * LINE, len(content), 4 * LINE))


def run(device: Device, module: c_void_p) -> int:
    """Returns how often ours fail."""
    # Blocks wait for one another, so all must run at once.
    blocks = max(2, device.multiprocessors // 2 * 2)
    failures = 0
    print(f"{'Failures':24}{'ours':>10}{'plain LLVM':>12}{'of':>10}")
    for name, count, tries in (("A lock", _count_lost_updates, blocks),
                               ("Message passing", _count_stale_reads, blocks // 2)):
        ours, plain = (count(device, module, by, blocks) for by in ("ours", "plain"))
        print(f"{name:24}{ours:10}{plain:12}{tries * _ROUNDS:10}")
        failures += ours
    return failures
