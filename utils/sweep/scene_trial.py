"""Takes scenes through the optimizer, the pass and llc, and judges them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from . import judge, marks
from .abilities import forgets_write_backs, has_operation, orders_uncaptured
from .amdgpu import (NO_WAIT_AFTER_INVALIDATION, NO_WAIT_AFTER_WRITE_BACK,
                     NO_WAIT_BEFORE_WRITE_BACK, is_too_wide_for_stack, writes_back)
from .cell import INTEGER_OPS, Cell, Json, Setting
from .intrinsics import meaning
from .listing import LANES_MERGED, ORDERING_LOST
from .outcome import Evidence, find_evidence
from .process import Result
from .product import Product, split_module
from .repair import Repair, repair
from .scene import (STARTS, Neighbour, Scene, Step, as_callee, module_rest,
                    plain_function, scene_function)
from .scene_judge import Fault, Sight, is_ordered, see
from .toolchain import TRIPLES, Batch, Compiled, Toolchain, join_module

# opt orders no noalias memory across a call, whatever fences the callee has.
_OPTIMIZE = ["-passes=always-inline,default<O2>"]
_INLINE = ["-passes=always-inline"]
# As warnings, these still say that the code may be wrong.
_WRONG_CODE = (ORDERING_LOST, LANES_MERGED)
# Whether these faults arise depends on the code around an atomic. An error that names
# one needs a lapse of its own, or else that sign among the judge's words.
_LAPSES = {"no-wait-after-write-back": NO_WAIT_AFTER_WRITE_BACK,
           "no-wait-before-write-back": NO_WAIT_BEFORE_WRITE_BACK,
           "no-wait-after-invalidate": NO_WAIT_AFTER_INVALIDATION}
_SIGNS = {"no-wait-in-cu-mode": "does not wait for an earlier",
          "scalar-load-after-acquire": "no acquire reaches|not below the acquire",
          "buffer-load-hoisted": "has left the polling loop",
          "load-sinks-past-fence": "no fence precedes|not above the release",
          "result-taken-as-uniform": "one lane's result decides",
          "volatile-updates-merged": "one lane makes the volatile update"}


@dataclass
class Take:
    """A scene's code by one route."""

    ir: str = ""  # As llc gets it.
    compiled: Compiled = Compiled()
    sight: Sight = Sight([])
    repair: Repair = Repair()


@dataclass
class SceneTrial:
    scene: Scene
    setting: Setting
    takes: dict[str, Take] = field(default_factory=dict)  # Builder, pass and plain.
    findings: list[Json] = field(default_factory=list)  # In the plain IR.
    # The steps that plain LLVM gets wrong even with no neighbour.
    wrong_alone: list[int] = field(default_factory=list)


class _Pipeline(Batch):
    def __init__(self, bench: "SceneBench", rest: str, route: str,
                 start: str) -> None:
        super().__init__(bench.tools, bench.setting, rest)
        self.product, self.route, self.start = bench.product, route, start
        self.given: dict[int, str] = {}  # To llc.
        self.repairs: dict[int, Repair] = {}

    def translate(self, module: str, functions: int) -> Result:
        if self.route == "pass" and self.start != "optimized":
            done = self.tools.opt(module, self.setting,
                                  _INLINE if self.start == "inlined" else [])
            if done.returncode or (
                    done := self.product.fix(done.stdout, self.setting)).returncode:
                return done
            module = done.stdout
        done = self.tools.opt(module, self.setting, _OPTIMIZE)
        if self.route == "pass" and not done.returncode:
            module, repairs = repair(self.product, self.setting, done.stdout)
            self.repairs |= repairs
            done = self.tools.opt(module, self.setting, _OPTIMIZE)
        if done.returncode:
            return done
        self.given |= split_module(done.stdout)[0]
        return self.tools.llc(done.stdout, self.setting, functions * 3)


def lost_loads(trial: SceneTrial, ours: Sight) -> list[Neighbour]:
    """Those that nothing orders, and that only plain LLVM gets from the cache for
    constants."""
    plain = trial.takes.get("plain", Take()).sight
    return [load for load in plain.cheap_loads
            if load not in ours.cheap_loads and not is_ordered(trial.scene, load)]


