"""Says from assembly alone whether a scene's neighbours are still in order."""

import itertools
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from . import judge
from .cell import BLOCK, SCOPES, THREAD, Cell, Setting
from .intrinsics import meaning
from .listing import TRANSFERS, Access, Listing, positions
from .scene import OFFSETS, STEP_OFFSETS, Neighbour, Scene
from .toolchain import Compiled

# An offset from a symbol has the size of a few instructions added to it.
_SLACK = 32


class Fault(NamedTuple):
    kind: str  # What the totals count it as.
    detail: str


class Sight(NamedTuple):
    """What the judge sees in a scene."""

    faults: list[Fault]
    cheap_loads: Collection[Neighbour] = ()  # Through the cache for constants.
    is_merged: bool = False  # One lane makes the update for all.
    after_join: Collection[Neighbour] = ()  # Branches have joined before these.
    lapses: Sequence[str] = ()  # One for each wait that a cache operation lacks.

    def __str__(self) -> str:
        return "; ".join(fault.detail for fault in self.faults) or "all is in order"


class _Order(NamedTuple):
    """An atomic orders what lies on one side of a step: itself, or a fence."""

    atomic: int
    step: int
    cell: Cell  # The atomic, with the ordering and the scope that the two give.


def _reach(cell: Cell) -> int:
    if cell.storage == "private":
        return THREAD
    return min(cell.reach, BLOCK) if cell.storage == "shared" else cell.reach


def _covers(cell: Cell, storage: str) -> bool:
    """Whether its ordering holds for accesses to that storage."""
    is_confined = cell.storage if cell.op == "fence" else cell.is_one_as
    return not is_confined or (cell.storage == "shared") == (storage == "shared")


def _orders(cells: list[Cell], ordering: str) -> Iterator[_Order]:
    """`ordering` is acquire or release."""
    acquires = ordering == "acquire"
    for atomic, cell in enumerate(cells):
        if cell.op in ("fence", "store" if acquires else "load"):
            continue
        beyond = range(atomic + 1, len(cells)) if acquires else range(atomic)
        for step in [atomic, *(n for n in beyond if cells[n].op == "fence")]:
            source = cells[step]
            if ((source.acquires if acquires else source.releases)
                    and _covers(source, cell.storage)):
                yield from _order(atomic, step, cell._replace(ordering=ordering),
                                  [cell, source])


def _order(atomic: int, step: int, cell: Cell, parts: list[Cell]) -> Iterator[_Order]:
    # Within a wave there is no cache or wait to look for.
    if (scope := min(map(_reach, parts))) >= BLOCK:
        yield _Order(atomic, step, cell._replace(
            scope=SCOPES[scope], failure_ordering=""))


