"""A routine as a kernel's IR.

Each thread finds its addresses and operands in a job of its own, and leaves its
results there. So one kernel serves every routine of the same form.
"""

import functools
import json
from typing import NamedTuple

from gpu.kernels import POINTERS
from sweep.cell import SCOPES, Json
from sweep.values import parse_type

from .memory import SLOT
from .program import Branch, FenceStatement, Label, Operand, Operation, Routine, Sum
from .ptx.spaces import GENERIC, SHARED

JOB_SIZE = 32 * SLOT
NAME = "@kernel"

_SYNC_SCOPES = {"block": 'syncscope("block") ', "cluster": 'syncscope("cluster") ',
                "device": 'syncscope("device") ', "system": ""}


class Kernel(NamedTuple):
    text: str
    job: bytes  # The results come first, a slot each, and then the inputs.
    requests: tuple[str, ...]  # Of its atomics, as JSON.


def _find_request(operation: Operation | FenceStatement) -> Json:
    request: Json = {"ordering": operation.ordering, "scope": SCOPES[operation.scope]}
    if isinstance(operation, FenceStatement):
        return request | {"op": "fence", "promises": list(operation.promises)}
    style, element = operation.style, operation.variable.element
    request |= {
        "op": operation.op, "storage": operation.variable.storage,
        "type": f"v{style.lanes}" * (style.lanes > 1) + f"{element.kind}{element.bits}",
        "elementwise": style.lanes > 1, "promises": list(style.promises),
        "volatile": style.is_volatile}
    if style.instruction:
        request["instruction"] = style.instruction
    if operation.op != "store" and not operation.target:
        request["used"] = False
    if operation.failure_ordering:
        request["failure_ordering"] = operation.failure_ordering
    return request


def quote(request: str) -> str:
    """The name of the builder's function for it."""
    return '"' + request.replace('"', "") + '"'


def bare_instruction(request: Json, pointer: str, operands: list[str]) -> str:
    """What a front end would write without us. The operands come with their types."""
    op, ordering = request["op"], _SYNC_SCOPES[request["scope"]] + request["ordering"]
    promises = request.get("promises", []) + ["elementwise"] * request.get(
        "elementwise", False)
    tags = "".join(f", !atomic.{each.replace('_', '.')} !{{}}" for each in promises)
    if op == "fence":
        return f"fence {ordering}{tags}"
    type = parse_type(request["type"], "nvptx")
    volatile, given = "volatile " * request.get("volatile", False), ", ".join(operands)
    failure = request.get("failure_ordering", "monotonic")
    return {
        "load": f"load atomic {volatile}{type.syntax}, {pointer} {ordering}",
        "store": f"store atomic {volatile}{given}, {pointer} {ordering}",
        "cmpxchg": f"cmpxchg {volatile}{pointer}, {given} {ordering} {failure}",
    }.get(op, f"atomicrmw {volatile}{op} {pointer}, {given} {ordering}"
          ) + f", align {type.bits // 8}{tags}"


