"""Compiles the builder's AMDGPU code with llc's other instruction selector."""

import re
import subprocess
from collections.abc import Iterator

from . import judge, marks
from .cell import Cell, Setting
from .intrinsics import meaning
from .product import Product
from .toolchain import Batch, Toolchain

# With these, llc says which function it could not select and goes on.
_OPTIONS = ["-global-isel", "-global-isel-abort=2",
            "-pass-remarks-missed=gisel.*"]
_GAVE_UP = re.compile(r"remark: [^\n]*?(unable to \w+|cannot select)"
                      r".*?used fallback path for f(\d+)", re.S)


class _Selection(Batch):
    def __init__(self, tools: Toolchain, setting: Setting, rest: str) -> None:
        super().__init__(tools, setting, rest)
        self.gave_up: dict[int, str] = {}

    def translate(self, module: str,
                  functions: int) -> subprocess.CompletedProcess[str]:
        done = self.tools.llc(module, self.setting, functions, _OPTIONS)
        self.gave_up |= {int(number): why
                         for why, number in _GAVE_UP.findall(done.stderr)}
        return done


def _kind(cell: Cell) -> str:
    if "bf16" in cell.type:
        return "bf16"
    if cell.type.startswith("p"):
        return "a pointer value"
    return f"{cell.intrinsic and 'a call to '}{cell.op} {cell.type} in {cell.storage}"


def failures(product: Product, tools: Toolchain, setting: Setting,
             cells: list[Cell]) -> Iterator[tuple[Cell, str]]:
    """Each accepted cell, with the kind of its failure, or with nothing."""
    answers = product.query([cell.request(setting) for cell in cells])
    cells = [cell for cell, answer in zip(cells, answers) if not answer.refuses]
    functions, rest = product.emit([cell.request(setting) for cell in cells])
    batch = _Selection(tools, setting, rest)
    batch.compile({number: marks.surround(function, meaning(cell), setting, True)
                   for number, (cell, function) in enumerate(zip(cells, functions))})
    for number, cell in enumerate(cells):
        compiled = batch.results[number]
        how = batch.gave_up.get(number) or compiled.failure.partition(" (")[0]
        if not how and judge.read(compiled, cell, setting).flaws:
            how = "wrong code"
        yield cell, how and f"{_kind(meaning(cell))}: {how}"
