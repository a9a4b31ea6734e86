"""Takes kernels through the optimizer, the pass and llc, and judges them."""

import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field

from . import judge
from .cell import Json, Setting
from .kernel import GLOBALS, WAYS, Kernel, kernel_function
from .product import Product
from .toolchain import TRIPLES, Batch, Compiled, Toolchain

_FUNCTION = re.compile(r"^define [^@]*@f(\d+)\(.*?^}\n", re.M | re.S)


@dataclass
class KernelTrial:
    kernel: Kernel
    ir: str = ""  # As llc gets it.
    compiled: Compiled = Compiled()
    reading: judge.Reading = judge.Reading([])
    disagreements: list[str] = field(default_factory=list)


def functions_of(module: str) -> dict[int, str]:
    return {int(match[1]): match[0] for match in _FUNCTION.finditer(module)}


class _Pipeline(Batch):
    def __init__(self, product: Product, tools: Toolchain, setting: Setting,
                 rest: str, by: str, level: int) -> None:
        super().__init__(tools, setting, rest)
        self.product, self.by, self.level = product, by, level
        self.given: dict[int, str] = {}  # To llc.
        self.complaints: dict[int, list[str]] = {}

    def translate(self, module: str,
                  functions: int) -> subprocess.CompletedProcess[str]:
        level = [f"-O{self.level}"]
        done = self.tools.opt(module, self.setting, level)
        if self.by == "pass" and not done.returncode:
            done = self.product.fix(done.stdout, self.setting)
            if not done.returncode:
                self._examine(done.stdout)
        if done.returncode:
            return done
        self.given |= functions_of(done.stdout)
        return self.tools.llc(done.stdout, self.setting, functions * 3, level)

    def _examine(self, fixed: str) -> None:
        again = functions_of(self.product.fix(fixed, self.setting).stdout)
        findings = self.product.check(fixed, self.setting)
        for number, text in functions_of(fixed).items():
            found = [f"check reports {finding['id']} after fix"
                     for finding in findings.get(f"f{number}", [])
                     if finding["severity"] == "error"]
            # A change to one function renumbers the metadata of the next.
            if (re.sub(r"[!#]\d+", "", again.get(number, ""))
                    != re.sub(r"[!#]\d+", "", text)):
                found.append("a second fix changes it")
            self.complaints[number] = found


def _slower(trial: KernelTrial, rivals: list[KernelTrial]) -> Iterator[str]:
    """Of optimized code whose pointer can lead to one storage alone."""
    code, way = trial.reading.listing, WAYS[trial.kernel.way]
    if not (code and trial.kernel.level and way.is_evident
            and way.storages in (("shared",), ("global",))):
        return
    if any(i.mnemonic.startswith("isspacep") for i in code.instructions):
        yield "tests an address whose storage is known"
    if any(access.storage != "shared" for access in trial.reading.atomics):
        for rival in rivals:
            if {a.storage for a in rival.reading.atomics} == {"shared"}:
                name = "the pass" if rival.kernel.by == "pass" else "plain LLVM"
                yield f"uses {trial.reading}, where {name} finds shared memory"
                return


class KernelBench:
    def __init__(self, product: Product, tools: Toolchain, setting: Setting) -> None:
        self.product, self.tools, self.setting = product, tools, setting

    def possible(self, kernels: list[Kernel]) -> list[Kernel]:
        """Those whose atomic is not refused, as asked or where it leads."""
        def requests(kernel: Kernel) -> list[Json]:
            cells = [kernel.cell]
            if kernel.by == "pass" and kernel.cell.op != "fence":
                cells += [kernel.cell._replace(storage=storage)
                          for storage in WAYS[kernel.way].storages]
            return [cell.request(self.setting) for cell in cells]

        asked = list(map(requests, kernels))
        answers = iter(self.product.query([r for group in asked for r in group]))
        return [kernel for kernel, group in zip(kernels, asked)
                if not any([next(answers).refuses for _ in group])]

    def run(self, kernels: list[Kernel]) -> list[KernelTrial]:
        plain = [kernel._replace(by="plain") for kernel in kernels
                 if kernel.level and WAYS[kernel.way].storages == ("shared",)]
        trials = {kernel: KernelTrial(kernel) for kernel in kernels + plain}
        for route in dict.fromkeys((kernel.by, kernel.level) for kernel in trials):
            self._compile([trial for kernel, trial in trials.items()
                           if (kernel.by, kernel.level) == route], *route)
        for kernel in kernels:
            trial = trials[kernel]
            if trial.reading.flaws:
                trial.disagreements.insert(0, str(trial.reading))
            else:
                rivals = (kernel._replace(by=by) for by in ("plain", "pass"))
                trial.disagreements += _slower(
                    trial, [trials[rival] for rival in rivals if rival in trials])
        return [trials[kernel] for kernel in kernels]

    def _compile(self, trials: list[KernelTrial], by: str, level: int) -> None:
        callees = [""] * len(trials)
        rest = f'target triple = "{TRIPLES[self.setting.target]}"\n'
        if by == "builder":
            callees, rest = self.product.emit(
                [trial.kernel.cell.request(self.setting) for trial in trials])
        batch = _Pipeline(self.product, self.tools, self.setting, rest + GLOBALS,
                          by, level)
        batch.compile({number: kernel_function(trial.kernel, self.setting, callee)
                       for number, (trial, callee) in enumerate(zip(trials, callees))})
        for number, trial in enumerate(trials):
            trial.ir = batch.given.get(number, "")
            trial.compiled = batch.results[number]
            trial.reading = judge.read(trial.compiled, trial.kernel.cell,
                                       self.setting, trial.kernel.context)
            trial.disagreements = batch.complaints.get(number, [])
