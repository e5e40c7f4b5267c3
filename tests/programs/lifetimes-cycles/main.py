"""Every kind of cycle is collected, and nothing that is reachable."""
# postc: everywhere

from __future__ import annotations

import gc
import weakref
from collections import OrderedDict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

type Nested = int | tuple[Nested, ...] | list[Nested] | Node

DEAD: list[str] = []


class Witness:
    def __init__(self, name: str) -> None:
        self.name = name

    def __del__(self) -> None:
        DEAD.append(self.name)


@dataclass(eq=False)
class Node:
    witness: Witness | None = None
    other: Node | None = None
    children: list[Node] = field(default_factory=list)
    table: dict[str, Node] = field(default_factory=dict)
    members: set[Node] = field(default_factory=set)
    queue: deque[Node] = field(default_factory=deque)
    ordered: OrderedDict[int, Node] = field(default_factory=OrderedDict)
    pair: tuple[int, Node] | None = None
    many: tuple[Node, ...] = ()
    action: Callable[[], int] | None = None
    anything: object = None
    items: Iterator[int] | None = None
    error: Exception | None = None

    def size(self) -> int:
        return len(self.children)


def tie(kind: str) -> None:
    node = Node(Witness(kind))

    def closure() -> int:
        return node.size()

    match kind:
        case "self":
            node.other = node
        case "list":
            node.children.append(Node(other=node))
        case "dict":
            node.table["me"] = node
        case "set":
            node.members.add(node)
        case "deque":
            node.queue.append(node)
        case "ordered":
            node.ordered[1] = node
        case "fixed tuple":
            node.pair = (1, node)
        case "tuple":
            node.many = tuple([node, node])
            node.other = Node(many=node.many)
        case "closure":
            node.action = closure
        case "method":
            node.action = node.size
        case "object":
            node.anything = (2.5, [node])
        case "generator":
            node.items = (node.size() for _ in range(3))
        case "traceback":
            try:
                refuse(node)
            except ValueError as error:
                ERRORS.append(error)
            node.error = ERRORS.pop()


ERRORS: list[Exception] = []


def refuse(node: Node) -> None:
    raise ValueError("refused")


def mutual() -> bool:
    witness = Witness("cells")

    def even(n: int) -> bool:
        return n == 0 or odd(n - 1)

    def odd(n: int) -> bool:
        return n != 0 and witness.name != "" and even(n - 1)

    return even(4)


class Wrapped(Exception):
    def __init__(self, inner: Exception) -> None:
        self.inner = inner
        self.witness = Witness("context")


def unwrap() -> None:
    try:
        try:
            raise Wrapped(KeyError(1))
        except Wrapped as error:
            raise error.inner
    except KeyError:
        pass


def nested() -> None:
    inner: list[Nested] = [Node(Witness("nested"))]
    outer: Nested = inner
    for _ in range(5000):
        outer = tuple([outer, 1])
    inner.append(outer)


class Owner:
    """The cycle closes inside the constructor."""

    def __init__(self) -> None:
        self.witness = Witness("constructor")
        self.part = Part(self)


class Part:
    def __init__(self, owner: Owner) -> None:
        self.owner = owner


KEPT: list[Ring] = []


class Ring:
    def __init__(self, name: str, saves: bool = False) -> None:
        self.name = name
        self.saves = saves
        self.next = self

    def __del__(self) -> None:
        print("del", self.name, "before", self.next.name)
        if self.saves:
            KEPT.append(self)


def note(reference: object) -> None:
    print("called back")


def rings(saves: bool) -> weakref.ref[Ring]:
    first, second = Ring("first", saves), Ring("second")
    first.next, second.next = second, first
    return weakref.ref(first, note)


def survivors() -> None:
    """Garbage and live data are mixed, over many collections that nobody asks for."""
    live = Node()
    for turn in range(6000):
        root = Node()
        root.children += [Node(other=root), live]
        if turn % 100 == 0:
            live.children.append(root)
    print(len(live.children), all(each.children[0].other is each for each in live.children))


def report() -> None:
    gc.collect()
    print(sorted(DEAD))
    DEAD.clear()


KINDS = "self,list,dict,set,deque,ordered,fixed tuple,tuple,closure,method,object,generator"
for kind in [*KINDS.split(","), "traceback"]:
    tie(kind)
    report()
print(mutual())
unwrap()
nested()
Owner()
report()

gc.disable()
weak = rings(True)
print(gc.isenabled(), weak() is None)
gc.collect()
print(weak() is None, [each.next.next.name for each in KEPT])
KEPT.clear()
print(gc.collect(), gc.collect())
gc.enable()
survivors()
gc.set_threshold(5, 2)
print(gc.get_threshold(), gc.garbage)
survivors()
try:
    gc.collect(3)
except ValueError as error:
    print(error)
rings(False)
print("the end")
