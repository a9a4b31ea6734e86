"""usage: browse.py PAGE TEST. Follows the test's `DO:` lines as a reader would.

open ADDRESS     loads the page
reopen           loads it again, from the address that it has now
follow ADDRESS   changes the address of the open page
set JSON         sets controls
click SELECTOR
press KEY...
hold KEY COUNT   lets a key repeat
resize WIDTH HEIGHT
look PART...     prints those parts of the page; drive.js lists them
"""

import json
import re
import sys
from pathlib import Path

from browser import Browser, launch


def show(name: str, value: object) -> None:
    if isinstance(value, dict):
        for key, part in value.items():
            show(f"{name}.{key}", part)
    elif isinstance(value, list):
        for part in value or ["(none)"]:
            show(name, part)
    else:
        print(f"{name}: {value}".strip().replace("\n", " / "))


def perform(browser: Browser, verb: str, rest: str) -> None:
    if verb == "open":
        browser.open(rest)
    elif verb == "reopen":
        browser.open(browser.call("look", ["address"])[0])
    elif verb == "follow":
        browser.call("follow", rest)
    elif verb == "set":
        browser.call("set", json.loads(rest))
    elif verb == "click":
        browser.click(rest)
    elif verb == "press":
        for key in rest.split():
            browser.press(key)
    elif verb == "hold":
        key, repeats = rest.split()
        browser.press(key, int(repeats))
    elif verb == "resize":
        browser.resize(*map(int, rest.split()))
    else:
        for part, value in zip(rest.split(), browser.call(verb, rest.split())):
            show(part, value)
        print("end")


def main() -> None:
    test = Path(sys.argv[2]).read_text(encoding="utf-8")
    with launch(sys.argv[1]) as browser:
        for verb, rest in re.findall(r"^(?:// )?DO: (\w+) ?(.*)", test, re.MULTILINE):
            perform(browser, verb, rest)


main()
