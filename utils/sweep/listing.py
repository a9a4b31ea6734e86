"""One function's assembly, and what a target's manuals say of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from .cell import Cell, Setting

# Ways in which code can be wrong, by the ids of atomic-ir's findings.
UNSUPPORTED = "unsupported"
ORDERING_LOST = "ordering-lost"
SCOPE_LOST = "scope-lost"
FLUSHES_DENORMALS = "flushes-denormals"
# llc's own fault, in fences too, which nothing works around yet. The sweep
# counts it apart: see docs/llvm-faults.md.
UNAWAITED_WRITE_BACK = "unawaited-write-back"


class Flaw(NamedTuple):
    id: str
    detail: str
    from_manual: bool = False  # No tool, and nothing in the code, shows it.


class Instruction(NamedTuple):
    mnemonic: str
    operands: str


class Access(NamedTuple):
    """An instruction that touches memory."""

    position: int
    mnemonic: str
    op: str  # As IR names it, if it does.
    storage: str
    bits: int
    kind: str = "i"  # Of the elements that it computes on.
    lanes: int = 1
    returns: bool = True


Step = Callable[[Instruction], bool]


class Listing(ABC):
    """A control-flow graph of instructions. The one past the last returns."""

    def __init__(self, text: str, setting: Setting) -> None:
        self.setting = setting
        self.instructions: list[Instruction] = []
        self.labels: dict[str, int] = {}
        for line in self.split(text):
            if line.endswith(":"):
                self.labels[line[:-1]] = len(self.instructions)
            else:
                mnemonic, *operands = line.split(None, 1)
                self.instructions.append(
                    Instruction(mnemonic, "".join(operands)))
        self.end = len(self.instructions)
        self.successors = [self.follow(i) for i in range(self.end)] + [[]]
        self.accesses = [access for i in range(self.end)
                         if (access := self.decode(i))]

    @abstractmethod
    def split(self, text: str) -> Iterator[str]:
        """The labels and instructions, without comments and directives."""

    @abstractmethod
    def follow(self, position: int) -> list[int]:
        """Where control goes next."""

    @abstractmethod
    def decode(self, position: int) -> Access | None:
        """What the instruction does to memory."""

    @abstractmethod
    def negates(self) -> bool:
        """Whether the function changes a sign, to subtract by adding."""

    @abstractmethod
    def inspect(self, access: Access, cell: Cell) -> Iterator[Flaw]:
        """Where an access falls short of a cell, operation and width aside."""

    def always_passes(self, start: int, goal: int,
                      steps: Sequence[Step]) -> bool:
        """Whether every path from start to goal takes the steps, in order."""
        seen = set()
        pending = [(start, 0)]
        while pending:
            state = position, taken = pending.pop()
            if taken == len(steps) or state in seen:
                continue
            seen.add(state)
            if position == goal:
                return False
            if position < self.end:
                taken += steps[taken](self.instructions[position])
            pending += [(to, taken) for to in self.successors[position]]
        return True

    def is_in_loop(self, position: int) -> bool:
        return not self.always_passes(position + 1, position,
                                      [lambda _: False])
