"""Writes a folder with the kernels for values, as IR for the host."""

import json
import sys
from pathlib import Path

from gpu import build, kernels, works
from sweep.cell import Setting
from sweep.product import Product

folder, product = Path(sys.argv[1]), Product(Path("atomic-ir"), int(sys.argv[2]))
host = Setting("x86-64")
requests = build.keep_accepted(product, host, {
    f"{request['op']}_{request['type']}": request | {"scope": "system"}
    for request in works.list_value_requests() if request["storage"] == "generic"})
(folder / "kernels.ll").write_text(build.link(product, host, requests) + """
    declare i32 @thread_index()
    declare ptr @enter(ptr, i32, ptr, i32)
    declare void @leave(ptr, ptr, i32)
""" + "".join(
    kernels.values_kernel(f"try_{name}", name, request).replace("ptx_kernel", "")
    for name, request in requests.items()))
(folder / "manifest.json").write_text(json.dumps({"values": [{
    "sm": 90, "ptx": "kernels.ll",
    "kernels": {f"try_{name}": {"request": request, "backings": ["global"]}
                for name, request in requests.items()}}]}))
