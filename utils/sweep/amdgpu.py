"""AMD assembly: mnemonics from the ISA manuals, and ordering and scope from
the code sequences under "Memory Model" in LLVM's AMDGPUUsage. Numbers are
llvm-project pull requests."""

import functools
import re
from collections.abc import Iterator

from . import amdgpu_operands, immediates
from .cell import BLOCK, CLUSTER, DEVICE, SUBGROUP, SYSTEM, THREAD, Cell, Setting
from .listing import (ORDERING_LOST, PRIVATE_ADDRESS, SCOPE_LOST, TRANSFERS,
                      UNSUPPORTED, Access, Flaw, Instruction, Listing, Step,
                      positions)
from .values import parse_type

NOT_WRITTEN_BACK = "earlier stores are not written back"
NO_WAIT_AFTER_WRITE_BACK = "no wait follows the write-back"
NO_WAIT_BEFORE_WRITE_BACK = "no wait precedes the write-back"
NO_WAIT_AFTER_INVALIDATION = "no wait follows the invalidation"

_CACHE_OPERATION = re.compile(r"(buffer|global)_(wb|inv|gl\d)")
_MEMORY = re.compile(r"(flat|global|buffer|image|scratch|ds)_(\w+)")
_UNITS = {"flat": "generic", "ds": "shared", "scratch": "private"}
_TRANSFER = re.compile(r"(load|read|store|write)(2\w*?)?_(?:d16_(?:hi_)?)?"
                       r"(?:[usb]?(byte|short|dword)(?:x(\d))?|[uib](\d+))")
_UPDATE = re.compile(r"(pk_)?(\w+?)(?:_num)?(_rtn)?"
                     r"(?:_(u|i|b|f|bf)(16|32|64)|_(x2|int|uint|flt))?")
_OPS = {
    "swap": "xchg", "wrxchg": "xchg", "storexchg": "xchg",
    "cmpswap": "cmpxchg", "cmpst": "cmpxchg", "cmpstore": "cmpxchg",
    "smin": "min", "smax": "max", "inc": "uinc_wrap", "dec": "udec_wrap",
    "cond_sub": "usub_cond", "csub": "usub_sat", "sub_clamp": "usub_sat",
}
_DIMS = {"1darray": "1D_ARRAY", "2darray": "2D_ARRAY", "2dmsaa": "2D_MSAA",
         "2darraymsaa": "2D_MSAA_ARRAY"}


def _memory_model(cpu: str) -> str:
    """The heading in AMDGPUUsage that covers a processor. GFX13 has none yet, so it
    is held to the strictest, that of GFX12.5, whose instruction set it extends."""
    for pattern, model in (
            ("90a", "gfx90a"), ("9-?[45].*", "gfx942"), ("(12-?5|13).*", "gfx125"),
            ("10.*", "gfx10"), ("11.*", "gfx11"), ("12.*", "gfx12")):
        if re.fullmatch("gfx" + pattern, cpu):
            return model
    return "gfx6"


def shares_its_stack(setting: Setting) -> bool:
    """AMDGPUUsage's "Globally Accessible Scratch": other threads reach a
    thread's private memory through its flat address."""
    return _memory_model(setting.cpu) == "gfx125"


def starts_with_stores(setting: Setting) -> bool:
    """Whether a function may start with its caller's stores in flight, which a
    wait after a write-back would also be for."""
    return _memory_model(setting.cpu) in ("gfx12", "gfx125")


def is_too_wide_for_stack(cell: Cell, setting: Setting) -> bool:
    """Whether other threads would need an atomic there that does not work."""
    return (shares_its_stack(setting) and cell.op != "fence" and cell.reach > THREAD
            and parse_type(cell.type, setting.target).bits == 64)


def writes_back(assembly: str) -> bool:
    return bool(re.search(r"\b(buffer_wbl2|global_wb)\b", assembly))


