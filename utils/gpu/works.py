"""The requests that are run, and the goals for their speed."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from sweep.cell import FLOAT_OPS, INTEGER_OPS, MOVE_OPS, Json

from .runner.values import BACKINGS

_INTEGERS = ("i8", "i16", "i32", "i64", "i128")
_FLOATS = ("f16", "bf16", "f32", "f64", "v2f16", "v2bf16", "v8f16", "v2f32", "v4f32")
STORAGE_BACKINGS = {"generic": BACKINGS, "global": ("global",), "shared": ("shared",),
                    "cluster_shared": ("shared",)}


def list_value_requests() -> Iterator[Json]:
    """Relaxed, as only then do lanes share a retry loop."""
    for op, storage in itertools.product(INTEGER_OPS + FLOAT_OPS + MOVE_OPS,
                                         STORAGE_BACKINGS):
        for type in _FLOATS if op in FLOAT_OPS else _INTEGERS:
            request = {"op": op, "type": type, "storage": storage, "scope": "device",
                       "ordering": "monotonic", "elementwise": type[0] == "v"}
            yield request
            if op in ("fadd", "fsub") and type in ("f16", "bf16"):
                yield request | {"promises": ["same_type_in_word"]}


class Work(NamedTuple):
    """peers.cu has kernels of the same name."""

    name: str
    request: Json
    peers: tuple[str, ...]
    goals: dict[int, float]  # How much faster than the best peer, by addresses.
    is_one_instruction: bool = False  # Which must then be nvcc's.


def _request(op: str, type: str, *promises: str, storage: str = "global",
             scope: str = "device") -> Json:
    return {"op": op, "type": type, "storage": storage, "scope": scope,
            "ordering": "monotonic", "used": False, "elementwise": type[0] == "v",
            "promises": list(promises)}


_MILLION = 1 << 20
_EACH_LOAD = (1, 1024, _MILLION)
_NO_SLOWER = 1 / 1.05


def _like_nvcc(name: str, request: Json) -> Work:
    return Work(name, request, ("nvcc",), dict.fromkeys(_EACH_LOAD, _NO_SLOWER),
                is_one_instruction=True)


def _extremum(name: str, op: str, type: str) -> Work:
    return Work(name, _request(op, type), ("libcudacxx",),
                {1024: 10, _MILLION: _NO_SLOWER})


def _narrow(name: str, request: Json) -> Work:
    return Work(name, request, ("nvcc", "libcudacxx"), {1: 5, _MILLION: _NO_SLOWER})


WORKS = [
    _like_nvcc("add_u32", _request("add", "i32")),
    _like_nvcc("add_u32_system", _request("add", "i32", scope="system")),
    _like_nvcc("add_u32_block", _request("add", "i32", scope="block")),
    _like_nvcc("add_u32_shared", _request("add", "i32", storage="shared")),
    _like_nvcc("add_u64", _request("add", "i64")),
    _like_nvcc("max_i32", _request("max", "i32")),
    _like_nvcc("inc_u32", _request("uinc_wrap", "i32")),
    _like_nvcc("add_f32_flushing", _request("fadd", "f32", "ignore_denormal_mode")),
    _like_nvcc("add_f64", _request("fadd", "f64")),
    _like_nvcc("add_f16x2", _request("fadd", "v2f16")),
    _like_nvcc("add_f32x4", _request("fadd", "v4f32", "ignore_denormal_mode")),
    _like_nvcc("add_f32x4_generic",
               _request("fadd", "v4f32", "ignore_denormal_mode", storage="generic")),
    Work("add_f32_exact", _request("fadd", "f32"), ("nvcc",),
         dict.fromkeys(_EACH_LOAD, 1 / 1.1)),
    _extremum("max_f32", "fmax", "f32"),
    _extremum("min_f32", "fmin", "f32"),
    _extremum("max_f64", "fmax", "f64"),
    _extremum("min_f64", "fmin", "f64"),
    _narrow("add_u8", _request("add", "i8")),
    _narrow("add_u16", _request("add", "i16")),
    _narrow("add_f16", _request("fadd", "f16", "same_type_in_word")),
    _narrow("add_bf16", _request("fadd", "bf16", "same_type_in_word")),
]
