"""Compares hand-written retry loops through the plugin with nvcc's and clang's."""

import re
from pathlib import Path

from sweep.process import run
from sweep.product import Answer, Product

from .build import output
from .compilers import Compilers

_SOURCE = Path(__file__).with_name("loops.cu")
_AMD_PROCESSORS = ("gfx942", "gfx1200")

_Atomics = dict[str, list[str]]  # The mnemonics in each kernel.


def _compile_hip(compilers: Compilers, cpu: str, has_plugin: bool) -> _Atomics:
    assembly = output(run([
        compilers.tools.llvm.program("clang++"), "-x", "hip", "--offload-device-only",
        f"--offload-arch={cpu}", "-nogpulib", "-nogpuinc", "-O3", "-S", "-o", "-",
        *[f"-fpass-plugin={compilers.plugin}"] * has_plugin, _SOURCE]))
    return {name: re.findall(r"^\s+(\w+_atomic_\w+)", body, re.M) for name, body
            in re.findall(r"^(\w+):\s+; @(.*?)^\.Lfunc_end", assembly, re.M | re.S)}


def _list_updates(atomics: list[str]) -> list[str]:
    return [name for name in dict.fromkeys(atomics)
            if not re.search(r"\.CAS|cmpswap", name)]


def _is_enough(updates: list[str], best: Answer, is_sass: bool) -> bool:
    """Whether these are what the planner has for the operation."""
    if best.verdict != "native":
        return bool(updates) or best.reason.endswith("becomes a compare-swap loop")
    return bool(updates) if is_sass else updates == [best.instruction]


def _report(product: Product, cpu: str, names: list[str], ours: _Atomics,
            peers: dict[str, _Atomics]) -> int:
    answers = product.query([
        {"cpu": cpu, "op": name.split("_")[1], "type": name.split("_")[2],
         "used": False, "storage": "global", "scope": "device", "ordering": "monotonic"}
        for name in names])
    print(f"Hand-written loops for {cpu}")
    failures = 0
    for name, best in zip(names, answers):
        is_enough = _is_enough(_list_updates(ours[name]), best, cpu.startswith("sm_"))
        failures += not is_enough
        print(f"  {name}: " + "; ".join(
            f"{maker} {' '.join(_list_updates(code[name])) or 'loops'}"
            for maker, code in (peers | {"the plugin": ours}).items())
            + ", NOT THE PLANNER'S CODE" * (not is_enough))
    return failures


def compare(product: Product, compilers: Compilers, match: str) -> int:
    """Returns how many kernels keep a loop that the planner can do without."""
    names = [name for name in re.findall(r"^WORK\((\w+)", _SOURCE.read_text(), re.M)
             if re.search(match, name)]
    if not names:
        return 0
    nvcc, stock, ours = (
        {name: code.atomics for name, code in kernels.items()}
        for kernels in (compilers.nvcc(_SOURCE),
                        compilers.clang(_SOURCE, has_plugin=False),
                        compilers.clang(_SOURCE)))
    failures = _report(product, compilers.setting.cpu, names, ours,
                       {"nvcc": nvcc, "stock clang": stock})
    for cpu in _AMD_PROCESSORS:
        failures += _report(product, cpu, names, _compile_hip(compilers, cpu, True),
                            {"stock clang": _compile_hip(compilers, cpu, False)})
    return failures
