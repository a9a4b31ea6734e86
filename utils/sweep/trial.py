"""Gathers the answers for a group of cells, and the evidence on them."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from . import inline_ptx, judge, marks, shortcuts, signature
from .abilities import can_pass, forgets_write_backs, has_elementwise
from .amdgpu import is_too_wide_for_stack, writes_back
from .bare import bare_cell, bare_function
from .cell import FLOAT_OPS, INTEGER_OPS, Cell, Json, Setting
from .intrinsics import describe, meaning
from .listing import ORDERING_LOST
from .product import Answer, Product, ProductError, split_module
from .promises import Reference, twin
from .repair import Repair, repair
from .space import LEADS, VARIANTS, hardware_types, nearest_lead
from .toolchain import INVALID_IR, Batch, Compiled, Toolchain, join_module
from .values import ValueType, parse_type

# Operations that take the same types.
_ALIKE = (("and", "or", "xor"), INTEGER_OPS, FLOAT_OPS)


@dataclass(eq=False)
class Code:
    """A function, and all that was found out about it."""

    cell: Cell
    ir: str
    doomed: bool = False  # Expected to fail, so compiled by itself.
    # With the accesses that were put around it, on which its waits depend.
    surrounded: str = ""
    compiled: Compiled = Compiled()
    reading: judge.Reading = judge.Reading([])
    findings: list[Json] = field(default_factory=list)
    lacks_promise: bool = False  # Its instruction needs one that was not made.
    # Plain code whose write-back has a wait only because something else needs one.
    is_lucky: bool = False
    needs_optimizer: bool = False  # Plain code that is right, but not at -O0.
    is_checked: bool = False  # Not if it is invalid, or too new for atomic-ir.


@dataclass
class Claim:
    """An answer, with what `emit` wrote for it or else the bare IR."""

    request: Json
    answer: Answer
    code: Code | None = None
    fixed: list[Answer] = field(default_factory=list)  # One for each fix.


@dataclass
class Trial:
    cell: Cell
    best: Claim
    plain: Claim | None = None
    # What the pass does to the plain code, and the result if that differs.
    repair: Repair | None = None
    repaired: Code | None = None

    @property
    def claims(self) -> list[Claim]:
        return [self.best, self.plain] if self.plain else [self.best]


def _pairs(cell: Cell, reason: str) -> list[Hashable]:
    """The combinations of values that judging this refusal would cover."""
    cell = meaning(cell)
    kind = next((ops[0] for ops in _ALIKE if cell.op in ops), cell.op)
    if cell.coord_type:
        return [(kind, cell.coord_type)]  # Each hang costs a second.
    if cell.intrinsic:
        common = cell.type in hardware_types(cell.op)
        return [(describe(cell.intrinsic).family if common else kind,
                 cell.type, cell.storage, "result" in reason)]
    why = re.sub(rf"\b({cell.op}|{cell.type})\b|\(.*", "", reason) + cell.instruction
    return [(why, kind, cell.type), (why, cell.op), (why, kind, cell.storage),
            (why, cell.promises), (why, cell.ordering, cell.scope),
            (why, cell.used)]


def _shape(cell: Cell) -> Hashable:
    """All that decides whether the verifier takes the bare IR."""
    family = cell.intrinsic and describe(cell.intrinsic).family
    return (family or cell.op, cell.type, family and cell.storage,
            inline_ptx.covers(cell))


def _as_written(cell: Cell, claim: Claim, setting: Setting) -> Cell:
    """A plain load or store cannot say `elementwise`, so AMD's llc may not split it."""
    if ("plain" in claim.request and setting.target == "amdgpu"
            and cell.op in ("load", "store")):
        return cell._replace(elementwise=False)
    return cell


def _as_the_pass_sees(cell: Cell, setting: Setting) -> Cell:
    """opt makes a private atomic of a generic one whose pointer leads to the
    stack, and the pass cannot tell the two apart."""
    if cell.storage == "private" and is_too_wide_for_stack(cell, setting):
        return cell._replace(storage="generic")
    return cell


# The verifier knows no processor, so it is asked about each shape once.
_invalid_shapes: set[Hashable] = set()