class _Reader:
    def __init__(self, code: Listing, scene: Scene, cells: list[Cell]) -> None:
        self.code, self.scene, self.cells = code, scene, cells
        self.predecessors: list[list[int]] = [[] for _ in code.successors]
        for position, successors in enumerate(code.successors):
            for successor in successors:
                self.predecessors[successor].append(position)
        self.definitions = [code.definitions(n) for n in range(code.end)]
        self.constant_loads = code.constant_loads()
        self.accesses: dict[int, list[Access]] = {offset: [] for offset in OFFSETS}
        everything = dict.fromkeys(code.accesses + self.constant_loads)
        self.traffic = set(positions(list(everything)))
        for access in everything:
            if access.storage != "private" and (offset := self._trace(access)):
                self.accesses[offset].append(access)

    def _trace(self, access: Access) -> int | None:
        """The offset nearest to an access among those that its address is made of."""
        pending = [(access.position, word) for word in self.code.address(access)]
        seen = set(pending)
        while pending:
            fresh = []
            for position, word in pending:
                if word[0].isdigit():
                    number = int(word, 16 if "x" in word else 10)
                    for offset in OFFSETS:
                        if 0 <= number - offset <= _SLACK:
                            return offset
                    continue
                for source in self._writers(position, word):
                    if source not in self.traffic:
                        fresh += [(source, each)
                                  for each in self.definitions[source][word]]
            pending = [each for each in fresh if each not in seen]
            seen.update(pending)
        return None

    def _writers(self, position: int, register: str) -> Iterator[int]:
        pending = list(self.predecessors[position])
        seen = set(pending)
        while pending:
            position = pending.pop()
            if register in self.definitions[position]:
                yield position
            else:
                pending += (fresh := set(self.predecessors[position]) - seen)
                seen |= fresh

    def copies(self, neighbour: Neighbour) -> list[Access]:
        return [a for a in self.accesses[neighbour.offset] if a.op == neighbour.op]

    def atomics(self, step: int) -> list[Access]:
        own = self.accesses[STEP_OFFSETS[step]]
        return [a for a in own if a.op not in TRANSFERS] or [
            a for a in own if a.op == self.cells[step].op]

    def _after(self, accesses: list[Access]) -> set[int]:
        return self.code.reachable([to for position in positions(accesses)
                                    for to in self.code.successors[position]])

    def _precedes(self, first: list[Access], second: list[Access]) -> bool:
        if self.scene.shape == "loop":  # It has to do so within one round.
            unhindered = self.code.reachable([0], avoiding=positions(second))
            first = [access for access in first if access.position in unhindered]
        return not self._after(first).isdisjoint(positions(second))

    def _ordered(self, order: _Order, neighbours: Collection[Neighbour],
                 steps: range) -> Iterator[tuple[str, list[Access]]]:
        """Those of the neighbours and steps that the order holds for."""
        source = self.cells[order.step]
        storage = "shared" if self.scene.place == "shared" else "global"
        for neighbour in neighbours:
            is_constant = self.scene.place == "read-only" and neighbour.op == "load"
            if _covers(source, storage) and not is_constant:
                yield str(neighbour), self.copies(neighbour)
        for step in steps:
            cell = self.cells[step]
            if (cell.op != "fence" and cell.storage != "private"
                    and _covers(source, cell.storage)):
                yield f"the {cell.op} of step {step + 1}", self.atomics(step)

    def _inspect(self, order: _Order) -> Iterator[Fault]:
        atomics = self.atomics(order.atomic)
        if not atomics:
            yield Fault("an access is gone", f"step {order.atomic + 1} is gone")
            return
        releases = order.cell.ordering == "release"
        near, far = self.scene.earlier, self.scene.later
        if releases:
            ordered = list(self._ordered(order, near, range(order.step)))
        else:
            ordered = list(self._ordered(order, far,
                                         range(order.step + 1, len(self.cells))))
        for name, copies in ordered:
            if not copies:
                yield Fault("an access is gone", f"{name} is gone")
            elif not self._precedes(*((copies, atomics) if releases
                                      else (atomics, copies))):
                side = "above the release" if releases else "below the acquire"
                yield Fault("an access changes sides", f"{name} is not {side}")
        accesses = [access for _, copies in ordered for access in copies]
        if self.scene.shape == "loop":
            # What one round has on the other side, the next or the last has on this.
            for name, copies in self._ordered(order, far if releases else near,
                                              range(0)):
                first, second = (copies, atomics) if releases else (atomics, copies)
                if self._after(first).isdisjoint(positions(second)):
                    yield Fault("an access changes sides", f"{name} has left the loop")
                ordered.append((name, copies))
                # One that has moved across, as it may, has a whole round between.
                if not self._precedes(first, second):
                    accesses += copies

        for atomic in atomics:
            flaws = (self.code.inspect_release(accesses, atomic, order.cell) if releases
                     else self.code.inspect_acquire(atomic, accesses, order.cell))
            yield from (Fault(f"the {order.cell.ordering} is incomplete", flaw.detail)
                        for flaw in flaws)
        later = set() if releases else self._after(atomics)
        yield from (Fault("a load misses the acquire",
                          f"{name} is {access.mnemonic}, which no acquire reaches")
                    for name, copies in ordered for access in copies
                    if access in self.constant_loads and access.position in later)

    def _inspect_total_order(self) -> Iterator[Fault]:
        """A release and an acquire would let a later read pass an earlier write."""
        cells = self.cells
        for first, last in itertools.combinations(range(len(cells)), 2):
            ends = [cells[first], cells[last]]
            if ends[0].op in ("fence", "load") or ends[1].op in ("fence", "store"):
                continue
            routes = [[cell] for cell in cells[first:last]
                      if cell.op == "fence" and cell.is_seq_cst]
            routes += [ends] * all(cell.is_seq_cst for cell in ends)
            for route in routes:
                if not all(_covers(a, b.storage) for a in route for b in ends):
                    continue
                for order in _order(last, last, Cell(op="load", ordering="seq_cst"),
                                    route + ends):
                    yield from (
                        Fault("the total order is lost", flaw.detail)
                        for atomic in self.atomics(last)
                        for flaw in self.code.inspect_release(self.atomics(first),
                                                              atomic, order.cell))

    def inspect_orders(self) -> Iterator[Fault]:
        for ordering in "release", "acquire":
            for order in _orders(self.cells, ordering):
                yield from self._inspect(order)
        yield from self._inspect_total_order()
        if self.scene.shape == "spin" and not any(
                self.code.is_in_loop(access.position) for access in self.atomics(0)):
            yield Fault("an access changes sides", "step 1 has left the polling loop")

    def inspect_branch(self) -> Iterator[Fault]:
        code, stores = self.code, positions(self.copies(self.scene.later[-1]))
        if not stores:
            yield Fault("an access is gone", "the store in the branch is gone")
        for position, each in enumerate(code.instructions):
            if code.branches_as_one(each) and len({
                    code.reachable([to]).isdisjoint(stores)
                    for to in code.successors[position]}) > 1:
                yield Fault("one lane decides a branch",
                            f"one lane's result decides {each.mnemonic} for all")


