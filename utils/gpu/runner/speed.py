"""Times our atomics beside plain LLVM's, nvcc's and libcu++'s."""

import array
import random
import statistics
from ctypes import c_void_p
from typing import Any

from . import reference
from .driver import Device

THREADS = 256
SHARED_ADDRESSES = 1024
MAKERS = ("ours", "plain", "nvcc", "libcudacxx")
# Threads, by the number of addresses. A loop on one address takes quadratic time.
_LOADS = {1: 1 << 14, 1024: 1 << 20, 1 << 20: 1 << 22}
_REPETITIONS = 7


def _operands(type: str, count: int) -> bytes:
    """A sum of them stays finite, and a minimum or a maximum keeps changing."""
    element, lanes = reference.parse_type(type)
    if element.kind == "i" or element.bits == 16:
        one = 1 if element.kind == "i" else element.encode(1.0)
        other = 3 if element.kind == "i" else element.encode(-1.0)
        return b"".join(bits.to_bytes(element.size, "little") * lanes
                        for bits in (one, other)) * (count // 2)
    source = random.Random(0)
    return array.array("f" if element.bits == 32 else "d", (
        source.uniform(-1, 1) * (1 + index)
        for index in range(count * lanes))).tobytes()


def _time(device: Device, modules: dict[str, c_void_p], work: dict[str, Any],
          addresses: int) -> dict[str, float]:
    count = _LOADS[addresses]
    element, lanes = reference.parse_type(work["type"])
    zeros = bytes(max(addresses, SHARED_ADDRESSES) * element.size * lanes)
    # An odd step visits each address equally often.
    indices = array.array("I", (index * 40503 % addresses
                                for index in range(addresses)))
    times: dict[str, list[float]] = {maker: [] for maker in work["makers"]}
    with (device.upload(zeros) as memory,
          device.upload(indices.tobytes() * (count // addresses)) as places,
          device.upload(_operands(work["type"], count)) as operands):
        # They take turns, so that a change of clock affects all alike.
        for _ in range(1 + _REPETITIONS):
            for maker, taken in times.items():
                device.write(memory, zeros)
                taken.append(device.launch(modules[maker], f"{maker}_{work['name']}",
                                           count // THREADS, THREADS,
                                           [memory, places, operands]))
    return {maker: statistics.median(taken[1:]) for maker, taken in times.items()}


def _judge(work: dict[str, Any], addresses: int, times: dict[str, float]) -> str:
    goal = work["goals"].get(str(addresses))
    peers = [times[maker] for maker in work["peers"] if maker in times]
    if not (goal and peers):
        return ""
    ratio = min(peers) / times["ours"]
    return f"{ratio:7.2f}x, goal {goal:.2f}x: {'met' if ratio >= goal else 'MISSED'}"


def run(device: Device, modules: dict[str, c_void_p],
        works: list[dict[str, Any]]) -> None:
    """A missed goal is shown, but is no failure."""
    print(f"{'Microseconds':22}{'addresses':>10}"
          + "".join(f"{maker:>12}" for maker in MAKERS) + "  faster than the peer by")
    for work in works:
        for addresses in _LOADS:
            if work["is_shared"] and addresses > SHARED_ADDRESSES:
                continue
            times = _time(device, modules, work, addresses)
            print(f"{work['name']:22}{addresses:10}" + "".join(
                f"{1000 * times[maker]:12.1f}" if maker in times else f"{'-':>12}"
                for maker in MAKERS) + "  " + _judge(work, addresses, times))
