"""usage: check_page.py PAGE. Asks the library about the cells that the page shows."""

import itertools
import random
import re
import sys
from collections.abc import Iterator
from urllib.parse import urlencode

from browser import Browser, launch
from library import Object, expect, query, run_batch

PROMISES = """no_fine_grained_memory no_remote_memory ignore_denormal_mode not_private
    same_type_in_word""".split()
CONCESSIONS = [*PROMISES, "elementwise", "unused_result"]
RELEASES = [19, 20, 21, 22, 23]
OPERATIONS = {
    "i8 i16 i32 i64 i128": "add sub and nand xor umax uinc usub xchg load store",
    "f16 bf16 f32 f64": "fadd fsub fmin fmax cmpxchg",
    "f32 v2f16 v2bf16 v4f32 v8f16": "fadd",
}
FEATURES = ["", "", "+tgsplit", "+cumode", "+ptx63", "+ptx81", "+ptx83", "+ptx85"]
LOSSES = """ordering-lost scope-lost update-lost flushes-denormals
    assumes-coarse-grained""".split()
NOT_IN_IR = re.compile(r"no IR instruction|^LLVM (IR|\d+) has no|has no \w+ storage")

# Each promise changes one of these, and the last two make plain LLVM crash.
SENSITIVE = [
    ("gfx90a,gfx1100", "fadd", "f32", "global", [19, 22]),
    ("gfx942,sm_90", "fadd", "v2f16", "shared", [20]),
    ("gfx908,sm_80", "fadd", "v4f16", "global", [21]),
    ("gfx90a,gfx942", "fadd", "f64", "generic", [21]),
    ("gfx942,gfx1200", "fadd", "f16", "global", [22]),
    ("gfx1030,gfx700", "usub_sat", "i32", "generic", [22]),
]
SPELLINGS = {
    "type": ["F32", " float ", "Half", "<2 x half>", "V2F16", "<2xbf16>", "v2half"],
    "storage": ["Shared", "GENERIC", "Cluster_Shared"],
    "scope": ["agent", "Workgroup", "cta", "GPU", "sys", "Block"],
    "ordering": ["Relaxed", "monotonic", "SEQ_CST"],
    "op": ["FMin"],
    "cpu": ["GFX942", "Hawaii", "gfx90a:sramecc+:tgsplit+", "sm_35", "sm_50"],
    "features": ["+PTX84", "+ptx84,+ptx81", "+ptx84,-ptx84", "+ptx60"],
    "promises": ["Ignore_Denormal_Mode", "not_private, ignore_denormal_mode"],
    "used": ["False"],
    "elementwise": ["TRUE"],
    "llvm": ["19"],
}


def concede(request: Object, words: list[str]) -> Object:
    return request | {
        "promises": [word for word in PROMISES if word in words],
        "elementwise": "elementwise" in words,
        "used": "unused_result" not in words,
    }


