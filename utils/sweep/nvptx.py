"""PTX, as the PTX ISA manual describes atom, ld, st, fence and membar."""

import re
from collections.abc import Iterator

from .cell import BLOCK, CLUSTER, DEVICE, SYSTEM, THREAD, Cell
from .listing import (FLUSHES_DENORMALS, ORDERING_LOST, SCOPE_LOST,
                      UNSUPPORTED, Access, Flaw, Instruction, Listing, Step)

_SCOPES = {"cta": BLOCK, "cluster": CLUSTER, "gpu": DEVICE, "gl": DEVICE,
           "sys": SYSTEM, "volatile": SYSTEM}
_SPACES = {"global": "global", "shared": "shared", "shared::cta": "shared",
           "local": "private"}
_OPS = {"exch": "xchg", "cas": "cmpxchg", "inc": "uinc_wrap",
        "dec": "udec_wrap", "ld": "load", "st": "store"} | {
    op: op for op in ("add", "min", "max", "and", "or", "xor")}


def _reach(words: list[str]) -> int:
    """An unqualified atom has device scope; such a ld or st is not atomic."""
    default = DEVICE if words[0] in ("atom", "red") else THREAD
    return next((_SCOPES[word] for word in words if word in _SCOPES), default)


def _fence(semantics: set[str], scope: int) -> Step:
    def is_one(instruction: Instruction) -> bool:
        words = instruction.mnemonic.split(".")
        return (words[0] == "membar" or words[0] == "fence"
                and words[1] in semantics) and _reach(words) >= scope
    return is_one


class NVPTXListing(Listing):
    def split(self, text: str) -> Iterator[str]:
        body = re.sub(r"//.*", "", text).partition("\n{")[2]
        for statement in re.split(r";|(?<=:) *\n", body):
            statement = statement.lstrip("{} \t\n").rstrip()
            if statement and statement[0] != ".":
                yield statement

    def follow(self, position: int) -> list[int]:
        mnemonic, operands = self.instructions[position]
        if mnemonic == "ret":
            return [self.end]
        if mnemonic.startswith("bra"):
            return [self.labels[operands]]
        if mnemonic.startswith("@") and operands.startswith("bra"):
            return [position + 1, self.labels[operands.split()[-1]]]
        return [position + 1]

    def decode(self, position: int) -> Access | None:
        mnemonic = self.instructions[position].mnemonic
        words = mnemonic.split(".")
        if (words[0] not in ("atom", "red", "ld", "st")
                or words[1].startswith("param")):
            return None
        op = next(_OPS[word] for word in words if word in _OPS)
        storage = next((_SPACES[word] for word in words if word in _SPACES),
                       "generic")
        data = re.search(r"(?:\.v(\d))?\.(b|u|s|f|bf)(\d+)(x2)?$", mnemonic)
        assert data, mnemonic
        lanes = int(data[1] or 1) * (2 if data[4] else 1)
        kind = data[2] if data[2] in ("f", "bf") else "i"
        if op in ("add", "min", "max") and kind != "i":
            op = "f" + op
        elif op in ("min", "max") and data[2] == "u":
            op = "u" + op
        return Access(position, mnemonic, op, storage, lanes * int(data[3]),
                      kind, lanes, words[0] != "red")

    def negates(self) -> bool:
        return any(i.mnemonic.startswith(("neg.", "sub.", "xor."))
                   for i in self.instructions)

    def inspect(self, access: Access, cell: Cell) -> Iterator[Flaw]:
        words = access.mnemonic.split(".")
        if access.lanes > 1 and not cell.elementwise:
            yield Flaw(UNSUPPORTED, f"{access.mnemonic} is atomic per element")
        if (access.op == "fadd" and words[-1] == "f32" and not cell.intrinsic
                and access.storage != "shared"
                and "ignore_denormal_mode" not in cell.promises):
            yield Flaw(FLUSHES_DENORMALS, access.mnemonic + " flushes")

        # Before sm_60 an atom has no scope to name, and nothing outside the
        # device sees shared memory.
        number = int(re.sub(r"\D", "", self.setting.cpu))
        unnamed = number < 60 and access.storage == "shared"
        if _reach(words) < cell.reach and not unnamed:
            yield Flaw(SCOPE_LOST, f"{access.mnemonic} is short of "
                                   f"{cell.scope} scope")
        if cell.reach == THREAD:
            return
        if not self._is_ordered(access, cell, THREAD):
            yield Flaw(ORDERING_LOST, f"{access.mnemonic} and its fences are "
                                      f"weaker than {cell.ordering}")
        elif not self._is_ordered(access, cell, cell.reach):
            yield Flaw(SCOPE_LOST, f"a fence is short of {cell.scope} scope")

    def _is_ordered(self, access: Access, cell: Cell, scope: int) -> bool:
        words = set(access.mnemonic.split("."))
        before, after = [], []
        if cell.is_seq_cst:
            before = [_fence({"sc"}, scope)]
        elif cell.releases and not words & {"release", "acq_rel"}:
            before = [_fence({"sc", "acq_rel", "release"}, scope)]
        if cell.acquires and not words & {"acquire", "acq_rel"}:
            after = [_fence({"sc", "acq_rel", "acquire"}, scope)]
        return (self.always_passes(0, access.position, before)
                and self.always_passes(access.position, self.end, after))
