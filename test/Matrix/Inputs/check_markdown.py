"""Reads the Markdown matrix as a person would, and asks the library the same."""

import random
import re
import sys
from collections.abc import Iterator

from library import Object, expect, query

VERDICTS = {"N": "native", "E": "emulated", "U": "unsupported"}
CONCESSIONS: Object = {
    "elementwise": {"elementwise": True},
    "unused_result": {"used": False},
}


def read_cells(text: str) -> Iterator[tuple[Object, str, str]]:
    """A request, its cell and its note."""
    pattern = r"^### `(\w+)` on .*\n\n((?:\|.*\n)+)\n((?:\d.*\n)+)"
    for op, table, notes in re.findall(pattern, text, re.MULTILINE):
        head, _, *rows = [line.strip("| ").split(" | ") for line in table.splitlines()]
        note = dict(line.split(". ", 1) for line in notes.splitlines())
        for type_, storage, scopes, *cells in rows:
            for column, cell in zip(head[3:], cells, strict=True):
                cpu, _, features = column.strip("`").partition(" with ")
                request = dict(cpu=cpu, features=features, op=op, type=type_)
                request.update(storage=storage, dim="1d" * (storage == "image"))
                for scope in scopes.split(", "):
                    yield {**request, "scope": scope}, cell, note[cell.lstrip("NEU+")]


def main() -> None:
    with open(sys.argv[1], encoding="utf-8") as file:
        cells = random.Random(1).sample(list(read_cells(file.read())), 4000)

    fixed, instructions = [], []
    for (request, cell, note), answer in zip(cells, query([x[0] for x in cells])):
        expect(request, VERDICTS[cell[0]], answer["verdict"])
        said, *fixes = note.split(". Native with ")
        cpu = " with ".join(filter(None, [request["cpu"], request["features"]]))
        said = re.sub(r"[\\`]", "", said)
        said = re.sub(r"the processor (?=has|can)", f"{cpu} ", said)
        said = said.replace("the processor with +", f"{request['cpu']} with +")
        parts = map(answer.get, ["verdict", "instruction", "reason"])
        expect(request, said, ": ".join(filter(None, parts)))
        expect(request, "+" in cell, bool(fixes))
        for fix in fixes:
            *needs, instruction = re.findall("`(.*?)`", fix)
            fixed.append({**request, "promises": list(set(needs) - set(CONCESSIONS))})
            for word in needs:
                fixed[-1].update(CONCESSIONS.get(word, {}))
            instructions.append(instruction)

    for request, instruction, answer in zip(fixed, instructions, query(fixed)):
        theirs = answer["verdict"], answer.get("instruction")
        expect(request, ("native", instruction), theirs)
    print(f"{len(cells)} cells, {len(fixed)} fixes")


main()
