"""Headless Chromium, worked through a pipe with real keys and clicks."""

import fcntl
import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from library import Object

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-sync
    --disable-background-networking --disable-component-update --disable-extensions
    --disable-smooth-scrolling --remote-debugging-pipe""".split()
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "Space": 32, "PageUp": 33}
KEY_CODES |= {"PageDown": 34, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38}
KEY_CODES |= {"ArrowRight": 39, "ArrowDown": 40}
MODIFIERS = {"": 0, "Ctrl": 2, "Shift": 8}


class Browser:
    def __init__(self, page: Path, requests: IO[bytes], replies: int) -> None:
        self._page, self._requests, self._replies = page, requests, replies
        self._unread = b""
        self._events: list[str] = []
        self._session: Object = {}
        target = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", flatten=True, **target)
        self.send("Page.enable")
        self.send("Runtime.enable")
        self.resize(1280, 800)

    def _receive(self) -> Object:
        parts = [self._unread]
        while b"\0" not in parts[-1]:
            parts.append(os.read(self._replies, 1 << 20))
            if not parts[-1]:
                sys.exit("Chromium has ended")
        text, _, self._unread = b"".join(parts).partition(b"\0")
        message: Object = json.loads(text)
        if "error" in message or message.get("method") == "Runtime.exceptionThrown":
            sys.exit(f"the page failed: {message}")
        self._events.append(message.get("method", ""))
        return message

    def send(self, method: str, **params: object) -> Object:
        request = {"id": 1, "method": method, "params": params, **self._session}
        self._requests.write(json.dumps(request).encode() + b"\0")
        while "id" not in (reply := self._receive()):
            pass
        return dict(reply["result"])

    def evaluate(self, script: str) -> Any:
        reply = self.send(
            "Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True
        )
        if "exceptionDetails" in reply:
            sys.exit(f"the page failed: {reply['exceptionDetails']}")
        return reply["result"].get("value")

    def call(self, function: str, *arguments: object) -> Any:
        """Calls a function of drive.js."""
        return self.evaluate(f"driver.{function}(...{json.dumps(arguments)})")

    def resize(self, width: int, height: int) -> None:
        size = {"width": width, "height": height, "deviceScaleFactor": 1}
        self.send("Emulation.setDeviceMetricsOverride", mobile=False, **size)

    def open(self, address: str) -> None:
        """Loads the page afresh, as a link from elsewhere does."""
        for url in ["about:blank", self._page.as_uri() + address]:
            self._events.clear()
            self.send("Page.navigate", url=url)
            while "Page.loadEventFired" not in self._events:
                self._receive()
        self.evaluate(Path(__file__).with_name("drive.js").read_text(encoding="utf-8"))

    def press(self, chord: str, repeats: int = 1) -> None:
        modifier, _, key = chord.rpartition("+")
        for kind in ["rawKeyDown"] * repeats + ["keyUp"]:
            self.send(
                "Input.dispatchKeyEvent",
                type=kind,
                key=" " if key == "Space" else key,
                windowsVirtualKeyCode=KEY_CODES[key],
                modifiers=MODIFIERS[modifier],
            )

    def click(self, selector: str) -> None:
        click = self.call("aimAt", selector) | {"button": "left", "clickCount": 1}
        for kind in ["mousePressed", "mouseReleased"]:
            self.send("Input.dispatchMouseEvent", type=kind, **click)


@contextmanager
def launch(page: str, *flags: str) -> Iterator[Browser]:
    # Only so that an answer that never comes fails the test.
    signal.alarm(600)
    their_input, requests = os.pipe()
    replies, their_output = os.pipe()

    def place_pipes() -> None:
        """Chromium reads descriptor 3, and writes descriptor 4."""
        copies = [fcntl.fcntl(x, fcntl.F_DUPFD, 5) for x in (their_input, their_output)]
        for number, copy in enumerate(copies, 3):
            os.dup2(copy, number)

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = ["chromium", *FLAGS, *flags, f"--user-data-dir={profile}"]
        command += ["--no-sandbox"] * (os.geteuid() == 0)
        quiet = subprocess.DEVNULL
        with subprocess.Popen(
            command, preexec_fn=place_pipes, close_fds=False, stdout=quiet, stderr=quiet
        ):
            os.close(their_input)
            os.close(their_output)
            # It ends once this pipe is closed.
            with open(requests, "wb", buffering=0) as pipe:
                yield Browser(Path(page).resolve(), pipe, replies)
    signal.alarm(0)
