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
    source: tuple[str, str]  # A type, and the function that CUDA code would call.
    peers: tuple[str, ...]
    goals: dict[int, float]  # How much faster than the best peer, by addresses.
    is_one_instruction: bool = False  # Which must then be nvcc's.

    @property
    def is_built_in(self) -> bool:
        return self.source[1].startswith("__")

    @property
    def is_inline_ptx(self) -> bool:
        """In the headers, which know nothing of where the pointer leads."""
        return bool(self.request["elementwise"])


def _request(op: str, type: str, *promises: str, storage: str = "global",
             scope: str = "device") -> Json:
    return {"op": op, "type": type, "storage": storage, "scope": scope,
            "ordering": "monotonic", "used": False, "elementwise": type[0] == "v",
            "promises": list(promises)}


_MILLION = 1 << 20
_EACH_LOAD = (1, 1024, _MILLION)
_NO_SLOWER = 1 / 1.05


def _like_nvcc(name: str, request: Json, type: str,
               function: str = "atomicAdd") -> Work:
    return Work(name, request, (type, function), ("nvcc",),
                dict.fromkeys(_EACH_LOAD, _NO_SLOWER), is_one_instruction=True)


def _extremum(which: str, type: str, spelling: str) -> Work:
    return Work(f"{which}_{type}", _request(f"f{which}", type),
                (spelling, f"__atomic_fetch_{which}"), ("libcudacxx",),
                {1024: 10, _MILLION: _NO_SLOWER})


def _narrow(name: str, request: Json, type: str) -> Work:
    return Work(name, request, (type, "__atomic_fetch_add"), ("nvcc", "libcudacxx"),
                {1: 5, _MILLION: _NO_SLOWER})


_FLUSHING = "ignore_denormal_mode"

WORKS = [
    _like_nvcc("add_u32", _request("add", "i32"), "unsigned"),
    _like_nvcc("add_u32_system", _request("add", "i32", scope="system"), "unsigned",
               "atomicAdd_system"),
    _like_nvcc("add_u32_block", _request("add", "i32", scope="block"), "unsigned",
               "atomicAdd_block"),
    _like_nvcc("add_u32_shared", _request("add", "i32", storage="shared"), "unsigned"),
    _like_nvcc("add_u64", _request("add", "i64"), "unsigned long long"),
    _like_nvcc("max_i32", _request("max", "i32"), "int", "atomicMax"),
    _like_nvcc("inc_u32", _request("uinc_wrap", "i32"), "unsigned", "atomicInc"),
    _like_nvcc("add_f32_flushing", _request("fadd", "f32", _FLUSHING), "float"),
    _like_nvcc("add_f64", _request("fadd", "f64"), "double"),
    _like_nvcc("add_f16x2", _request("fadd", "v2f16"), "__half2"),
    _like_nvcc("add_f32x4", _request("fadd", "v4f32", _FLUSHING), "float4"),
    _like_nvcc("add_f32x4_generic",
               _request("fadd", "v4f32", _FLUSHING, storage="generic"), "float4"),
    Work("add_f32_exact", _request("fadd", "f32"), ("float", "__atomic_fetch_add"),
         ("nvcc",), dict.fromkeys(_EACH_LOAD, 1 / 1.1)),
    _extremum("max", "f32", "float"),
    _extremum("min", "f32", "float"),
    _extremum("max", "f64", "double"),
    _extremum("min", "f64", "double"),
    _narrow("add_u8", _request("add", "i8"), "unsigned char"),
    _narrow("add_u16", _request("add", "i16"), "unsigned short"),
    _narrow("add_f16", _request("fadd", "f16", "same_type_in_word"), "_Float16"),
    _narrow("add_bf16", _request("fadd", "bf16", "same_type_in_word"), "__bf16"),
]
