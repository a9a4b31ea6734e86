"""Sweeps one setting, and counts what came of it."""

import json
import random
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from . import global_isel, kernel_trial, machine_code, scene_trial
from .abilities import has_memory_model
from .cell import Cell, Setting
from .compare import compare, is_left_open
from .intrinsics import is_known, list_intrinsics
from .judge import Reading
from .kernel import Kernel
from .kernel_space import KERNEL_SETTINGS, KernelSpace
from .kernel_trial import KernelBench, KernelTrial
from .outcome import Disagreement, Outcome
from .product import Product, ProductError
from .repair import NEEDLESS
from .scene import Scene
from .scene_judge import Sight
from .scene_space import SCENE_SETTINGS, SceneSpace
from .scene_trial import SceneBench, SceneTrial
from .space import LEADS, Space
from .toolchain import INVALID_IR, Compiled, Toolchain
from .trial import Bench, Trial

PARTS = ("requests", "kernels", "neighbours", "global-isel", "machine-code")
NO_MEMORY_MODEL = "settings for which llc has no memory model"

_CELLS_PER_MODULE = 1500
_KERNELS_AT_ONCE = 400

# For a disagreement about a whole processor.
_ANY_CELL = Cell(op="add", type="i32")

_Item = TypeVar("_Item", Cell, Kernel, Scene)


class Job(NamedTuple):
    part: str
    setting: Setting

    @property
    def exists(self) -> bool:
        if self.part == "global-isel":
            # On GFX6 it cannot select the loads that the sweep adds.
            return (self.setting.target == "amdgpu" and self.setting in LEADS
                    and self.setting.cpu != "gfx600")
        if self.part == "machine-code":
            return self.setting.target == "nvptx" and (
                self.setting in LEADS or not self.setting.features)
        if self.part == "neighbours":
            return self.setting in SCENE_SETTINGS
        return self.part == "requests" or self.setting in KERNEL_SETTINGS


def _count(trial: Trial) -> Iterator[str]:
    yield "requests"
    if trial.repair:
        yield f"plain functions that fix {trial.repair.outcome}"
    for claim in trial.claims:
        kind = "plain " if claim is trial.plain else ""
        yield f"{kind}answers: {claim.answer.verdict}"
        yield from ["fixes applied"] * len(claim.fixed)
        if claim.answer.refuses:
            yield f"{kind}refusals " + ("compiled" if claim.code else "not compiled")
        if not claim.code:
            continue
        reading = claim.code.reading
        if not (claim.code.is_checked or claim.code.compiled.failure == INVALID_IR):
            yield "functions too new for atomic-ir to check or fix"
        if claim is trial.plain and claim.code.is_lucky:
            yield "plain code that waits for its write-back by luck"
        if claim is trial.plain and is_left_open(claim.code):
            yield "plain code that is wrong, with only a warning"
        if claim is trial.plain and claim.code.lacks_promise:
            yield "plain code: assumes-coarse-grained"
        if claim is trial.plain and not claim.answer.refuses:
            yield from (f"plain code: {id}" for id in reading.certain_ids)
        if claim.answer.refuses and (claim is trial.plain or not trial.plain):
            how = claim.code.compiled.failure.partition(" (")[0]
            by_manual = all(flaw.from_manual for flaw in reading.flaws)
            yield "bare IR of a refusal: " + (how or (
                "a manual settles it" if by_manual else "wrong code"))


def _add_trials(trials: list[Trial], settled: set[str], outcome: Outcome) -> None:
    for trial in trials:
        disagreements, evidence = compare(trial, settled)
        outcome.totals.update(_count(trial))
        outcome.disagreements += disagreements
        outcome.weigh(evidence)


def _count_kernel(trial: KernelTrial) -> Iterator[str]:
    kernel = trial.kernel
    yield "kernels"
    yield f"kernels by the {kernel.by} at -O{kernel.level}"
    if kernel.by == "pass":
        yield f"kernels that fix {trial.repair.outcome}"
    elif trial.misses_shared:
        yield "kernels where the builder misses shared memory that plain LLVM finds"
    if trial.tests_known_address:
        yield "kernels that test an address whose storage is known"


