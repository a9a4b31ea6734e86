"""Builds kernels from requests, and runs them if there is an NVIDIA GPU.

Exits with 1 if a result is wrong, or if our machine code is worse than its peer's.
"""

import argparse
import re
import sys
from pathlib import Path

from sweep.installation import find_llvm
from sweep.product import Product, ProductError
from sweep.toolchain import Toolchain, find_ptxas

from . import functions, loops, unchanged
from .build import Builder, BuildError
from .compilers import Compilers
from .runner.__main__ import PARTS, add_options, run


def _compare_plugin(builder: Builder, given: argparse.Namespace) -> int:
    """Returns how many kernels are worse than their peers."""
    folder = given.folder / "plugin"
    folder.mkdir(parents=True, exist_ok=True)
    compilers = Compilers(builder.tools, given.plugin, given.cuda, folder)
    return (functions.compare(compilers, given.match)
            + functions.compare_assumptions(compilers, given.match)
            + loops.compare(builder.product, compilers, given.match)
            + unchanged.compare(builder.product, compilers, given.match))


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev gpu", description=__doc__)
    add_options(parser, "plugin")
    add = parser.add_argument
    add("--folder", type=Path, default=Path("build/gpu"),
        help="where to build; `python3 -m runner` runs it there, with no LLVM")
    add("--atomic-ir", type=Path, required=True)
    add("--llvm", type=find_llvm, required=True, help="the installation's prefix")
    add("--plugin", type=Path, help="for the part of that name, as are the next two")
    add("--cuda", type=Path, help="the toolkit whose headers clang reads")
    add("--match", default="", metavar="REGEX", help="only these functions and works")
    given = parser.parse_args()
    parts = given.part or [*PARTS, "plugin"]
    if "plugin" in parts and not (given.plugin and given.cuda):
        parser.error("the part 'plugin' needs --plugin and --cuda")
    given.part = [each for each in parts if each in PARTS]
    tools = Toolchain(given.llvm, find_ptxas())
    builder = Builder(Product(given.atomic_ir, tools.release), tools, given.folder)
    try:
        if given.part:
            builder.build(given.part)
        worse = builder.differences
        if "plugin" in parts:
            worse += _compare_plugin(builder, given)
    except (BuildError, ProductError, OSError, ValueError, re.error) as error:
        sys.exit(f"error: {error}")
    return (run(given.folder, given) if given.part else 0) or int(worse > 0)


if __name__ == "__main__":
    sys.exit(main())
