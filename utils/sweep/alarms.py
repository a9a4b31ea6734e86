"""Holds what `atomic-ir check` says of AMD's write-backs to llc's code, atomic by
atomic, in any modules.

An error must be about a write-back that no wait follows, and each of those must
get an error or a warning. Exits with 1 otherwise.
"""

import argparse
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from .amdgpu import NO_WAIT_AFTER_WRITE_BACK, AMDGPUListing
from .cell import Setting
from .installation import find_llvm
from .library import Failure, Trial, mark, split_assembly
from .listing import ORDERING_LOST
from .product import Product, ProductError
from .toolchain import Toolchain

FALSE_ERROR = "false errors"
MISSED = "dropped waits with no finding"
_TOTALS = {("error", True): "errors where llc drops the wait",
           ("warning", True): "warnings where llc drops it",
           ("warning", False): "warnings where llc keeps it",
           ("", False): "kept waits with no finding",
           ("error", False): FALSE_ERROR,
           ("", True): MISSED}


def compare(trial: Trial, module: str) -> Iterator[tuple[str, str]]:
    """For each atomic with a write-back, what it counts as and where it is."""
    # The marks bring their own.
    module = re.sub(r"^!llvm.module.flags = .*", "", module, flags=re.M)
    module, atomics = mark(module, "amdgpu", shows_fences=False)
    said = {(name, finding["location"]["line"]): finding
            for name, findings in Product(trial.atomic_ir, trial.tools.release)
            .check(module, trial.setting).items()
            for finding in findings if finding["id"] == ORDERING_LOST}
    bodies = split_assembly(trial.compile(module))
    for name, each in atomics.items():
        code = AMDGPUListing(bodies.get(name, ""), trial.setting, has_buffers=False)
        dropped = {code.lines[position] for kind, position in code.find_lapses()
                   if kind == NO_WAIT_AFTER_WRITE_BACK}
        with_write_back = {code.lines[position] for position in code.write_backs()}
        for atomic in (atomic for atomic in each if atomic.line in with_write_back):
            finding = said.get((name, atomic.line), {})
            # An atomic has one finding about its ordering, which may be another's.
            if finding.get("fault", "no-wait-after-write-back") != (
                    "no-wait-after-write-back"):
                yield "atomics with another fault", ""
                continue
            yield (_TOTALS[finding.get("severity", ""), atomic.line in dropped],
                   f"{name}, atomic {each.index(atomic) + 1}: {atomic.cell.op}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("modules", type=Path, nargs="+")
    add("--cpu", required=True)
    add("--functions", type=int, metavar="N", help="a sample of this size from each")
    add("--list", default=f"{FALSE_ERROR}|{MISSED}", metavar="REGEX",
        help="name the atomics of the totals that match")
    add("--atomic-ir", type=Path, required=True)
    add("--llvm", type=find_llvm, required=True, help="the installation's prefix")
    given = parser.parse_args()
    totals: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(Toolchain(given.llvm, ()), given.atomic_ir, Setting(given.cpu),
                      Path(folder))
        try:
            for path in given.modules:
                module = trial.extract(path, given.functions)
                for total, where in compare(trial, module):
                    totals[total] += 1
                    if re.search(given.list, total):
                        print(f"{total}: {path.name}: {where}")
        except (Failure, ProductError) as failure:
            sys.exit(f"error: {failure}")
    for total in dict.fromkeys([*_TOTALS.values(), *totals]):
        print(f"{totals[total]:7,} {total}")
    return 1 if totals[FALSE_ERROR] or totals[MISSED] else 0


if __name__ == "__main__":
    sys.exit(main())
