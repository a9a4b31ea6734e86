"""Compares today's answers, on standard input, with those of a release.

An answer must keep its keys, its verdict and its warnings. It may gain keys and
warnings, and its messages and fixes may change. So may the intrinsic that it
calls, unless the request names one.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from library import Object


def list_changes(
    request: Object, old: Object, new: Object, same: list[str]
) -> Iterator[str]:
    for key, value in old.items():
        if key == "mangled_name" and "intrinsic" not in request:
            continue
        if not isinstance(new.get(key), type(value)):
            yield f"'{key}' is missing, or has another type"
        elif key in same and new[key] != value:
            yield f"'{key}' was {value}, and is now {new[key]}"
    warnings = {each["id"] for each in new.get("warnings", [])}
    for each in old.get("warnings", []):
        if each["id"] not in warnings:
            yield f"the warning {each['id']} is missing"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="its name in Requests/ and in Answers/")
    parser.add_argument(
        "--same",
        action="append",
        default=["name", "verdict", "mangled_name"],
        help="a further key whose value may not change",
    )
    args = parser.parse_args()
    requests, old, new = (
        map(json.loads, text.splitlines())
        for text in [
            Path("Requests", args.file).read_text(encoding="utf-8"),
            Path("Answers", args.file).read_text(encoding="utf-8"),
            sys.stdin.read(),
        ]
    )
    changes = [
        f"{args.file}:{line}: {change}"
        for line, objects in enumerate(zip(requests, old, new, strict=True), 1)
        for change in list_changes(*objects, args.same)
    ]
    sys.exit("\n".join(changes) or None)


main()
