"""One function's assembly, and what a target's manuals say of it."""

import copy
import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from .cell import Cell, Setting

# Ways in which code can be wrong, by the ids of atomic-ir's findings.
UNSUPPORTED = "unsupported"
ORDERING_LOST = "ordering-lost"
SCOPE_LOST = "scope-lost"
FLUSHES_DENORMALS = "flushes-denormals"
PRIVATE_ADDRESS = "private-address"
UPDATE_LOST = "update-lost"
LANES_MERGED = "lanes-merged"

TRANSFERS = ("load", "store")


class Flaw(NamedTuple):
    id: str
    detail: str
    from_manual: bool = False  # No tool, and nothing in the code, shows it.
    # It needs a generic pointer to lead to one storage, which IR does not say.
    depends_on_address: bool = False


class Instruction(NamedTuple):
    mnemonic: str
    operands: str
    guard: str = ""  # The predicate that it runs under.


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


@functools.lru_cache(1 << 16)
def _instruction(statement: str) -> Instruction:
    words = statement.split()
    guard = words.pop(0)[1:] if statement[0] == "@" else ""
    return Instruction(words[0], " ".join(words[1:]), guard)


class Listing(ABC):
    """A control-flow graph of instructions. The one past the last returns."""

    def __init__(self, text: str, setting: Setting) -> None:
        self.setting = setting
        self.instructions: list[Instruction] = []
        self.lines: list[int] = []  # In the source; 0 if unknown.
        self.labels: dict[str, int] = {}
        line = 0
        for statement in self.split(text):
            if statement.startswith((".loc ", ".loc\t")):
                line = int(statement.split()[2])
            elif statement.endswith(":"):
                self.labels[statement[:-1]] = len(self.instructions)
            elif statement[0] != ".":
                self.instructions.append(_instruction(statement))
                self.lines.append(line)
        self._connect()

    def _connect(self) -> None:
        self.end = len(self.instructions)
        self.successors = [self.follow(i) for i in range(self.end)] + [[]]
        self.accesses = [access for i in range(self.end)
                         if (access := self.decode(i))]

    @abstractmethod
    def split(self, text: str) -> Iterator[str]:
        """The labels, instructions and directives, without comments."""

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
    def synchronizes(self, instruction: Instruction) -> bool:
        """Whether it is a fence, a cache operation or a test of an address."""

    @abstractmethod
    def inspect(self, access: Access, cell: Cell,
                others: list[Access]) -> Iterator[Flaw]:
        """Where an access falls short of a cell, operation and width aside.
        `others` are the function's accesses that it has to order."""

    @abstractmethod
    def inspect_fence(self, after: Access, cell: Cell,
                      others: list[Access]) -> Iterator[Flaw]:
        """The same for the fence that stands just before an access."""

    @abstractmethod
    def inspect_stack(self, accesses: list[Access]) -> Iterator[Flaw]:
        """What goes wrong if an atomic's accesses are given a stack address."""

    @abstractmethod
    def inspect_release(self, earlier: list[Access], access: Access,
                        cell: Cell) -> Iterator[Flaw]:
        """What fails to keep earlier accesses ahead of one that releases, by itself
        or through a fence. For a seq_cst load, what fails to give the total order."""

    @abstractmethod
    def inspect_acquire(self, access: Access, later: list[Access],
                        cell: Cell) -> Iterator[Flaw]:
        """The same for the accesses after one that acquires."""

    @abstractmethod
    def constant_loads(self) -> list[Access]:
        """Those through a cache for constants, which no acquire reaches."""

    @abstractmethod
    def definitions(self, position: int) -> dict[str, list[str]]:
        """Each register that the instruction writes, with the registers and numbers
        that it is computed from."""

    @abstractmethod
    def address(self, access: Access) -> list[str]:
        """The registers and numbers that it is made of."""

    @abstractmethod
    def branches_as_one(self, instruction: Instruction) -> bool:
        """Whether it is a conditional branch that all lanes take together."""

    @abstractmethod
    def combines_lanes(self, instruction: Instruction) -> bool:
        """Whether it counts or matches the lanes, so that one can act for all."""

    def assuming(self, storage: str) -> "Listing":
        """The code that can run if the address is in that storage."""
        return self

    def find_lapses(self) -> Iterator[tuple[str, int]]:
        """Each cache operation that lacks a wait, whatever it was meant to order."""
        return iter(())

    def as_wait(self, mnemonic: str) -> Instruction | None:
        """If it is a wait, the form that waits for all that it can."""
        return None

    def rewritten(self, instructions: list[Instruction]) -> "Listing":
        """Other code for the same processor, with no branch."""
        other = copy.copy(self)
        other.instructions, other.lines = instructions, [0] * len(instructions)
        other._connect()
        return other

    def reachable(self, starts: Collection[int],
                  avoiding: Collection[int] = ()) -> set[int]:
        seen, pending = set(starts), list(starts)
        while pending:
            fresh = set(self.successors[pending.pop()]).difference(seen, avoiding)
            seen |= fresh
            pending += fresh
        return seen

    def always_passes(self, starts: Collection[int], goals: Collection[int],
                      steps: Sequence[Step]) -> bool:
        """Whether every path from a start to a goal takes the steps, in order."""
        seen = set()
        pending = [(start, 0) for start in starts]
        while pending:
            state = position, taken = pending.pop()
            if taken == len(steps) or state in seen:
                continue
            seen.add(state)
            if position in goals:
                return False
            if position < self.end:
                taken += steps[taken](self.instructions[position])
            pending += [(to, taken) for to in self.successors[position]]
        return True

    def may_pass(self, steps: Sequence[Step]) -> bool:
        """Whether some path takes the steps, in order."""
        places = {0}
        for step in steps:
            places = {to for position in self.reachable(places) - {self.end}
                      if step(self.instructions[position])
                      for to in self.successors[position]}
        return bool(places)

    def is_in_loop(self, position: int) -> bool:
        return position in self.reachable(self.successors[position])


def positions(accesses: list[Access]) -> list[int]:
    return [access.position for access in accesses]
