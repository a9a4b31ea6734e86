"""Compiles the builder's AMDGPU code with llc's other instruction selector."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from . import judge, marks
from .abilities import takes_bf16_for_f16
from .cell import FLOAT_OPS, Cell, Setting
from .intrinsics import describe, meaning
from .process import Result
from .product import Product
from .toolchain import Batch, Compiled, Toolchain
from .values import parse_type

# llc then says which function it could not select, and goes on.
_OPTIONS = ["-global-isel", "-global-isel-abort=2"]


class Selection(NamedTuple):
    cell: Cell
    ir: str
    compiled: Compiled
    failure: str  # Its kind, if GlobalISel gives no code.
    reading: judge.Reading
    is_mistyped: bool  # By a release whose GlobalISel has one type for f16 and bf16.


class _GlobalISel(Batch):
    def __init__(self, tools: Toolchain, setting: Setting, rest: str) -> None:
        super().__init__(tools, setting, rest)
        self.gave_up: set[int] = set()

    def translate(self, module: str, functions: int) -> Result:
        done = self.tools.llc(module, self.setting, functions, _OPTIONS)
        self.gave_up.update(
            map(int, re.findall(r"used fallback path for f(\d+)", done.stderr)))
        return done


def _kind(cell: Cell) -> str:
    """What sets a cell apart that GlobalISel does not take."""
    value = parse_type(cell.type or "i32", "amdgpu")
    if value.kind in ("bf", "p"):
        return "a bf16 value" if value.kind == "bf" else "a pointer value"
    if value.element_bits < 8:
        return "a vector of sub-byte elements"
    if value.lanes > 1 and cell.storage == "image":
        return "a vector in an image"
    if cell.intrinsic:
        return "a call to " + describe(cell.intrinsic).family
    return f"{cell.op} {cell.type} in {cell.storage} memory"


def select(product: Product, tools: Toolchain, setting: Setting,
           cells: list[Cell]) -> Iterator[Selection]:
    """For each cell that is accepted."""
    answers = product.query([cell.request(setting) for cell in cells])
    cells = [cell for cell, answer in zip(cells, answers) if not answer.refuses]
    functions, rest = product.emit([cell.request(setting) for cell in cells])
    batch = _GlobalISel(tools, setting, rest)
    batch.compile({number: marks.surround(function, meaning(cell), setting, True)
                   for number, (cell, function) in enumerate(zip(cells, functions))})
    for number, cell in enumerate(cells):
        compiled = batch.results[number]
        failed = compiled.failure or number in batch.gave_up
        reading = judge.read(compiled, cell, setting)
        meets_bf16 = "bf16" in cell.type or "f16" in cell.type and any(
            access.kind == "bf" for access in reading.atomics)
        yield Selection(cell, functions[number], compiled,
                        _kind(meaning(cell)) if failed else "", reading,
                        meaning(cell).op in FLOAT_OPS and meets_bf16
                        and takes_bf16_for_f16(tools))
