"""Judges an answer's `sequence` against the code, and as advice by itself."""

from collections.abc import Iterator

from . import judge
from .cell import Cell
from .intrinsics import meaning
from .listing import ORDERING_LOST, Instruction, Listing, Step


def _named(mnemonic: str) -> Step:
    return lambda instruction: instruction.mnemonic == mnemonic


def _followed(sequence: list[str], code: Listing, cell: Cell,
              reading: judge.Reading) -> Listing:
    """What someone would write who knew the sequence alone. It gives no
    operands, so those are the code's."""
    in_code = {i.mnemonic: i for i in reversed(code.instructions)}
    in_code |= {a.mnemonic: code.instructions[a.position] for a in reading.atomics}
    own, others = judge.divide(code, judge.Context())
    listed = [code.instructions[access.position] for access in others]
    listed += [code.as_wait(name) or in_code[name] for name in sequence]
    if cell.op == "fence":
        listed += [code.instructions[own[-1].position]]
    return code.rewritten([Instruction(i.mnemonic, i.operands) for i in listed])


def _too_weak(sequence: list[str], code: Listing, cell: Cell,
              reading: judge.Reading) -> Iterator[str]:
    advice = _followed(sequence, code, cell, reading)
    count = len(judge.divide(code, judge.Context())[1])
    others = advice.accesses[:count]
    inspect = advice.inspect_fence if cell.op == "fence" else advice.inspect
    for access in advice.accesses[count:]:
        yield from (flaw.detail for flaw in inspect(access, cell, others)
                    if flaw.id == ORDERING_LOST)


def faults(sequence: list[str], cell: Cell, reading: judge.Reading) -> Iterator[str]:
    """Waits aside, the sequence and the code must agree: llc leaves out a wait
    for which nothing is outstanding, and adds others for its own needs."""
    code = reading.listing
    assert code
    firm = [name for name in sequence if not code.as_wait(name)]
    shown = [i.mnemonic for i in code.instructions if code.synchronizes(i)]
    if missing := [name for name in shown if name not in sequence]:
        yield f"the sequence leaves out {missing[0]}"
    elif reading.atomics and not {a.mnemonic for a in reading.atomics} & set(firm):
        yield f"the sequence leaves out {reading.atomics[0].mnemonic}"
    elif not code.may_pass(list(map(_named, firm))):
        yield f"no path through the code has the sequence {'; '.join(firm)}"
    elif not reading.certain_ids:
        for detail in _too_weak(sequence, code, meaning(cell), reading):
            yield f"with the sequence alone, {detail}"
            return
