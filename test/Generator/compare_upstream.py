"""Compares two `llvm-tblgen --dump-json` files: LLVM's intrinsics, and ours."""

import json
import re
import sys
from typing import Any

Records = dict[str, Any]


def expand(records: Records, value: Any) -> Any:
    """A value with each record replaced by its classes and fields."""
    if isinstance(value, list):
        return [expand(records, each) for each in value]
    if not isinstance(value, dict):
        return value
    record = records[value["def"]]
    if "VT" in record:
        return expand_type(record)
    if not record["!anonymous"]:
        return value["def"]
    fields = {key: expand(records, record[key]) for key in record if key[0] != "!"}
    return [record["!superclasses"], fields]


def expand_type(record: Records) -> Any:
    # The same type has many names.
    return [record["VT"]["def"], record["Sig"], record.get("Number")]


def describe(records: Records, name: str) -> Records:
    record = records[name]
    sets = {
        key: sorted(json.dumps(each) for each in expand(records, record[key]))
        for key in ("IntrProperties", "Properties")
    }
    same = ["RetTypes", "ParamTypes", "TargetPrefix", "DisableDefaultAttributes"]
    return {
        "name": record["LLVMName"] or "llvm." + name[4:].replace("_", "."),
        "builtin": record.get("ClangBuiltinName"),
        **{key: expand(records, record[key]) for key in same},
        **sets,
    }


def read(path: str) -> dict[str, Records]:
    with open(path) as file:
        records = json.load(file)
    return {
        name: describe(records, name)
        for name in records["!instanceof"]["Intrinsic"]
        if re.match(r"int_(amdgcn|nvvm)_(.*_)?atomic_", name)
    }


def main() -> None:
    theirs, ours = read(sys.argv[1]), read(sys.argv[2])
    differing = sorted(n for n in theirs | ours if theirs.get(n) != ours.get(n))
    for name in differing:
        print(name, "  LLVM's:", theirs.get(name), "  ours:", ours.get(name), sep="\n")
    print(len(theirs), "intrinsics,", len(differing), "differ")


main()
