"""Runs a tool under a limit on processor time, which a busy machine does not
use up.

Each refusal that crashes llc costs a process, and most of that is the loading of
libLLVM. So a tool that runs often is loaded once, and forked for each run.
"""

import functools
import os
import resource
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

Result = subprocess.CompletedProcess[str]

_ENVIRONMENT = os.environ | {"LLVM_DISABLE_SYMBOLIZATION": "1"}
# A heap in huge pages spares each run a quarter of its page faults.
_HEAP = ("glibc.malloc.hugetlb=1:glibc.malloc.top_pad=0x1000000:"
         "glibc.malloc.mmap_threshold=0x2000000")
_RUNS_BEFORE_FORKING = 8

_runs: Counter[str | Path] = Counter()


class _ForkServer:
    """The other end of fork_server.c. It stops when this process does."""

    def __init__(self, program: str | Path, shim: Path) -> None:
        self.streams = [open(os.memfd_create(name), "r+b", buffering=0)
                        for name in ("input", "output", "errors")]
        reads, requests = os.pipe()
        replies, writes = os.pipe()
        self.process = subprocess.Popen(
            [program, f"/dev/fd/{reads}", f"/dev/fd/{writes}"],
            stdin=self.streams[0], stdout=self.streams[1], stderr=self.streams[2],
            pass_fds=(reads, writes),
            env=_ENVIRONMENT | {"LD_PRELOAD": str(shim), "GLIBC_TUNABLES": _HEAP})
        os.close(reads)
        os.close(writes)
        self.requests, self.replies = open(requests, "w"), open(replies)
        self.is_ready = bool(self.replies.readline())

    def run(self, command: Sequence[str | Path], text: str, seconds: int) -> Result:
        for stream, content in zip(self.streams, (text.encode(), b"", b"")):
            stream.truncate(0)
            os.pwrite(stream.fileno(), content, 0)
            stream.seek(0)
        self.requests.writelines(
            f"{word}\0" for word in (seconds, len(command), *command))
        self.requests.flush()
        status = os.waitstatus_to_exitcode(int(self.replies.readline()))
        for stream in self.streams:
            stream.seek(0)
        output, errors = (stream.readall().decode(errors="replace")
                          for stream in self.streams[1:])
        return Result(command, status, output, errors)


@functools.cache
def _server(program: str | Path, owner: int) -> _ForkServer | None:
    """None without a C compiler, or if the program ignores LD_PRELOAD.
    `owner` keeps a forked worker from sharing its parent's."""
    compiler = shutil.which("cc") or shutil.which("clang-22")
    with tempfile.TemporaryDirectory() as folder:
        shim = Path(folder, "fork_server.so")
        if not compiler or run([compiler, "-shared", "-fPIC", "-o", shim,
                                Path(__file__).with_name("fork_server.c")]).returncode:
            return None
        server = _ForkServer(program, shim)
    return server if server.is_ready else None


def run(command: Sequence[str | Path], text: str = "", seconds: int = 300) -> Result:
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe,
                          errors="replace", env=_ENVIRONMENT) as process:
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (seconds,) * 2)
        resource.prlimit(process.pid, resource.RLIMIT_CORE, (0, 0))
        output, errors = process.communicate(text)
    return Result(command, process.returncode, output, errors)


def run_often(command: Sequence[str | Path], text: str, seconds: int = 300) -> Result:
    program = command[0]
    _runs[program] += 1
    if _runs[program] > _RUNS_BEFORE_FORKING and (
            server := _server(program, os.getpid())):
        return server.run(command, text, seconds)
    return run(command, text, seconds)


def find_programs(name: str) -> tuple[Path, ...]:
    """Each one on PATH, since no release of CUDA knows every processor."""
    found = (Path(folder, name) for folder in os.get_exec_path())
    return tuple(program for program in found if program.is_file())
