"""Sets the page's filters at random, and asks the library about every cell."""

import random
import re
import sys

from browse import browse
from library import Object, expect, query, run_batch

PROMISES = ["no_fine_grained_memory", "no_remote_memory", "ignore_denormal_mode"]
CONCESSIONS = [*PROMISES, "elementwise", "unused_result"]
OPERATIONS = {
    "i8 i16 i32 i64 i128": "add sub and nand xor umax uinc usub xchg load store",
    "f16 bf16 f32 f64": "fadd fsub fmin fmax cmpxchg",
    "f32 v2f16 v2bf16 v4f32 v8f16": "fadd",
}


def choose_filters(dice: random.Random) -> Object:
    types = dice.choice(list(OPERATIONS))
    return {
        "llvm": dice.choice("19 20 21 22 22".split()),
        "op": dice.choice(OPERATIONS[types].split()),
        "type": dice.choice(types.split()),
        "storage": dice.choice("generic global shared buffer image".split()),
        "scope": dice.choice("system device block".split()),
        **{word: dice.random() < 0.4 for word in CONCESSIONS},
    }


def read_command(cell: Object) -> Object:
    flags = re.findall(r"--(\w+)=?(\S*)", cell["Command"])
    keys: Object = {key: value or "true" for key, value in flags}
    return keys | {"promises": [value for key, value in flags if key == "promises"]}


def concede(request: Object, words: list[str]) -> Object:
    return request | {
        "promises": [word for word in PROMISES if word in words],
        "elementwise": "elementwise" in words,
        "used": "unused_result" not in words,
    }


def check_cells(cells: list[Object]) -> None:
    printed = [read_command(cell) for cell in cells]
    ticked = [concede(keys, cell["ticked"]) for keys, cell in zip(printed, cells)]
    utmost = [concede(keys, CONCESSIONS) for keys in printed]
    answers = zip(query(printed), query(ticked), query(utmost))
    for cell, (as_printed, as_ticked, best) in zip(cells, answers, strict=True):
        verdict = cell["heading"].rpartition(": ")[2]
        expect(cell, cell.get("Instruction"), as_printed.get("instruction"))
        for answer in [as_printed, as_ticked]:
            expect(cell, verdict, answer["verdict"])
            expect(cell, cell.get("Reason"), answer.get("reason"))
        fixable = verdict != "native" and best["verdict"] == "native"
        expect(cell, cell["mark"], verdict[0].upper() + "+" * fixable)


def list_atomics(ir: str) -> list[str]:
    """The fences and accesses, without the names and numbers of their operands."""
    pattern = r"fence .*|(?:atomicrmw|cmpxchg|\w+ atomic) .*|@llvm[\w.]+|asm \w+ .*?;"
    return [re.sub(r"%[\w.]+| !\d+| !\{.*?\}", "", x) for x in re.findall(pattern, ir)]


def check_ir(cells: list[Object]) -> None:
    by_subtarget: dict[str, list[Object]] = {}
    for cell in cells:
        by_subtarget.setdefault(cell["Command"].split("--op")[0], []).append(cell)
    for group in by_subtarget.values():
        module = run_batch("emit", [read_command(cell) for cell in group]).stdout
        bodies = re.findall(r"^define .*?^}", module, re.MULTILINE | re.DOTALL)
        for cell, body in zip(group, bodies, strict=True):
            expect(cell, list_atomics(cell["IR"]) or None, list_atomics(body))


def main() -> None:
    dice = random.Random(1)
    steps = [choose_filters(dice) for _ in range(150)]
    cells = [
        cell | {"ticked": [word for word in CONCESSIONS if step[word]]}
        for step, view in zip(steps, browse(sys.argv[1], "", steps), strict=True)
        for cell in view["cells"]
    ]
    check_cells(cells)
    with_ir = [cell for cell in cells if "IR" in cell]
    check_ir(with_ir)
    print(f"{len(cells)} cells, {len(with_ir)} with IR")


main()
