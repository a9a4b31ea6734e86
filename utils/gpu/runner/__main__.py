"""Runs the kernels in a folder that `./dev gpu` has built.

Exits with 1 if a result is wrong or one of our orderings fails.
"""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from . import ordering, speed, values
from .driver import Device, DriverError, NoGPU

PARTS = ("values", "ordering", "speed")
MANIFEST = "manifest.json"


def _run_parts(device: Device, folder: Path, parts: list[str]) -> int:
    manifest: dict[str, list[dict[str, Any]]] = json.loads(
        (folder / MANIFEST).read_text())
    failures = 0
    for part in parts:
        runnable = [each for each in manifest.get(part, []) if each["sm"] <= device.sm]
        if not runnable:
            print(f"\n{part}: nothing here is for this GPU")
        # Older code is tried for its values alone.
        for each in runnable if part == "values" else runnable[-1:]:
            print(f"\n{part}, built for sm_{each['sm']}", flush=True)
            module = device.load(folder / each["ptx"])
            if part == "values":
                wrong = values.run(device, module, each["kernels"])
                print(f"{wrong} of {len(each['kernels'])} kernels are wrong")
                failures += wrong
            elif part == "ordering":
                failures += ordering.run(device, module)
            else:
                peers = device.load(folder / each["peers"])
                speed.run(device, dict(zip(speed.MAKERS, [module] * 2 + [peers] * 2)),
                          each["works"])
    return failures


def run(folder: Path, parts: list[str]) -> int:
    try:
        device = Device()
        print(f"{device.name}, sm_{device.sm}")
        return int(_run_parts(device, folder, parts) > 0)
    except NoGPU as error:
        print(f"Nothing ran, since there is no GPU here ({error}).")
        return 0
    except DriverError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python3 -m runner", description=__doc__)
    parser.add_argument("--part", choices=PARTS, action="append",
                        help="only this; may be repeated")
    sys.exit(run(Path(__file__).parent.parent, parser.parse_args().part or [*PARTS]))
