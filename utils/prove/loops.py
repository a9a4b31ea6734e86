"""Retry loops in the source: what the pass makes of one does only what the loop can."""

import itertools
import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gpu.runner import reference
from random_modules.idioms import ARITHMETIC_SHAPES, TESTING_SHAPES, Idiom
from sweep.cell import DEVICE

from .carriers import Carrier, Storage, make_variable
from .compiler import Compiler
from .interleavings import interleave
from .judge import Verdict, show_ptx
from .kernel import write_kernel
from .launch import launch
from .outcomes import Outcome
from .program import Operation, Program, Routine, Style
from .ptx.syntax import Module
from .requests import Undefined, Unsupported

# Each is true where the operand is to be written. With an `o`, a NaN in memory stays.
_TESTS = {"max": ["sgt", "sge"], "umin": ["ult", "ule"],
          "fmax": ["ugt", "uge", "ogt", "oge"], "fmin": ["ult", "ule", "olt"]}
_UPDATES = [("add", "i64"), ("sub", "i32"), ("xor", "i32"), ("xchg", "i32"),
            ("min", "i32"), ("umax", "i64"), ("fadd", "f32"), ("fsub", "f32"),
            ("fadd", "f64"), ("fmax", "f32"), ("fmin", "f64")]

# For the claim about ordering. Each path has one, and so has the loop that is left.
LOOP_CARRIERS = tuple(
    Carrier(f"loop-{name}", op, type, initial, operands, Style(idiom=idiom))
    for name, op, type, initial, operands, idiom in (
        ("add", "add", "i32", 0, (1, 1), Idiom("flag")),
        ("peeled", "fadd", "f64", 0, (1, 1), Idiom("peeled")),
        ("fmax", "fmax", "f32", -2, (-1, 1), Idiom("reloaded")),
        ("select", "fmin", "f32", 2, (1, 0), Idiom("select", "ult")),
        ("bits", "fmax", "f32", -1, (1, 2), Idiom("select", "ogt"))))


class Loop(NamedTuple):
    op: str
    type: str
    idiom: Idiom
    storage: Storage

    def __str__(self) -> str:
        return f"a loop, {self.idiom}; {self.op}-{self.type}, {self.storage}"

    def program(self, initial: int, *operands: int,
                written: int | None = None) -> Program:
        """A lane runs the loop for each operand, and one more may store a value."""
        x = make_variable("x", self.type, 0, 0, self.storage)._replace(initial=initial)
        routines = [Routine((Operation(self.op, x, "monotonic", DEVICE, "r0", operand,
                                       style=Style(idiom=self.idiom)),), ("r0",))
                    for operand in operands]
        if written is not None:
            routines += [Routine((Operation("store", x, "monotonic", DEVICE,
                                            value=written),), ())]
        return Program(str(self), (x,), tuple(routines), (0,), len(routines))

    def list_programs(self) -> Iterator[Program]:
        element = reference.parse_type(self.type)[0]
        edges = element.edges()
        for initial, operand in itertools.product(edges, repeat=2):
            yield self.program(initial, operand)
        low, middle, high = (
            [1, 2, 7] if element.kind == "i" else map(element.encode, (0.5, 1.5, 3)))
        # Any value may arrive between the first guess and the update.
        for initial, operand, written in itertools.product(
                (low, high, high | element.sign), (middle, middle | element.sign),
                edges):
            yield self.program(initial, operand, written=written)
        for initial in edges[::2]:
            yield self.program(initial, middle, high, low | element.sign)


def list_loops(storages: Sequence[Storage], turn: int) -> Iterator[Loop]:
    arithmetic = ((op, type, Idiom(shape))
                  for shape in ARITHMETIC_SHAPES for op, type in _UPDATES)
    testing = ((op, f"{'f' if op[0] == 'f' else 'i'}{bits}", Idiom(shape, test))
               for shape in TESTING_SHAPES for op, tests in _TESTS.items()
               for test in tests for bits in (32, 64)
               # With such a test it would never end.
               if shape != "until it loses" or test in ("sgt", "ult", "ogt", "olt")
               and (op, test) != ("fmin", "ult"))
    for own, each in enumerate(itertools.chain(arithmetic, testing), turn):
        yield Loop(*each, storages[own % len(storages)])


def _run(program: Program, module: Module, tidy: Callable[[int], int]) -> set[Outcome]:
    kernels = [write_kernel(routine, False) for routine in program.routines]
    return {Outcome(tuple(tuple(map(tidy, each)) for each in results),
                    tuple(map(tidy, finals)))
            for results, finals in interleave(program, [
                launch(module.functions[kernel.text], module.sm,
                       program.find_lane(lane), kernel.job,
                       len(program.routines[lane].results))
                for lane, kernel in enumerate(kernels)])}


def _find_fault(loop: Loop, written: Module, replaced: Module, ptx: str) -> str:
    # Nothing is as fast as the loop for a minimum that keeps a NaN.
    if (loop.idiom.test == "olt") == bool(re.search(r"\b(atom|red)\.(?!\S*cas)", ptx)):
        return "the loop is " + ("replaced" if loop.idiom.test == "olt" else "left")
    element = reference.parse_type(loop.type)[0]

    def tidy(bits: int) -> int:
        """Arithmetic may give any NaN."""
        is_free = not loop.idiom.test and element.is_nan(bits)
        return element.encode(math.nan) if is_free else bits

    for program in loop.list_programs():
        if extra := _run(program, replaced, tidy) - _run(program, written, tidy):
            operands = [hex(int(each.value)) for routine in program.routines
                        for each in routine.statements if isinstance(each, Operation)]
            return (f"from {program.variables[0].initial:#x} and "
                    f"{', '.join(operands)}, the loop never gives "
                    f"{min(extra).describe(program)}")
    return ""


def judge_loops(compiler: Compiler, loops: Sequence[Loop]) -> Iterator[Verdict]:
    kernels = [[write_kernel(routine, False)
                for routine in loop.program(0, 0, written=0).routines]
               for loop in loops]
    if not kernels:
        return
    written, replaced = (each.compile(list(itertools.chain(*kernels))) for each in (
        compiler._replace(route="plain", plants=()), compiler))
    for loop, (own, _) in zip(loops, kernels):
        ptx = "\n".join(show_ptx(replaced.functions[own.text]))
        try:
            fault = _find_fault(loop, written, replaced, ptx)
        except (Undefined, Unsupported) as error:
            fault = str(error)
        yield Verdict(str(loop), fault, fault and f"  the PTX:\n{ptx}")
