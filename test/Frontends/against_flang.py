"""The cuda-fortran profile agrees with cudadevice.mod, and with what bbc emits."""

import pathlib
import re
import sys
from typing import NamedTuple

from emitter import Request, emit, require, run

MODULES = sys.argv[1]
TAG = "!atomic.ignore.denormal.mode"
MLIR_TYPES = {"half": "f16", "float": "f32", "double": "f64"}


class Specific(NamedTuple):
    generic: str
    name: str
    declarations: str
    arguments: str
    element: str

    def request(self, **keys: object) -> Request:
        target = {"cpu": "sm_90", "features": "+ptx84", "frontend": "cuda-fortran"}
        return {**target, "call": self.generic.upper(), "type": self.element, **keys}


def read_specific(module: str, generic: str, name: str) -> Specific:
    header = rf"function {name}\((.*?)\)(?: result\((\w+)\))?\n(.*?)^end$"
    found = re.search(header, module, re.M | re.S)
    assert found, name
    arguments, result, body = found.groups()
    body = re.sub(r"^!dir.*\n|,intent\(\w+\)|,value", "", body, flags=re.M)
    body = body.replace("::" + (result or name), "::answer")
    kind, size = re.findall(r"(integer|real)\((\d)\)", body)[0]
    element = ("i" if kind == "integer" else "f") + str(int(size) * 8)
    return Specific(generic, name, body, arguments, element)


def read_specifics() -> list[Specific]:
    module = pathlib.Path(MODULES, "cudadevice.mod").read_text(encoding="utf-8-sig")
    generics = re.findall(r"^interface (atomic\w+)\n(.*?)^end", module, re.M | re.S)
    specifics = [
        read_specific(module, generic, name)
        for generic, body in generics
        for name in re.findall(r"procedure::(\w+)", body)
    ]
    print(len(generics), "generics,", len(specifics), "specifics")
    return specifics


def lower(specifics: list[Specific]) -> list[str]:
    source = "".join(
        f"attributes(device) subroutine s{number}({each.arguments}, answer)\n"
        f"{each.declarations}answer = {each.generic}({each.arguments})\nend\n"
        for number, each in enumerate(specifics)
    )
    path = pathlib.Path(sys.argv[2])
    path.write_text(source)
    hlfir = run("bbc", "-emit-hlfir", "-fcuda", "-J", MODULES, str(path), "-o", "-")
    return hlfir.split("func.func @_QPs")[1:]


def summarize_mlir(function: str) -> tuple[str, ...]:
    pattern = r"llvm\.(atomicrmw \w+|cmpxchg) .*%\d+ ([a-z_ ]+) : !llvm.ptr, (.*)"
    op, orderings, ty = re.findall(pattern, function)[0]
    return op.replace(" _", " "), ty.removeprefix("vector").strip("<>"), orderings


def summarize_ir(function: str) -> tuple[str, ...]:
    pattern = r"= (atomicrmw \w+|cmpxchg) .*, (.*) %\w+ ([a-z_ ]+), align"
    op, ty, orderings = re.findall(pattern, function)[0]
    parts = [MLIR_TYPES.get(part, part) for part in ty.strip("<>").split()]
    return op, "".join(parts), orderings


def main() -> None:
    specifics = read_specifics()
    bare = emit([each.request(plain=True) for each in specifics])
    best = emit([each.request() for each in specifics])
    by_specific = emit([each.request(call=each.name, type=None) for each in specifics])
    require(best == by_specific, "a specific name gives other code than its generic")

    for each, theirs, ours, code in zip(
        specifics, lower(specifics), bare, best, strict=True
    ):
        if "atom.add.v4.f32" in theirs:
            require(".add.v4.f32" in code, each, code)
        else:
            require(summarize_mlir(theirs) == summarize_ir(ours), each, theirs, ours)
        adds_reals = each.generic.startswith("atomicadd") and each.element[0] == "f"
        require((TAG in ours) == adds_reals, each, ours)
        if adds_reals:
            require(TAG in code and ".cas." not in code and "cmpxchg" not in code, code)


main()