def awaits_caches(assembly: str, setting: Setting) -> bool:
    """Whether it has a cache operation that must be waited for."""
    return writes_back(assembly) or (_memory_model(setting.cpu) == "gfx125"
                                     and "global_inv" in assembly)


@functools.lru_cache(1 << 16)
def _statement(line: str) -> str:
    code, _, comment = line.partition(";")
    if re.search("Folded (Spill|Reload)", comment):
        return ""
    # Which half of a register a load fills is the allocator's choice.
    return re.sub(r"(_load\w*_d16)_hi", r"\1", code.strip())


def _is(mnemonic: str) -> Step:
    return lambda i: i.mnemonic.startswith(mnemonic)


@functools.lru_cache(1 << 16)
def _counts(instruction: Instruction) -> dict[str, int]:
    """What a wait of GFX12 leaves outstanding. One for two counters has a byte
    for each."""
    if not re.fullmatch(r"s_wait(_[a-z]+cnt)+", instruction.mnemonic):
        return {}
    names = instruction.mnemonic.split("_")[2:]
    return dict(zip(names, int(instruction.operands, 0).to_bytes(len(names), "big")))


def _counter(access: Access) -> str:
    """The one that counts down when the access is done."""
    return ("ds" if access.storage == "shared"
            else "load" if access.returns else "store")