def _losses(trial: SceneTrial, ours: Sight) -> Iterator[Fault]:
    """What our code gives up where the fault that it guards against cannot arise."""
    scene, plain = trial.scene, trial.takes.get("plain", Take()).sight
    for load in lost_loads(trial, ours):
        # Once branches have joined, llc takes any call before them for a write.
        if load not in ours.after_join:
            yield Fault("a repair has a needless cost",
                        f"{load} no longer uses the cache for constants")
    # For a float, the builder may take a native instruction over a merged loop.
    cell = scene.steps[0].cell
    if (scene.shape == "crowd" and plain.is_merged and not ours.is_merged
            and not cell.volatile and cell.op in INTEGER_OPS):
        yield Fault("a repair has a needless cost",
                    "the lanes' updates are no longer merged")


def errors(trial: SceneTrial) -> list[Json]:
    return [each for each in trial.findings if each["severity"] == "error"]


def _is_borne_out(trial: SceneTrial, error: Json) -> bool:
    plain, fault = trial.takes["plain"].sight, error.get("fault")
    if fault in _LAPSES:
        return plain.lapses.count(_LAPSES[fault]) >= sum(
            int(each["count"]) for each in errors(trial) if each.get("fault") == fault)
    if fault in _SIGNS:
        return bool(re.search(_SIGNS[fault], str(plain)))
    return bool(plain.faults or trial.wrong_alone)


def _check_faults(trial: SceneTrial) -> Iterator[Fault]:
    plain = trial.takes["plain"].sight
    if plain.faults and not errors(trial) and not any(
            finding["id"] in _WRONG_CODE and " may " in finding["message"]
            for finding in trial.findings):
        yield Fault(f"silent though {plain.faults[0].kind}", f"silent, but {plain}")
    # Where llc gives no code, one error is true and the others cannot be judged.
    if not trial.takes["plain"].compiled.failure:
        yield from (
            Fault("a false alarm",
                  f"reports {error.get('fault', error['id'])} in right code")
            for error in errors(trial) if not _is_borne_out(trial, error))


def disagreements(trial: SceneTrial) -> Iterator[tuple[str, list[Fault]]]:
    """For the builder, the pass and the checker, what each gets wrong."""
    for route, take in trial.takes.items():
        if route == "plain":
            yield "checker", list(_check_faults(trial))
        elif take.repair.error:
            yield route, [Fault("there is no code",
                                f"fix gives up: {take.repair.error}")]
        else:
            yield route, (take.sight.faults or list(_losses(trial, take.sight))) + [
                Fault("a repair does not settle", complaint)
                for complaint in take.repair.complaints]


def evidence(trial: SceneTrial) -> Evidence:
    """Of the faults that need a neighbour to show."""
    if "plain" not in trial.takes or trial.wrong_alone:
        return Evidence([], ())
    is_wrong = bool(trial.takes["plain"].sight.faults)
    return find_evidence(trial.findings, set(_WRONG_CODE * is_wrong),
                         not is_wrong and any(_check_faults(trial)),
                         not trial.takes["pass"].sight.faults)


