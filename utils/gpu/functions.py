"""Compares CUDA's atomic functions through the plugin with nvcc's machine code."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sweep.sass import MachineCode

from .compilers import Compilers

_INTEGERS = ("int", "unsigned", "unsigned long long")
_SCOPED = {"Add": (*_INTEGERS, "float", "double", "float2", "float4"),
           "Sub": _INTEGERS[:2], "Exch": (*_INTEGERS, "float"), "CAS": _INTEGERS,
           "Inc": ("unsigned",), "Dec": ("unsigned",),
           **dict.fromkeys(("Min", "Max", "And", "Or", "Xor"),
                           (*_INTEGERS, "long long"))}
_UNSCOPED = {"Add": ("__half", "__half2", "__nv_bfloat16", "__nv_bfloat162"),
             "CAS": ("unsigned short",)}
# clang's headers have these as inline PTX on a generic address, whose text the pass
# never changes. They do not work on shared memory.
_VECTORS = ("float2", "float4")

_ADDRESSES = {"argument": "(T *)Memory + threadIdx.x",
              "shared": "(T *)Tile + threadIdx.x",
              "loaded": "((T **)Memory)[threadIdx.x]"}
_HEADER = """#include <cuda_bf16.h>
#include <cuda_fp16.h>
extern __shared__ __align__(16) char Tile[];
"""

SAME, GLOBAL, GENERIC, LONGER, OTHER = VERDICTS = (
    "as nvcc", "global where nvcc is generic", "generic inline PTX", "LONGER", "OTHER")


class Call(NamedTuple):
    function: str
    type: str
    address: str
    is_used: bool

    def __str__(self) -> str:
        return (f"{self.function}({self.type}), {self.address}, "
                f"{'used' if self.is_used else 'unused'}")

    @property
    def name(self) -> str:
        return re.sub(r"\W+", "_", str(self))

    @property
    def kernel(self) -> str:
        call = f"{self.function}({_ADDRESSES[self.address]}, A" + ", B" * (
            "CAS" in self.function)
        return (f'extern "C" __global__ void {self.name}(void *Memory, {self.type} A, '
                f"{self.type} B, {self.type} *Out) {{\n  using T = {self.type};\n"
                f"  {'*Out = ' * self.is_used}{call});\n}}\n")


def list_calls() -> Iterator[Call]:
    for table, suffixes in (_SCOPED, ("", "_block", "_system")), (_UNSCOPED, ("",)):
        yield from (Call(f"atomic{stem}{suffix}", type, address, is_used)
                    for stem, types in table.items() for suffix in suffixes
                    for type in types for address in _ADDRESSES
                    for is_used in (True, False)
                    if not (type in _VECTORS and address == "shared"))


def as_generic(code: MachineCode) -> list[str]:
    """What its instructions for global memory would be on a generic address."""
    return [re.sub(r"^(ATOM|RED)G", "ATOM", name) for name in code.atomics]


def _judge(call: Call, ours: MachineCode, nvcc: MachineCode) -> str:
    if ours.length > nvcc.length:
        return LONGER
    if ours.atomics == nvcc.atomics:
        return SAME
    if as_generic(ours) == nvcc.atomics[:1]:
        return GLOBAL
    is_kept = call.type in _VECTORS and ours.atomics == as_generic(nvcc)
    return GENERIC if is_kept else OTHER


def compare_assumptions(compilers: Compilers, match: str) -> int:
    """Returns how many kernels lack nvcc's code even with what should give it."""
    if not re.search(match, "assumptions"):
        return 0
    source = Path(__file__).with_name("assumptions.cu")
    nvcc, ours = compilers.nvcc(source), compilers.clang(source)
    declined = compilers.clang(source, ignored=["unfenced-lock"])
    print("Where nvcc assumes more than we may")
    failures = 0
    for name, cure, cured, code in (
            ("unfenced_lock", "-atomic-ignore", "unfenced_lock", declined),
            ("unfenced_lock", "fences in the source", "fenced_lock", ours),
            ("exported_callee", "`static`", "static_callee", ours)):
        is_met = (code[cured].atomics == nvcc[cured].atomics
                  and code[cured].length <= nvcc[cured].length)
        print(f"  {name}: {ours[name].length} instructions, nvcc {nvcc[name].length}; "
              f"with {cure}, {SAME if is_met else f'WORSE: {code[cured]}'}")
        failures += not is_met
    return failures


def compare(compilers: Compilers, match: str) -> int:
    """Returns how many kernels are worse than nvcc's for no known reason."""
    calls = [call for call in list_calls() if re.search(match, str(call))]
    if not calls:
        return 0
    source = compilers.folder / "functions.cu"
    source.write_text(_HEADER + "".join(call.kernel for call in calls))
    nvcc, ours = compilers.nvcc(source), compilers.clang(source)
    makers = {"nvcc": nvcc, "stock clang": compilers.clang(source, has_plugin=False),
              "the plugin": ours}
    print(f"CUDA's atomic functions, in {len(calls)} kernels for "
          + compilers.setting.cpu)
    failures = 0
    for address in dict.fromkeys(call.address for call in calls):
        alike = [call for call in calls if call.address == address]
        print(f"  {address}: instructions in all: " + ", ".join(
            f"{maker} {sum(code[call.name].length for call in alike)}"
            for maker, code in makers.items()))
        for maker, code in [*makers.items()][1:]:
            counts = Counter(_judge(call, code[call.name], nvcc[call.name])
                             for call in alike)
            print(f"    {maker}: " + ", ".join(
                f"{counts[each]} {each}" for each in VERDICTS if counts[each]))
        for call in alike:
            if _judge(call, ours[call.name], nvcc[call.name]) in (LONGER, OTHER):
                print(f"    WORSE {call}: {ours[call.name]}; "
                      f"nvcc has {nvcc[call.name]}")
                failures += 1
    return failures
