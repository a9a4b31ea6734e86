"""The atomics that carry a program's flags: one for each way of lowering."""

import math
from typing import NamedTuple

from gpu.runner import reference
from gpu.runner.reference import Element
from sweep.cell import Json

from .memory import SLOT, Variable
from .program import Style
from .ptx.spaces import CLUSTER_SHARED, GLOBAL, SHARED, Window

_FILLER = int("3c" * SLOT, 16)
SINGLE_DEVICE = "single_device"


class Storage(NamedTuple):
    pointer: str  # As a request has it.
    window: Window  # Where the pointer leads.

    def __str__(self) -> str:
        return f"{self.pointer} pointer to {self.window.name} memory"


STORAGES = (Storage("global", GLOBAL), Storage("generic", GLOBAL),
            Storage("shared", SHARED), Storage("generic", SHARED),
            Storage("cluster_shared", CLUSTER_SHARED))


def make_variable(name: str, type: str, initial: float, slot: int,
                  storage: Storage = STORAGES[0], before: int = 0,
                  padding: float | None = None) -> Variable:
    """It lies `before` elements from the end of its slot. A cluster's variables are
    in another block's part of its memory."""
    element = reference.parse_type(type)[0]
    base = storage.window.base + SHARED.size * (storage.window == CLUSTER_SHARED)
    filler = _FILLER if padding is None else sum(
        encode(element, padding) << low for low in range(0, 8 * SLOT, element.bits))
    return Variable(name, element, encode(element, initial),
                    base + (slot + 2) * SLOT - (before + 1) * element.size,
                    storage.pointer, filler)


def name_request(request: Json) -> str:
    return "-".join([request["op"], request["type"], *request.get("promises", ())])


def encode(element: Element, number: float) -> int:
    return int(number) % (1 << element.bits) if element.kind == "i" else (
        element.encode(number))


class Carrier(NamedTuple):
    """The first update changes the initial value, and the second never undoes that."""

    name: str
    op: str  # With `store`, a flag is read by a load, and otherwise by this update.
    type: str
    initial: float
    operands: tuple[float, float]
    style: Style = Style()
    padding: float | None = None
    is_lock: bool = False  # Whether repeating the first update changes nothing more.
    reader_fails: bool = False  # A cmpxchg, which then has only a failure ordering.


_TINY = 2.0 ** -140
_CONSTANT = Style(is_constant=True)

CARRIERS = (
    Carrier("store-i32", "store", "i32", 0, (1, 2)),
    Carrier("store-i8", "store", "i8", 0, (1, 2)),
    Carrier("store-i128", "store", "i128", 0, (1 << 64 | 1, 2)),
    Carrier("store-volatile", "store", "f64", 0, (1, 2), Style(is_volatile=True)),
    # One instruction.
    Carrier("xchg-i32", "xchg", "i32", 0, (1, 2), is_lock=True),
    Carrier("xchg-i128", "xchg", "i128", 0, (1 << 64 | 1, 2), is_lock=True),
    Carrier("add-i32", "add", "i32", 0, (1, 1)),
    Carrier("sub-i64", "sub", "i64", 0, (1, 1)),
    Carrier("inc-i32", "uinc_wrap", "i32", 0, (9, 9)),
    Carrier("cmpxchg-i32", "cmpxchg", "i32", 0, (1, 2), is_lock=True),
    Carrier("cmpxchg-failing", "cmpxchg", "i64", 0, (1, 2), reader_fails=True),
    # Its threads stay on one device, whatever the scope.
    Carrier("xchg-one-device", "xchg", "i32", 0, (1, 2),
            Style(promises=(SINGLE_DEVICE,)), is_lock=True),
    # The optimizer makes other operations of these.
    Carrier("add-zero", "add", "i32", 0, (1, 0), _CONSTANT),
    Carrier("fmax-infinity", "fmax", "f32", 0, (math.inf, math.inf), _CONSTANT),
    # Parts of a word.
    Carrier("or-i8", "or", "i8", 0, (1, 2), is_lock=True),
    Carrier("add-i8", "add", "i8", 0, (1, 1)),
    Carrier("cmpxchg-i16", "cmpxchg", "i16", 0, (1, 2), is_lock=True),
    Carrier("cmpxchg-i16-named", "cmpxchg", "i16", 0, (1, 2),
            Style(instruction="atom.cas.b16"), is_lock=True),
    Carrier("cmpxchg-i8-failing", "cmpxchg", "i8", 0, (1, 2), reader_fails=True),
    # Loops.
    Carrier("nand-i32", "nand", "i32", 0, (0, 1)),
    Carrier("fmaximum-f64", "fmaximum", "f64", 0, (1, 2), is_lock=True),
    # Each path of each shortcut.
    Carrier("fadd-large", "fadd", "f32", 0, (1, 1)),
    Carrier("fadd-tiny", "fadd", "f32", 0, (_TINY, _TINY)),
    Carrier("fadd-zero", "fadd", "f32", -0.0, (0, 0)),
    Carrier("fadd-pair", "fadd", "f16", 0, (1, 1),
            Style(promises=("same_type_in_word",)), padding=-0.0),
    Carrier("fadd-vector", "fadd", "f32", 0, (1, 1), Style(lanes=2), padding=math.inf),
    Carrier("fmax-signs", "fmax", "f32", -2, (-1, 1)),
    Carrier("fmax-nan", "fmax", "f32", math.nan, (1, 2)),
    Carrier("fmin-nan-operand", "fmin", "f64", 2, (1, math.nan)),
)

# For the lanes of a warp. Each makes the greater of two small values.
LANE_CARRIERS = (
    Carrier("lanes-umax-i8", "umax", "i8", 0, (1, 2)),
    Carrier("lanes-fmax-f16", "fmax", "f16", 0, (1, 2)),
    Carrier("lanes-max-i16", "max", "i16", 0, (1, 2)),
)