def is_ordered(scene: Scene, load: Neighbour) -> bool:
    """Whether it follows an acquire or precedes a release."""
    cells = [step.cell for step in scene.steps if step.cell.reach > THREAD]
    sides = {"later" for cell in cells if cell.acquires} | {
        "earlier" for cell in cells if cell.releases}
    return scene.place != "read-only" and (
        load.side in sides or bool(sides) and scene.shape == "loop")


def see(compiled: Compiled, scene: Scene, setting: Setting,
        excused: Collection[int] = ()) -> Sight:
    """No ordering is expected of the steps that are `excused`."""
    if compiled.failure:
        return Sight([Fault("there is no code", compiled.failure)])
    cells = [step.cell._replace(ordering="monotonic") if index in excused else step.cell
             for index, step in enumerate(scene.steps)]
    has_buffers = any(meaning(cell).storage == "buffer" for cell in cells)
    code = judge.parse(compiled.assembly, setting, has_buffers).assuming("global")
    reader = _Reader(code, scene, cells)
    is_merged = any(map(code.combines_lanes, code.instructions))
    faults = list(reader.inspect_orders() if scene.has_neighbours
                  else reader.inspect_branch())
    if is_merged and cells[0].volatile:
        faults.append(Fault("volatile updates are merged",
                            "one lane makes the volatile update for all"))
    later = [] if scene.shape == "same" else scene.later
    cheap = [each for each in (*scene.earlier, *later)
             if set(reader.copies(each)) & set(reader.constant_loads)]
    # Of a short branch, AMD's code may keep only the restoring of the lanes' mask.
    joined = code.reachable([
        position for position, (sources, each)
        in enumerate(zip(reader.predecessors, code.instructions))
        if len(sources) > 1
        or each.mnemonic.startswith("s_or_b") and each.operands.startswith("exec")])
    after_join = [each for each in (*scene.earlier, *later)
                  if not joined.isdisjoint(positions(reader.copies(each)))]
    return Sight(list(dict.fromkeys(faults)), cheap, is_merged, after_join,
                 [kind for kind, _ in code.find_lapses()])
