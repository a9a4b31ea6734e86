"""Prints how a JSON catalog resolves each call on some processors.

It uses the resolve.py that is on PYTHONPATH.
"""

import itertools
import sys

from resolve import Catalog


def main() -> None:
    catalog = Catalog(sys.argv[1])
    for cpu in sys.argv[2:]:
        target = catalog.targets[catalog.processors[cpu]["target"]]
        calls = sorted(
            (name, overload["types"])
            for name, intrinsic in catalog.intrinsics.items()
            if intrinsic["target"] == target["name"]
            for overload in intrinsic["overloads"]
        )
        versions = [None, *target["versions"][-1:]]
        for version, mode in itertools.product(versions, [None, *target["modes"]]):
            variant = catalog.variant(cpu, version, {mode} if mode else set())
            assert variant is not None
            for name, types in calls:
                found = catalog.resolve(name, types, variant, used=True)
                print(cpu, version, mode, *(found or [name, *types, "refused"]))


main()
