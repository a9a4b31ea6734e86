"""Compares two `llvm-tblgen --dump-json` files: LLVM's intrinsics, and ours."""

import argparse
import json
from collections.abc import Callable

from intrinsic_records import Records, expand, expand_record, list_atomics, load

Description = Callable[[Records, str], Records]


def signature(records: Records, name: str) -> Records:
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


def everything(records: Records, name: str) -> Records:
    """Its classes, its fields, and the lists of the def `Defsets` that hold it."""
    defsets = [key for key, members in records["Defsets"].items()
               if key[0] != "!" and any(each["def"] == name for each in members)]
    return (expand_record(records, records[name]) | signature(records, name)
            | {"LLVMName": None, "!defsets": defsets})


def read(path: str, describe: Description) -> dict[str, Records]:
    records = load(path)
    return {name: describe(records, name) for name in list_atomics(records)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--everything", dest="describe", action="store_const",
                        const=everything, default=signature)
    parser.add_argument("theirs")
    parser.add_argument("ours")
    given = parser.parse_args()
    theirs, ours = (read(path, given.describe) for path in (given.theirs, given.ours))
    differing = sorted(n for n in theirs | ours if theirs.get(n) != ours.get(n))
    for name in differing:
        left, right = theirs.get(name, {}), ours.get(name, {})
        print(name, "differs in",
              *(key for key in left | right if left.get(key) != right.get(key)))
    print(len(theirs), "intrinsics,", len(differing), "differ")


main()
