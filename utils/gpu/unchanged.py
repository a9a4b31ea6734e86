"""Compares each work through the plugin with the builder's machine code.

A work gets there twice: as the IR of a `plain` request, and as CUDA source.
"""

import re

from sweep.product import Product
from sweep.sass import MachineCode

from . import build
from .compilers import Compilers, Kernels
from .functions import as_generic
from .works import WORKS, Work

# For the built-ins, which have system scope, and no way to speak of a neighbour.
_PROMISES = ("single_device", "same_type_in_word")


def _write_kernel(work: Work) -> str:
    type, function = work.source
    more = ", __ATOMIC_RELAXED" * work.is_built_in
    call = f"{function}(&Memory[Place], Operands[Index]{more});"
    if work.request["storage"] == "shared":
        call = (f"__shared__ {type} Tile[1024];\n  {call.replace('Memory', 'Tile')}\n"
                "  __syncthreads();\n  Memory[Place] = Tile[Place];")
    return f"""
extern "C" __global__ void source_{work.name}({type} *Memory, const unsigned *Places,
                                              const {type} *Operands) {{
  unsigned Index = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned Place = Places[Index];
  {call}
}}
"""


def _compile_sources(compilers: Compilers, works: list[Work]) -> Kernels:
    code: Kernels = {}
    for name, is_built_in in ("works", False), ("built-ins", True):
        source = compilers.folder / f"{name}.cu"
        source.write_text("#include <cuda_fp16.h>\n" + "".join(
            _write_kernel(work) for work in works if work.is_built_in == is_built_in))
        code |= compilers.clang(source, _PROMISES * is_built_in)
    return code


def _list_atomics(code: MachineCode) -> list[str]:
    """The optimizer makes `or 0` of the builder's `add 0`, and runs before the pass."""
    return sorted(name.replace(".OR.", ".ADD.") for name in code.atomics)


def _judge(work: Work, code: MachineCode, ours: MachineCode, is_source: bool) -> str:
    if _list_atomics(code) == _list_atomics(ours):
        return "the same"
    if is_source and work.is_inline_ptx and code.atomics[:1] == as_generic(ours):
        return "generic inline PTX"
    return f"OTHER: {code}"


def compare(product: Product, compilers: Compilers, match: str) -> int:
    """Returns how many kernels lack the builder's atomics for no known reason."""
    works = [work for work in WORKS if re.search(match, work.name)]
    if not works:
        return 0
    code = _compile_sources(compilers, works) | compilers.opt(
        build.write_speed_module(product, compilers.setting, works))
    print(f"The builder's atomics for {compilers.setting.cpu}, and the plugin's")
    failures = 0
    for work in works:
        ours = code[f"ours_{work.name}"]
        verdicts = [_judge(work, code[f"{by}_{work.name}"], ours, by == "source")
                    for by in ("plain", "source")]
        print(f"  {work.name}: {' '.join(dict.fromkeys(ours.atomics))}; "
              f"from IR {verdicts[0]}; from CUDA {verdicts[1]}")
        failures += sum(each.startswith("OTHER") for each in verdicts)
    return failures