def _add_kernels(trials: list[KernelTrial], tools: Toolchain, setting: Setting,
                 outcome: Outcome) -> None:
    for trial in trials:
        if kernel_trial.breaks_opt(trial, tools):
            outcome.totals["kernels whose constant opt folds into invalid IR"] += 1
            continue
        route = f"by the {trial.kernel.by} at -O{trial.kernel.level}"
        outcome.totals.update(_count_kernel(trial))
        messages = list(kernel_trial.disagreements(trial, setting, tools))
        evidence = kernel_trial.evidence(trial, NEEDLESS in messages)
        outcome.weigh(evidence)
        outcome.disagreements.extend(
            Disagreement(trial.kernel.request(setting), f"{route}: {message}",
                         evidence.absent if message == NEEDLESS else ())
            for message in messages)


def _count_scene(trial: SceneTrial) -> Iterator[str]:
    yield "scenes"
    yield from (f"scenes compiled: {route}" for route in trial.takes)
    yield from (f"scenes where the {route} loses a scalar load that nothing orders"
                for route, take in trial.takes.items()
                if scene_trial.lost_loads(trial, take.sight))
    if plain := trial.takes.get("plain"):
        faults = plain.sight.faults
        yield from {f"plain scenes where {fault.kind}" for fault in faults}
        if scene_trial.errors(trial):
            yield "plain scenes with an error"
        elif faults:
            yield "plain scenes that are wrong, with only a warning"
        elif any("fault" in finding for finding in trial.findings):
            yield "plain scenes that are right, with a warning"


def _add_scenes(trials: list[SceneTrial], outcome: Outcome) -> None:
    for trial in trials:
        outcome.totals.update(_count_scene(trial))
        outcome.weigh(evidence := scene_trial.evidence(trial))
        for culprit, faults in scene_trial.disagreements(trial):
            outcome.totals.update({f"disagreements with the {culprit}: {fault.kind}"
                                   for fault in faults})
            if faults:
                outcome.disagreements.append(Disagreement(
                    trial.scene.request(trial.setting),
                    f"by the {culprit}: {Sight(faults)}",
                    evidence.absent if culprit == "checker" else ()))


def _add_selections(selections: Iterable[global_isel.Selection], setting: Setting,
                    outcome: Outcome) -> None:
    """GlobalISel may give up, but code that it does give must be right."""
    for each in selections:
        outcome.totals["GlobalISel requests"] += 1
        if each.failure:
            outcome.totals[f"GlobalISel fails on {each.failure}"] += 1
        elif each.is_mistyped:
            wrong = ("bf16 as if it were f16" if "bf16" in each.cell.type
                     else "f16 as if it were bf16")
            outcome.totals[f"GlobalISel computes on {wrong}"] += 1
        elif each.reading.flaws:
            outcome.disagreements.append(Disagreement(
                each.cell.request(setting) | {"global_isel": True},
                f"under GlobalISel, {each.reading}"))


def _show(ir: str, compiled: Compiled, reading: Reading | Sight) -> None:
    print(ir, re.split(r"\.Lfunc_end|\.section", compiled.assembly)[0],
          f"The judge reads: {reading}\n", sep="\n")


