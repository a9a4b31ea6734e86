"""What the library answers, through atomic-ir."""

import json
import subprocess
import sys
from typing import Any

Object = dict[str, Any]


def run_batch(command: str, requests: list[Object]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        ["atomic-ir", *command.split(), "--batch=-"],
        input="".join(json.dumps(each) + "\n" for each in requests),
        capture_output=True,
        text=True,
    )


def query(requests: list[Object]) -> list[Object]:
    done = run_batch("query --json", requests)
    if done.returncode:
        sys.exit(done.stderr)
    return [json.loads(line) for line in done.stdout.splitlines()]


def expect(subject: object, ours: object, library: object) -> None:
    if ours != library:
        sys.exit(f"{subject}:\n  the output says  {ours}\n  the library says {library}")
