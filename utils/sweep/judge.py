"""Says from assembly alone whether a function does what a cell asks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from . import shortcuts
from .amdgpu import AMDGPUListing, shares_its_stack
from .cell import MOVE_OPS, NOT_PRIVATE, SAME_TYPE, THREAD, Cell, Setting
from .intrinsics import describe, meaning
from .listing import (ORDERING_LOST, TRANSFERS, UNSUPPORTED, UPDATE_LOST, Access,
                      Flaw, Listing)
from .marks import SCAFFOLD
from .nvptx import NVPTXListing
from .toolchain import Compiled
from .values import ValueType, parse_type

_BITWISE = ("and", "or", "xor")
_BY_ADDING = {"sub": "add", "fsub": "fadd"}


class Context(NamedTuple):
    """What is known of the code around an atomic."""

    # Where a generic pointer can lead. Empty if anywhere.
    storages: tuple[str, ...] = ()
    # The operand, if it is a constant. Another operation may then give the same
    # result.
    constant: str = ""
    is_polled: bool = False  # A loop waits for its result to change.
    line: int = 0  # The atomic's, if the function has others.


class Reading(NamedTuple):
    flaws: list[Flaw]
    # The accesses that do the cell's work. Where the code tests an address,
    # these and the next two are for global memory.
    atomics: list[Access] = []
    loops: bool = False
    native: bool = False  # One access of the asked width, and no retry.
    listing: Listing | None = None
    shortcuts: list[Access] = []  # Those that mostly spare the loop.

    @property
    def ids(self) -> set[str]:
        return {flaw.id for flaw in self.flaws}

    @property
    def certain_ids(self) -> set[str]:
        return {flaw.id for flaw in self.flaws if not flaw.depends_on_address}

    def __str__(self) -> str:
        if self.flaws:
            return "; ".join(dict.fromkeys(flaw.detail for flaw in self.flaws))
        shown = ", ".join(dict.fromkeys(a.mnemonic for a in self.atomics))
        return (shown or "ordinary accesses") + (" in a loop" if self.loops else "")


def is_faster(cell: Cell, plain: Reading, ours: Reading) -> bool:
    """Whether ours gets past a retry loop that plain LLVM or ptxas builds, lets lanes
    share one, or keeps a scope that plain LLVM widens."""
    def is_narrow(code: Reading) -> bool:
        return any(re.search(r"\.(cta|cluster)\.", a.mnemonic) for a in code.atomics)

    is_shared = ours.listing is not None and any(
        each.mnemonic.startswith("match.") for each in ours.listing.instructions)
    is_paired = (SAME_TYPE in cell.promises and cell.type in ("f16", "bf16")
                 and any(each.lanes == 2 for each in ours.atomics))
    return (is_paired or is_narrow(ours) and not is_narrow(plain)
            or plain.loops and (not ours.loops or bool(ours.shortcuts) or is_shared))


def parse(assembly: str, setting: Setting, has_buffers: bool = False) -> Listing:
    if setting.target == "nvptx":
        return NVPTXListing(assembly, setting)
    return AMDGPUListing(assembly, setting, has_buffers)


def divide(code: Listing, context: Context) -> tuple[list[Access], list[Access]]:
    """The atomic's own accesses, and the others that it has to order."""
    own, others = [], []
    for access in code.accesses:
        line = code.lines[access.position]
        if line == context.line if context.line else line != SCAFFOLD:
            own.append(access)
        elif line and access.storage not in ("private", "constant"):
            others.append(access)
    return own, others


def _find_atomics(own: list[Access], cell: Cell) -> list[Access]:
    updates = [a for a in own if a.op not in TRANSFERS]
    if updates or cell.op not in TRANSFERS:
        return updates
    # Wide operands are passed on the stack.
    return [a for a in own if a.op == cell.op and a.storage != "private"]


def _reaches(access: Access, cell: Cell, setting: Setting) -> bool:
    if cell.storage == "generic":
        # The code may test the address at run time and branch.
        return access.storage in ("generic", "global", "shared")
    if cell.storage == "private":
        return access.storage == "generic"  # No scratch instruction is atomic.
    # AMD's flat addresses of global memory are the global ones.
    return access.storage == cell.storage or (
        setting.target, cell.storage, access.storage) == (
            "amdgpu", "global", "generic")


