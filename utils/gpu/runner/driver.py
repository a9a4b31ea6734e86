"""CUDA's driver, loaded at run time."""

import contextlib
import ctypes
from collections.abc import Iterator, Sequence
from ctypes import byref, c_char_p, c_float, c_int, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import NamedTuple

# Of CUdevice_attribute.
_MULTIPROCESSORS, _MAJOR, _MINOR = 16, 75, 76


class DriverError(Exception):
    pass


class NoGPU(Exception):
    pass


class Buffer(NamedTuple):
    address: c_uint64
    size: int


class Device:
    """The first GPU."""

    def __init__(self) -> None:
        self._number = c_int()
        try:
            self._driver = ctypes.CDLL("libcuda.so.1")
            self._call("cuInit", 0)
            self._call("cuDeviceGet", byref(self._number), 0)
        except (OSError, DriverError) as error:
            raise NoGPU(error)
        context, name = c_void_p(), ctypes.create_string_buffer(256)
        self._call("cuDevicePrimaryCtxRetain", byref(context), self._number)
        self._call("cuCtxSetCurrent", context)
        self._call("cuDeviceGetName", name, len(name), self._number)
        self.name = name.value.decode()
        self.sm = 10 * self._attribute(_MAJOR) + self._attribute(_MINOR)
        self.multiprocessors = self._attribute(_MULTIPROCESSORS)
        self._events = c_void_p(), c_void_p()
        for event in self._events:
            self._call("cuEventCreate", byref(event), 0)

    def _call(self, function: str, *arguments: object) -> None:
        if status := getattr(self._driver, function)(*arguments):
            name = c_char_p()
            self._driver.cuGetErrorName(status, byref(name))
            raise DriverError(f"{function}: {(name.value or b'failed').decode()}")

    def _attribute(self, which: int) -> int:
        value = c_int()
        self._call("cuDeviceGetAttribute", byref(value), which, self._number)
        return value.value

    def load(self, ptx: Path) -> c_void_p:
        """The driver compiles it for this GPU, whichever older one it names."""
        module = c_void_p()
        self._call("cuModuleLoadData", byref(module), ptx.read_bytes())
        return module

    @contextlib.contextmanager
    def upload(self, content: bytes) -> Iterator[Buffer]:
        buffer = Buffer(c_uint64(), len(content))
        self._call("cuMemAlloc_v2", byref(buffer.address), c_size_t(buffer.size))
        self.write(buffer, content)
        yield buffer
        self._call("cuMemFree_v2", buffer.address)

    def write(self, buffer: Buffer, content: bytes) -> None:
        self._call("cuMemcpyHtoD_v2", buffer.address, content, c_size_t(len(content)))

    def read(self, buffer: Buffer) -> bytes:
        content = ctypes.create_string_buffer(buffer.size)
        self._call("cuMemcpyDtoH_v2", content, buffer.address, c_size_t(buffer.size))
        return content.raw

    def launch(self, module: c_void_p, kernel: str, blocks: int, threads: int,
               arguments: Sequence[Buffer | int]) -> float:
        """Waits for it, and returns the milliseconds that it took."""
        function, elapsed = c_void_p(), c_float()
        self._call("cuModuleGetFunction", byref(function), module, kernel.encode())
        values = [each.address if isinstance(each, Buffer) else c_int(each)
                  for each in arguments]
        pointers = (c_void_p * len(values))(*map(ctypes.addressof, values))
        start, end = self._events
        self._call("cuEventRecord", start, None)
        self._call("cuLaunchKernel", function, blocks, 1, 1, threads, 1, 1, 0, None,
                   pointers, None)
        self._call("cuEventRecord", end, None)
        self._call("cuEventSynchronize", end)
        self._call("cuEventElapsedTime", byref(elapsed), start, end)
        return elapsed.value
