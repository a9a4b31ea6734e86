"""Takes kernels through the optimizer, the pass and llc, and judges them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from . import judge
from .abilities import folds_address_tests, folds_to_invalid_ir, has_operation
from .amdgpu import awaits_caches, is_too_wide_for_stack
from .cell import Json, Setting
from .kernel import GLOBALS, WAYS, Kernel, kernel_function, spell_constant
from .outcome import Evidence, find_evidence
from .process import Result
from .product import Product, split_module
from .repair import NEEDLESS, Repair, repair
from .toolchain import TRIPLES, Batch, Compiled, Toolchain
from .values import parse_type


@dataclass
class KernelTrial:
    kernel: Kernel
    is_refused: bool = False  # Its atomic, as asked or where the pointer leads.
    ir: str = ""  # As llc gets it.
    repair: Repair = Repair()
    compiled: Compiled = Compiled()
    reading: judge.Reading = judge.Reading([])
    findings: list[Json] = field(default_factory=list)  # In a plain kernel.
    # The same kernel without our help, and that through llc at -O0.
    plain: "KernelTrial | None" = None
    hasty: "KernelTrial | None" = None

    @property
    def misses_shared(self) -> bool:
        """Whether it has a generic access where plain LLVM finds shared memory."""
        return bool(
            self.kernel.level and self.plain
            and {a.storage for a in self.plain.reading.atomics} == {"shared"}
            and any(a.storage != "shared" for a in self.reading.atomics))

    @property
    def tests_known_address(self) -> bool:
        code, way = self.reading.listing, WAYS[self.kernel.way]
        return bool(
            code and self.kernel.level and way.is_evident
            and way.storages in (("shared",), ("global",))
            and any(i.mnemonic.startswith("isspacep") for i in code.instructions))


class _Pipeline(Batch):
    def __init__(self, product: Product, tools: Toolchain, setting: Setting,
                 rest: str, by: str, level: int) -> None:
        super().__init__(tools, setting, rest)
        self.product, self.by, self.level = product, by, level
        self.given: dict[int, str] = {}  # To llc.
        self.repairs: dict[int, Repair] = {}
        self.findings: dict[str, list[Json]] = {}

    def translate(self, module: str, functions: int) -> Result:
        done = self.tools.opt(module, self.setting, [f"-O{self.level}"])
        if done.returncode:
            return done
        module = done.stdout
        if self.by == "pass":
            module, repairs = repair(self.product, self.setting, module)
            self.repairs |= repairs
        elif self.by == "plain":
            self.findings |= self.product.check(module, self.setting)
        self.given |= split_module(module)[0]
        level = 0 if self.by == "hasty" else self.level
        return self.tools.llc(module, self.setting, functions * 3, [f"-O{level}"])


def _is_torn_on_stack(kernel: Kernel, setting: Setting) -> bool:
    """Whether opt makes a private atomic of it that is wrong as a request."""
    return (WAYS[kernel.way].storages == ("private",)
            and is_too_wide_for_stack(kernel.cell, setting))


def _seems_needless(trial: KernelTrial, setting: Setting) -> bool:
    way = WAYS[trial.kernel.way]
    if _is_torn_on_stack(trial.kernel, setting):
        return False
    # A wait after a cache operation may be there by luck, for something else.
    return bool(trial.repair.is_changed and trial.plain and way.is_evident
                and not trial.plain.reading.flaws
                and not judge.is_faster(trial.kernel.cell, trial.plain.reading,
                                        trial.reading)
                and not awaits_caches(trial.plain.compiled.assembly, setting))


def breaks_opt(trial: KernelTrial, tools: Toolchain) -> bool:
    """Whether opt fails before the pass gets the kernel, as it does on a bare
    atomicrmw with that constant."""
    kernel = trial.kernel
    if not (kernel.by == "pass" and kernel.operand
            and "opt crashes (Broken module" in trial.compiled.failure):
        return False
    value = parse_type(kernel.cell.type, "nvptx")
    operand = f"{value.syntax} {spell_constant(kernel.operand, value)}"
    return folds_to_invalid_ir(tools, kernel.cell.op, operand)


def disagreements(trial: KernelTrial, setting: Setting,
                  tools: Toolchain) -> Iterator[str]:
    yield from trial.repair.complaints
    if trial.plain and not (trial.plain.reading.flaws
                            or _is_torn_on_stack(trial.kernel, setting)):
        yield from (f"check reports {finding['id']} in plain code that is right"
                    for finding in trial.plain.findings
                    if finding["severity"] == "error")
    if trial.repair.error:
        if not trial.is_refused:
            yield f"fix gives up, though there is right code: {trial.repair.error}"
    elif trial.reading.flaws:
        yield str(trial.reading)
    elif trial.hasty and not trial.hasty.reading.flaws:
        yield NEEDLESS
    elif trial.kernel.by == "pass" and trial.misses_shared:
        yield f"uses {trial.reading}, where plain LLVM finds shared memory"
    elif trial.tests_known_address and (trial.kernel.by == "pass"
                                        or folds_address_tests(tools)):
        yield "tests an address whose storage is known"


def evidence(trial: KernelTrial, is_disputed: bool) -> Evidence:
    plain = trial.plain or KernelTrial(trial.kernel)
    return find_evidence(plain.findings, plain.reading.ids, is_disputed,
                         not trial.reading.flaws)


class KernelBench:
    def __init__(self, product: Product, tools: Toolchain, setting: Setting) -> None:
        self.product, self.tools, self.setting = product, tools, setting

    def run(self, kernels: list[Kernel]) -> list[KernelTrial]:
        """Leaves out those that the builder refuses to build, and those for the
        pass that the release's IR, or atomic-ir's, cannot express."""
        reader = self.product.reader or self.tools.llvm
        trials = [trial for trial in self._ask(kernels)
                  if (not trial.is_refused if trial.kernel.by == "builder"
                      else has_operation(reader, trial.kernel.cell.op))]
        self._compile(trials)
        plain: dict[Kernel, KernelTrial] = {}
        for trial in trials:
            kernel = trial.kernel._replace(by="plain")
            if kernel.level and has_operation(reader, kernel.cell.op) and (
                    trial.repair.is_changed
                    or WAYS[kernel.way].storages == ("shared",)):
                trial.plain = plain.setdefault(kernel, KernelTrial(kernel))
        self._compile(list(plain.values()))
        # The pass cannot count on llc to optimize.
        for trial in trials:
            if _seems_needless(trial, self.setting):
                trial.hasty = KernelTrial(trial.kernel._replace(by="hasty"))
        self._compile([trial.hasty for trial in trials if trial.hasty])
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
            trial.findings = batch.findings.get(f"f{number}", [])
            trial.compiled = batch.results[number]
            trial.reading = judge.read(trial.compiled, trial.kernel.cell,
                                       self.setting, trial.kernel.context)