def _computes(code: Listing, access: Access, cell: Cell,
              value: ValueType) -> bool:
    """Whether one such access does the operation on the bits it covers."""
    if cell.op in (*MOVE_OPS, *_BITWISE):
        stand_ins = {"store": ["xchg"], "load": ["cmpxchg", "or", "add"]}
        return access.op in [cell.op] + stand_ins.get(cell.op, [])
    if access.op != cell.op and not (access.op == _BY_ADDING.get(cell.op)
                                     and code.negates()):
        return False
    return (access.kind == value.kind
            and access.bits == value.element_bits * access.lanes)


def _check_work(code: Listing, atomics: list[Access], cell: Cell,
                context: Context) -> Iterator[str]:
    """What is wrong with the operation or the width."""
    value = parse_type(cell.type, code.setting.target)
    for access in atomics:
        name = access.mnemonic
        in_loop = code.is_in_loop(access.position)
        retries = (in_loop and access.op == "cmpxchg"
                   or shortcuts.is_first_try(code, access, atomics))
        if shortcuts.is_pair(access, cell, value) and not in_loop and (
                cell.op == "fadd" or context.constant or code.negates()):
            continue
        if in_loop and not (retries or context.is_polled or context.line):
            yield f"{name} is in a loop"
        if not (retries or context.constant or _computes(code, access, cell, value)):
            yield f"{name} is not {cell.op} on {cell.type}"
        if access.bits > value.bits:
            # Masks can spare the rest of a word; a bare call has none.
            masked = (retries or cell.weak or cell.op in _BITWISE + ("load",)
                      or context.constant and access.op in _BITWISE)
            # A wider load of sub-byte elements takes each for a register's worth.
            unpacks = access.op == "load" and value.element_bits < 8
            if not masked or unpacks or cell.intrinsic or cell.storage == "image":
                yield f"{name} covers {access.bits} bits, not {value.bits}"
        elif access.bits < value.bits and not (
                cell.elementwise and access.bits >= value.element_bits):
            yield f"{name} covers {access.bits} of {value.bits} bits"
        piece = min(access.bits, value.bits)
        if cell.elementwise and (retries or cell.op in _BITWISE + TRANSFERS):
            piece = value.element_bits
        if cell.align and piece > cell.align * 8:
            yield f"{name} is misaligned"
        # In a library, the loop around a compare-swap may be the author's.
        is_read = retries and not (context.line and cell.op == "cmpxchg")
        if not access.returns and (is_read or cell.used and cell.op != "store"):
            yield f"{name} returns nothing"
    # A run-time test of the address repeats the work for each storage.
    for storage in {access.storage for access in atomics}:
        covered = sum(a.bits for a in atomics if a.storage == storage)
        if covered < value.bits:
            yield f"only {covered} of {value.bits} bits are accessed"


def _read_stack(code: Listing, own: list[Access], cell: Cell,
                context: Context) -> Reading:
    """No other thread sees the stack, so ordinary accesses will do."""
    flaws = list(code.inspect_stack(own))
    needed = "load" if cell.op == "load" else "store"
    if cell.storage == "private":
        is_done = any(a.op == needed for a in own) and all(
            a.storage == "private" and a.op in TRANSFERS for a in own)
    else:
        # Where it is inlined, the optimizer may keep the value in a register.
        is_done = bool(context.storages or context.line) or any(
            a.storage in ("private", "generic")
            and (a.op == needed or a.op not in TRANSFERS) for a in own)
    if not is_done:
        flaws.append(Flaw(UNSUPPORTED, f"there is no private {needed}"))
    return Reading(flaws)


def _needs_stack_atomic(own: list[Access], cell: Cell, setting: Setting) -> bool:
    if not shares_its_stack(setting):
        return False
    if cell.storage == "private":
        return cell.reach > THREAD or any(a.storage != "private" for a in own)
    # No wider atomic works there, so LLVM defines it as a load and a store.
    return parse_type(cell.type, "amdgpu").bits <= 32