class Sweep(NamedTuple):
    product: Product
    tools: Toolchain
    newest: Toolchain
    settled: set[str]
    seed: int = 0
    fraction: float = 1
    filter: re.Pattern[str] | None = None

    def _select(self, items: list[_Item], setting: Setting) -> list[_Item]:
        sample = random.Random(f"sample {self.seed} {setting}")
        return [item for item in items if sample.random() < self.fraction and (
            not self.filter or self.filter.search(json.dumps(item.request(setting))))]

    def _intrinsics(self, setting: Setting) -> list[str]:
        return list(filter(is_known, list_intrinsics(self.tools.llvm, setting.target)))

    def _space(self, setting: Setting) -> Space:
        return Space(setting, self.product.release, self._intrinsics(setting),
                     self.seed)

    def cells(self, setting: Setting) -> list[Cell]:
        return self._select(self._space(setting).cells(), setting)

    def run(self, job: Job) -> Outcome:
        outcome, setting = Outcome(), job.setting
        try:
            canonical = self.tools.canonical_name(setting.cpu)
            if canonical != setting.cpu:
                self._compare_alias(setting, Setting(canonical), outcome)
            elif not self.tools.can_assemble(setting):
                outcome.totals[f"settings whose {job.part} lack a ptxas"] += 1
            elif not has_memory_model(self.tools, setting):
                if job.part == "requests":
                    self._expect_refusal(setting, outcome)
            elif job.part == "kernels":
                self._sweep_kernels(setting, outcome)
            elif job.part == "neighbours":
                self._sweep_neighbours(setting, outcome)
            elif job.part == "global-isel":
                self._sweep_global_isel(setting, outcome)
            elif job.part == "machine-code":
                self._sweep_machine_code(setting, outcome)
            else:
                self._sweep(setting, outcome)
        except ProductError as error:
            outcome.disagreements.append(
                Disagreement({"cpu": str(setting), "part": job.part}, str(error)))
        return outcome

    def _sweep(self, setting: Setting, outcome: Outcome) -> None:
        cells = self.cells(setting)
        bench = Bench(self.product, self.tools, self.newest, setting,
                      every_refusal=False)
        for start in range(0, len(cells), _CELLS_PER_MODULE):
            _add_trials(bench.run(cells[start:start + _CELLS_PER_MODULE]),
                        self.settled, outcome)
        if setting in LEADS:
            self._compare_intrinsics(setting, outcome)
        outcome.totals["functions through llc"] += bench.functions_compiled
        outcome.totals["settings"] += 1

    def _sweep_kernels(self, setting: Setting, outcome: Outcome) -> None:
        bench = KernelBench(self.product, self.tools, setting)
        kernels = self._select(KernelSpace(setting, self.seed).kernels(), setting)
        for start in range(0, len(kernels), _KERNELS_AT_ONCE):
            _add_kernels(bench.run(kernels[start:start + _KERNELS_AT_ONCE]),
                         self.tools, setting, outcome)

    def _sweep_neighbours(self, setting: Setting, outcome: Outcome) -> None:
        space = SceneSpace(setting, self._intrinsics(setting), self.seed)
        scenes = self._select(space.scenes(), setting)
        bench = SceneBench(self.product, self.tools, setting)
        for start in range(0, len(scenes), _KERNELS_AT_ONCE):
            _add_scenes(bench.run(scenes[start:start + _KERNELS_AT_ONCE]), outcome)

    def _sweep_global_isel(self, setting: Setting, outcome: Outcome) -> None:
        cells = self._select(self._space(setting).selections(), setting)
        _add_selections(global_isel.select(self.product, self.tools, setting, cells),
                        setting, outcome)

    def _sweep_machine_code(self, setting: Setting, outcome: Outcome,
                            cells: list[Cell] | None = None) -> None:
        if not machine_code.can_read(self.tools, setting):
            outcome.totals["settings whose machine code no tool here reads"] += 1
            return
        cells = cells or self._select(self._space(setting).machine_cells(), setting)
        for each in machine_code.assemble(self.product, self.tools, setting, cells):
            outcome.totals["functions in machine code"] += 1
            outcome.totals["functions that ptxas makes loops"] += each.code.only_swaps
            keys = {key: each.request[key] for key in each.request if key != "plain"}
            outcome.disagreements.extend(
                Disagreement(keys | {"machine_code": True}, message)
                for message in each.disagreements())

    def explain_machine_code(self, setting: Setting, cell: Cell) -> Outcome:
        outcome = Outcome()
        self._sweep_machine_code(setting, outcome, [cell])
        return outcome

    def _expect_refusal(self, setting: Setting, outcome: Outcome) -> None:
        request = _ANY_CELL.request(setting)
        try:
            is_refused = self.product.query([request])[0].refuses
        except ProductError:
            is_refused = True
        if not is_refused:
            outcome.disagreements.append(Disagreement(
                request, "accepted, but llc has no memory model for the processor"))
        outcome.totals[NO_MEMORY_MODEL] += 1

    def _compare_alias(self, alias: Setting, canonical: Setting,
                       outcome: Outcome) -> None:
        cells = self.cells(canonical)
        ours, theirs = (
            self.product.query([cell.request(setting) for cell in cells])
            for setting in (alias, canonical))
        outcome.disagreements.extend(
            Disagreement(cell.request(alias), f"not answered as {canonical} is")
            for cell, a, b in zip(cells, ours, theirs)
            if (a.verdict, a.instruction) != (b.verdict, b.instruction))
        outcome.totals["aliases"] += 1

    def _compare_intrinsics(self, setting: Setting, outcome: Outcome) -> None:
        """Finds those that a later compiler has added or dropped. The other cells call
        only what both it and the sweep know."""
        has = list_intrinsics(self.tools.llvm, setting.target)
        outcome.disagreements += [
            Disagreement(Cell(intrinsic=name).request(setting),
                         f"the compiler has {name}, which the sweep does not know")
            for name in has if not is_known(name)]
        earlier = self.product.reader or self.tools.llvm
        gone = [name for name in list_intrinsics(earlier, setting.target)
                if name not in has and is_known(name)]
        requests = [cell.request(setting) for cell in self._select(
            Space(setting, self.product.release, gone, self.seed).calls(), setting)]
        outcome.disagreements += [
            Disagreement(request,
                         f"accepted, but the compiler lacks {request['intrinsic']}")
            for request, accepted in zip(requests, self.product.accepts(requests))
            if accepted]

    def explain_kernel(self, setting: Setting, kernel: Kernel) -> Outcome:
        """Judges one kernel, and prints the evidence."""
        trials = KernelBench(self.product, self.tools, setting).run([kernel])
        if not trials:
            print("The builder refuses this atomic." if kernel.by == "builder"
                  else "The release's IR has no such operation.")
        for trial in trials:
            _show(trial.ir, trial.compiled, trial.reading)
            if trial.plain:
                print("With plain LLVM:\n")
                _show(trial.plain.ir, trial.plain.compiled, trial.plain.reading)
        outcome = Outcome()
        _add_kernels(trials, self.tools, setting, outcome)
        return outcome

    def explain_scene(self, setting: Setting, scene: Scene) -> Outcome:
        """Judges one scene, and prints the evidence."""
        trials = SceneBench(self.product, self.tools, setting).run([scene])
        if not trials:
            print("The builder refuses one of these atomics.")
        for trial in trials:
            for route, take in trial.takes.items():
                print(f"Route: {route}\n")
                _show(take.ir, take.compiled, take.sight)
            for finding in trial.findings:
                print("check: {severity}: {message} [{id}]".format_map(finding))
        outcome = Outcome()
        _add_scenes(trials, outcome)
        return outcome

    def explain_selection(self, setting: Setting, cell: Cell) -> Outcome:
        """Judges one cell under GlobalISel, and prints the evidence."""
        selections = list(global_isel.select(self.product, self.tools, setting, [cell]))
        for each in selections:
            _show(each.ir, each.compiled, each.reading)
        outcome = Outcome()
        _add_selections(selections, setting, outcome)
        return outcome

    def explain(self, setting: Setting, cell: Cell) -> Outcome:
        """Judges one cell, and prints the evidence."""
        setting = setting._replace(cpu=self.tools.canonical_name(setting.cpu))
        bench = Bench(self.product, self.tools, self.newest, setting,
                      every_refusal=True)
        trial, = bench.run([cell])
        for claim in trial.claims:
            print(f"{json.dumps(claim.request)}\n{claim.answer}\n")
            if claim.code:
                _show(claim.code.ir, claim.code.compiled, claim.code.reading)
        if trial.repaired:
            print("After atomic-ir fix:\n")
            _show(trial.repaired.ir, trial.repaired.compiled, trial.repaired.reading)
        outcome = Outcome()
        _add_trials([trial], self.settled, outcome)
        return outcome
