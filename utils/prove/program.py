"""A small concurrent program, as its source has it, and how that runs."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

from gpu.runner import reference
from random_modules.idioms import Idiom
from sweep.cell import SCOPES, THREAD

from .memory import Variable
from .model.events import Place
from .requests import Access, End, Fence, Request, Strength, Undefined
from .warp import SPREAD

Operand = int | str  # Bits, or a register.

_MOST_STATEMENTS = 1000  # Between two requests.


def _show(operand: Operand) -> str:
    return operand if isinstance(operand, str) else f"{operand:#x}".removeprefix(
        "0x" * (operand < 10))


class Style(NamedTuple):
    """What changes the code for an atomic, but not its meaning."""

    lanes: int = 1  # The variable is the last element of such a vector.
    promises: tuple[str, ...] = ()
    is_constant: bool = False  # Whether the optimizer sees the operand.
    is_volatile: bool = False
    instruction: str = ""  # One that the builder is asked for by name.
    idiom: Idiom | None = None  # The source spells it out as this retry loop.


class Operation(NamedTuple):
    op: str  # load, store, cmpxchg, or one of atomicrmw's.
    variable: Variable
    ordering: str = ""  # Empty for an ordinary access.
    scope: int = THREAD
    target: str = ""
    value: Operand = 0
    compare: Operand = 0
    failure_ordering: str = ""  # Of a cmpxchg.
    style: Style = Style()
    is_reduction: bool = False

    def __str__(self) -> str:
        operands = [self.variable.name, _show(self.compare), _show(self.value)]
        del operands[1:{"load": 3, "cmpxchg": 1}.get(self.op, 2)]
        words = [self.target and f"{self.target} =", self.op, ", ".join(operands),
                 self.ordering, self.failure_ordering,
                 self.ordering and SCOPES[self.scope]]
        return " ".join(filter(None, words))


class FenceStatement(NamedTuple):
    ordering: str
    scope: int
    promises: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"fence {self.ordering} {SCOPES[self.scope]}"


class Sum(NamedTuple):
    target: str
    left: Operand
    right: Operand

    def __str__(self) -> str:
        return f"{self.target} = {_show(self.left)} + {_show(self.right)}"


class Branch(NamedTuple):
    left: Operand
    is_equal: bool
    right: Operand
    label: str

    def __str__(self) -> str:
        return (f"if {_show(self.left)} {'==' if self.is_equal else '!='} "
                f"{_show(self.right)} goto {self.label}")


class Label(NamedTuple):
    name: str

    def __str__(self) -> str:
        return f"{self.name}:"


Statement = Operation | FenceStatement | Sum | Branch | Label


class Routine(NamedTuple):
    """What one thread does. Its registers start at zero."""

    statements: tuple[Statement, ...]
    results: tuple[str, ...]
    place: Place = Place()


class Program(NamedTuple):
    name: str
    variables: tuple[Variable, ...]
    routines: tuple[Routine, ...]
    observed: tuple[int, ...] = ()  # The variables whose last values count.
    lanes: int = 1  # So many of the first routines are lanes of one warp.

    def find_lane(self, routine: int) -> int:
        return SPREAD[routine if routine < self.lanes else 0]

    def __str__(self) -> str:
        lines = [self.name, *(f"  {each}" for each in self.variables)]
        for number, routine in enumerate(self.routines):
            where = ", ".join(map("{} {}".format, Place._fields, routine.place))
            lane = f", lane {self.find_lane(number)}" * (number < self.lanes > 1)
            lines += [f"  thread {number} ({where}{lane}):",
                      *(f"    {each}" for each in routine.statements)]
        return "\n".join(lines)


class _Value(NamedTuple):
    bits: int = 0
    depends_on: frozenset[int] = frozenset()


class SourceStep:
    """A Step of a routine."""

    def __init__(self, routine: Routine, position: int = 0,
                 registers: Mapping[str, _Value] = {}, answered: int = 0,
                 control: frozenset[int] = frozenset()) -> None:
        self._routine, self._position, self._answered = routine, position, answered
        self._registers = dict(registers)
        self._control = control  # The requests whose answers decided a branch.
        self.request = self._run()

    @property
    def site(self) -> Hashable:
        return self._position

    def _read(self, operand: Operand) -> _Value:
        if isinstance(operand, int):
            return _Value(operand)
        return self._registers.get(operand, _Value())

    def _run(self) -> Request:
        statements = self._routine.statements
        for _ in range(_MOST_STATEMENTS):
            if self._position == len(statements):
                return End(tuple(self._read(name).bits
                                 for name in self._routine.results))
            if isinstance(statement := statements[self._position], Operation):
                return self._ask(statement)
            match statement:
                case FenceStatement(ordering, scope, _):
                    return Fence(Strength.of(ordering, scope))
                case Sum(target, left, right):
                    a, b = self._read(left), self._read(right)
                    self._registers[target] = _Value((a.bits + b.bits) % (1 << 64),
                                                     a.depends_on | b.depends_on)
                case Branch(left, is_equal, right, label):
                    a, b = self._read(left), self._read(right)
                    self._control |= a.depends_on | b.depends_on
                    if (a.bits == b.bits) == is_equal:
                        self._position = statements.index(Label(label))
            self._position += 1
        raise Undefined("a loop never ends")

    def _ask(self, operation: Operation) -> Access:
        op, element = operation.op, operation.variable.element
        value, compare = self._read(operation.value), self._read(operation.compare)

        def change(old: int) -> int | None:
            if op == "load" or op == "cmpxchg" and old != compare.bits:
                return None
            return reference.apply(op, element, old, value.bits, compare.bits)

        return Access(
            operation.variable.address, element.size,
            Strength.of(operation.ordering, operation.scope), op != "store", change,
            Strength.of(operation.failure_ordering or operation.ordering,
                        operation.scope), operation.is_reduction,
            frozenset() if op == "load" else
            self._control | value.depends_on | compare.depends_on)

    def after(self, answer: int) -> "SourceStep":
        registers = self._registers
        if isinstance(asked := self._routine.statements[self._position], Operation):
            registers = registers | {
                asked.target: _Value(answer, frozenset([self._answered]))}
        return SourceStep(self._routine, self._position + 1, registers,
                          self._answered + 1, self._control)
