"""The C interface through ctypes, from many threads."""

import ctypes
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from ctypes import byref, c_char_p, c_uint, c_void_p
from typing import Any

# Its handle also finds LLVM's functions, since it depends on them.
library = ctypes.CDLL(sys.argv[1])
for function in ["AtomicCreateRequest", "AtomicRequestMerge", "AtomicQuery"]:
    getattr(library, function).restype = c_void_p
library.LLVMGetErrorMessage.restype = c_void_p
library.AtomicReportGet.restype = c_char_p


def raise_if(error: int | None) -> None:
    if error:
        message = c_void_p(library.LLVMGetErrorMessage(c_void_p(error)))
        text = ctypes.cast(message, c_char_p).value or b""
        library.LLVMDisposeErrorMessage(message)
        raise ValueError(text.decode())


def query(*layers: dict[str, Any]) -> Any:
    request, answer = c_void_p(library.AtomicCreateRequest()), c_void_p()
    try:
        for keys in layers:
            raise_if(library.AtomicRequestMerge(request, json.dumps(keys).encode()))
        raise_if(library.AtomicQuery(request, byref(answer)))
        return json.loads(library.AtomicReportGet(answer, c_uint(0), None))
    finally:
        library.AtomicDisposeReport(answer)
        library.AtomicDisposeRequest(request)


def fix(cpu: str) -> str:
    keys = {"cpu": cpu, "op": "fadd", "type": "f32", "storage": "global"}
    fixed = query(keys, query(keys)["fixes"][0])
    return f"{cpu}: {fixed['verdict']} {fixed['instruction']}"


with ThreadPoolExecutor(8) as pool:
    print(*sorted(set(pool.map(fix, ["gfx90a", "sm_80"] * 500))), sep="\n")
try:
    query({"cpu": "gfx9O0"})
except ValueError as failure:
    print(failure)
