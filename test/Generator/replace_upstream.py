"""Copies LLVM's files of intrinsics, with our definitions in place of its own."""

import argparse
import re
import sys
from pathlib import Path

from intrinsic_records import Records, list_atomics, load

FILES = {"amdgcn": "IntrinsicsAMDGPU.td", "nvvm": "IntrinsicsNVVM.td"}
DEFINITION = re.compile(r"^(?:// In (?:the defset (\w+)|no defset)\.\n)?"
                        r"(def int_([a-z]+)_[^;]*;\n)|^\n", re.M)


def cut(text: str, name: str, records: Records) -> str:
    """Takes out each statement that defines an atomic. It may be the whole body of
    a loop, so one that does nothing stays behind."""
    places = (records[atomic]["!locs"][-1].rpartition(":")
              for atomic in list_atomics(records))
    numbers = {int(line) for file, _, line in places if file.endswith(name)}
    lines = re.sub(r"//.*", "", text).splitlines(keepends=True)
    for number in sorted(numbers, reverse=True):
        # The place of a defm is that of its multiclass's name.
        while not re.search(r"\bdefm?\b", lines[number - 1]):
            number -= 1
        lines[number - 1:] = [re.sub(r"\bdefm?\b[^;]*;", 'assert 1, "";',
                                     "".join(lines[number - 1:]), count=1)]
    return "".join(lines)


def end_of_defset(text: str, name: str) -> int:
    start = text.index(f" {name} = {{")
    depth = 0
    for token in re.compile(r"//.*|[{}]").finditer(text, start):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if token[0] == "}" and not depth:
            return token.start()
    sys.exit(f"the defset {name} has no end")


def paste(text: str, prefix: str, ours: str) -> str:
    """Puts each definition where the comment above it says."""
    groups: dict[str, str] = {"": ""}
    defset = ""
    for match in DEFINITION.finditer(ours):
        if not match[0].startswith("def"):
            defset = match[1] or ""
        if match[3] == prefix:
            groups[defset] = groups.get(defset, "") + match[2]
    text += f'let TargetPrefix = "{prefix}" in {{\n{groups.pop("")}}}\n'
    for defset, definitions in groups.items():
        end = end_of_defset(text, defset)
        text = text[:end] + definitions + text[end:]
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("include", type=Path, help="LLVM's include directory")
    parser.add_argument("dump", help="of its Intrinsics.td, from --dump-json")
    parser.add_argument("copy", type=Path)
    given = parser.parse_args()
    records, ours = load(given.dump), sys.stdin.read()
    (given.copy / "llvm/IR").mkdir(parents=True, exist_ok=True)
    for prefix, name in FILES.items():
        text = cut((given.include / "llvm/IR" / name).read_text(), name, records)
        (given.copy / "llvm/IR" / name).write_text(paste(text, prefix, ours))


main()
