"""Cuts and changes a bitcode file, and sees that `check` names it each time."""

import pathlib
import re
import subprocess
import sys

DAMAGED = pathlib.Path("damaged.bc")


def check(data: bytes) -> str:
    """Returns the error, or nothing if the file could still be read."""
    DAMAGED.write_bytes(data)
    run = subprocess.run(
        ["atomic-ir", "check", "--cpu=gfx90a", str(DAMAGED)],
        capture_output=True,
        errors="replace",
    )
    assert run.returncode in (0, 1), run
    assert "Stack dump" not in run.stderr, run
    error = re.sub(r"^no findings in .*\n", "", run.stderr, flags=re.MULTILINE)
    assert not error or DAMAGED.name in error, run
    return error


def main() -> None:
    whole = pathlib.Path(sys.argv[1]).read_bytes()
    cuts = range(4, len(whole), 37)
    for size in cuts:
        assert "the bitcode is truncated" in check(whole[:size]), size
    print(len(cuts), "cuts were called truncated")

    refused = 0
    for at in range(32, len(whole), 7):
        changed = bytearray(whole)
        changed[at] ^= 0xFF
        refused += bool(check(bytes(changed)))
    print(refused, "changed files were refused")


main()
