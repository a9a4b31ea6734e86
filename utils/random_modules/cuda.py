"""Writes the atomics of CUDA code: calls of clang's wrappers, and inline PTX."""

from .body import Body, Unit, Value
from .choices import Choices

_HEADER = "__clang_cuda_device_functions.h"
# Each name, its mangled parameters, and the code that clang gives it.
_WRAPPERS = [
    ("__iAtomicAdd", "Pii", ["%old = atomicrmw add ptr %p, i32 %a seq_cst"]),
    ("__iAtomicExch", "Pii", ["%old = atomicrmw xchg ptr %p, i32 %a seq_cst"]),
    ("__iAtomicCAS", "Piii", ["%pair = cmpxchg ptr %p, i32 %a, i32 %b seq_cst seq_cst",
                              "%old = extractvalue { i32, i1 } %pair, 0"]),
    ("__usAtomicCAS", "Pttt", ["%pair = cmpxchg ptr %p, i16 %a, i16 %b seq_cst seq_cst",
                               "%old = extractvalue { i16, i1 } %pair, 0"]),
    ("__iAtomicAdd_system", "Pii", [
        "%old = call i32 @llvm.nvvm.atomic.add.gen.i.sys.i32.p0(ptr %p, i32 %a)"])]


def _define_wrapper(unit: Unit, name: str, symbol: str, parameters: str,
                    type: str, code: list[str]) -> str:
    scope = location = ""
    if unit.compile_unit:
        subprogram = unit.subprogram(name, _HEADER, symbol)
        scope = f" !dbg {subprogram}"
        location = f", !dbg !DILocation(line: 1, scope: {subprogram})"
    return "\n".join([
        f"define internal {type} @{symbol}({parameters}) alwaysinline "
        f"{unit.target_attributes}{scope} {{",
        *(f"  {line}{location}" for line in [*code, f"ret {type} %old"]), "}"])


def call_wrapper(body: Body, choose: Choices) -> Value:
    name, mangled, code = choose.pick("wrapper", _WRAPPERS)
    symbol, values = f"_ZL{len(name)}{name}{mangled}", "ab"[:len(mangled) - 2]
    type = "i16" if "t" in mangled else "i32"
    if symbol not in body.unit.declarations:
        parameters = "ptr %p" + "".join(f", {type} %{value}" for value in values)
        body.unit.declarations[symbol] = _define_wrapper(body.unit, name, symbol,
                                                         parameters, type, code)
    return body.call(type, symbol, body.pointer(choose, is_generic=True),
                     *(body.operand(choose, value, type) for value in values))


def inline_ptx(body: Body, choose: Choices) -> Value:
    """Its author may have left out the side effect, the clobber or both."""
    code, type = choose.pick("code", [
        ("atom.add.u32 $0, [$1], $2;", "i32"), ("red.add.u32 [$0], $1;", "void"),
        ("{ atom.exch.b32 $0, [$1], $2; }", "i32")])
    arguments = body.pointer(choose, is_generic=True), body.convert(body.state, "i32")
    effect = choose.maybe("effect", 0.4, "sideeffect ")
    clobber = choose.maybe("clobber", 0.4, ",~{memory}")
    constraints = ("=r," * (type != "void")
                   + ("l" if body.unit.size_type == "i64" else "r") + f",r{clobber}")
    return body.add(
        f'call {type} asm {effect}"{code}", "{constraints}"'
        f"({', '.join(map(str, arguments))})" + " strictfp" * body.is_strict
        + " nounwind memory(none)" * (not effect and not clobber), type)
