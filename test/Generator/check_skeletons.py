"""Holds each skeleton to what update_llc_test_checks.py needs of a test, and runs
its llc commands. Prints each fault, and then the totals."""

import argparse
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

# Where the script finds a function in each target's assembly.
BODIES = {
    "amdgcn": r"\.type\s+(\w+),@function\n\1:.*?\n(.*?)\n\s*(?:\.Lfunc_end|\.section)",
    "nvptx64": r"\.func\s+(?:\([^)]*\)\s*)?(\w+)\((.*?)// -- End function",
}


class Run(NamedTuple):
    command: str
    architecture: str
    prefixes: list[str]


def parse_run(line: str) -> Run | str:
    """Or why the script would pass it over."""
    command, _, check = (part.strip() for part in line.partition("|"))
    if not command.startswith("llc ") or not check.startswith("FileCheck "):
        return "the RUN line is not llc piped into FileCheck"
    if "|" in check or not command.endswith(" < %s") or not check.endswith(" %s"):
        return "llc and FileCheck must each read the test, and nothing else may run"
    command = command.removesuffix(" < %s")
    if "%" in command:
        return "the script makes no substitution in llc's flags"
    triple = re.search(r"-mtriple[= ](\w+)", command)
    if not triple or triple[1] not in BODIES:
        return "no triple says how to find a function"
    lists = re.findall(r"--?check-prefix(?:es)?[= ](\S+)", check)
    prefixes = ",".join(lists or ["CHECK"]).split(",")
    if not all(re.fullmatch(r"[\w-]+", prefix) for prefix in prefixes):
        return "a prefix has a character that FileCheck refuses"
    if len(set(prefixes)) < len(prefixes):
        return "a prefix is given twice"
    return Run(command, triple[1], prefixes)


def check_text(text: str, runs: list[Run], names: list[str]) -> Iterator[str]:
    if not runs or not names:
        yield "there is nothing to check"
    if "NOTE: Do not autogenerate" in text or "NOTE: Assertions" in text:
        yield "a note stops the script, or is its own to write"
    if len(names) != text.count("\ndefine ") or len(set(names)) < len(names):
        yield "each function needs a plain name of its own, and its { on that line"
    if len(re.findall(r"^}$", text, re.M)) != len(names):
        yield "each function must end with a } on a line of its own"
    for prefix in {prefix for run in runs for prefix in run.prefixes}:
        if re.search(rf"\b{prefix}(-[A-Z]+)?:", text):
            yield f"FileCheck would read a line as a check of {prefix}"


def check_code(text: str, runs: list[Run], names: list[str]) -> Iterator[str]:
    """The script drops a prefix for a function whose code differs under it."""
    bodies: dict[tuple[str, str], set[str]] = {}
    for run in runs:
        done = subprocess.run(run.command.split(), input=text, text=True,
                              capture_output=True)
        found = dict(re.findall(BODIES[run.architecture], done.stdout, re.S))
        if done.returncode or list(found) != names:
            yield f"{run.command} does not give each function: {done.stderr[:200]}"
            return
        for name, body in found.items():
            for prefix in run.prefixes:
                bodies.setdefault((name, prefix), set()).add(body)
    for run in runs:
        if any(all(len(bodies[name, prefix]) > 1 for prefix in run.prefixes)
               for name in names):
            yield f"the code differs under each prefix of {run.command}"


def check(text: str, compiles: bool, totals: Counter[str]) -> Iterator[str]:
    parsed = list(map(parse_run, re.findall(r"^\s*;\s*RUN:\s*(.*)$", text, re.M)))
    runs = [run for run in parsed if isinstance(run, Run)]
    yield from (why for why in parsed if isinstance(why, str))
    names = re.findall(r"^define [^@\n]*@(\w+)\(.*{$", text, re.M)
    yield from check_text(text, runs, names)
    if compiles:
        yield from check_code(text, runs, names)
    totals.update({"files": 1, "functions": len(names), "RUN lines": len(runs),
                   "with GlobalISel": text.count(" -global-isel ")})


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--compile", default="", metavar="REGEX",
                        help="run llc only on the files whose names match")
    given = parser.parse_args()
    totals: Counter[str] = Counter()
    faults = [f"{path.name}: {fault}" for path in given.files for fault in check(
        path.read_text(), bool(re.search(given.compile, path.name)), totals)]
    print(*faults, *(f"{count} {name}" for name, count in totals.items()), sep="\n")
    return bool(faults)


raise SystemExit(main())
