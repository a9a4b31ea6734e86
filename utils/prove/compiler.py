"""From IR to PTX, through the product and LLVM."""

import functools
import json
import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from gpu import build
from sweep.cell import Json, Setting
from sweep.installation import Installation
from sweep.product import Product
from sweep.toolchain import TRIPLES
from sweep.values import parse_type

from . import kernel
from .ptx.syntax import Module, parse_module

# Our builder's code; bare instructions that our pass repairs; bare ones alone.
ROUTES = ("builder", "pass", "plain")


class Plant(NamedTuple):
    """A fault that is put into the PTX, as a regular expression's replacement."""

    pattern: str
    replacement: str


class Compiler(NamedTuple):
    product: Product
    llvm: Installation
    setting: Setting
    route: str
    plants: tuple[Plant, ...] = ()

    def __str__(self) -> str:
        return (f"{self.setting}, LLVM {self.product.release}, {self.route}"
                + ", with a planted fault" * bool(self.plants))

    @property
    def sm(self) -> int:
        return int(self.setting.cpu.removeprefix("sm_"))

    @property
    def calls_builder(self) -> bool:
        return self.route == "builder"

    def keep_accepted(self, requests: Iterable[Json]) -> list[Json]:
        """Those that the product promises code for, and that this route can say."""
        named = {str(number): each | {"plain": self.route == "plain"}
                 for number, each in enumerate(requests)
                 if self.calls_builder or "instruction" not in each}
        accepted = build.keep_accepted(self.product, self.setting, named).values()
        return [{key: value for key, value in each.items() if key != "plain"}
                for each in accepted if self.calls_builder or _is_in_ir(self, each)]

    def link(self, requests: dict[str, Json]) -> str:
        """The start of a module, with the builder's function of each name."""
        if self.calls_builder and requests:
            return build.link(self.product, self.setting, requests)
        return f'target triple = "{TRIPLES["nvptx"]}"\n'

    def translate(self, module: str) -> Module:
        machine = [f"-mtriple={TRIPLES['nvptx']}", f"-mcpu={self.setting.cpu}",
                   f"-mattr={self.setting.features}"]
        module = build.output(self.llvm.run("opt", [*machine, "-O2", "-S"], module))
        if self.route == "pass":
            module = build.output(self.product.fix(module, self.setting))
        ptx = build.output(self.llvm.run("llc", machine, module))
        for plant in self.plants:
            ptx = re.sub(*plant, ptx)
        return parse_module(ptx)

    def compile(self, kernels: Collection[kernel.Kernel]) -> Module:
        """Each function has its kernel's text for a name."""
        names = {text: f"kernel{number}" for number, text
                 in enumerate(dict.fromkeys(each.text for each in kernels))}
        module = self.translate(self.link({
            kernel.quote(request): json.loads(request)
            for each in kernels for request in each.requests}) + "".join(
                text.replace(kernel.NAME, f"@{name}") for text, name in names.items()))
        return module._replace(functions={text: module.functions[name]
                                          for text, name in names.items()})


def _is_in_ir(compiler: Compiler, request: Json) -> bool:
    """And whether the product, which may be built with an earlier LLVM, reads it."""
    if request["op"] in ("fence", "load", "store", "cmpxchg"):
        return True
    type = parse_type(request["type"], "nvptx")
    # Without the pass nothing takes a vector apart, so the whole must fit one atomic.
    if type.lanes > 1 and type.bits > 64 and compiler.route == "plain":
        return False
    return all(_has_update(llvm, request["op"], type.lanes > 1)
               for llvm in (compiler.llvm, compiler.product.reader) if llvm)


@functools.cache
def _has_update(llvm: Installation, op: str, is_vector: bool) -> bool:
    scalar = "float" if op.startswith("f") else "i32"
    return llvm.has_update(op, f"<2 x {scalar}>" if is_vector else scalar)
