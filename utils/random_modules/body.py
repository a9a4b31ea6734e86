"""The body of a function as it is written: its lines, values and pointers."""

import re
from typing import NamedTuple

from sweep.cell import Setting
from sweep.installation import Installation

from .choices import Choices

GENERIC, GLOBAL, SHARED, CONSTANT, STACK, BUFFER, RESOURCE = 0, 1, 3, 4, 5, 7, 8
# NVPTX's cluster memory and parameters; AMD's GDS, short constants and strided buffers.
_RARE_SPACES = {"nvptx": [7, 101], "amdgpu": [2, 6, 9]}
_FLOAT_BITS = {"half": 16, "bfloat": 16, "float": 32, "double": 64, "fp128": 128}
_SOURCE = "random.c"


def _file(name: str) -> str:
    return f'!DIFile(filename: "{name}", directory: "/")'


def pointer_type(space: int) -> str:
    return f"ptr addrspace({space})" if space else "ptr"


def bits_of(type: str) -> int:
    """No pointer that we store is wider than 64 bits."""
    if vector := re.fullmatch(r"<(\d+) x (.*)>", type):
        return int(vector[1]) * bits_of(vector[2])
    return 64 if type.startswith("ptr") else _FLOAT_BITS.get(type) or int(type[1:])


class Value(NamedTuple):
    type: str
    name: str

    def __str__(self) -> str:
        return f"{self.type} {self.name}"


class Unit:
    """What the functions of one module share."""

    def __init__(self, setting: Setting, llvm: Installation, size_type: str,
                 is_exotic: bool) -> None:
        self.setting, self.llvm, self.size_type = setting, llvm, size_type
        # One atomic that llc or fix refuses spoils a module for all the others.
        # So only an exotic module has the forms that are often refused.
        self.is_exotic = is_exotic
        self.is_nvptx = setting.target == "nvptx"
        self.declarations: dict[str, str] = {}
        self.nodes: list[str] = []
        self.compile_unit, self.has_debug_variables = "", False

    @property
    def target_attributes(self) -> str:
        cpu, features = self.setting
        return f'"target-cpu"="{cpu}"' + (
            features and f' "target-features"="{features}"')

    def node(self, text: str) -> str:
        """The name of a new metadata node."""
        self.nodes.append(f"!{len(self.nodes)} = {text}")
        return f"!{len(self.nodes) - 1}"

    def add_debug_info(self, kind: str) -> None:
        self.has_debug_variables = kind == "FullDebug"
        self.compile_unit = self.node(
            "distinct !DICompileUnit(language: DW_LANG_C99, "
            f"file: {_file(_SOURCE)}, emissionKind: {kind})")
        version = self.node('!{i32 2, !"Debug Info Version", i32 3}')
        self.nodes.append(f"!llvm.dbg.cu = !{{{self.compile_unit}}}\n"
                          f"!llvm.module.flags = !{{{version}}}")

    def subprogram(self, name: str, file: str = _SOURCE, symbol: str = "") -> str:
        return self.node(
            f'distinct !DISubprogram(name: "{name}", linkageName: "{symbol}", '
            f"file: {_file(file)}, line: 1, type: !DISubroutineType(types: !{{}}), "
            f"spFlags: DISPFlagDefinition, unit: {self.compile_unit})")

    def variable(self, name: str, space: int, definition: str) -> Value:
        self.declarations[name] = f"@{name} = {definition}, align 16"
        return Value(pointer_type(space), f"@{name}")


