"""Takes kernels through the optimizer, the pass and llc, and judges them."""

import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field

from . import judge
from .amdgpu import writes_back
from .cell import Setting
from .kernel import GLOBALS, WAYS, Kernel, kernel_function
from .product import Product, split_module
from .repair import NEEDLESS, Repair, repair
from .toolchain import TRIPLES, Batch, Compiled, Toolchain


@dataclass
class KernelTrial:
    kernel: Kernel
    is_refused: bool = False  # Its atomic, as asked or where the pointer leads.
    ir: str = ""  # As llc gets it.
    repair: Repair = Repair()
    compiled: Compiled = Compiled()
    reading: judge.Reading = judge.Reading([])
    plain: "KernelTrial | None" = None  # The same kernel, without our help.

    @property
    def misses_shared(self) -> bool:
        """Whether it has a generic access where plain LLVM finds shared memory."""
        return bool(
            self.kernel.level and self.plain
            and {a.storage for a in self.plain.reading.atomics} == {"shared"}
            and any(a.storage != "shared" for a in self.reading.atomics))


class _Pipeline(Batch):
    def __init__(self, product: Product, tools: Toolchain, setting: Setting,
                 rest: str, by: str, level: int) -> None:
        super().__init__(tools, setting, rest)
        self.product, self.by, self.level = product, by, level
        self.given: dict[int, str] = {}  # To llc.
        self.repairs: dict[int, Repair] = {}

    def translate(self, module: str,
                  functions: int) -> subprocess.CompletedProcess[str]:
        level = [f"-O{self.level}"]
        done = self.tools.opt(module, self.setting, level)
        if done.returncode:
            return done
        module = done.stdout
        if self.by == "pass":
            module, repairs = repair(self.product, self.setting, module)
            self.repairs |= repairs
        self.given |= split_module(module)[0]
        return self.tools.llc(module, self.setting, functions * 3, level)


def _is_needless(trial: KernelTrial) -> bool:
    # The pass cannot count on llc to optimize, nor on a wait that llc needs for
    # something else to follow a write-back.
    return bool(trial.repair.is_changed and trial.kernel.level and trial.plain
                and WAYS[trial.kernel.way].is_evident
                and not trial.plain.reading.flaws
                and not writes_back(trial.plain.compiled.assembly))


def disagreements(trial: KernelTrial) -> Iterator[str]:
    code, way = trial.reading.listing, WAYS[trial.kernel.way]
    yield from trial.repair.complaints
    if trial.repair.error:
        if not trial.is_refused:
            yield f"fix gives up, though there is right code: {trial.repair.error}"
    elif trial.reading.flaws:
        yield str(trial.reading)
    elif _is_needless(trial):
        yield NEEDLESS
    elif trial.kernel.by == "pass" and trial.misses_shared:
        yield f"uses {trial.reading}, where plain LLVM finds shared memory"
    elif (code and trial.kernel.level and way.is_evident
          and way.storages in (("shared",), ("global",))
          and any(i.mnemonic.startswith("isspacep") for i in code.instructions)):
        yield "tests an address whose storage is known"


class KernelBench:
    def __init__(self, product: Product, tools: Toolchain, setting: Setting) -> None:
        self.product, self.tools, self.setting = product, tools, setting

    def run(self, kernels: list[Kernel]) -> list[KernelTrial]:
        """Leaves out those that the builder refuses to build."""
        trials = [trial for trial in self._ask(kernels)
                  if not (trial.is_refused and trial.kernel.by == "builder")]
        self._compile(trials)
        plain: dict[Kernel, KernelTrial] = {}
        for trial in trials:
            kernel = trial.kernel._replace(by="plain")
            if kernel.level and (trial.repair.is_changed
                                 or WAYS[kernel.way].storages == ("shared",)):
                trial.plain = plain.setdefault(kernel, KernelTrial(kernel))
        self._compile(list(plain.values()))
        return trials

    def _ask(self, kernels: list[Kernel]) -> list[KernelTrial]:
        asked = [[kernel.cell] for kernel in kernels]
        for kernel, cells in zip(kernels, asked):
            if kernel.by == "pass" and kernel.cell.op != "fence":
                cells += [kernel.cell._replace(storage=storage)
                          for storage in WAYS[kernel.way].storages]
        answers = iter(self.product.query(
            [cell.request(self.setting) for cells in asked for cell in cells]))
        return [KernelTrial(kernel, any([next(answers).refuses for _ in cells]))
                for kernel, cells in zip(kernels, asked)]

    def _compile(self, trials: list[KernelTrial]) -> None:
        routes: dict[tuple[str, int], list[KernelTrial]] = {}
        for trial in trials:
            routes.setdefault((trial.kernel.by, trial.kernel.level), []).append(trial)
        for (by, level), alike in routes.items():
            self._compile_route(alike, by, level)

    def _compile_route(self, trials: list[KernelTrial], by: str, level: int) -> None:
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
            trial.repair = batch.repairs.get(number, Repair())
            trial.compiled = batch.results[number]
            trial.reading = judge.read(trial.compiled, trial.kernel.cell,
                                       self.setting, trial.kernel.context)
