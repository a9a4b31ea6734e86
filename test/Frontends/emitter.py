"""Asks atomic-ir for many functions at once."""

import json
import re
import subprocess
from collections.abc import Mapping, Sequence

Request = Mapping[str, object]


def run(*command: str, text: str = "") -> str:
    return subprocess.run(
        command, input=text, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def emit_module(requests: Sequence[Request]) -> str:
    """A module whose functions are f0, f1 and so on."""
    lines = [json.dumps({**each, "name": f"f{n}"}) for n, each in enumerate(requests)]
    return run("atomic-ir", "emit", "--batch", "-", text="\n".join(lines))


def split_functions(module: str) -> list[str]:
    return re.findall(r"^define .*?^}", module, re.M | re.S)


def emit(requests: Sequence[Request]) -> list[str]:
    return split_functions(emit_module(requests))


def require(holds: bool, *context: object) -> None:
    if not holds:
        raise SystemExit("\n".join(map(str, ("mismatch:", *context))))
