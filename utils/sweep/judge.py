"""Says from assembly alone whether a function does what a cell asks."""

from collections.abc import Iterator
from typing import NamedTuple

from .amdgpu import PAYLOAD, AMDGPUListing, shares_its_stack
from .cell import MOVE_OPS, Cell, Setting
from .intrinsics import meaning
from .listing import UNAWAITED_WRITE_BACK, UNSUPPORTED, Access, Flaw, Listing
from .nvptx import NVPTXListing
from .toolchain import Compiled
from .values import ValueType, parse_type

_BITWISE = ("and", "or", "xor")
_TRANSFERS = ("load", "store")
_BY_ADDING = {"sub": "add", "fsub": "fadd"}


class Reading(NamedTuple):
    flaws: list[Flaw]
    atomics: list[Access] = []  # The accesses that do the cell's work.
    loops: bool = False
    native: bool = False  # One access of the asked width, and no retry.
    unawaited: bool = False

    @property
    def ids(self) -> set[str]:
        return {flaw.id for flaw in self.flaws}

    def __str__(self) -> str:
        if self.flaws:
            return "; ".join(dict.fromkeys(flaw.detail for flaw in self.flaws))
        shown = ", ".join(dict.fromkeys(a.mnemonic for a in self.atomics))
        return (shown or "ordinary accesses") + (" in a loop" if self.loops else "")


def _is_unshared(cell: Cell, setting: Setting) -> bool:
    return cell.storage == "private" and not shares_its_stack(setting)


def _needs_payload(cell: Cell, setting: Setting) -> bool:
    return (setting.target == "amdgpu" and not _is_unshared(cell, setting)
            and (cell.releases or cell.is_seq_cst))


def prepare(function: str, cell: Cell, setting: Setting) -> str:
    """The IR to compile, so that `read` can see a release in its assembly."""
    if not _needs_payload(meaning(cell), setting):
        return function
    header, first, rest = function.split("\n", 2)
    if first.startswith(" "):
        return f"{header}\n{PAYLOAD}{first}\n{rest}"
    return f"{header}\n{first}\n{PAYLOAD}{rest}"  # After the entry label.


def _find_atomics(code: Listing, cell: Cell) -> list[Access]:
    # Wide operands are passed on the stack.
    accesses = [a for a in code.accesses
                if a.storage != "private" or a.op not in _TRANSFERS]
    accesses = accesses[_needs_payload(cell, code.setting):]
    updates = [a for a in accesses if a.op not in _TRANSFERS]
    if updates or cell.op not in _TRANSFERS:
        return updates
    return [a for a in accesses if a.op == cell.op]


def _reaches(access: Access, cell: Cell, setting: Setting) -> bool:
    if cell.storage == "private":
        return access.storage == "generic"  # No scratch instruction is atomic.
    if access.storage == cell.storage:
        return True
    if cell.storage == "generic":
        # llc may test the address at run time and branch.
        return setting.target == "amdgpu" and access.storage in ("global",
                                                                 "shared")
    # AMD's flat addresses of global memory are the global ones.
    return (setting.target == "amdgpu"
            and (cell.storage, access.storage) == ("global", "generic"))


def _computes(code: Listing, access: Access, cell: Cell,
              value: ValueType) -> bool:
    """Whether one such access does the operation on the bits it covers."""
    if cell.op in MOVE_OPS + _BITWISE:
        stand_ins = {"store": ["xchg"], "load": ["cmpxchg", "or", "add"]}
        return access.op in [cell.op] + stand_ins.get(cell.op, [])
    if access.op != cell.op and not (access.op == _BY_ADDING.get(cell.op)
                                     and code.negates()):
        return False
    return (access.kind == value.kind
            and access.bits == value.element_bits * access.lanes)


def _check_work(code: Listing, atomics: list[Access], cell: Cell,
                value: ValueType) -> Iterator[str]:
    """What is wrong with the operation or the width."""
    for access in atomics:
        name = access.mnemonic
        retries = code.is_in_loop(access.position)
        if retries and access.op != "cmpxchg":
            yield f"{name} is in a loop"
        if not retries and not _computes(code, access, cell, value):
            yield f"{name} is not {cell.op} on {cell.type}"
        if access.bits > value.bits:
            # Masks can spare the rest of a word; a bare call has none.
            masked = retries or cell.op in _BITWISE + ("load",)
            if not masked or cell.intrinsic or cell.storage == "image":
                yield f"{name} covers {access.bits} bits, not {value.bits}"
        elif access.bits < value.bits and not (
                cell.elementwise and access.bits >= value.element_bits):
            yield f"{name} covers {access.bits} of {value.bits} bits"
        piece = min(access.bits, value.bits)
        if cell.elementwise and (retries or cell.op in _BITWISE + _TRANSFERS):
            piece = value.element_bits
        if cell.align and piece > cell.align * 8:
            yield f"{name} is misaligned"
        if not access.returns and (retries or cell.used
                                   and cell.op != "store"):
            yield f"{name} returns nothing"
    # A run-time test of the address repeats the work for each storage.
    for storage in {access.storage for access in atomics}:
        covered = sum(a.bits for a in atomics if a.storage == storage)
        if covered < value.bits:
            yield f"only {covered} of {value.bits} bits are accessed"


def _read_private(code: Listing, cell: Cell) -> Reading:
    """No other thread sees private memory, so ordinary accesses will do."""
    needed = "load" if cell.op == "load" else "store"
    if (any(a.op == needed for a in code.accesses)
            and all(a.storage == "private" and a.op in _TRANSFERS
                    for a in code.accesses)):
        return Reading([])
    return Reading([Flaw(UNSUPPORTED, f"there is no private {needed}")])


def read(compiled: Compiled, cell: Cell, setting: Setting) -> Reading:
    if compiled.failure:
        return Reading([Flaw(UNSUPPORTED, compiled.failure)])
    cell = meaning(cell)
    reader = NVPTXListing if setting.target == "nvptx" else AMDGPUListing
    code = reader(compiled.assembly, setting)
    if _is_unshared(cell, setting):
        return _read_private(code, cell)

    atomics = _find_atomics(code, cell)
    if not atomics:
        return Reading([Flaw(UNSUPPORTED, "there is no atomic access")])
    wrong = [f"{a.mnemonic} is not on {cell.storage} memory" for a in atomics
             if not _reaches(a, cell, setting)]
    loops = any(code.is_in_loop(access.position) for access in atomics)
    native = not loops and len({a.storage for a in atomics}) == len(atomics)
    native &= all(a.op in (cell.op, _BY_ADDING.get(cell.op)) for a in atomics)
    if cell.type:
        value = parse_type(cell.type, setting.target)
        wrong += _check_work(code, atomics, cell, value)
        native &= all(access.bits == value.bits for access in atomics)
    else:
        wrong += [f"{a.mnemonic} is not {cell.op}" for a in atomics
                  if a.op != cell.op]
    flaws = [Flaw(UNSUPPORTED, detail) for detail in wrong]
    for access in atomics:
        flaws += code.inspect(access, cell)
    others = [flaw for flaw in flaws if flaw.id != UNAWAITED_WRITE_BACK]
    return Reading(others, atomics, loops, native, others != flaws)