def read_words(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", text) if word in CONCESSIONS]


def read_command(cell: Object) -> Object:
    flags = re.findall(r"--(\w+)=?(\S*)", cell["request"]["Command"])
    keys: Object = {key: value or "true" for key, value in flags}
    return keys | {"promises": [value for key, value in flags if key == "promises"]}


def read_cells(browser: Browser, filters: Object, ticked: list[str]) -> list[Object]:
    """Each has the request that the filters and its heading make."""
    browser.call("set", filters | {word: word in ticked for word in CONCESSIONS})
    cells = []
    for row in browser.call("readCells"):
        for cell in row:
            type_, op, _, cpu, *features = cell["heading"].split()
            keys = {key: filters[key] for key in ["storage", "scope", "ordering"]}
            keys |= dict(cpu=cpu, features=",".join(features), op=op, type=type_)
            keys |= dict(llvm=cell["about"][-2:], dim="1d" * ("image" in cell["about"]))
            side = "plain" if filters["plain"] else "ours"
            cells.append(cell | dict(keys=keys, ticked=ticked, side=side))
    return cells


def sample_cells(browser: Browser, processors: list[str]) -> Iterator[Object]:
    """Each processor is among them, and so is each column of each release."""
    dice = random.Random(1)
    lists = [""] * 12 + [
        ",".join(cpu + dice.choice(FEATURES) for cpu in processors[start::12])
        for start in list(range(12)) * 5
    ]
    for index, cpus in enumerate(lists):
        types = dice.choice(list(OPERATIONS))
        filters = {
            "cpu": cpus,
            "llvm": RELEASES if cpus else [RELEASES[index % len(RELEASES)]],
            "op": dice.choice(OPERATIONS[types].split()),
            "type": dice.choice(types.split()),
            "storage": dice.choice("generic global shared buffer image".split()),
            "scope": dice.choice("system device block".split()),
            "ordering": dice.choice(["seq_cst", "relaxed"]),
            "plain": dice.random() < 0.3,
        }
        ticked = [word for word in CONCESSIONS if dice.random() < 0.3]
        yield from read_cells(browser, filters, ticked)


def try_every_promise(browser: Browser) -> Iterator[Object]:
    for index, (cpu, op, type_, storage, releases) in enumerate(SENSITIVE):
        filters: Object = dict(cpu=cpu, op=op, type=type_, storage=storage)
        filters |= dict(scope="system", llvm=releases, plain=False)
        filters |= dict(ordering=["seq_cst", "relaxed"][index % 2])
        for size in range(len(CONCESSIONS) + 1):
            for ticked in itertools.combinations(CONCESSIONS, size):
                yield from read_cells(browser, filters, list(ticked))


def summarize(answer: Object) -> list[str | None]:
    warnings = [f"{x['message']} [{x['id']}]" for x in answer.get("warnings", [])]
    facts = [answer["verdict"], answer.get("instruction"), answer.get("reason")]
    return [*facts, "\n".join(warnings) or None]


def read_side(side: Object) -> list[str | None]:
    said = side["heading"].partition(": ")[2]
    verdict = "unsupported" if said == "gives no code" else said.partition(",")[0]
    return [verdict, *map(side.get, ["Instruction", "Reason", "Warning"])]


def check_side(cells: list[Object], name: str) -> list[Object]:
    """Returns the library's answers."""

    def ask(cell: Object, words: list[str]) -> Object:
        return concede(cell["keys"], words) | {"plain": name == "plain"}

    answers = query([ask(cell, cell["ticked"]) for cell in cells])
    least = query([ask(x, read_words(x[name].get("Depends on", ""))) for x in cells])
    utmost = query([ask(cell, CONCESSIONS) for cell in cells])
    fixed = []
    for cell, answer, fewest, best in zip(cells, answers, least, utmost, strict=True):
        side = cell[name]
        expect(cell, read_side(side), summarize(answer))
        expect(cell, read_side(side), summarize(fewest))
        fixes = [x for x in side.get("Native with", "").split(", or ") if x]
        fixed += [ask(cell, cell["ticked"] + read_words(fix)) for fix in fixes]
        # A promise can make plain LLVM crash, so there all may be too many.
        if name == "ours" or best["verdict"] == "native":
            is_fixable = answer["verdict"] != "native" == best["verdict"]
            expect(cell, bool(fixes), is_fixable)
    for request, answer in zip(fixed, query(fixed), strict=True):
        expect(request, "native", answer["verdict"])
    return answers


def check_cells(cells: list[Object]) -> None:
    answers = {name: check_side(cells, name) for name in ["ours", "plain"]}
    printed = query([read_command(cell) for cell in cells])
    for index, cell in enumerate(cells):
        shown, plain = answers[cell["side"]][index], answers["plain"][index]
        expect(cell, printed[index], shown)
        weakens = any(each["id"] in LOSSES for each in plain.get("warnings", []))
        is_refused = plain["verdict"] == "unsupported"
        fails = is_refused and not NOT_IN_IR.search(plain["reason"])
        heading = cell["plain"]["heading"]
        expect(cell, ("weakened" in heading, "no code" in heading), (weakens, fails))
        mark = shown["verdict"][0].upper() + "+" * ("Native with" in cell[cell["side"]])
        if fails and cell["side"] == "plain":
            mark = ""
        expect(cell, cell["mark"].rstrip("≠"), mark + "!" * weakens + "×" * fails)


def check_differences(cells: list[Object]) -> int:
    """The cells agree with the library, so they can judge their comparisons."""

    def read_aspects(cell: Object) -> Object:
        side = cell[cell["side"]]
        verdict, instruction, _, warnings = read_side(side)
        aspects: Object = dict(verdict=verdict, instruction=instruction)
        aspects |= dict(promises=f"{side.get('Depends on')}{side.get('Native with')}")
        aspects |= dict(warnings=re.findall(r"\[([\w-]+)\]$", warnings or "", re.M))
        if cell["side"] == "ours":
            lost = re.findall("|".join(LOSSES), cell["plain"].get("Warning", ""))
            aspects["plain LLVM"] = f"{cell['plain']['heading']}{lost}"
        return aspects

    differing = 0
    for cell in cells:
        if "compared" not in cell:
            base = read_aspects(cell)
            continue
        names = [name for name, x in read_aspects(cell).items() if x != base[name]]
        expect(cell, cell["compared"]["Differs in"], ", ".join(names) or "nothing")
        said = cell["label"].partition("differs in ")[2]
        expect(cell, said, ", ".join(names))
        differing += bool(names)
    return differing


def list_atomics(ir: str) -> list[list[str]]:
    """The fences and accesses, without the names and numbers of their operands."""
    pattern = r"fence .*|(?:atomicrmw|cmpxchg|\w+ atomic) .*|@llvm[\w.]+|asm \w+ .*?;"
    bare = [re.sub(r"%[\w.]+| !\d+| !\{.*?\}", "", x) for x in re.findall(pattern, ir)]
    # LLVM prints attachments in the order in which a module first used them.
    return [[text, *sorted(rest)] for text, *rest in (x.split(", !") for x in bare)]


def check_ir(cells: list[Object]) -> None:
    by_subtarget: dict[str, list[tuple[Object, Object]]] = {}
    for cell in cells:
        spare = read_words(cell["request"].get("IR leaves out", ""))
        keys = concede(cell["keys"], [x for x in cell["ticked"] if x not in spare])
        subtarget = keys["llvm"] + keys["cpu"] + keys["features"]
        by_subtarget.setdefault(subtarget, []).append((cell, keys))
    for group in by_subtarget.values():
        module = run_batch("emit", [keys for _, keys in group]).stdout
        bodies = re.findall(r"^define .*?^}", module, re.MULTILINE | re.DOTALL)
        for (cell, _), body in zip(group, bodies, strict=True):
            shown = list_atomics(cell["request"]["Our IR"])
            expect(cell, shown or None, list_atomics(body))


def check_links(browser: Browser) -> int:
    usual = dict(cpu="sm_90", op="fadd", type="f32", storage="global", llvm="22")
    links = [usual | {key: x} for key, words in SPELLINGS.items() for x in words]
    links += [x | dict(op="xchg", type="i128") for x in links if "features" in x]
    links += [usual | dict(op="load", type=x) for x in ["ptr", "ptr addrspace(1)"]]
    for link, answer in zip(links, query(links), strict=True):
        browser.call("follow", urlencode(link))
        notices, cell = browser.call("look", ["notices", "open"])
        expect(link, notices, [])
        expect(link, query([read_command(cell)])[0], answer)
        expect(link, read_side(cell["ours"]), summarize(answer))
    return len(links)


def check_intrinsics(browser: Browser, processors: list[str]) -> int:
    """An overload lists just those processors that have it without features."""
    asked, listed = [], []
    searches = ["buffer.atomic.fadd", "ds.", "nvvm", "fmin.2d", "st.async"]
    for llvm, search in zip(RELEASES, searches):
        browser.call("follow", f"llvm={llvm}&op={search}")
        lists: dict[str, set[str]] = {}
        for line in browser.call("readOverloads"):
            if not line.startswith(" "):
                where = lists[line] = set()
            elif "result is used" not in line:
                where.update(line.partition(" on ")[2].split(", "))
        browser.call("set", {"cpu": ",".join(processors), "op": "xor", "type": "i8"})
        known = browser.call("look", ["head"])[0][0].split(" | ")[1:]
        for name in random.Random(1).sample(list(lists), min(len(lists), 8)):
            asked += [dict(llvm=llvm, cpu=x, intrinsic=name, used=False) for x in known]
            listed += [cpu in lists[name] for cpu in known]
    for request, is_listed, answer in zip(asked, listed, query(asked), strict=True):
        expect(request, is_listed, answer["verdict"] == "native")
    return sum(listed)


def main() -> None:
    # No reader changes the address this often.
    with launch(sys.argv[1], "--disable-ipc-flooding-protection") as browser:
        browser.open("#op=xor")
        # Only text is read here. Layout and history would take most of the time.
        browser.evaluate("document.body.hidden = true; history.replaceState = () => {}")
        processors = [x.split()[0] for x in browser.call("look", ["processors"])[0]]
        sampled = list(sample_cells(browser, processors))
        promised = list(try_every_promise(browser))
        print(f"{check_links(browser)} links")
        print(f"{check_intrinsics(browser, processors)} processors of overloads")

    cells = sampled + promised
    check_cells(cells)
    print(f"{len(sampled)} cells at random")
    print(f"{len(promised)} with each set of promises")
    print(f"{len({cell['keys']['cpu'] for cell in cells})} of {len(processors)} seen")
    for sign, name in [("!", "weakened"), ("×", "failing")]:
        print(f"{sum(sign in cell['mark'] for cell in cells)} {name}")
    print(f"{check_differences(cells)} differing")
    with_ir = [cell for cell in cells if "Our IR" in cell["request"]]
    check_ir(with_ir)
    print(f"{len(with_ir)} with IR")


main()
