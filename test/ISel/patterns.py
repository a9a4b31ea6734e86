"""Reads the output of --gen-isel-patterns."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Dag:
    """`(op args...)`, or a leaf with no args."""

    op: str
    args: tuple[Dag, ...] = ()

    def walk(self) -> Iterator[Dag]:
        yield self
        for arg in self.args:
            yield from arg.walk()


@dataclass(frozen=True)
class Processor:
    name: str
    version: int = 0


@dataclass(frozen=True)
class Pattern:
    overload: str  # The mangled name.
    result_type: str  # Empty if the intrinsic has no result.
    call: Dag
    code: Dag
    predicates: tuple[str, ...]

    @property
    def needs_unused_result(self) -> bool:
        return self.call.op.endswith("_noret")

    @property
    def literals(self) -> tuple[str, ...]:
        """The constants that it asks of a call."""
        return tuple(leaf.op for leaf in self.call.args if not leaf.op[0].isalpha())

    @property
    def uses(self) -> list[str]:
        return ["unused"] if self.needs_unused_result else ["used", "unused"]


@dataclass(frozen=True)
class Instruction:
    defs: int
    operands: list[str]  # The class of each, or its kind if it has none.
    ties: list[list[int]]


def parse_dag(text: str) -> Dag:
    stack: list[list[Dag]] = [[]]
    for token in re.findall(r"[()]|[^\s(),]+", text):
        if token == "(":
            stack.append([])
        elif token == ")":
            head, *args = stack.pop()
            stack[-1].append(Dag(head.op, tuple(args)))
        else:
            stack[-1].append(Dag(token))
    return stack[0][0]


def parse_instruction(outs: str, ins: str, tie: str) -> Instruction:
    operands = re.findall(r"(\w+):(\$\w+)", outs + " " + ins)
    names = [name for _, name in operands]
    ties = [[names.index(name) for name in tie.split(" = ")]] if tie else []
    return Instruction(outs.count("$"), [type for type, _ in operands], ties)


class PatternFile:
    def __init__(self, path: Path) -> None:
        text = path.read_text()
        self.backend: str = re.findall(r"def (\w+) : Target", text)[0]
        self.without_patterns = set(re.findall(r"// No pattern for (.*):", text))

        # The lowest version of each processor that a predicate holds for.
        self.predicates: dict[str, dict[str, int]] = {}
        for name, code in re.findall(r"def (\w+) : AtomicPredicate<(.*?)>;",
                                     text, re.S):
            self.predicates[name] = {}
            for clause in code.split("AtomicCPUs"):
                version = re.search(r">= (\d+)", clause)
                for cpu in re.findall(r'"(.*?)"', clause):
                    self.predicates[name][cpu] = int(version[1]) if version \
                        else 0

        self.modes = {name: predicates.split(", ") for name, predicates
                      in re.findall(r"def (\w+) : HwMode<\[(.*)\]>", text)}
        # As in Intrinsics.td, for each intrinsic.
        self.operand_types = {
            name: re.findall(r"([^\s[\]]+?)]?, // ", body)
            for name, body in re.findall(r"^def (int_\w+) : ([^;]*)", text, re.M)}
        self.classes_by_mode: dict[str, dict[str, str]] = {
            name: dict(zip(modes.split(", "), classes.split(", ")))
            for name, modes, classes in re.findall(
                r"def (\w+)\s+: RegClassByHwMode<\[(.*?)\],\s+\[(.*?)\]>",
                text)}
        self.bit_fields = {
            name: (int(shift), int(mask, 0), int(bits, 0))
            for name, shift, mask, bits in re.findall(
                r"defm (\w+) : AtomicBitField<(\w+), (\w+), (\w+)>", text)}
        self.instructions = {
            name: parse_instruction(*parts) for name, *parts in re.findall(
                r"def (\w+)\s+: StandIn\w+<\(outs(.*?)\),\s+\(ins(.*?)\)"
                r'(?:,\s+"(.*?)")?>', text)}

        self.patterns: list[Pattern] = []
        overload = ""
        for comment, source, code, predicates in re.findall(
                r"^// (llvm\.\S+)$|^def : Pat<(.*),\n(.*)>,\n"
                r" *Requires<\[(.*)\]>", text, re.M):
            overload = comment or overload
            if source:
                call, result_type = parse_dag(source), ""
                if not call.op.startswith("int_"):
                    call, result_type = call.args[0], call.op
                self.patterns.append(Pattern(
                    overload, result_type, call, parse_dag(code),
                    tuple(re.findall(r"\w+", predicates))))

    def holds(self, predicate: str, processor: Processor) -> bool:
        lowest = self.predicates[predicate].get(processor.name)
        return lowest is not None and processor.version >= lowest

    def patterns_for(self, processor: Processor) -> list[Pattern]:
        true = {name for name in self.predicates if self.holds(name, processor)}
        return [each for each in self.patterns if true.issuperset(each.predicates)]

    def register_class(self, operand: str, processor: Processor) -> str:
        """The class that an instruction's operand has, or "" for none."""
        if operand in self.classes_by_mode:
            mode = next((mode for mode, predicates in self.modes.items()
                         if all(self.holds(name, processor) for name in predicates)),
                        "DefaultMode")
            return self.classes_by_mode[operand][mode]
        return "" if operand in ("i32imm", "unknown") else operand
