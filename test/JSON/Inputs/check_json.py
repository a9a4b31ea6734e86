"""Compares resolve.py with the library, on every name, version and mode."""

import itertools
import re
import sys
from collections.abc import Iterator

from library import Object, expect, query, run_batch
from resolve import Catalog

Call = tuple[str, list[str]]


def list_subtargets(catalog: Catalog) -> Iterator[tuple[Object, str, int | None]]:
    """A request's keys, its target and its variant."""
    for cpu, processor in catalog.processors.items():
        target = catalog.targets[processor["target"]]
        versions = [None, *target["versions"]]
        if target["versions"]:
            versions.append(target["versions"][-1] + 1)
        switches = itertools.product([False, True], repeat=len(target["modes"]))
        for version, on in itertools.product(versions, switches):
            modes = list(itertools.compress(target["modes"], on))
            words = [f"{target['version_prefix']}{version}"] if version else []
            keys = {"cpu": cpu, "features": ",".join(f"+{x}" for x in words + modes)}
            yield keys, target["name"], catalog.variant(cpu, version, set(modes))


def list_calls(catalog: Catalog, target: str) -> tuple[list[Call], list[Call]]:
    """All calls worth a try, and the few that tell the variants apart."""
    calls: list[Call] = []
    probes: dict[str, Call] = {}
    for name, intrinsic in catalog.intrinsics.items():
        if intrinsic["target"] != target:
            continue
        for overload in intrinsic["overloads"]:
            calls.append((name, overload["types"]))
            where = [(x["results"], x["variants"]) for x in overload["support"]]
            probes.setdefault(str(where), calls[-1])
        if types := intrinsic["overloads"][0]["types"]:
            calls.append((name, ["i128", *types[1:]]))
    return calls, list(probes.values())


def main() -> None:
    catalog = Catalog(sys.argv[1])
    calls = {target: list_calls(catalog, target) for target in catalog.targets}
    requests: list[Object] = []
    invalid: list[Object] = []
    resolved, seen = [], set()
    for keys, target, variant in list_subtargets(catalog):
        if variant is None:
            invalid.append({**keys, "op": "add", "type": "i32"})
            continue
        everything, probes = calls[target]
        for name, types in probes if variant in seen else everything:
            for used in [True, False]:
                mangled = ".".join([name, *types])
                requests.append({**keys, "intrinsic": mangled, "used": used})
                resolved.append(catalog.resolve(name, types, variant, used))
        seen.add(variant)

    for request, ours, answer in zip(requests, resolved, query(requests), strict=True):
        native = answer["verdict"] == "native"
        theirs = (answer["mangled_name"], answer["instruction"]) if native else None
        expect(request, ours, theirs)

    errors = run_batch("query", invalid).stderr
    refused = {int(line) for line in re.findall(r":(\d+): ", errors)}
    for line, request in enumerate(invalid, 1):
        expect(request, "invalid", "invalid" if line in refused else "valid")

    refusals = resolved.count(None)
    print(f"{len(resolved) - refusals} hits, {refusals} refusals")
    print(f"{len(invalid)} invalid versions")


main()