def _read_in(storage: str, code: Listing, cell: Cell, context: Context) -> Reading:
    """Judges the code for an address in one storage."""
    own, others = divide(code, context)
    setting = code.setting
    if storage == "private" and not _needs_stack_atomic(own, cell, setting):
        return _read_stack(code, own, cell, context)

    atomics = _find_atomics(own, cell)
    wrong = [f"{a.mnemonic} is not on {cell.storage} memory" for a in atomics
             if not _reaches(a, cell, setting)]
    everywhere = atomics
    if cell.storage == "generic":
        own = [a for a in own if a.storage in ("generic", storage)]
        atomics = _find_atomics(own, cell)
        if setting.target == "nvptx":
            everywhere = atomics
    if not atomics:
        if cell.op not in TRANSFERS and {a.op for a in own} == {"load"}:
            return Reading([Flaw(UPDATE_LOST, "the update has become a load")])
        return Reading([Flaw(UNSUPPORTED, "there is no atomic access")])

    loops = any(code.is_in_loop(access.position) for access in everywhere)
    native = not loops and len({a.storage for a in everywhere}) == len(everywhere)
    fast: list[Access] = []
    pairs: list[Access] = []
    native &= all(a.op in (cell.op, _BY_ADDING.get(cell.op)) for a in everywhere)
    if cell.type:
        value = parse_type(cell.type, setting.target)
        fast += shortcuts.find(code, atomics, cell, value, context.constant)
        pairs += [a for a in atomics if shortcuts.is_pair(a, cell, value)]
        wrong += _check_work(code, [a for a in atomics if a not in fast], cell, context)
        native &= all(access.bits == value.bits for access in everywhere)
    else:
        wrong += [f"{a.mnemonic} is not {cell.op}" for a in atomics
                  if a.op != cell.op]
    flaws = [Flaw(UNSUPPORTED, detail) for detail in wrong]
    for access in atomics:
        asked = shortcuts.as_asked(cell) if access in fast + pairs else cell
        flaws += code.inspect(access, asked._replace(storage=storage), others)
    if context.is_polled and not any(code.is_in_loop(a.position) for a in atomics):
        flaws.append(Flaw(ORDERING_LOST, f"{atomics[0].mnemonic} has left the "
                                         "polling loop"))
    return Reading(flaws, everywhere, loops, native, shortcuts=fast)


def _read_fence(code: Listing, cell: Cell, context: Context) -> Reading:
    own, others = divide(code, context)
    marks = [access for access in own if access.storage != "private"]
    if not marks:
        return Reading([Flaw(UNSUPPORTED, "the store after the fence is missing")])
    return Reading([flaw for mark in marks
                    for flaw in code.inspect_fence(mark, cell, others)],
                   native=True, listing=code)


def read_listing(code: Listing, cell: Cell, context: Context) -> Reading:
    if cell.op == "fence":
        return _read_fence(code, cell, context)
    storages = context.storages or (cell.storage,)
    is_open = storages == ("generic",)
    if is_open:
        # A call by name is that instruction and nothing more.
        may_be_private = not (cell.intrinsic or cell.instruction
                              or NOT_PRIVATE in cell.promises)
        storages = ("global", "shared") + ("private",) * may_be_private
    readings = [_read_in(storage, code.assuming(storage), cell, context)
                for storage in storages]
    flaws = [flaw._replace(depends_on_address=is_open and (
                 flaw.depends_on_address or storage == "private"))
             for storage, reading in zip(storages, readings)
             for flaw in reading.flaws]
    # An answer is about the code for a pointer that passes no test.
    usual = int(is_open and any(each.mnemonic == "isspacep.global"
                                for each in code.instructions))
    return readings[usual]._replace(flaws=flaws, listing=code)


def read(compiled: Compiled, cell: Cell, setting: Setting,
         context: Context = Context()) -> Reading:
    if compiled.failure:
        return Reading([Flaw(UNSUPPORTED, compiled.failure)])
    if re.search(r"\b__atomic_\w", compiled.assembly):
        return Reading([Flaw(UNSUPPORTED, "it calls libatomic, which a GPU lacks")])
    cell = meaning(cell)
    if cell.intrinsic:
        cell = cell._replace(type=describe(cell.intrinsic).computes_on or cell.type)
    code = parse(compiled.assembly, setting, cell.storage == "buffer")
    return read_listing(code, cell, context)