class Body:
    """One i64 and one generic pointer flow through every block. Operands are
    made of them and results are mixed into them, so any control flow is valid."""

    def __init__(self, unit: Unit, is_strict: bool, has_tokens: bool,
                 subprogram: str, debug_variable: str) -> None:
        self.unit, self.is_strict, self.has_tokens = unit, is_strict, has_tokens
        self.subprogram, self.debug_variable = subprogram, debug_variable
        self.lines: list[str] = []
        self.block = "entry"
        self.state, self.cursor = Value("i64", "%n"), Value("ptr", "%p")
        self.token = ""  # The convergence token of this block, if it has one yet.
        self.slots: list[Value] = []  # The allocas of the entry block.
        self.landing_pads: list[str] = []
        self._names = 0

    def fresh_name(self, prefix: str) -> str:
        self._names += 1
        return f"{prefix}{self._names}"

    def start_block(self, name: str) -> None:
        self.lines.append(f"{name}:")
        self.block, self.token = name, ""

    def _location(self) -> str:
        return f"!DILocation(line: {len(self.lines) + 1}, scope: {self.subprogram})"

    def add(self, instruction: str, type: str = "void") -> Value:
        name = "" if type == "void" else self.fresh_name("%v")
        self.lines.append(f"  {name and name + ' = '}{instruction}"
                          + (self.subprogram and f", !dbg {self._location()}"))
        return Value(type, name)

    def add_lines(self, lines: list[str]) -> None:
        """Labels, and instructions that name their own results."""
        for line in lines:
            if line.endswith(":"):
                self.start_block(line[:-1])
            else:
                self.add(line)

    def show_debugger(self, value: Value) -> None:
        if self.debug_variable:
            self.lines.append(f"    #dbg_value({value}, {self.debug_variable}, "
                              f"!DIExpression(), {self._location()})")

    def call(self, type: str, callee: str, *arguments: Value, how: str = "call",
             is_convergent: bool = False, token: str = "") -> Value:
        """`how` is `invoke`, or `call` after any marker such as `musttail`."""
        types = ", ".join(argument.type for argument in arguments)
        self.unit.declarations.setdefault(callee, f"declare {type} @{callee}({types})")
        if is_convergent and self.has_tokens:
            token = self.token or self.make_token("anchor")
        text = (f"{how} {type} @{callee}({', '.join(map(str, arguments))})"
                + " strictfp" * self.is_strict
                + (token and f' [ "convergencectrl"(token {token}) ]'))
        if how != "invoke":
            return self.add(text, type)
        normal, pad = self.fresh_name("normal"), self.fresh_name("pad")
        result = self.add(f"{text} to label %{normal} unwind label %{pad}", type)
        self.landing_pads.append(pad)
        self.start_block(normal)
        return result

    def make_token(self, kind: str, parent: str = "") -> str:
        self.token = self.call("token", f"llvm.experimental.convergence.{kind}",
                               token=parent).name
        return self.token

    def _cast(self, operation: str, value: Value, type: str) -> Value:
        if value.type == type:
            return value
        return self.add(f"{operation} {value} to {type}", type)

    def convert(self, value: Value, type: str) -> Value:
        """Uses no float arithmetic, which a strictfp function may not have."""
        old, new = bits_of(value.type), bits_of(type)
        value = self._cast("ptrtoint" if value.type.startswith("ptr") else "bitcast",
                           value, f"i{old}")
        value = self._cast("zext" if old < new else "trunc", value, f"i{new}")
        return self._cast("inttoptr" if type.startswith("ptr") else "bitcast",
                          value, type)

    def operand(self, choose: Choices, name: str, type: str) -> Value:
        form = choose.pick(name, ["1", "state", "state", "state", "state", "argument",
                                  "0", "-1", "poison"])
        if form in ("state", "argument"):
            return self.convert(self.state if form == "state" else Value("i64", "%n"),
                                type)
        if form == "poison" or re.fullmatch(r"i\d+", type):
            return Value(type, form)
        cast = "inttoptr" if type.startswith("ptr") else "bitcast"
        return Value(type, f"{cast} (i{bits_of(type)} {form} to {type})")

    def use(self, choose: Choices, result: Value) -> None:
        if result.type == "void":
            return
        if choose.chance("shown", 0.6):
            self.show_debugger(result)
        if not choose.chance("used", 0.65):
            return
        if result.type.startswith("{"):
            field = choose.pick("field", [0, 1])
            result = self.add(f"extractvalue {result}, {field}",
                              result.type[2:-2].split(", ")[field])
        # Unmixed, an i64 result can be the very operand of a phi.
        result = self.convert(result, "i64")
        if choose.chance("mixed", 0.7):
            result = self.add(f"xor {self.state}, {result.name}", "i64")
        self.state = result

    def allocate(self) -> Value:
        space = GENERIC if self.unit.is_nvptx else STACK
        slot = self.add(f"alloca [8 x i64], align 16, addrspace({space})",
                        pointer_type(space))
        if self.block == "entry":
            self.slots.append(slot)
        return slot

    def to_generic(self, pointer: Value) -> Value:
        if pointer.name.startswith("@") and pointer.type != "ptr":
            return Value("ptr", f"addrspacecast ({pointer} to ptr)")
        return self._cast("addrspacecast", pointer, "ptr")

    def shared(self) -> Value:
        return self.unit.variable("shared", SHARED,
                                  "internal addrspace(3) global [64 x i64] undef")

    def _object(self, choose: Choices, may_be_constant: bool) -> Value:
        kind = choose.pick("object", [
            *["argument"] * 6, *["global", "cursor", "shared"] * 2,
            "variable", "stack", "loaded", "integer", "constant"])
        if kind == "global":
            return Value(pointer_type(GLOBAL), "%g")
        if kind == "cursor":
            return self.cursor
        if kind == "shared":
            return self.shared()
        if kind == "variable":
            return self.unit.variable(kind, GLOBAL,
                                      "addrspace(1) global [64 x i64] zeroinitializer")
        if kind == "constant" and may_be_constant:
            return self.unit.variable(
                kind, CONSTANT, "addrspace(4) constant [64 x i64] zeroinitializer")
        if kind == "stack" and self.slots:
            return self.slots[-1]
        if kind == "loaded":
            return self.add("load ptr, ptr addrspace(1) %g", "ptr")
        if kind == "integer":
            return self.convert(self.state, pointer_type(
                choose.pick("space", [GENERIC, GLOBAL, SHARED, STACK])))
        return Value("ptr", "%p")

    def pointer(self, choose: Choices, is_generic: bool = False,
                may_be_constant: bool = False, size: int = 16) -> Value:
        """It is aligned to `size` bytes."""
        pointer = self._object(choose, may_be_constant)
        if is_generic or choose.chance("generic", 0.4):
            pointer = self.to_generic(pointer)
            if choose.chance("selected", 0.15):
                other = self.to_generic(self._object(choose.within("other"), False))
                condition = self.convert(self.state, "i1")
                pointer = self.add(f"select {condition}, {pointer}, {other}", "ptr")
        elif self.unit.is_exotic and choose.chance("rare-space", 0.1):
            pointer = self.convert(self.state, pointer_type(
                choose.pick("space", _RARE_SPACES[self.unit.setting.target])))
        # llc breaks the debug info of a function that has a buffer pointer.
        elif not (self.unit.is_nvptx or self.subprogram) and choose.chance("fat", 0.2):
            pointer = self._cast("addrspacecast", self.resource(), pointer_type(BUFFER))
        if index := choose.pick("index", ["", "", "1", self.state.name]):
            pointer = self.add(f"getelementptr [{size} x i8], {pointer}, i64 {index}",
                               pointer.type)
        return pointer

    def resource(self) -> Value:
        """The descriptor of an AMD buffer."""
        type = pointer_type(RESOURCE)
        return self.add(f"load {type}, ptr addrspace(1) %g", type)
