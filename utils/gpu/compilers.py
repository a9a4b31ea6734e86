"""Compiles one CUDA source with nvcc and with clang, down to machine code."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sweep import sass
from sweep.cell import Setting
from sweep.process import run
from sweep.toolchain import Toolchain

from .build import output

Kernels = dict[str, sass.MachineCode]


class Compilers(NamedTuple):
    tools: Toolchain
    plugin: Path
    cuda: Path  # The toolkit whose headers clang reads.
    folder: Path
    setting: Setting = Setting("sm_90", "+ptx84")

    def assemble(self, ptx: str) -> Kernels:
        """All go through the same ptxas."""
        return sass.assemble(ptx, *self.tools.ptxas_for(self.setting.cpu))

    def nvcc(self, source: Path) -> Kernels:
        ptx = self.folder / f"{source.stem}-nvcc.ptx"
        output(run(["nvcc", "-ptx", f"-arch={self.setting.cpu}", "-o", ptx, source]))
        return self.assemble(ptx.read_text())

    def clang(self, source: Path, promises: Sequence[str] = (),
              has_plugin: bool = True, ignored: Sequence[str] = ()) -> Kernels:
        # clang includes this header of cuRAND, and uses nothing from it.
        (self.folder / "curand_mtgp32_kernel.h").touch()
        plugin = [f"-fpass-plugin={self.plugin}"]
        for flag, words in ("promises", promises), ("ignore", ignored):
            plugin += ["-mllvm", f"-atomic-{flag}={','.join(words)}"] * bool(words)
        return self.assemble(output(run([
            self.tools.llvm.program("clang++"), f"--cuda-path={self.cuda}",
            "-Wno-unknown-cuda-version", "-isystem", self.folder,
            "--offload-device-only", f"--offload-arch={self.setting.cpu}",
            f"--cuda-feature={self.setting.features}", "-O3", "-S", "-o", "-",
            *plugin * has_plugin, source])))

    def opt(self, module: str) -> Kernels:
        """With the plugin, which finds nothing to change in the builder's code."""
        optimized = output(self.tools.opt(
            module, self.setting, [f"-load-pass-plugin={self.plugin}", "-O2"]))
        return self.assemble(output(
            self.tools.llc(optimized, self.setting, module.count("\ndefine "))))