class _Writer:
    """Registers are on the stack, from where the optimizer takes them."""

    def __init__(self, routine: Routine, calls_builder: bool) -> None:
        self.calls_builder = calls_builder
        self.job = bytearray(SLOT * len(routine.results))
        self.entry: list[str] = []
        self.body: list[str] = []
        self.requests: list[str] = []
        self.registers: dict[str, str] = {}  # And their types.
        self.addresses: dict[int, str] = {}

    def value(self, instruction: str, lines: list[str] | None = None) -> str:
        name = f"%v{len(self.entry) + len(self.body)}"
        (self.body if lines is None else lines).append(f"{name} = {instruction}")
        return name

    def slot(self, offset: int) -> str:
        return "ptr addrspace(1) " + self.value(
            f"getelementptr i8, ptr addrspace(1) %job, i32 {offset}", self.entry)

    def read(self, operand: Operand, type: str) -> str:
        if isinstance(operand, str):
            return self.value(f"load {type}, ptr %{operand}")
        slot = self.slot(len(self.job))
        self.job += operand.to_bytes(SLOT, "little")
        return self.value(f"load {type}, {slot}", self.entry)

    def write(self, register: str, type: str, value: str) -> None:
        if register not in self.registers:
            self.registers[register] = type
            self.entry += [f"%{register} = alloca {type}",
                           f"store {type} 0, ptr %{register}"]
        self.body.append(f"store {type} {value}, ptr %{register}")

    def pointer(self, operation: Operation) -> str:
        variable = operation.variable
        address = variable.address - (operation.style.lanes - 1) * variable.element.size
        address -= (SHARED if "shared" in variable.storage else GENERIC).base
        if address not in self.addresses:
            self.addresses[address] = self.read(address, "i64")
        type = POINTERS[variable.storage]
        return f"{type} " + self.value(
            f"inttoptr i64 {self.addresses[address]} to {type}")

    def atomic(self, request: Json, result: str, pointer: str = "",
               operands: list[str] = []) -> str:
        self.requests.append(json.dumps(request))
        if not self.calls_builder:
            return bare_instruction(request, pointer, operands)
        arguments = ", ".join(filter(None, [pointer, *operands]))
        return f"call {result} @{quote(self.requests[-1])}({arguments})"

    def operation(self, operation: Operation) -> None:
        op, element, style = operation.op, operation.variable.element, operation.style
        bits = f"i{element.bits}"
        scalar = parse_type(f"{element.kind}{element.bits}", "nvptx").syntax
        type = f"<{style.lanes} x {scalar}>" if style.lanes > 1 else scalar

        def give(operand: Operand) -> str:
            source = operand if style.is_constant else self.read(operand, bits)
            value = self.value(f"bitcast {bits} {source} to {scalar}")
            if style.lanes > 1:
                first = self.value(
                    f"insertelement {type} poison, {scalar} {value}, i32 0")
                value = self.value(f"shufflevector {type} {first}, {type} poison, "
                                   f"<{style.lanes} x i32> zeroinitializer")
            return f"{type} {value}"

        pointer = self.pointer(operation)
        operands = [give(operation.compare)] if op == "cmpxchg" else []
        operands += [] if op == "load" else [give(operation.value)]
        result = f"{{ {type}, i1 }}" if op == "cmpxchg" else type
        if style.idiom:
            prefix = f"loop{len(self.body)}."
            failure = {"release": "monotonic", "acq_rel": "acquire"}.get(
                operation.ordering, operation.ordering)
            self.body += style.idiom.write(
                op, type, pointer, operands[0].removeprefix(f"{type} "), prefix,
                _SYNC_SCOPES[SCOPES[operation.scope]],
                f"{operation.ordering} {failure}")
            instruction = f"bitcast {type} %{prefix}old to {type}"
        elif operation.ordering:
            instruction = self.atomic(_find_request(operation),
                                      result if operation.target else "void", pointer,
                                      operands)
        else:
            instruction = f"{op} {''.join(operands) or type}, {pointer}"
        if not operation.target:
            self.body.append(instruction)
            return
        old = self.value(instruction)
        if op == "cmpxchg":
            old = self.value(f"extractvalue {result} {old}, 0")
        if style.lanes > 1:
            old = self.value(f"extractelement {type} {old}, i32 {style.lanes - 1}")
        old = self.value(f"bitcast {scalar} {old} to {bits}")
        self.write(operation.target, bits, old)

    def both(self, left: Operand, right: Operand) -> tuple[str, str]:
        """Their type, and the two as an instruction's operands."""
        type = self.registers.get(str(left), "i32")
        return type, f"{type} {self.read(left, type)}, {self.read(right, type)}"


@functools.lru_cache(maxsize=1 << 14)
def write_kernel(routine: Routine, calls_builder: bool) -> Kernel:
    out = _Writer(routine, calls_builder)
    for number, statement in enumerate(routine.statements):
        match statement:
            case Operation():
                out.operation(statement)
            case FenceStatement():
                out.body.append(out.atomic(_find_request(statement), "void"))
            case Sum(target, left, right):
                type, operands = out.both(left, right)
                out.write(target, type, out.value(f"add {operands}"))
            case Branch(left, is_equal, right, label):
                taken = out.value(
                    f"icmp {'eq' if is_equal else 'ne'} {out.both(left, right)[1]}")
                out.body += [f"br i1 {taken}, label %{label}, label %past{number}",
                             f"past{number}:"]
            case Label(name):
                out.body += [f"br label %{name}", f"{name}:"]
    for number, register in enumerate(routine.results):
        type = out.registers[register]
        out.body.append(f"store {type} {out.read(register, type)}, "
                        f"{out.slot(number * SLOT)}")
    lines = "\n  ".join(out.entry + out.body)
    return Kernel(f"""
define ptx_kernel void {NAME}(ptr addrspace(1) %jobs) convergent {{
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %job = getelementptr [{JOB_SIZE} x i8], ptr addrspace(1) %jobs, i32 %thread
  {lines}
  ret void
}}
""", bytes(out.job), tuple(out.requests))
