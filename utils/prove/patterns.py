"""The programs that test an ordering: each pattern, around one carrier.

A thread touches ordinary data only after a flag has said that it may, since a race
would leave the program without a meaning.
"""

from collections.abc import Iterator
from typing import NamedTuple

from sweep.cell import BLOCK, CLUSTER, DEVICE, SCOPES, SYSTEM

from .carriers import SINGLE_DEVICE, Carrier, Storage, encode, make_variable
from .memory import Variable
from .model.events import Place
from .program import (Branch, FenceStatement, Label, Operation, Program, Routine,
                      Statement, Style, Sum)
from .ptx.spaces import CLUSTER_SHARED, SHARED

Code = list[Statement]


class Order(NamedTuple):
    """How a flag's writer releases, and how its reader acquires."""

    release: str
    acquire: str
    by_fences: bool = False  # Beside relaxed accesses.

    def __str__(self) -> str:
        return self.acquire + " fences" * self.by_fences


RELAXED = Order("monotonic", "monotonic")
ACQUIRE, ACQ_REL, SEQ_CST = (Order("release", "acquire"), Order("acq_rel", "acq_rel"),
                             Order("seq_cst", "seq_cst"))
FENCES, ACQ_REL_FENCES, SEQ_CST_FENCES = (
    each._replace(by_fences=True) for each in (ACQUIRE, ACQ_REL, SEQ_CST))

_DATA = make_variable("data", "i32", 0, slot=2)
_END = Label("end")


