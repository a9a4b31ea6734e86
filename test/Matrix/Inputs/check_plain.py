"""Has llc judge what the page says of plain LLVM, in one release."""

import argparse
import random
import re
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from browser import Browser, launch
from sweep.cell import PROMISES, Cell, Setting
from sweep.installation import find_llvm
from sweep.listing import ORDERING_LOST, UNSUPPORTED
from sweep.product import Product
from sweep.toolchain import INVALID_IR, Toolchain, find_ptxas
from sweep.trial import Bench, Code
from sweep.values import parse_type

NO_INSTRUCTION, NO_CODE, RIGHT = "no instruction", "no code", "right"


class View(NamedTuple):
    setting: Setting
    scope: str
    ordering: str
    ticked: tuple[str, ...]


def read_column(browser: Browser, view: View) -> dict[Cell, str]:
    """What a screen reader says of each cell."""
    setting, scope, ordering, ticked = view
    filters = dict(cpu=f"{setting.cpu} {setting.features}", storage="", scope=scope)
    filters |= dict(ordering=ordering.replace("monotonic", "relaxed"))
    browser.call("set", filters | {word: word in ticked for word in PROMISES})
    asked = Cell(ordering=ordering, scope=scope, promises=ticked)
    cells = {}
    for label, said in browser.call("readColumn"):
        op, type_, storage = label.split()
        # No instruction of IR reaches an image, so there is nothing to compile.
        if storage != "image":
            cells[asked._replace(op=op, type=type_, storage=storage)] = said
    return cells


def read_claim(said: str) -> set[str]:
    if "plain LLVM gives no code" in said:
        return {NO_CODE}
    if said.startswith("unsupported"):
        return {NO_INSTRUCTION}
    losses = re.search(r"plain LLVM weakens it \((.*?)\)", said)
    return set(losses[1].split(", ")) if losses else {RIGHT}


def find_truths(code: Code | None) -> list[set[str]]:
    """What the page may say of the code that llc gave."""
    if not code or code.compiled.failure == INVALID_IR:
        return [{NO_INSTRUCTION}]
    if UNSUPPORTED in code.reading.certain_ids:
        return [{NO_CODE}]
    certain = code.reading.certain_ids
    if code.lacks_promise:
        certain |= {"assumes-coarse-grained"}
    # A loss may show only where a generic pointer leads to one storage, or only
    # when nothing else in the function needs a wait.
    possible = code.reading.ids - {UNSUPPORTED}
    if code.is_lucky:
        possible |= {ORDERING_LOST}
    return [certain or {RIGHT}, certain | possible or {RIGHT}]


def compile_plain(bench: Bench, cells: list[Cell]) -> list[Code | None]:
    codes = [trial.plain.code if trial.plain else None for trial in bench.run(cells)]
    # Where IR moves no vector, a front end would cast it to an integer.
    for index, (cell, code) in enumerate(zip(cells, codes)):
        is_move = cell.op in ("load", "store") and cell.type[0] == "v"
        if is_move and code and code.compiled.failure == INVALID_IR:
            bits = parse_type(cell.type, bench.setting.target).bits
            (codes[index],) = compile_plain(bench, [cell._replace(type=f"i{bits}")])
    return codes


def choose(said: dict[Cell, str], each: int, dice: random.Random) -> list[Cell]:
    """A few cells for each thing that the page says, in each storage."""
    kinds: dict[tuple[str, ...], list[Cell]] = {}
    for cell, text in said.items():
        kinds.setdefault((cell.storage, *sorted(read_claim(text))), []).append(cell)
    return [x for all in kinds.values() for x in dice.sample(all, min(each, len(all)))]


def parse_view(text: str) -> View:
    name, scope, ordering, *ticked = text.split(":")
    cpu, plus, feature = name.partition("+")
    return View(Setting(cpu, plus + feature), scope, ordering, tuple(ticked))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("page")
    add("--llvm", type=find_llvm, required=True, help="the prefix of the release")
    add("--newest-llvm", type=find_llvm, required=True, help="as for the sweep")
    add("--each", type=int, default=2, help="cells of a kind, in each view")
    form = "CPU[+FEATURE]:SCOPE:ORDERING[:PROMISE...]"
    add("views", nargs="+", type=parse_view, metavar=form)
    given = parser.parse_args()

    tools = Toolchain(given.llvm, find_ptxas())
    newest = tools._replace(llvm=given.newest_llvm)
    product = Product(Path("atomic-ir"), tools.release)
    with launch(given.page) as browser:
        browser.open(f"#cpu=x86-64&llvm={tools.release}&plain")
        columns = [read_column(browser, view) for view in given.views]

    dice = random.Random(1)
    totals: Counter[str] = Counter()
    for (setting, *_), said in zip(given.views, columns):
        bench = Bench(product, tools, newest, setting, every_refusal=True)
        cells = choose(said, given.each, dice)
        for cell, code in zip(cells, compile_plain(bench, cells), strict=True):
            claim = read_claim(said[cell])
            if claim in find_truths(code):
                totals.update(claim)
                continue
            totals["WRONG"] += 1
            print(f"{cell.request(setting)}:\n  the page says {said[cell]}")
            print(f"  llc gives {code.reading if code else 'nothing'}")
    for name, number in sorted(totals.items()):
        print(f"{name}: {number}")
    return int("WRONG" in totals)


sys.exit(main())
