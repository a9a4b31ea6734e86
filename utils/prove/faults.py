"""Code that is known to be wrong, which the claims must therefore fail on."""

from collections.abc import Iterator
from typing import NamedTuple

from random_modules.idioms import Idiom
from sweep.cell import BLOCK, DEVICE, SYSTEM, Json, Setting

from . import contention
from .carriers import CARRIERS, LANE_CARRIERS, Storage
from .compiler import Compiler, Plant
from .edges import judge_edges
from .judge import Verdict, in_every_order, judge_programs, under_model
from .loops import Loop, judge_loops
from .patterns import ACQUIRE, FENCES, SEQ_CST, Patterns
from .program import Program
from .ptx.spaces import GLOBAL, SHARED

_GLOBAL, _SHARED = Storage("global", GLOBAL), Storage("shared", SHARED)


class Fault(NamedTuple):
    name: str
    case: Program | Loop | Json  # A request stands for its edge values.
    plants: tuple[Plant, ...] = ()  # In the builder's code. Without any, it is llc's.
    release: int = 22
    setting: Setting = Setting("sm_90", "+ptx84")

    def judge(self, compiler: Compiler) -> Iterator[Verdict]:
        compiler = compiler._replace(setting=self.setting, plants=self.plants,
                                     route="builder" if self.plants else "plain")
        if isinstance(self.case, Loop):
            return judge_loops(compiler._replace(route="pass"), [self.case])
        if not isinstance(self.case, Program):
            return judge_edges(compiler, [self.case])
        is_one_warp = self.case.lanes == len(self.case.routines)
        return judge_programs(compiler, [self.case],
                              in_every_order if is_one_warp else under_model)


def _around(name: str, scope: int = DEVICE, is_shared: bool = False) -> Patterns:
    carrier, = (each for each in CARRIERS + LANE_CARRIERS if each.name == name)
    return Patterns(carrier, _SHARED if is_shared else _GLOBAL, scope, True)


def _request(op: str, type: str, storage: str = "global") -> Json:
    return {"op": op, "type": type, "storage": storage, "scope": "device",
            "ordering": "monotonic"}


def _three_lanes(op: str, type: str, ordering: str = "monotonic") -> Program:
    return next(contention.list_programs(_request(op, type), _GLOBAL, ordering))


def _plant(name: str, case: Program | Loop | Json, *plants: tuple[str, str]) -> Fault:
    return Fault(name, case, tuple(Plant(*each) for each in plants))


_ADD, _SWAP, _LANES = map(_around, ("add-i32", "cmpxchg-i32", "lanes-umax-i8"))
_NO_BARRIERS = r"bar\.warp\.sync.*", ""
_RELAXED_SWAP = r"atom\.acq_rel", "atom.relaxed"

# As docs/llvm-faults.md names them, where it does.
_OF_LLC = (
    Fault("rmw-ordering-dropped", _ADD.message(ACQUIRE)),
    Fault("rmw-scope-dropped", _around("add-i32", SYSTEM).counter()),
    Fault("cas-ordering-dropped", _SWAP.message(ACQUIRE), release=20),
    Fault("cas-ordering-dropped before PTX 6.3", _SWAP.message(ACQUIRE), release=21,
          setting=Setting("sm_70", "+ptx62")),
    Fault("cas-scope-dropped", _around("cmpxchg-i32", SYSTEM).counter(), release=21),
    Fault("membar-missing", _SWAP.message(ACQUIRE), setting=Setting("sm_60")),
    Fault("load-sinks-past-fence", _around("store-i32").load_buffering(FENCES)),
    Fault("a store to shared memory before sm_70",
          _around("store-i32", BLOCK, is_shared=True).counter(),
          setting=Setting("sm_60")),
    Fault("flushed denormals", _request("fadd", "f32")),
    Fault("an atomic on the stack", _request("add", "i32", "generic")))

_PLANTED = (
    # Our own code once had each of these two.
    _plant("a shared loop between fences, as if relaxed", _LANES.lanes_release(),
           _NO_BARRIERS, _RELAXED_SWAP),
    _plant("a shared loop without barriers", _LANES.lanes_read_back(), _NO_BARRIERS),
    _plant("a shared loop without barriers, before a release", _LANES.lanes_publish(),
           _NO_BARRIERS),
    _plant("a shared loop with a relaxed swap", _LANES.lanes_acquire(), _RELAXED_SWAP),
    _plant("no release", _ADD.load_buffering(ACQUIRE), (r"\.release", ".relaxed")),
    _plant("no acquire", _around("xchg-i32").lock(ACQUIRE), (r"\.acquire", ".relaxed")),
    _plant("a reduction before an acquire fence", _ADD.unread_message(FENCES),
           (r"atom(\S+)\s+%r\d+,", r"red\1")),
    _plant("a narrow scope", _ADD.causality(ACQUIRE), (r"\.gpu", ".cluster")),
    _plant("a narrow fence", _ADD.release_sequence(FENCES),
           (r"(fence\.\w+)\.gpu", r"\1.cta")),
    _plant("no fence.sc for stores and loads",
           _around("store-i32").independent_reads(SEQ_CST),
           (r"fence\.sc", "fence.acq_rel")),
    _plant("no fence.sc for updates", _ADD.store_buffering(SEQ_CST, "store"),
           (r"fence\.sc(?![^}]*st\.relaxed)", "fence.acq_rel")),
    _plant("no acquire on a shortcut's zero path",
           _around("fadd-zero").message(ACQUIRE),
           (r"acquire(\S*add\.u32)", r"relaxed\1")),
    _plant("a loop that never retries", _three_lanes("nand", "i32", "acq_rel"),
           (r"@%p\d+ bra.*", "")),
    _plant("lanes that all replay one operand", _three_lanes("add", "i8"),
           (r"(shfl\S+\s+%r\d+, %r\d+), %r\d+", r"\1, %laneid")),
    _plant("lanes of different words that retry as one",
           list(contention.list_programs(_request("nand", "i32"), _GLOBAL,
                                         "monotonic"))[-1],
           (r"match\.any\S+\s+(%r\d+), %rd\d+,", r"mov.b32 \1,")),
    _plant("a threshold of 2^-102", _request("fadd", "f32"),
           (r"\b218103808\b", "209715200")),
    _plant("an unsigned maximum", _request("fmax", "f32"), (r"max\.s32", "max.u32")),
    _plant("a mask that is too wide", _request("add", "i8"), (r"\b255\b", "511")),
    _plant("a signed maximum for a loop that keeps a NaN",
           Loop("fmax", "f32", Idiom("early exit", "ogt"), _GLOBAL),
           (r"max\.u32", "max.s32")))

FAULTS = _OF_LLC + _PLANTED