class Patterns:
    def __init__(self, carrier: Carrier, storage: Storage, scope: int,
                 has_clusters: bool) -> None:
        self.carrier, self.storage, self.scope = carrier, storage, scope
        self.x, self.y, self.beside = (
            make_variable(name, carrier.type, carrier.initial, slot, storage, before,
                          carrier.padding)
            for name, slot, before in (("x", 0, 0), ("y", 1, 0), ("beside", 0, 1)))
        reach = {SHARED: BLOCK, CLUSTER_SHARED: CLUSTER}.get(storage.window, SYSTEM)
        self.one_device = (SINGLE_DEVICE,) * (SINGLE_DEVICE in carrier.style.promises)
        self.distance = min(scope, reach, DEVICE if self.one_device else SYSTEM)
        if self.distance == CLUSTER and not has_clusters:
            self.distance = BLOCK

    def place(self, thread: int) -> Place:
        """As far from the others as the scope allows, which is the hardest case."""
        return Place(*(thread * (self.distance >= each)
                       for each in (SYSTEM, DEVICE, CLUSTER)))

    def program(self, name: str, *threads: Code, observed: tuple[int, ...] = (),
                lanes: int = 1, places: tuple[int, ...] = (0, 1, 2, 3)) -> Program:
        """A thread's results are its registers whose names begin with r."""
        variables = dict.fromkeys([self.x] + [each.variable for code in threads
                                              for each in code
                                              if isinstance(each, Operation)])
        routines = tuple(Routine(tuple(code), tuple(
            each.target for each in code
            if isinstance(each, Operation | Sum) and each.target.startswith("r")),
            self.place(place)) for code, place in zip(threads, places))
        return Program(
            f"{name}; {self.carrier.name}, {SCOPES[self.scope]} scope, {self.storage}",
            tuple(variables), routines, observed, lanes)

    def fence(self, ordering: str) -> FenceStatement:
        return FenceStatement(ordering, self.scope, self.one_device)

    def access(self, op: str, flag: Variable, ordering: str, target: str = "",
               turn: int = 0) -> Operation:
        """`turn` chooses the carrier's first operand or its second."""
        carrier, style = self.carrier, self.carrier.style
        values = [encode(flag.element, each)
                  for each in (carrier.initial, *carrier.operands)]
        failure = {"release": "monotonic", "acq_rel": "acquire"}.get(ordering, ordering)
        if op in ("load", "store"):
            style = Style(promises=self.one_device, is_volatile=style.is_volatile)
            ordering = ordering.replace("acq_rel",
                                        "acquire" if op == "load" else "release")
        operation = Operation(op, flag, ordering, self.scope, target, values[turn + 1],
                              values[turn], failure * (op == "cmpxchg"), style)
        if op == "cmpxchg" and target and carrier.reader_fails:
            return operation._replace(ordering="monotonic", compare=values[2] + 1)
        return operation

    def write(self, flag: Variable, order: Order, op: str = "", turn: int = 0) -> Code:
        op = op or self.carrier.op
        if order.by_fences:
            return [self.fence(order.release),
                    self.access(op, flag, "monotonic", turn=turn)]
        return [self.access(op, flag, order.release, turn=turn)]

    def read(self, target: str, flag: Variable, order: Order, op: str = "",
             turn: int = 1) -> Code:
        op = op or self.carrier.op.replace("store", "load")
        if order.by_fences:
            return [self.access(op, flag, "monotonic", target, turn),
                    self.fence(order.acquire)]
        return [self.access(op, flag, order.acquire, target, turn)]

    def once_set(self, flag: Variable, order: Order, then: Code, op: str = "") -> Code:
        return [*self.read("r0", flag, order, op),
                Branch("r0", True, flag.initial, _END.name), *then, _END]

    def sender(self, order: Order, op: str = "") -> Code:
        return [Operation("store", _DATA, value=1), *self.write(self.x, order, op)]

    def receiver(self, order: Order, op: str = "",
                 flag: Variable | None = None) -> Code:
        return self.once_set(flag or self.x, order,
                             [Operation("load", _DATA, target="r1")], op)

    def message(self, order: Order) -> Program:
        return self.program(f"message passing, {order}", self.sender(order),
                            self.receiver(order))

    def unread_message(self, order: Order) -> Program:
        """Only the flag's last value shows whether its update found it set."""
        return self.program(
            f"message passing to an unused update, {order}",
            self.write(self.y, RELAXED, "store") + self.write(self.x, order, "store"),
            self.read("", self.x, order) + self.read("r0", self.y, RELAXED, "load"),
            observed=(0,))

    def counter(self) -> Program:
        """No update is lost, and each thread reads its own or a later one."""
        return self.program("coherence, relaxed", *(
            self.write(self.x, RELAXED, turn=turn)
            + self.read("r0", self.x, RELAXED, "load") for turn in (0, 1)),
            observed=(0,))

    def store_buffering(self, order: Order, move: str,
                        second: Order | None = None) -> Program:
        """The carrier has the part that `move` does not. Two updates of one flag would
        synchronize, and so hide a missing fence."""
        writer, reader = ("store", "") if move == "store" else ("", "load")

        def thread(own: Variable, other: Variable, order: Order) -> Code:
            each = RELAXED if order.by_fences else order
            return [*self.write(own, each, writer),
                    *[self.fence("seq_cst")] * order.by_fences,
                    *self.read("r0", other, each, reader, turn=0)]
        return self.program(
            f"store buffering with a {move}, {order}" + f" and {second}" * bool(second),
            thread(self.x, self.y, order), thread(self.y, self.x, second or order))

    def load_buffering(self, order: Order) -> Program:
        """The loaded value is used only after a branch, where llc may sink the load."""
        *fences, write = self.write(self.x, order)
        return self.program(
            f"load buffering, {order}",
            [Operation("load", _DATA, target="early"), *fences,
             Branch(0, True, 1, _END.name), write, Sum("r0", "early", 0), _END],
            self.once_set(self.x, order, [Operation("store", _DATA, value=1)]))

    def causality(self, order: Order) -> Program:
        return self.program(
            f"write-to-read causality, {order}", self.sender(order),
            self.once_set(self.x, order, self.write(self.y, order)),
            self.receiver(order, flag=self.y))

    def causality_across_scopes(self) -> Program:
        """The first two threads share a block, and synchronize at its scope."""
        near = Patterns(self.carrier, self.storage, BLOCK, False)
        return self.program(
            "write-to-read causality, from block scope", near.sender(ACQUIRE),
            near.once_set(self.x, ACQUIRE, self.write(self.y, ACQUIRE)),
            self.receiver(ACQUIRE, flag=self.y), places=(0, 0, 1))

    def independent_reads(self, order: Order) -> Program:
        """The carrier writes one flag, and reads the other."""
        last = RELAXED if order.by_fences else order
        return self.program(
            f"independent reads, {order}", self.write(self.x, last),
            self.write(self.y, last, "store"),
            self.read("r0", self.x, order, "load") + self.read("r1", self.y, last),
            self.read("r0", self.y, order, "load")
            + self.read("r1", self.x, last, "load"))

    def release_sequence(self, order: Order) -> Program:
        return self.program(
            f"release sequence, {order}", self.sender(order),
            self.once_set(self.x, RELAXED, self.write(self.x, RELAXED, turn=1), "load"),
            self.receiver(order, "load"))

    def lock(self, order: Order) -> Program:
        take, *acquire = self.read("old", self.x, order, turn=0)
        *release, give = self.write(self.x, order, "store")
        assert isinstance(give, Operation)
        thread = [Label("again"), take, Branch("old", False, self.x.initial, "again"),
                  *acquire, Operation("load", _DATA, target="r0"), Sum("sum", "r0", 1),
                  Operation("store", _DATA, value="sum"), *release,
                  give._replace(value=self.x.initial)]
        return self.program(f"a lock, {order}", thread, thread)

    def list_basic(self) -> Iterator[Program]:
        """The fewest that have each ordering."""
        yield self.counter()
        yield from map(self.message, (ACQUIRE, ACQ_REL))
        yield self.store_buffering(SEQ_CST, "store")

    def list_further(self) -> Iterator[Program]:
        yield from map(self.message, (SEQ_CST, FENCES, ACQ_REL_FENCES, SEQ_CST_FENCES))
        for first, second in (ACQUIRE, FENCES), (FENCES, ACQUIRE):
            yield self.program(f"message passing, from {first} to {second}",
                               self.sender(first), self.receiver(second))
        for order in SEQ_CST, SEQ_CST_FENCES:
            yield self.store_buffering(order, "load", SEQ_CST_FENCES)
            yield self.independent_reads(order)
        for order in ACQUIRE, SEQ_CST, FENCES:
            yield self.load_buffering(order)
            yield self.causality(order)
            if self.carrier.op != "store":
                yield self.release_sequence(order)
                yield self.unread_message(order)
            if self.carrier.is_lock:
                yield self.lock(order)
        if self.distance > BLOCK:
            yield self.causality_across_scopes()
        if self.carrier.op != "store":
            yield self.program("message passing, from a store",
                               self.sender(ACQUIRE, "store"), self.receiver(ACQUIRE))
        if self.x.element.size < 4:
            yield self.program("message passing, beside an update of the same word",
                               self.sender(ACQUIRE), self.receiver(ACQUIRE, "load"),
                               self.write(self.beside, RELAXED))

    def with_lanes(self, name: str, lanes: list[Code], other: Code) -> Program:
        """Two lanes update a flag, and a third thread's store makes both of their first
        tries fail. One lane may then act for the other, which must not show."""
        return self.program(f"lanes {name}", *lanes,
                            self.write(self.x, RELAXED, "store") + other, lanes=2,
                            places=(0, 0, 1))

    def once_second(self, order: Order, op: str, data: Variable) -> Code:
        second = encode(self.x.element, self.carrier.operands[1])
        return [*self.read("r0", self.x, order, op, turn=0),
                Branch("r0", False, second, _END.name),
                Operation("load", data, target="r1"), _END]

    def lanes_release(self) -> Program:
        data = [make_variable(f"data{lane}", "i32", 0, 2 + lane) for lane in (0, 1)]
        return self.with_lanes("release by a fence", [
            [Operation("store", data[lane], value=1),
             *self.write(self.x, FENCES, turn=lane)] for lane in (0, 1)],
            self.once_second(ACQUIRE, "load", data[1]))

    def lanes_acquire(self) -> Program:
        return self.with_lanes(
            "acquire by a fence", [self.once_second(FENCES, "", _DATA)] * 2,
            [Operation("store", _DATA, value=1),
             *self.write(self.x, ACQUIRE, "store", turn=1)])

    def lanes_read_back(self) -> Program:
        return self.with_lanes("read their own updates", [
            self.read("r0", self.x, RELAXED, turn=lane)
            + self.read("r1", self.x, RELAXED, "load") for lane in (0, 1)], [])

    def lanes_publish(self) -> Program:
        done = [make_variable(f"done{lane}", "i32", 0, 2 + lane) for lane in (0, 1)]
        return self.with_lanes("publish their updates", [
            [*self.read("r0", self.x, RELAXED, turn=lane),
             Operation("store", done[lane], "release", self.scope, value=1)]
            for lane in (0, 1)],
            [Operation("load", done[1], "acquire", self.scope, "r0"),
             *self.read("r1", self.x, RELAXED, "load")])

    def list_for_lanes(self) -> list[Program]:
        return [self.lanes_release(), self.lanes_acquire(), self.lanes_read_back(),
                self.lanes_publish()]
