"""usage: browse.py PAGE ADDRESS [STEP...]. Prints what headless Chromium shows."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import unquote

from library import Object


def browse(page: str, address: str, steps: list[Object]) -> list[Object]:
    """Opens a copy of the page, and returns drive.js's view after each step."""
    driver = Path(__file__).with_name("drive.js").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as directory:
        copy = Path(directory, "page.html")
        copy.write_text(
            Path(page).read_text(encoding="utf-8")
            + f'<script type="application/json" id="steps">{json.dumps(steps)}</script>'
            + f"<script>{driver}</script>",
            encoding="utf-8",
        )
        command = """chromium --headless --disable-gpu --disable-quic --no-first-run
            --disable-background-networking --disable-component-update --disable-sync
            --enable-logging=stderr --dump-dom""".split()
        command += [f"--user-data-dir={directory}/profile", copy.as_uri() + address]
        if os.geteuid() == 0:
            command.append("--no-sandbox")
        done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    shown = re.search(r"<html[^>]*>(%5B[^<]*)</html>", done.stdout)
    if not shown or "Uncaught" in done.stderr:
        sys.exit(f"the page failed:\n{done.stderr}")
    return list(json.loads(unquote(shown[1])))


if __name__ == "__main__":
    for view in browse(sys.argv[1], sys.argv[2], [{}, *map(json.loads, sys.argv[3:])]):
        print(json.dumps(view, indent=1, ensure_ascii=False))
