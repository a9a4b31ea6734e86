"""Writes the folder that the runner needs: PTX, and a manifest of its kernels."""

import json
import shutil
from pathlib import Path

from sweep import sass
from sweep.cell import Json, Setting
from sweep.process import Result, run
from sweep.product import Product
from sweep.toolchain import Toolchain

from . import kernels
from .runner.__main__ import MANIFEST
from .runner.speed import MAKERS
from .works import STORAGE_BACKINGS, WORKS, Work, list_value_requests

# One for each set of instructions. A GPU runs those up to its own.
_FOR_VALUES = [Setting("sm_50"), Setting("sm_60", "+ptx62"), Setting("sm_70", "+ptx84"),
               Setting("sm_90", "+ptx84")]
_FOR_ORDERING = [Setting("sm_60"), Setting("sm_70"), Setting("sm_90")]
_FOR_SPEED = [Setting("sm_80", "+ptx84"), Setting("sm_90", "+ptx84")]


class BuildError(Exception):
    pass


def output(done: Result) -> str:
    if done.returncode:
        raise BuildError(f"{Path(done.args[0]).name} failed: {done.stderr[:2000]}")
    return done.stdout


def link(product: Product, setting: Setting, functions: dict[str, Json]) -> str:
    """A module with a function of each name, which does its request."""
    bodies, rest = product.emit([request | {"cpu": setting.cpu,
                                            "features": setting.features}
                                 for request in functions.values()])
    return rest + "".join(
        body.replace("define ", "define internal ").replace("@f(", f"@{name}(")
        .replace(" {\n", " alwaysinline {\n", 1)
        for name, body in zip(functions, bodies))


def keep_accepted(product: Product, setting: Setting,
                  requests: dict[str, Json]) -> dict[str, Json]:
    processor = {"cpu": setting.cpu, "features": setting.features}
    answers = product.query([request | processor
                             for request in requests.values()])
    return {name: request for (name, request), answer in zip(requests.items(), answers)
            if not answer.refuses}


def write_speed_module(product: Product, setting: Setting, works: list[Work]) -> str:
    """It has the kernels ours_NAME and plain_NAME."""
    requests = keep_accepted(product, setting, {
        f"{by}_{work.name}": work.request | {"plain": by == "plain"}
        for work in works for by in MAKERS[:2]})
    module = link(product, setting,
                  {f"do_{name}": request for name, request in requests.items()})
    return module + kernels.THREAD_INDEX + kernels.SPEED_SUPPORT + "".join(
        kernels.speed_kernel(name, f"do_{name}", request)
        for name, request in requests.items())


class Builder:
    def __init__(self, product: Product, tools: Toolchain, folder: Path) -> None:
        self.product, self.tools, self.folder = product, tools, folder
        self.differences = 0  # From nvcc's machine code.

    def build(self, parts: list[str]) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        shutil.copytree(Path(__file__).with_name("runner"), self.folder / "runner",
                        dirs_exist_ok=True)
        builders = {"values": (self._values, _FOR_VALUES),
                    "ordering": (self._ordering, _FOR_ORDERING),
                    "speed": (self._speed, _FOR_SPEED)}
        manifest = {part: list(map(*builders[part])) for part in parts}
        (self.folder / MANIFEST).write_text(json.dumps(manifest))

    def _compile(self, part: str, setting: Setting, module: str) -> Json:
        optimized = output(self.tools.opt(module, setting, ["-O2"]))
        ptx = output(self.tools.llc(optimized, setting, module.count("\ndefine ")))
        output(self.tools.assemble(ptx, setting))
        name = f"{part}-{setting.cpu}.ptx"
        (self.folder / name).write_text(ptx)
        print(f"Built {ptx.count('.entry ')} kernels in {name}", flush=True)
        return {"sm": int(setting.cpu[3:]), "ptx": name}

    def _values(self, setting: Setting) -> Json:
        requests = keep_accepted(self.product, setting, {
            f"atomic{number}": request
            for number, request in enumerate(list_value_requests())})
        module = link(self.product, setting, requests)
        module += kernels.THREAD_INDEX + kernels.ARENA + "".join(
            kernels.values_kernel(f"try_{name}", name, request)
            for name, request in requests.items())
        return self._compile("values", setting, module) | {"kernels": {
            f"try_{name}": {"request": request,
                            "backings": STORAGE_BACKINGS[request["storage"]]}
            for name, request in requests.items()}}

    def _ordering(self, setting: Setting) -> Json:
        requests = {
            f"{by}_{name}": {"op": op, "ordering": ordering, "type": "i32",
                             "storage": "global", "scope": "device",
                             "plain": by == "plain"}
            for by in MAKERS[:2] for name, op, ordering in (
                ("take", "xchg", "acquire"), ("give", "xchg", "release"),
                ("poll", "umax", "acquire"))}
        return self._compile("ordering", setting, link(self.product, setting, requests)
                             + "".join(map(kernels.ordering_kernels, MAKERS[:2])))

    def _speed(self, setting: Setting) -> Json:
        entry = self._compile("speed", setting,
                              write_speed_module(self.product, setting, WORKS))
        entry["peers"] = f"peers-{setting.cpu}.ptx"
        output(run(["nvcc", "-ptx", f"-arch={setting.cpu}", "-o",
                    self.folder / entry["peers"],
                    Path(__file__).with_name("peers.cu")]))

        machine: dict[str, sass.MachineCode] = {}
        for name in entry["ptx"], entry["peers"]:
            machine |= sass.assemble((self.folder / name).read_text(),
                                     *self.tools.ptxas_for(setting.cpu))
        self._compare(machine)
        return entry | {"works": [
            {"name": work.name, "type": work.request["type"], "peers": work.peers,
             "goals": work.goals, "is_shared": work.request["storage"] == "shared",
             "makers": [by for by in MAKERS if f"{by}_{work.name}" in machine]}
            for work in WORKS]}

    def _compare(self, machine: dict[str, sass.MachineCode]) -> None:
        for work in WORKS:
            ours = machine[f"ours_{work.name}"].atomics
            nvcc = machine.get(f"nvcc_{work.name}")
            verdict = ""
            if work.is_one_instruction and nvcc and ours == nvcc.atomics:
                verdict = ", as nvcc"
            elif work.is_one_instruction and nvcc:
                verdict = f", but nvcc has {' '.join(nvcc.atomics)}"
                # Its headers add a pair of halves through a generic address, with
                # a loop for shared memory beside the instruction.
                self.differences += len(ours) >= len(nvcc.atomics)
            print(f"  {work.name}: {' '.join(dict.fromkeys(ours))}{verdict}")
