"""NVIDIA's machine code, as nvdisasm prints it."""

import functools
import re
import tempfile
from pathlib import Path
from typing import NamedTuple

from .process import find_programs, run

_FUNCTION = re.compile(r"^\.text\.(\w+):\n(.*?)(?=^//---|\Z)", re.M | re.S)
_ATOMIC = re.compile(r"\*/ +(?:\{ +)?(?:@!?U?P\w+ +)?((?:ATOM|RED)[GS]?\b[\w.]*)")
_INSTRUCTION = re.compile(r"/\*[0-9a-f]{4,}\*/ +(?!NOP\b)\S")


class MachineCode(NamedTuple):
    atomics: list[str]  # Their mnemonics.
    length: int  # In instructions, less the padding.

    def __str__(self) -> str:
        return f"{' '.join(self.atomics) or 'no atomic'} in {self.length} instructions"

    @property
    def only_swaps(self) -> bool:
        """Code for a generic pointer may have a swap for shared memory alone."""
        return bool(self.atomics) and all(".CAS" in name for name in self.atomics)


@functools.cache
def find_disassembler(architecture: str) -> Path | None:
    name = "'SM" + re.sub(r"\D", "", architecture) + "'"
    return next((program for program in find_programs("nvdisasm")
                 if name in run([program, "--help"]).stdout), None)


def assemble(ptx: str, ptxas: Path, architecture: str,
             relocatable: bool = False) -> dict[str, MachineCode]:
    """Each function by its name. Only relocatable code keeps one that no kernel
    calls."""
    nvdisasm = find_disassembler(architecture)
    if not nvdisasm:
        raise ValueError(f"no nvdisasm on PATH reads {architecture}")
    with tempfile.TemporaryDirectory() as folder:
        source, binary = Path(folder, "code.ptx"), Path(folder, "code.cubin")
        source.write_text(ptx)
        done = run([ptxas, *["-c"] * relocatable, f"-arch={architecture}", source,
                    "-o", binary])
        if not done.returncode:
            done = run([nvdisasm, "--print-code", binary])
    if done.returncode:
        raise ValueError(f"{Path(done.args[0]).name} failed: {done.stderr[:500]}")
    return {name: MachineCode(_ATOMIC.findall(body), len(_INSTRUCTION.findall(body)))
            for name, body in _FUNCTION.findall(done.stdout)}
