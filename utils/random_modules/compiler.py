"""Compiles and assembles a module as a user would, and says why that failed."""

import re
import signal
from pathlib import Path
from typing import NamedTuple

from sweep.cell import Setting
from sweep.process import Result
from sweep.toolchain import Toolchain

NVPTX_32 = "nvptx-nvidia-cuda"
# Of processor time. A module takes a tenth of a second, unless LLVM hangs on it.
_SECONDS = 3


class Pipeline(NamedTuple):
    level: str
    has_opt: bool

    def __str__(self) -> str:
        return f"opt {self.level} and " * self.has_opt + f"llc {self.level}"


# opt inlines `alwaysinline` functions even at -O0, and then cleans nothing up.
PIPELINES = [Pipeline(level, has_opt)
             for has_opt in (False, True) for level in ("-O0", "-O2")]


def complaint(result: Result) -> str:
    """The tool's first words on a failure, less the names and numbers that
    differ between two cases of one fault."""
    tool = Path(result.args[0]).name
    if result.returncode == -signal.SIGKILL:
        return f"{tool} hangs"
    lines = [line for line in result.stderr.splitlines()
             if line.strip() and not re.search(r"warning|PLEASE submit|^Judged ", line)]
    words = re.sub(r".*?(?:error|ERROR|fatal) *: (?:.*in function .*?\): )?", "",
                   lines[0] if lines else "", count=1)
    if words == "Stack dump:":
        words = "".join(re.findall(r"Running pass ('.*?'|\S+)", result.stderr)[-1:])
    words = re.sub(r"0x\w+|\bt\d+|%[\w.]+", "_", words)
    words = re.sub(r"( = \w+).*", r"\1", words)  # Of a node, only its opcode.
    return f"{tool} {'crashes' if result.returncode < 0 else 'fails'}: {words[:110]}"


class Compiler(NamedTuple):
    tools: Toolchain
    triple: str
    setting: Setting
    has_short_pointers: bool

    @property
    def options(self) -> list[str]:
        """For opt and llc."""
        return [f"-mtriple={self.triple}", f"-mcpu={self.setting.cpu}",
                f"-mattr={self.setting.features}",
                *["-nvptx-short-ptr"] * self.has_short_pointers]

    def run(self, tool: str, text: str, *options: str) -> Result:
        return self.tools.llvm.run(tool, [*self.options, *options], text, _SECONDS)

    def invalidity(self, text: str) -> str:
        """Empty if the module passes the verifier."""
        done = self.run("opt", text, "-passes=verify", "-disable-output")
        # Of invalid debug info, opt only warns.
        is_valid = not done.returncode and "invalid debug info" not in done.stderr
        return "" if is_valid else complaint(done)

    def failure(self, text: str, pipeline: Pipeline) -> str:
        """Empty if the module compiles and assembles."""
        if pipeline.has_opt:
            if (done := self.run("opt", text, "-S", pipeline.level)).returncode:
                return complaint(done)
            text = done.stdout
        done = self.run("llc", text, pipeline.level)
        # ptxas no longer takes 32-bit code.
        if not done.returncode and self.triple != NVPTX_32:
            done = self.tools.assemble(done.stdout, self.setting)
        return complaint(done) if done.returncode else ""
