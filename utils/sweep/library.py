"""Repairs a bitcode library with `atomic-ir fix`, and judges the result.

The whole library must verify, and `check` must find no error in it. Functions
with atomics must compile and assemble, and each atomic keep its ordering and
scope. Exits with 1 otherwise.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from . import judge, marks
from .bare import SYNC_SCOPES
from .cell import ONE_AS_SCOPES, ORDERINGS, SCOPES, Cell, Setting
from .listing import TRANSFERS, Listing
from .installation import find_llvm
from .toolchain import Toolchain, find_ptxas
from .values import mangle

_FUNCTION = re.compile(r'^define [^@]*@"?([^("]+)"?\(.*?^}\n', re.M | re.S)
_ATOMIC = re.compile(
    r"^  (?:%\S+ = )?(atomicrmw|cmpxchg|load atomic|store atomic|fence) "
    r"((?:weak )?(?:volatile )?)(.*)", re.M)
_TYPE = r"<\d+ x \w+>|ptr addrspace\(\d+\)|\w+"
_STORAGES = {"": "generic", "1": "global", "3": "shared", "5": "private"}


class Failure(Exception):
    """A tool refused the library."""


class Atomic(NamedTuple):
    cell: Cell
    line: int
    constant: str  # Its operand, if that is one.


def _cell(kind: str, flags: str, text: str, target: str) -> tuple[Cell, str]:
    """An instruction as a cell, and whether its operand is a constant."""
    order = re.search(rf'(?:syncscope\("(.*?)"\) )?\b({"|".join(ORDERINGS)}|unordered)'
                      r"(?: (\w+))?", text)
    assert order, text
    scope = order[1] or ""
    if scope not in ONE_AS_SCOPES:
        scope = dict(zip(SYNC_SCOPES[target], SCOPES))[scope]
    cell = Cell(op=kind.split()[0], ordering=order[2], failure_ordering=order[3] or "",
                scope=scope, weak="weak" in flags, used=False)
    if kind == "fence":
        return cell, ""
    if kind == "atomicrmw":
        op, text = text.split(" ", 1)
        cell = cell._replace(op=op)
    first, second = re.sub(r"\([^()]*,[^()]*\)", "()", text).split(", ")[:2]
    pointer, data = (second, first) if cell.op in TRANSFERS else (first, second)
    space = re.match(r"ptr(?: addrspace\((\d+)\))?", pointer)
    type = re.match(_TYPE, data)
    assert space and type, text
    constant = "" if "%" in data else data
    return cell._replace(type=mangle(type[0]),
                         storage=_STORAGES[space[1] or ""]), constant


def _is_for_lds(fence: str, module: str) -> bool:
    """Whether a tag limits it to LDS, as under "Fence and Address Spaces" in
    AMDGPUUsage."""
    tag = re.search(r"fence .*!mmra (!\d+)", fence)
    return bool(tag and any(f'\n{tag[1]} = !{{!"{prefix}", !"local"}}' in module
                            for prefix in ("amdgpu-synchronize-as", "amdgpu-as")))


def mark(module: str, target: str,
         shows_fences: bool = True) -> tuple[str, dict[str, list[Atomic]]]:
    """Gives each atomic a line of its own, and lists those of each function. If it
    `shows_fences`, it adds a store after each."""
    atomics: dict[str, list[Atomic]] = {}

    def mark_function(function: re.Match[str]) -> str:
        header, _, body = function[0].partition(" {\n")
        found = atomics[function[1]] = []
        lines = []
        for text in body.splitlines():
            if match := _ATOMIC.match(text):
                cell, constant = _cell(match[1], match[2], match[3], target)
                if _is_for_lds(text, module):
                    cell = cell._replace(storage="shared")
                line = marks.ATOMIC + len(found)
                found.append(Atomic(cell, line, constant))
                lines += [marks.located(text, line)]
                if cell.op == "fence" and shows_fences:
                    lines += [marks.located(marks.AFTER_FENCE[target], line)]
            elif re.fullmatch(r"  \S.*(?<!\[)", text):  # Where an instruction ends.
                lines += [marks.located(text, marks.SCAFFOLD)]
            else:
                lines += [text]
        return marks.number_scope(marks.define(header, "\n".join(lines) + "\n"),
                                  len(atomics))

    return _FUNCTION.sub(mark_function, module) + marks.HEADER, atomics


def _read(code: Listing, atomic: Atomic) -> judge.Reading:
    storages: tuple[str, ...] = ()
    if atomic.cell.storage == "generic":
        # The library's callers decide, unless llc has found where it leads.
        found = {a.storage for a in code.accesses
                 if code.lines[a.position] == atomic.line}
        storages = tuple(storage for storage in ("global", "shared")
                         if found & {storage, "generic"}) or ("global",)
    return judge.read_listing(code, atomic.cell, judge.Context(
        storages, atomic.constant, line=atomic.line))


def split_assembly(assembly: str) -> dict[str, str]:
    parts = re.split(r"-- Begin function (\S+)", assembly)
    return dict(zip(parts[1::2], parts[2::2]))


class Trial(NamedTuple):
    tools: Toolchain
    atomic_ir: Path
    setting: Setting
    folder: Path

    def _run(self, *command: str | Path) -> str:
        return self._output(subprocess.run(command, capture_output=True, text=True))

    def _llvm(self, tool: str, *arguments: str | Path) -> str:
        return self._run(self.tools.llvm.program(tool), *arguments)

    def _product(self, *arguments: str | Path) -> str:
        return self._run(self.atomic_ir, *arguments, f"--cpu={self.setting.cpu}",
                         f"--llvm={self.tools.release}")

    @staticmethod
    def _output(done: subprocess.CompletedProcess[str]) -> str:
        if done.returncode:
            errors = re.findall(r".*(?:error|ERROR|fatal).*", done.stderr + done.stdout)
            raise Failure(f"{Path(done.args[0]).name} failed:\n"
                          + ("\n".join(errors[:10]) or done.stderr[:2000]))
        return done.stdout

    def repair_whole(self, library: Path) -> None:
        whole = self.folder / "whole.bc"
        self._product("fix", library, "-o", whole)
        self._llvm("opt", "-passes=verify", "-disable-output", whole)
        self._product("check", whole)

    def extract(self, library: Path, most: int | None) -> str:
        """The functions with atomics, or a sample of them."""
        named = self.folder / "named.bc"
        self._llvm("opt", "-strip-debug", "-passes=name-anon-globals", library,
                   "-o", named)
        names = [function[1] for function in _FUNCTION.finditer(
            self._llvm("llvm-dis", named, "-o", "-")) if _ATOMIC.search(function[0])]
        print(f"{len(names):7,} functions with atomics")
        if most and most < len(names):
            names = random.Random(0).sample(names, most)
        options = self.folder / "options"
        options.write_text("".join(f"--func={name}\n" for name in names))
        module = self._llvm("llvm-extract", "-S", named, f"@{options}")
        # Private names become external ones, in which PTX allows no dot.
        return re.sub(r"@(?!llvm\.)[\w.]+", lambda m: m[0].replace(".", "_"), module)

    def compile(self, module: str) -> str:
        # Merged tails would lose their lines.
        return self._output(self.tools.llc(module, self.setting, 3000,
                                           ["-enable-tail-merge=false"]))

    def judge(self, module: str, repairs: bool) -> Iterator[str]:
        module, atomics = mark(module, self.setting.target)
        if repairs:
            marked = self.folder / "marked.ll"
            marked.write_text(module)
            module = self._product("fix", marked)
        assembly = self.compile(module)
        self._output(self.tools.assemble(assembly, self.setting))
        bodies = split_assembly(assembly)
        for name, each in atomics.items():
            code = judge.parse(bodies[name], self.setting)
            for atomic in each:
                if (reading := _read(code, atomic)).flaws:
                    cell = atomic.cell
                    yield (f"{name}: {cell.op} {cell.type} {cell.storage} "
                           f"{cell.ordering} {cell.scope}: {reading}")
        print(f"{len(atomics):7,} of them compiled\n"
              f"{sum(map(len, atomics.values())):7,} atomics and fences judged")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("library", type=Path)
    add("--cpu", required=True)
    add("--functions", type=int, metavar="N", help="compile a sample of this size")
    add("--unrepaired", action="store_true", help="judge the library as it is")
    add("--atomic-ir", type=Path, required=True)
    add("--llvm", type=find_llvm, required=True, help="the installation's prefix")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(Toolchain(given.llvm, find_ptxas()), given.atomic_ir,
                      Setting(given.cpu), Path(folder))
        try:
            if not given.unrepaired:
                trial.repair_whole(given.library)
            flaws = list(trial.judge(trial.extract(given.library, given.functions),
                                     not given.unrepaired))
        except Failure as failure:
            sys.exit(f"error: {failure}")
    print("".join(f"WRONG {flaw}\n" for flaw in flaws) + f"{len(flaws):7,} wrong")
    return 1 if flaws else 0


if __name__ == "__main__":
    sys.exit(main())
