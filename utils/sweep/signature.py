"""Passes a function's values as integers, where their own type is in the way."""

import re

from .values import ValueType


def result_type(function: str) -> str:
    return str(re.findall(r"define (.*) @f\(", function)[0])


def _take_as_integers(function: str, value: ValueType) -> str:
    header, _, body = function.partition(" {\n")
    label = "" if body.startswith(" ") else body[:body.index("\n") + 1]
    casts = ""
    for name in re.findall(re.escape(value.syntax) + r" %(value|expected)\b", header):
        whole = f"i{value.bits} %{name}.bits"
        header = header.replace(f"{value.syntax} %{name}", whole)
        casts += f"  %{name} = bitcast {whole} to {value.syntax}\n"
    return f"{header} {{\n{label}{casts}{body.removeprefix(label)}"


def _return_as_integer(function: str, value: ValueType) -> str:
    """The result is the value, or a cmpxchg's pair."""
    result, whole = result_type(function), f"i{value.bits}"
    if value.syntax not in result:
        return function
    changed = result.replace(value.syntax, whole)
    lines = [rf"%result = bitcast {result} \1 to {whole}"]
    if result != value.syntax:
        lines = [rf"%result.old = extractvalue {result} \1, 0",
                 rf"%result.flag = extractvalue {result} \1, 1",
                 f"%result.bits = bitcast {value.syntax} %result.old to {whole}",
                 f"%result.half = insertvalue {changed} poison, "
                 f"{whole} %result.bits, 0",
                 f"%result = insertvalue {changed} %result.half, i1 %result.flag, 1"]
    return re.sub(rf"ret {re.escape(result)} (\S+)",
                  "\n  ".join(lines + [f"ret {changed} %result"]),
                  function.replace(f"define {result}", f"define {changed}"))


def with_integers(function: str, value: ValueType) -> str:
    return _return_as_integer(_take_as_integers(function, value), value)
