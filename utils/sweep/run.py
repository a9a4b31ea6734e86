"""Sweeps one setting, and counts what came of it."""

import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from .cell import Cell, Json, Setting
from .compare import disagreements
from .intrinsics import list_intrinsics
from .product import Product, ProductError
from .space import Space
from .toolchain import Toolchain
from .trial import Bench, Trial

_CELLS_PER_MODULE = 1500


class Disagreement(NamedTuple):
    request: Json
    message: str


class Outcome(NamedTuple):
    totals: Counter[str]
    disagreements: list[Disagreement]


def _count(trial: Trial) -> Iterator[str]:
    yield "cells"
    for claim in trial.claims:
        kind = "plain " if claim is trial.plain else ""
        yield f"{kind}answers: {claim.answer.verdict}"
        yield from ["fixes applied"] * len(claim.fixed)
        if claim.answer.refuses:
            yield f"{kind}refusals " + ("compiled" if claim.code else "not compiled")
        if not claim.code:
            continue
        reading = claim.code.reading
        if reading.unawaited and not claim.answer.refuses:
            yield f"{kind}code with llc's missing wait after buffer_wbl2"
        if claim is trial.plain and not claim.answer.refuses:
            yield from (f"plain code: {id}" for id in reading.ids)
        if claim.answer.refuses and (claim is trial.plain or not trial.plain):
            how = claim.code.compiled.failure.partition(" (")[0]
            by_manual = all(flaw.from_manual for flaw in reading.flaws)
            yield "bare IR of a refusal: " + (how or (
                "a manual settles it" if by_manual else "wrong code"))


class Sweep(NamedTuple):
    product: Product
    tools: Toolchain
    settled: set[str]
    seed: int = 0
    fraction: float = 1
    filter: re.Pattern[str] | None = None

    def cells(self, setting: Setting) -> list[Cell]:
        names = list_intrinsics(self.tools.llvm, setting.target)
        sample = random.Random(f"sample {self.seed} {setting}")
        return [cell for cell in Space(setting, names, self.seed).cells()
                if sample.random() < self.fraction and (
                    not self.filter or self.filter.search(
                        json.dumps(cell.request(setting))))]

    def run(self, setting: Setting) -> Outcome:
        outcome = Outcome(Counter(), [])
        try:
            canonical = self.tools.canonical_name(setting.cpu)
            if canonical != setting.cpu:
                self._compare_alias(setting, Setting(canonical), outcome)
            elif not self.tools.can_assemble(setting):
                outcome.totals["settings skipped for want of a ptxas"] += 1
            else:
                self._sweep(setting, outcome)
        except ProductError as error:
            outcome.disagreements.append(
                Disagreement(Cell(op="add", type="i32").request(setting),
                             str(error)))
        return outcome

    def _sweep(self, setting: Setting, outcome: Outcome) -> None:
        cells = self.cells(setting)
        bench = Bench(self.product, self.tools, setting, every_refusal=False)
        for start in range(0, len(cells), _CELLS_PER_MODULE):
            for trial in bench.run(cells[start:start + _CELLS_PER_MODULE]):
                outcome.totals.update(_count(trial))
                outcome.disagreements.extend(
                    Disagreement(trial.best.request, message)
                    for message in disagreements(trial, self.settled))
        outcome.totals["functions through llc"] += bench.functions_compiled
        outcome.totals["settings"] += 1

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

    def explain(self, setting: Setting, cell: Cell) -> Outcome:
        """Judges one cell, and prints the evidence."""
        setting = setting._replace(cpu=self.tools.canonical_name(setting.cpu))
        bench = Bench(self.product, self.tools, setting, every_refusal=True)
        trial, = bench.run([cell])
        for claim in trial.claims:
            print(f"{json.dumps(claim.request)}\n{claim.answer}\n")
            if claim.code:
                assembly = claim.code.compiled.assembly
                print(claim.code.ir, assembly.partition(".Lfunc_end")[0],
                      f"The judge reads: {claim.code.reading}\n", sep="\n")
        return Outcome(Counter(_count(trial)), [
            Disagreement(trial.best.request, message)
            for message in disagreements(trial, self.settled)])