class AMDGPUListing(Listing):
    def __init__(self, text: str, setting: Setting, has_buffers: bool) -> None:
        self.model = _memory_model(setting.cpu)
        # Older processors reach the stack with buffer instructions. A function
        # has its descriptor in s[0:3], and a kernel anywhere.
        self.has_buffers = has_buffers
        self.is_kernel = ".amdhsa_kernel" in text
        self.stack_in_s0 = (not self.is_kernel
                            and self.model in ("gfx6", "gfx90a", "gfx10"))
        # Whether the waves of a work-group may sit behind different caches.
        if self.model in ("gfx10", "gfx11", "gfx12") or setting.cpu[:5] == "gfx13":
            self.split_block = "+cumode" not in setting.features
        else:
            self.split_block = "+tgsplit" in setting.features
        super().__init__(text, setting)

    def split(self, text: str) -> Iterator[str]:
        for line in text.partition(".Lfunc_end")[0].split("\n")[1:]:
            if statement := _statement(line):
                yield statement

    def follow(self, position: int) -> list[int]:
        mnemonic, operands, _ = self.instructions[position]
        if mnemonic == "s_branch":
            return [self.labels[operands]]
        if mnemonic in ("s_setpc_b64", "s_set_pc_i64", "s_endpgm"):
            return [self.end]
        if mnemonic.startswith("s_cbranch") and not self._waterfall(position):
            return [position + 1, self.labels[operands]]
        return [position + 1]

    def _waterfall(self, branch: int) -> bool:
        """A loop over the lanes' descriptors, which retries nothing."""
        body = self.instructions[
            self.labels[self.instructions[branch].operands]:branch]
        return (any(map(_is("v_readfirstlane"), body))
                and not any("branch" in i.mnemonic for i in body)
                and any(i.mnemonic.startswith("s_xor")
                        and i.operands.startswith("exec") for i in body))

    def decode(self, position: int) -> Access | None:
        mnemonic, operands, _ = self.instructions[position]
        memory = _MEMORY.fullmatch(mnemonic)
        if not memory or _CACHE_OPERATION.match(mnemonic):
            return None
        if (self.is_kernel and mnemonic.startswith("global_load") and any(self.lines)
                and not any(self.lines[:position + 1])):
            return None  # Before its first line, a kernel loads its arguments.
        unit, name = memory.groups()
        storage = _UNITS.get(unit, unit)
        if unit == "buffer" and "addr64" in operands:
            storage = "global"
        elif unit == "buffer" and (
                not self.has_buffers and self.setting.cpu[:4] != "gfx6"
                or self.stack_in_s0 and "s[0:3]" in operands):
            storage = "private"

        if move := _TRANSFER.match(name):
            bits = int(move[5] or int(move[4] or 1) * {
                "byte": 8, "short": 16, "dword": 32}[move[3]])
            op = "load" if move[1] in ("load", "read") else "store"
            return Access(position, mnemonic, op, storage, bits,
                          returns=op == "load")
        if re.match(r"b?permute|swizzle", name):
            return None  # These move data between lanes.

        update = _UPDATE.fullmatch(
            name if unit == "ds" else name.removeprefix("atomic_"))
        assert update
        packed, stem, rtn, letter, width, word = update.groups()
        op = _OPS.get(stem, stem)
        kind = "f" if word == "flt" or op in ("fmin", "fmax") else "i"
        if letter in ("f", "bf") or word == "flt":
            kind, op = letter or "f", "f" + op
        elif stem in ("min", "max") and (letter == "u" or word == "uint"):
            op = "u" + op
        lanes = 2 if packed else 1
        bits = 64 if word == "x2" else int(width or 32) * lanes
        if unit == "image":
            mask = re.search(r"dmask:(\w+)", operands)
            dwords = int(mask[1], 16).bit_count() if mask else 0
            bits = dwords * (16 if op == "cmpxchg" else 32)
            if packed:
                lanes = bits // 16
        if stem.endswith("_gs_reg") and immediates.offset_of(operands) >= 32:
            bits = 64
        returns = rtn or stem in ("append", "consume", "ordered_count") or re.search(
            r"\b(glc|sc0|\w+_RETURN)\b", operands)
        return Access(position, mnemonic, op, storage, bits, kind, lanes,
                      bool(returns))

    def negates(self) -> bool:
        return any(re.match(r"v_(dual_)?(xor|sub)|s_xor_b32|s_sub", i.mnemonic)
                   and "exec" not in i.operands or re.search(r" -[sv]", i.operands)
                   for i in self.instructions)

    def synchronizes(self, instruction: Instruction) -> bool:
        return bool(_CACHE_OPERATION.match(instruction.mnemonic))

    def as_wait(self, mnemonic: str) -> Instruction | None:
        if mnemonic.startswith("s_wait_"):
            return Instruction(mnemonic, "0x0")
        operands = {"s_waitcnt": "vmcnt(0) lgkmcnt(0)", "s_waitcnt_vscnt": "null, 0x0"}
        if mnemonic in operands:
            return Instruction(mnemonic, operands[mnemonic])
        return None

    def inspect(self, access: Access, cell: Cell,
                others: list[Access]) -> Iterator[Flaw]:
        instruction = self.instructions[access.position]
        if access.storage == "image":
            yield from self._inspect_image(access, instruction, cell)
        if not immediates.are_encoded(cell, instruction):
            yield Flaw(UNSUPPORTED, f"{access.mnemonic} has other immediates")
        if cell.op in ("append", "consume") and (
                cell.intrinsic.endswith(".p2") != instruction.operands.endswith("gds")):
            yield Flaw(UNSUPPORTED, f"{access.mnemonic} is on the other data share")
        if "cooperative" in cell.intrinsic and not re.match("gfx12-?5",
                                                            self.setting.cpu):
            yield Flaw(UNSUPPORTED, "only GFX12.5 moves 128 bytes at once",
                       from_manual=True)
        if cell.storage == "private" and access.bits > 32:
            yield Flaw(UNSUPPORTED, "an atomic on the stack has 32 bits at most")

        scope = cell.reach
        if access.storage == "shared":
            # LDS runs the accesses of all waves in one order.
            scope = THREAD if cell.is_one_as else min(scope, BLOCK)
        elif self._reach(instruction, access.op) < scope:
            yield Flaw(SCOPE_LOST, f"{access.mnemonic} stops at a cache "
                                   f"short of {cell.scope} scope")
        if scope < BLOCK:
            return
        if cell.releases or cell.is_seq_cst:
            yield from self._inspect_release(access, cell, scope, others)
        if cell.acquires:
            later = positions([a for a in others if a.storage != "shared"])
            # A split work-group has no LDS to order.
            is_idle = access.storage == "shared" and "+tgsplit" in self.setting.features
            yield from self._inspect_acquire(
                [access.position], None if is_idle else self._wait(_counter(access)),
                later + [self.end], scope, access.mnemonic)

    def inspect_fence(self, after: Access, cell: Cell,
                      others: list[Access]) -> Iterator[Flaw]:
        if cell.reach < BLOCK:
            return
        if cell.storage == "shared":  # It orders LDS alone.
            earlier = positions([a for a in others if a.storage == "shared"])
            if not cell.is_one_as and not self.always_passes(
                    earlier, [after.position], [self._wait("ds")]):
                yield Flaw(ORDERING_LOST, "the fence does not wait for LDS")
            return
        if cell.releases:
            yield from self._inspect_release(
                after._replace(mnemonic="the fence"), cell, cell.reach, others)
        if not cell.acquires:
            return
        # The fence may pair with any earlier load.
        loads = positions([other for other in others if _counter(other) == "load"])
        yield from self._inspect_acquire(loads, self._wait("load"), [after.position],
                                         cell.reach, "the fence")
        yield from self._inspect_acquire([0], None, [after.position], cell.reach,
                                         "the fence")

    def inspect_stack(self, accesses: list[Access]) -> Iterator[Flaw]:
        """A 64-bit flat atomic does not work on the stack (109407)."""
        wide = [a for a in accesses if a.storage == "generic" and a.bits > 32
                and a.op not in TRANSFERS]
        # The branch for the stack is empty if the operand changes nothing.
        is_tested = any(a.storage == "private" for a in accesses) or (
            self.end in self.reachable([0], avoiding=positions(wide)))
        if not is_tested:
            yield Flaw(PRIVATE_ADDRESS, f"{wide[0].mnemonic} may get a stack address")

    def inspect_release(self, earlier: list[Access], access: Access,
                        cell: Cell) -> Iterator[Flaw]:
        scope = min(cell.reach, BLOCK if access.storage == "shared" else SYSTEM)
        scalar = [other for other in earlier if other.storage == "constant"]
        yield from self._inspect_release(
            access, cell, scope, [other for other in earlier if other not in scalar])
        counter = "km" if self.model in ("gfx12", "gfx125") else "ds"
        if not self.always_passes(positions(scalar), [access.position],
                                  [self._wait(counter)]):
            yield Flaw(ORDERING_LOST, f"{access.mnemonic} does not wait for "
                                      "an earlier scalar load")

    def inspect_acquire(self, access: Access, later: list[Access],
                        cell: Cell) -> Iterator[Flaw]:
        start, wait = [access.position], self._wait(_counter(access))
        cached = positions([other for other in later if other.storage != "shared"])
        if access.storage != "shared":
            yield from self._inspect_acquire(start, wait, cached, cell.reach,
                                             access.mnemonic)
            awaited = positions(later) if self._invalidation(cell.reach) else []
        elif "+tgsplit" in self.setting.features:
            return  # A split work-group has no LDS to order.
        else:
            yield from self._inspect_acquire(start, wait, cached, BLOCK,
                                             access.mnemonic)
            awaited = cached
        if not self.always_passes(start, awaited, [wait]):
            yield Flaw(ORDERING_LOST, f"no wait follows {access.mnemonic}")

    def write_backs(self) -> list[int]:
        return [position for position, each in enumerate(self.instructions)
                if writes_back(each.mnemonic)]

    def find_lapses(self) -> Iterator[tuple[str, int]]:
        cached = [a for a in self.accesses if a.storage not in ("shared", "private")]
        writes = positions([access for access in cached if access.op != "load"])
        for position in self.write_backs():
            if not self.always_passes([position], [*writes, self.end],
                                      [self._wait("store")]):
                yield NO_WAIT_AFTER_WRITE_BACK, position
            if self.model == "gfx125" and not all(
                    self.always_passes([access.position], [position],
                                       [self._wait(_counter(access))])
                    for access in cached):
                yield NO_WAIT_BEFORE_WRITE_BACK, position
        for position, each in enumerate(self.instructions):
            if (self.model == "gfx125" and each.mnemonic == "global_inv"
                    and not self.always_passes([position], positions(cached),
                                               [self._wait("load")])):
                yield NO_WAIT_AFTER_INVALIDATION, position

    def constant_loads(self) -> list[Access]:
        return [Access(position, each.mnemonic, "load", "constant", 32)
                for position, each in enumerate(self.instructions)
                if each.mnemonic.startswith("s_load_")]

    def definitions(self, position: int) -> dict[str, list[str]]:
        return amdgpu_operands.definitions(self.instructions[position],
                                           self.decode(position))

    def address(self, access: Access) -> list[str]:
        return amdgpu_operands.address(self.instructions[access.position], access,
                                       self.setting)

    def branches_as_one(self, instruction: Instruction) -> bool:
        return instruction.mnemonic.startswith(("s_cbranch_vcc", "s_cbranch_scc"))

    def combines_lanes(self, instruction: Instruction) -> bool:
        return instruction.mnemonic.startswith("v_mbcnt")

    def _inspect_release(self, access: Access, cell: Cell, scope: int,
                         others: list[Access]) -> Iterator[Flaw]:
        goal = [access.position]
        write_back = self._write_back(scope) if cell.releases else []
        if not self.always_passes([0], goal, write_back):
            yield Flaw(ORDERING_LOST, f"{NOT_WRITTEN_BACK} before {access.mnemonic}")
            return
        if write_back and not self.always_passes(
                [0], goal, write_back + [self._wait("store")]):
            yield Flaw(ORDERING_LOST, NO_WAIT_AFTER_WRITE_BACK)
            return
        # One compute unit keeps its accesses in order.
        in_order = (scope == BLOCK and not self.split_block
                    and self.model in ("gfx6", "gfx90a", "gfx942"))
        orders_lds = not (cell.is_one_as or access.storage == "shared"
                          or "+tgsplit" in self.setting.features)
        for counter in "load", "store", "ds":
            if not (orders_lds if counter == "ds" else not in_order):
                continue
            earlier = [other for other in others if _counter(other) == counter]
            writes = positions([other for other in earlier if other.op != "load"])
            wait = [self._wait(counter)]
            if not self.always_passes(positions(earlier), goal, wait):
                yield Flaw(ORDERING_LOST, f"{access.mnemonic} does not wait for "
                                          f"an earlier {counter} access")
            elif counter == "ds" or not write_back:
                continue
            elif not self.always_passes(writes, goal,
                                        write_back + [self._wait("store")]):
                yield Flaw(ORDERING_LOST, NO_WAIT_AFTER_WRITE_BACK)
            elif self.model == "gfx125" and not self.always_passes(
                    positions(earlier), goal, wait + write_back):  # 175865
                yield Flaw(ORDERING_LOST, NO_WAIT_BEFORE_WRITE_BACK)

    def _inspect_acquire(self, start: list[int], wait: Step | None,
                         goals: list[int], scope: int, name: str) -> Iterator[Flaw]:
        steps = self._invalidation(scope)
        if steps and wait:
            steps.insert(0, wait)
        if not self.always_passes(start, goals, steps):
            yield Flaw(ORDERING_LOST, f"loads may be stale after {name}")
        elif self.model == "gfx125" and scope >= DEVICE and not self.always_passes(
                start, goals, steps + [self._wait("load")]):  # 175865
            yield Flaw(ORDERING_LOST, NO_WAIT_AFTER_INVALIDATION)

    def _inspect_image(self, access: Access, instruction: Instruction,
                       cell: Cell) -> Iterator[Flaw]:
        words = instruction.operands.split()
        if ("a16" in words) != (cell.coord_type == "i16"):
            yield Flaw(UNSUPPORTED, "the coordinates have another width")
        dim = "dim:SQ_RSRC_IMG_" + _DIMS.get(cell.dim, cell.dim.upper())
        if self.model not in ("gfx6", "gfx90a", "gfx942") and dim not in words:
            yield Flaw(UNSUPPORTED, "the image has other dimensions")
        if re.search("_flt|_pk_", access.mnemonic) and access.bits > 32:
            yield Flaw(UNSUPPORTED, f"{access.mnemonic} has 32 bits of data",
                       from_manual=True)

    def _reach(self, instruction: Instruction, op: str) -> int:
        """The widest scope at which an access or a cache operation works."""
        words = instruction.operands.split()
        nearest = SUBGROUP if self.split_block else BLOCK
        if self.model in ("gfx12", "gfx125"):
            engine = CLUSTER if self.model == "gfx125" else BLOCK
            scopes = {"scope:SCOPE_SE": engine, "scope:SCOPE_DEV": DEVICE,
                      "scope:SCOPE_SYS": SYSTEM}
            return max([nearest] + [scopes.get(word, 0) for word in words])
        if self.model == "gfx942":
            if op not in ("load", "store", "cache"):
                return SYSTEM if "sc1" in words else DEVICE
            return (SUBGROUP, BLOCK, DEVICE, SYSTEM)[
                ("sc0" in words) + 2 * ("sc1" in words)]
        if op != "load":
            return SYSTEM  # The caches before the L2 write through.
        if "glc" not in words:
            return nearest
        return BLOCK if self.model == "gfx10" and "dlc" not in words else SYSTEM

    def _at(self, mnemonic: str, scope: int) -> Step:
        return lambda i: (i.mnemonic == mnemonic
                          and self._reach(i, "cache") >= scope)

    def _wait(self, counter: str) -> Step:
        """For every outstanding load, store or LDS access (`ds`)."""
        is_wait = self._wait_instruction(counter)
        if counter == "store" and self.model not in ("gfx6", "gfx90a", "gfx942"):
            return is_wait
        # A function starts by waiting for these.
        return lambda i: is_wait(i) or i.mnemonic in ("s_swappc_b64", "s_swap_pc_i64")

    def _wait_instruction(self, counter: str) -> Step:
        if self.model in ("gfx12", "gfx125"):
            return lambda i: _counts(i).get(counter + "cnt") == 0
        if counter == "store" and self.model in ("gfx10", "gfx11"):
            return lambda i: i == Instruction("s_waitcnt_vscnt", "null, 0x0")
        field = "lgkmcnt(0)" if counter == "ds" else "vmcnt(0)"
        return lambda i: i.mnemonic == "s_waitcnt" and field in i.operands

    def _write_back(self, scope: int) -> list[Step]:
        lowest, step = {
            "gfx90a": (SYSTEM, _is("buffer_wbl2")),
            "gfx942": (CLUSTER, self._at("buffer_wbl2", scope)),
            "gfx12": (SYSTEM, self._at("global_wb", scope)),
            "gfx125": (DEVICE, self._at("global_wb", scope)),
        }.get(self.model, (SYSTEM, None))
        return [step] if step and scope >= lowest else []

    def _invalidation(self, scope: int) -> list[Step]:
        if scope == BLOCK and not self.split_block:
            return []
        if self.model in ("gfx12", "gfx125"):
            return [self._at("global_inv", scope)]
        if self.model == "gfx942":
            return [self._at("buffer_inv", scope)]
        if self.model in ("gfx10", "gfx11"):
            return [_is("buffer_gl1_inv")] * (scope > BLOCK) + [_is("buffer_gl0_inv")]
        outer = self.model == "gfx90a" and scope == SYSTEM
        return [_is("buffer_invl2")] * outer + [_is("buffer_wbinvl1")]
