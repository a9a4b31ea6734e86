"""Runs the kernels in a folder that `./dev gpu` has built.

Exits with 1 if a result is wrong, one of our orderings fails, or the driver does.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from . import ordering, speed, values
from .driver import Description, Device, DriverError, NoGPU
from .step import Step
from .worker import Worker

PARTS = ("values", "ordering", "speed")
MANIFEST = "manifest.json"


def add_options(parser: argparse.ArgumentParser, *more_parts: str) -> None:
    parser.add_argument("--part", choices=PARTS + more_parts, action="append",
                        help="only this; may be repeated")
    parser.add_argument("--time-limit", type=float, default=30, metavar="SECONDS",
                        help="when a kernel counts as hung (default: %(default)s)")


def _say(text: str) -> None:
    if text:
        print(text, flush=True)


def _list_steps(part: str, folder: Path, entry: dict[str, Any],
                gpu: Description) -> Iterator[Step]:
    ptx = folder / entry["ptx"]
    if part == "values":
        return values.list_steps(ptx, entry["kernels"])
    if part == "ordering":
        return ordering.list_steps(ptx, gpu.multiprocessors)
    return speed.list_steps(ptx, folder / entry["peers"], entry["works"])


def _run_entry(worker: Worker, gpu: Description, folder: Path, part: str,
               entry: dict[str, Any]) -> bool:
    _say(f"\n{part}, built for sm_{entry['sm']}")
    for file in (entry[key] for key in ("ptx", "peers") if key in entry):
        try:
            worker.call(Device.load, folder / file)
        except DriverError as error:
            _say(f"ERROR in {file}: {error}")
            return False
    _say({"ordering": ordering.HEADING, "speed": speed.HEADING}.get(part, ""))
    steps = list(_list_steps(part, folder, entry, gpu))
    failures = 0
    for step in steps:
        try:
            text, has_failed = worker.call(step.function, *step.arguments)
        except DriverError as error:
            text, has_failed = f"ERROR {step.name}: {error}", True
        _say(text)
        failures += has_failed
    _say(f"{failures} of {len(steps)} failed")
    return not failures


def run(folder: Path, options: argparse.Namespace) -> int:
    worker = Worker(options.time_limit)
    try:
        gpu = worker.call(Device.describe)
    except NoGPU as error:
        _say(f"Nothing ran, since there is no GPU here ({error}).")
        return 0
    except DriverError as error:
        sys.exit(f"error: CUDA's driver is here, but does not start: {error}")
    _say(f"{gpu.name}, sm_{gpu.sm}")
    manifest = json.loads((folder / MANIFEST).read_text())
    verdicts = []
    for part in options.part or PARTS:
        runnable = [each for each in manifest.get(part, []) if each["sm"] <= gpu.sm]
        if not runnable:
            _say(f"\n{part}: nothing here is for this GPU")
        # Older code is tried for its values alone.
        verdicts += [_run_entry(worker, gpu, folder, part, entry)
                     for entry in (runnable if part == "values" else runnable[-1:])]
    worker.stop()
    return int(not all(verdicts))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python3 -m runner", description=__doc__)
    add_options(parser)
    sys.exit(run(Path(__file__).parent.parent, parser.parse_args()))