class SceneBench:
    def __init__(self, product: Product, tools: Toolchain, setting: Setting) -> None:
        self.product, self.tools, self.setting = product, tools, setting
        self.plain: dict[Cell, str] = {}  # The function of each step that IR can say.
        self.wrong: set[Cell] = set()
        self.doomed: set[Cell] = set()  # llc gives no code for these.

    def run(self, scenes: list[Scene]) -> list[SceneTrial]:
        """Leaves out those with a step that the builder refuses."""
        asked = list({step.request: 0 for scene in scenes for step in scene.steps
                      if not step.is_users})
        answers = self.product.query([cell.request(self.setting) for cell in asked])
        refused = {cell for cell, answer in zip(asked, answers) if answer.refuses}
        trials = [SceneTrial(scene, self.setting) for scene in scenes
                  if refused.isdisjoint(step.request for step in scene.steps)]
        # opt makes a private atomic of one whose pointer leads to the stack.
        self._try_alone([cell for t in trials for step in t.scene.steps
                         for cell in (step.request, step.cell)
                         if cell == step.request or cell.storage == "private"])
        for trial in trials:
            trial.wrong_alone = [
                index for index, step in enumerate(trial.scene.steps)
                if step.request in self.wrong or step.cell.storage == "private"
                and (step.cell in self.wrong
                     or is_too_wide_for_stack(step.cell, self.setting))]

        def compiles(steps: Iterator[Step]) -> bool:
            return self.doomed.isdisjoint(step.request for step in steps)

        in_ir = [t for t in trials
                 if all(step.request in self.plain for step in t.scene.steps)]
        self._take([t for t in trials
                    if compiles(step for step in t.scene.steps if step.is_users)],
                   "builder")
        for start in STARTS:
            self._take([t for t in in_ir if t.scene.start == start], "pass", start)
        self._take([t for t in in_ir if compiles(iter(t.scene.steps))], "plain")
        return trials

    def _try_alone(self, cells: list[Cell]) -> None:
        target, fresh = self.setting.target, []
        for cell in dict.fromkeys(cells):
            function = plain_function(cell, target, self.product.release)
            if cell not in self.plain and function and (cell.intrinsic or has_operation(
                    self.product.reader or self.tools.llvm, cell.op)):
                self.plain[cell] = function
                fresh.append(cell)
        batch = Batch(self.tools, self.setting, "")
        batch.compile({number: marks.surround(self.plain[cell], meaning(cell),
                                              self.setting, busy=True)
                       for number, cell in enumerate(fresh)})
        for number, cell in enumerate(fresh):
            compiled = batch.results[number]
            if compiled.failure:
                self.doomed.add(cell)
            # A wait after a write-back may be there by luck, for something else.
            if judge.read(compiled, cell, self.setting).certain_ids or (
                    writes_back(compiled.assembly)
                    and forgets_write_backs(self.tools, self.setting, cell.scope)):
                self.wrong.add(cell)

    def _callees(self, steps: list[Step], route: str) -> tuple[dict[Step, str], str]:
        """A function for each step, and the module that has them all."""
        functions = {step: self.plain.get(step.request, "") for step in steps}
        rest = f'target triple = "{TRIPLES[self.setting.target]}"\n'
        if route == "builder":
            ours = [step for step in functions if not step.is_users]
            built, rest = self.product.emit(
                [step.request.request(self.setting) for step in ours])
            functions |= zip(ours, built)
        callees = {step: as_callee(function, f"callee{number}")
                   for number, (step, function) in enumerate(functions.items())}
        return callees, rest + module_rest() + "".join(callees.values())

    def _check(self, trials: list[SceneTrial], functions: dict[int, str],
               rest: str) -> dict[str, list[Json]]:
        """Of the IR that llc gets. Where the pass starts before -O2, also the warnings
        there of what the optimizer may do."""
        def check(chosen: dict[int, str], options: list[str]) -> dict[str, list[Json]]:
            module = self.tools.opt(join_module(chosen, rest), self.setting, options)
            return self.product.check(module.stdout, self.setting)

        found = check(functions, _OPTIMIZE)
        early = {number: text for number, text in functions.items()
                 if trials[number].scene.start == "inlined"}
        for name, findings in check(early, _INLINE).items() if early else ():
            found.setdefault(name, []).extend(
                each for each in findings if "the optimizer" in each["message"])
        return found

    def _take(self, trials: list[SceneTrial], route: str,
              start: str = "optimized") -> None:
        if not trials:
            return
        callees, rest = self._callees(
            [step for trial in trials for step in trial.scene.steps], route)
        functions = {number: scene_function(
            trial.scene, self.setting, [callees[step] for step in trial.scene.steps],
            captures=not orders_uncaptured(self.tools))
            for number, trial in enumerate(trials)}
        batch = _Pipeline(self, rest, route, start)
        batch.compile(functions)
        found = self._check(trials, functions, rest) if route == "plain" else {}
        for number, trial in enumerate(trials):
            # The builder does not answer for a user's fence that llc gets wrong.
            excused = [index for index in trial.wrong_alone
                       if route == "builder" and trial.scene.steps[index].is_users]
            trial.takes[route] = Take(
                batch.given.get(number, ""), batch.results[number],
                see(batch.results[number], trial.scene, self.setting, excused),
                batch.repairs.get(number, Repair()))
            trial.findings += found.get(f"f{number}", [])
