"""IR value types, by their mangled names."""

import functools
import re
from typing import NamedTuple

_FLOATS = {"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double",
           "f128": "fp128"}


class ValueType(NamedTuple):
    kind: str  # Of an element: i, f, bf or p.
    element_bits: int
    lanes: int
    syntax: str

    @property
    def bits(self) -> int:
        return self.element_bits * self.lanes


@functools.cache
def parse_type(name: str, target: str) -> ValueType:
    match = re.fullmatch(r"(?:v(\d+))?(i|f|bf|p)(\d+)", name)
    if not match:
        raise ValueError(f"not a mangled type: {name}")
    lanes, kind, number = int(match[1] or 1), match[2], int(match[3])
    syntax = _FLOATS.get(f"{kind}{number}", f"i{number}")
    if kind == "p":
        syntax = f"ptr addrspace({number})"
        number = 32 if target == "amdgpu" and number in (3, 5) else 64
    if match[1]:
        syntax = f"<{lanes} x {syntax}>"
    return ValueType(kind, number, lanes, syntax)


def mangle(syntax: str) -> str:
    """v2f16 for <2 x half>."""
    if vector := re.fullmatch(r"<(\d+) x (.*)>", syntax):
        return f"v{vector[1]}{mangle(vector[2])}"
    if syntax.startswith("ptr"):
        return "p" + (re.sub(r"\D", "", syntax) or "0")
    return {text: name for name, text in _FLOATS.items()}.get(syntax, syntax)
