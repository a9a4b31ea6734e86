"""What is tried for each claim, with one compiler.

Each atomic with every scope and every storage would take hours. So they rotate: each
compiler has another turn, and with it other combinations.
"""

import itertools
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from gpu.works import list_value_requests
from sweep.cell import BLOCK, CLUSTER, DEVICE, SYSTEM, Json

from . import contention
from .carriers import CARRIERS, LANE_CARRIERS, STORAGES, Storage
from .compiler import Compiler
from .edges import judge_edges, name_case
from .judge import Verdict, in_every_order, judge_programs, under_model
from .loops import LOOP_CARRIERS, judge_loops, list_loops
from .patterns import Patterns
from .program import Program
from .ptx.spaces import GLOBAL

_SCOPES = (BLOCK, CLUSTER, DEVICE, SYSTEM)
_ON_GLOBAL = [each for each in STORAGES if each.window == GLOBAL]

_T = TypeVar("_T")


class Selection(NamedTuple):
    pattern: str = ""
    one_in: int = 1

    def takes(self, name: str) -> bool:
        return bool(zlib.crc32(name.encode()) % self.one_in == 0
                    and re.search(self.pattern, name))


def _rotate(choices: Sequence[_T], turn: int) -> _T:
    return choices[turn % len(choices)]


def _list_storages(compiler: Compiler) -> list[Storage]:
    accepted = compiler.keep_accepted(
        {"op": "load", "type": "i32", "ordering": "monotonic", "scope": "device",
         "storage": each.pointer} for each in STORAGES)
    return [each for each in STORAGES
            if any(each.pointer == request["storage"] for request in accepted)]


def _list_ordering_programs(compiler: Compiler, turn: int) -> Iterator[Program]:
    storages, has_clusters = _list_storages(compiler), compiler.sm >= 90
    carriers = CARRIERS + LOOP_CARRIERS * (compiler.route == "pass")
    for own, carrier in enumerate(carriers, turn):
        # Only global memory is shared widely enough to show a scope that is too narrow.
        for scope in _SCOPES:
            yield from Patterns(carrier, _rotate(_ON_GLOBAL, own + scope), scope,
                                has_clusters).list_basic()
        # Once in each round of the storages, the scopes slip by one more.
        slip = own // len(storages) * (len(storages) == len(_SCOPES))
        patterns = Patterns(carrier, _rotate(storages, own),
                            _rotate(_SCOPES, own + slip), has_clusters)
        yield from patterns.list_basic()
        yield from patterns.list_further()
    yield from Patterns(_rotate(LANE_CARRIERS, turn), _rotate(_ON_GLOBAL, turn),
                        _rotate(_SCOPES, turn), has_clusters).list_for_lanes()


def _judge_ordering(compiler: Compiler, turn: int,
                    selection: Selection) -> Iterator[Verdict]:
    return judge_programs(compiler, (
        each for each in _list_ordering_programs(compiler, turn)
        if selection.takes(each.name)), under_model)


def _list_updates(turn: int) -> Iterator[tuple[int, Json]]:
    """Each operation and type, with a turn of its own."""
    return enumerate((each for each in list_value_requests()
                      if each["storage"] == "global"), turn)


def _judge_contention(compiler: Compiler, turn: int,
                      selection: Selection) -> Iterator[Verdict]:
    storages = _list_storages(compiler)
    # Lanes share a loop only if it is relaxed, and on global or generic memory.
    programs = itertools.chain.from_iterable(
        contention.list_programs(request, _rotate(choices, own), ordering)
        for own, request in _list_updates(turn)
        for choices, ordering in ((_ON_GLOBAL, "monotonic"), (storages, "acq_rel")))
    return judge_programs(compiler, (each for each in programs
                                     if selection.takes(each.name)), in_every_order)


def _judge_edges(compiler: Compiler, turn: int,
                 selection: Selection) -> Iterator[Verdict]:
    pointers = list(dict.fromkeys(each.pointer for each in _list_storages(compiler)))
    requests = (request | {"storage": _rotate(pointers, own)}
                for own, request in _list_updates(turn))
    return judge_edges(compiler, [each for each in requests
                                  if selection.takes(name_case(each))])


def _judge_loops(compiler: Compiler, turn: int,
                 selection: Selection) -> Iterator[Verdict]:
    # ptxas makes a loop of some updates of shared memory, and the pass leaves those.
    return judge_loops(compiler, [each for each in list_loops(_ON_GLOBAL, turn)
                                  if selection.takes(str(each))])


CLAIMS: dict[str, Callable[[Compiler, int, Selection], Iterator[Verdict]]] = {
    "ordering": _judge_ordering, "contention": _judge_contention, "edges": _judge_edges,
    "loops": _judge_loops}
