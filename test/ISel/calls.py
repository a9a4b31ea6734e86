"""Writes an LLVM function that makes the call that a pattern matches."""

import re
from dataclasses import dataclass

from dataflow import Value, argument
from patterns import Pattern, PatternFile

FLOATS = {"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double"}
UNIFORM = ("$image", "$buffer", "$soffset")

# Between them these set every bit that a BitField reads, and some that it must
# drop. llc refuses the latter on images.
BUFFER_POLICIES = (0, 0x02, 0x08, 0x40, 0x36, 0xfe)
IMAGE_POLICIES = (0, 0x02, 0x14)
OFFSETS = (32, 44, 60)


def ir_type(mangled: str) -> str:
    if vector := re.fullmatch(r"v(\d+)(.*)", mangled):
        return f"<{vector[1]} x {ir_type(vector[2])}>"
    if mangled.startswith("p"):
        return f"ptr addrspace({mangled[3:]})"
    return FLOATS.get(mangled, mangled)


def width(mangled: str, amdgpu: bool) -> int:
    if mangled.startswith("p"):
        return {"ptr3": 32, "ptr8": 128}.get(mangled, 64) if amdgpu else 64
    *lanes, bits = map(int, re.findall(r"\d+", mangled))
    return bits * (lanes[0] if lanes else 1)


@dataclass
class Call:
    name: str
    pattern: Pattern
    used: bool
    ir: str
    values: dict[str, Value]  # By the pattern's names.
    inputs: dict[str, Value]  # By the register or parameter that holds them.


def make_call(number: int, pattern: Pattern, used: bool, file: PatternFile) -> Call:
    amdgpu = file.backend == "AMDGPU"
    parameters: list[str] = []
    operands = []
    values: dict[str, Value] = {}
    inputs: dict[str, Value] = {}
    next_register = {"$sgpr": 4, "$vgpr": 0}  # As in amdgpu_gfx.

    types = file.operand_types[re.sub(r"(_p\d+)?(_noret)?$", "", pattern.call.op)]
    for leaf, type in zip(pattern.call.args, types, strict=True):
        mangled, _, name = leaf.op.partition(":")
        if leaf.args:  # The pattern ignores it.
            mangled, name = leaf.op, f"$ignored{len(parameters)}"
        if not name:
            operands.append(f"{'i1' if type == 'llvm_i1_ty' else 'i32'} {leaf.op}")
        elif mangled == "timm":
            choices = OFFSETS if name != "$cachepolicy" else IMAGE_POLICIES \
                if ".image." in pattern.overload else BUFFER_POLICIES
            values[name] = choices[number % len(choices)]
            operands.append(f"i32 {values[name]}")
        else:
            halves = argument(name[1:], width(mangled, amdgpu))
            values[name] = inputs[f"param_{len(parameters)}"] = halves
            bank = "$sgpr" if name in UNIFORM else "$vgpr"
            for half in range(0, len(halves), 2):
                register = bank + str(next_register[bank])
                inputs[register] = halves[half:half + 2]
                inputs[register + "_lo16"] = halves[half:half + 1]
                next_register[bank] += 1
            inreg = " inreg" if name in UNIFORM else ""
            parameters.append(f"{ir_type(mangled)}{inreg} %{name[1:]}")
            operands.append(f"{ir_type(mangled)} %{name[1:]}")

    result = ir_type(pattern.result_type or "void")
    call = f"call {result} @{pattern.overload}({', '.join(operands)})"
    body = f"%old = {call}\n  ret {result} %old" if used else \
        f"{call}\n  ret void"
    ir = (f"define {'amdgpu_gfx ' if amdgpu else ''}"
          f"{result if used else 'void'} @f{number}({', '.join(parameters)}) "
          f"nounwind {{\n  {body}\n}}\n")
    return Call(f"f{number}", pattern, used, ir, values, inputs)
