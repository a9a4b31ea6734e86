"""Runs the PTX that we emit under the memory model. See docs/prove.md.

Exits with 1 if a claim fails, or if a known fault goes unnoticed.
"""

import argparse
import gc
import itertools
import multiprocessing
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gpu.build import BuildError
from sweep.cell import Setting
from sweep.installation import find_llvm
from sweep.product import Product, ProductError
from sweep.toolchain import Toolchain

from . import litmus
from .claims import CLAIMS, Selection
from .compiler import ROUTES, Compiler, Plant
from .faults import FAULTS
from .judge import Verdict
from .model import ir, ptx
from .requests import Undefined, Unsupported

# The first that a release knows. PTX 8.7 has fences that only acquire or only release.
_FEATURES = {"sm_60": ["+ptx62"], "sm_70": ["+ptx84"], "sm_90": ["+ptx87", "+ptx84"]}
_MODELS = {"ptx": ptx.list_coherence_orders, "ir": ir.list_coherence_orders}
_ERRORS = (BuildError, ProductError, OSError)


class _Job(NamedTuple):
    claim: str
    compiler: Compiler
    turn: int
    selection: Selection


def _positive(text: str) -> int:
    if not text.isdigit() or not int(text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive number")
    return int(text)


def _pattern(text: str) -> str:
    try:
        return re.compile(text).pattern
    except re.error as error:
        raise argparse.ArgumentTypeError(f"'{text}': {error}")


def _parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev prove", description=__doc__)
    add, repeats = parser.add_argument, "only this; may be repeated"
    add("--litmus", type=Path, metavar="DIR",
        help="only judge the .litmus files under DIR, and print PATH,1 or PATH,0")
    add("--model", choices=_MODELS, default="ptx", help="for --litmus")
    add("--claim", choices=[*CLAIMS, "faults"], action="append", help=repeats)
    add("--cpu", choices=_FEATURES, action="append", help=repeats)
    add("--route", choices=ROUTES, action="append", help=repeats)
    add("--match", type=_pattern, default="", metavar="REGEX",
        help="only the cases whose names match")
    add("--sample", type=_positive, default=1, metavar="N",
        help="only a fixed one in N of the cases")
    add("--rotation", type=int, default=0, metavar="N",
        help="other scopes and storages; 0 to 19 together give every combination")
    add("--plant", nargs=2, action="append", default=[], metavar=("REGEX", "TEXT"),
        help="replace this in the PTX, to see whether a claim notices")
    add("--verbose", action="store_true", help="print every counterexample in full")
    add("--jobs", "-j", type=_positive, default=os.cpu_count())
    add("--atomic-ir", type=Path)
    add("--built-with", type=find_llvm, help="the prefix of atomic-ir's own LLVM")
    add("--llvm", type=find_llvm, action="append",
        help="the prefix of a release to compile with; may be repeated")
    given = parser.parse_args()
    if not given.litmus and not (given.atomic_ir and given.built_with):
        parser.error("give --atomic-ir and --built-with, or --litmus")
    for pattern, replacement in given.plant:
        try:
            re.sub(pattern, replacement, "")
        except re.error as error:
            parser.error(f"--plant '{pattern}' '{replacement}': {error}")
    return given


def _judge_litmus(folder: Path, model: str) -> int:
    if not (files := sorted(filter(Path.is_file, folder.rglob("*.litmus")))):
        sys.exit(f"error: there is no .litmus file under '{folder}'")
    status = 0
    for file in files:
        try:
            holds = litmus.Test(file.read_text("utf-8-sig")).holds(_MODELS[model])
            print(f"{file.relative_to(folder)},{holds:d}", flush=True)
        except (Unsupported, Undefined, ir.Race, OSError, ValueError) as error:
            print(f"{file}: error: {error}", file=sys.stderr)
            status = 1
    return status


def _list_jobs(given: argparse.Namespace, compilers: list[Compiler]) -> Iterator[_Job]:
    for claim, compiler, cpu, route in itertools.product(
            [each for each in given.claim or CLAIMS if each in CLAIMS], compilers,
            given.cpu or _FEATURES, given.route or ROUTES[:2]):
        if claim == "loops" and route != "pass":
            continue
        setting = next(filter(Toolchain(compiler.llvm, ()).knows,
                              (Setting(cpu, each) for each in _FEATURES[cpu])))
        # A job has the same turn whichever others run.
        turn = (given.rotation + compiler.product.release + 5 * ROUTES.index(route)
                + 7 * [*_FEATURES].index(cpu))
        yield _Job(claim, compiler._replace(setting=setting, route=route), turn,
                   Selection(given.match, given.sample))


def _run(job: _Job) -> list[Verdict]:
    try:
        return list(CLAIMS[job.claim](job.compiler, job.turn, job.selection))
    except _ERRORS as error:
        return [Verdict("every case", str(error))]


def _judge_claims(jobs: list[_Job], given: argparse.Namespace) -> Counter[str]:
    totals: Counter[str] = Counter()
    with multiprocessing.Pool(given.jobs) as pool:
        for job, verdicts in zip(jobs, pool.imap(_run, jobs)):
            failures = [each for each in verdicts if each.fault]
            print(f"{job.claim}, {job.compiler}: "
                  f"{len(failures)} of {len(verdicts)} fail")
            for number, (name, fault, evidence) in enumerate(failures):
                print(f"FAIL {name}: {fault}")
                if evidence and (given.verbose or not number):
                    print(evidence)
            sys.stdout.flush()
            totals.update(cases=len(verdicts), failures=len(failures))
    return totals


def _judge_faults(compilers: list[Compiler], given: argparse.Namespace) -> Counter[str]:
    totals: Counter[str] = Counter()
    by_release = {each.product.release: each for each in compilers}
    for fault in FAULTS:
        if not re.search(given.match, fault.name):
            continue
        if fault.release not in by_release:
            print(f"skipped {fault.name}: it needs LLVM {fault.release}")
            continue
        found = next((each for each in fault.judge(by_release[fault.release])
                      if each.fault), None)
        print(f"caught {fault.name}\n  in {found.name}: {found.fault}" if found
              else f"MISSED {fault.name}", flush=True)
        if found and given.verbose:
            print(found.evidence)
        totals.update(cases=1, failures=not found)
    return totals


def main() -> int:
    given = _parse()
    gc.set_threshold(1_000_000)  # The caches are large, and have no cycles.
    if given.litmus:
        return _judge_litmus(given.litmus, given.model)
    own = given.built_with
    compilers = [
        Compiler(Product(given.atomic_ir, llvm.release,
                         reader=own if llvm.release > own.release else None),
                 llvm, Setting(""), "", tuple(Plant(*each) for each in given.plant))
        for llvm in given.llvm or [own]]
    totals = _judge_claims(list(_list_jobs(given, compilers)), given)
    if not given.claim or "faults" in given.claim:
        try:
            totals += _judge_faults(compilers, given)
        except _ERRORS as error:
            sys.exit(f"error: {error}")
    if not totals["cases"]:
        sys.exit("error: no case was chosen")
    print(f"{totals['failures']} of {totals['cases']} cases fail")
    return int(totals["failures"] > 0)


if __name__ == "__main__":
    sys.exit(main())