class Bench:
    def __init__(self, product: Product, tools: Toolchain, newest: Toolchain,
                 setting: Setting, every_refusal: bool) -> None:
        self.reference = Reference(newest, setting)
        self.product, self.tools, self.setting = product, tools, setting
        self.every_refusal = every_refusal
        self.refusals_seen: set[Hashable] = set()
        self.functions_compiled = 0

    def run(self, cells: list[Cell]) -> list[Trial]:
        trials = self._ask(cells)
        claims = [(t.cell, claim) for t in trials for claim in t.claims]
        self._apply_fixes([claim for _, claim in claims])

        accepted = [pair for pair in claims if not pair[1].answer.refuses]
        functions, rest = self.product.emit([c.request for _, c in accepted])
        for (cell, claim), function in zip(accepted, functions):
            claim.code = Code(_as_written(cell, claim, self.setting), function)
        self._write_refused(trials)
        codes = list(dict.fromkeys(c.code for _, c in claims if c.code))
        self._compile(codes, rest)
        for code in codes:
            code.is_checked = (code.compiled.failure != INVALID_IR
                               and self.product.reads(code.ir))
        valid = [code for code in codes if code.is_checked]
        self._check([code for code in valid if not code.compiled.failure], rest)
        self._check([code for code in valid if code.compiled.failure], rest)
        if self.setting.target == "amdgpu":
            self._ask_reference(trials)
            self._find_luck(trials)
        if self.every_refusal or self.setting in LEADS + VARIANTS:
            self._repair(trials, rest)
        return trials

    def _ask(self, cells: list[Cell]) -> list[Trial]:
        def claims(requests: list[Json]) -> Iterator[Claim]:
            return map(Claim, requests, self.product.query(requests))

        trials = list(map(Trial, cells, claims(
            [cell.request(self.setting) for cell in cells])))
        in_ir = [t for t in trials if t.cell.op and t.cell.storage != "image"
                 and not inline_ptx.covers(t.cell)]
        for trial, claim in zip(in_ir, claims(
                [t.best.request | {"plain": True} for t in in_ir])):
            trial.plain = claim
        return trials

    def _apply_fixes(self, claims: list[Claim]) -> None:
        answers = iter(self.product.query([
            claim.request | fix
            for claim in claims for fix in claim.answer.fixes]))
        for claim in claims:
            claim.fixed = [next(answers) for _ in claim.answer.fixes]

    def _is_new_refusal(self, cell: Cell, claim: Claim) -> bool:
        """A crash costs a process, so refusals are covered pairwise."""
        pairs = _pairs(cell, claim.answer.reason)
        is_new = not self.refusals_seen.issuperset(pairs)
        self.refusals_seen.update(pairs)
        return is_new

    def _write_refused(self, trials: list[Trial]) -> None:
        refused = [(trial, claim) for trial in trials for claim in trial.claims
                   if claim.answer.refuses]
        lead = nearest_lead(self.setting)
        if not self.every_refusal and lead != self.setting:
            # What the generation's lead refuses too is judged there.
            there = self.product.query([
                claim.request | {"cpu": lead.cpu, "features": lead.features}
                for _, claim in refused])
            refused = [pair for pair, answer in zip(refused, there)
                       if not answer.refuses]
        dialect = self.setting.target, has_elementwise(self.tools.llvm)
        for trial, claim in refused:
            if claim is trial.best and trial.plain:
                if trial.plain.code:
                    claim.code = trial.plain.code
                continue  # The same bare IR is judged for the plain request.
            bare = bare_cell(trial.cell, *dialect)
            if not bare or not (self.every_refusal
                                or self._is_new_refusal(trial.cell, claim)):
                continue
            # A call that was asked for an ordering has to show it.
            asked = trial.cell if trial.cell.intrinsic else bare
            claim.code = Code(_as_written(asked, claim, self.setting),
                              bare_function(bare, *dialect), doomed=True)
            if trial.best.answer.refuses:
                trial.best.code = claim.code

    def _repair(self, trials: list[Trial], rest: str) -> None:
        plain = {number: code for number, trial in enumerate(trials)
                 if trial.plain and (code := trial.plain.code)
                 and code.is_checked}
        module = join_module({n: code.ir for n, code in plain.items()}, rest)
        fixed, repairs = repair(self.product, self.setting,
                                self.tools.opt(module, self.setting, []).stdout)
        for number, done in repairs.items():
            trials[number].repair = done
            if done.is_changed:
                trials[number].repaired = Code(
                    _as_the_pass_sees(plain[number].cell, self.setting), done.function)
        self._compile([t.repaired for t in trials if t.repaired],
                      split_module(fixed)[1])
        for number, code in plain.items():
            if (trials[number].repaired and code.cell.storage == "private"
                    and not code.reading.flaws):
                alone = join_module({0: self._callable(code, busy=True)}, rest)
                hasty = self.tools.llc(alone, self.setting, 1, ["-O0"])
                code.needs_optimizer = bool(hasty.returncode or judge.read(
                    Compiled(hasty.stdout), code.cell, self.setting).flaws)

    def _find_luck(self, trials: list[Trial]) -> None:
        for trial in trials:
            if trial.plain and (code := trial.plain.code):
                code.is_lucky = (
                    writes_back(code.compiled.assembly)
                    and ORDERING_LOST not in code.reading.ids
                    and forgets_write_backs(self.tools, self.setting, code.cell.scope))

    def _ask_reference(self, trials: list[Trial]) -> None:
        twins: list[tuple[Code, Cell | None]] = []
        for trial in trials:
            selected = [code for claim in trial.claims if (code := claim.code)
                        and code.reading.atomics and not code.reading.loops]
            if best := trial.best.code:
                twins += [(best, twin(shortcuts.as_asked(trial.cell), access))
                          for access in best.reading.shortcuts]
            # The newest llc has judged the instruction by selecting it.
            if not trial.plain or (self.tools == self.reference.tools
                                   and trial.plain.code in selected):
                continue
            twins += [(code, twin(trial.cell, code.reading.atomics[0]))
                      for code in selected]
        lacking = self.reference.lacking({cell for _, cell in twins if cell})
        for code, cell in twins:
            code.lacks_promise |= cell in lacking

    def _compile(self, codes: list[Code], rest: str) -> None:
        for code, compiled, reading in self._read(codes, rest, busy=True):
            code.compiled, code.reading = compiled, reading
        if self.setting.target != "amdgpu":
            return
        for code in codes:
            code.surrounded = self._surround(code, busy=True)
        # A wait for other accesses would hide that a write-back has none. And llc
        # may take a vector of sub-byte elements through the stack, with accesses
        # that look like the branch for a stack address.
        again = [code for code in codes if not code.compiled.failure and (
            ORDERING_LOST not in code.reading.ids
            and writes_back(code.compiled.assembly)
            or self._value(code).element_bits < 8)]
        for code, compiled, reading in self._read(again, rest, busy=False):
            if reading.ids >= code.reading.ids:
                code.surrounded = self._surround(code, busy=False)
            if reading.ids > code.reading.ids:
                code.compiled, code.reading = compiled, reading

    def _callable(self, code: Code, busy: bool) -> str:
        value = self._value(code)
        if self.setting.target == "amdgpu":
            is_in_the_way = not busy and value.element_bits < 8
        else:
            is_in_the_way = not (can_pass(self.tools, value.syntax) and can_pass(
                self.tools, signature.result_type(code.ir)))
        return signature.with_integers(code.ir, value) if is_in_the_way else code.ir

    def _surround(self, code: Code, busy: bool) -> str:
        return marks.surround(self._callable(code, busy), meaning(code.cell),
                              self.setting, busy)

    def _value(self, code: Code) -> ValueType:
        return parse_type(meaning(code.cell).type or "i32", self.setting.target)

    def _read(self, codes: list[Code], rest: str,
              busy: bool) -> Iterator[tuple[Code, Compiled, judge.Reading]]:
        alike: dict[str, list[Code]] = {}
        for code in codes:
            alike.setdefault(self._surround(code, busy), []).append(code)
        batch, together = Batch(self.tools, self.setting, rest), {}
        for number, (text, same) in enumerate(alike.items()):
            if not same[0].doomed:
                together[number] = text
            elif (shape := _shape(same[0].cell)) in _invalid_shapes:
                batch.results[number] = Compiled(failure=INVALID_IR)
            else:
                batch.compile({number: text})
                if batch.results[number].failure == INVALID_IR:
                    _invalid_shapes.add(shape)
        batch.compile(together)
        self.functions_compiled += len(alike)

        for number, same in enumerate(alike.values()):
            readings = {
                cell: judge.read(batch.results[number], cell, self.setting)
                for cell in {code.cell for code in same}}
            for code in same:
                yield code, batch.results[number], readings[code.cell]

    def _check(self, codes: list[Code], rest: str) -> None:
        if not codes:
            return
        # As the release prints it, with a declaration of each intrinsic.
        printed = self.tools.opt(
            join_module({number: code.surrounded or code.ir
                         for number, code in enumerate(codes)}, rest),
            self.setting, [])
        if printed.returncode:
            raise ProductError("opt refuses what llc took: " + printed.stderr[:500])
        try:
            found = self.product.check(printed.stdout, self.setting)
        except ProductError as error:
            if not all(code.compiled.failure for code in codes):
                raise
            if len(codes) > 1:
                self._check(codes[:len(codes) // 2], rest)
                self._check(codes[len(codes) // 2:], rest)
                return
            # It may reject a whole module on which llc fails too.
            found = {"f0": [{"id": str(error), "severity": "error"}]}
        for number, code in enumerate(codes):
            code.findings = found.get(f"f{number}", [])
