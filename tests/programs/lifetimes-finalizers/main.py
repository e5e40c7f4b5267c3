"""When `__del__` runs, and in what order."""
# postc: everywhere

from __future__ import annotations

import copy
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass


class Noisy:
    alive = [0]

    def __init__(self, name: str, held: Noisy | None = None) -> None:
        self.name = name
        self.held = held
        self.alive[0] += 1

    def __del__(self) -> None:
        self.alive[0] -= 1
        print("  del", self.name)

    def __bool__(self) -> bool:
        return self.name != "false"

    def __add__(self, other: Noisy) -> Noisy:
        inner = Noisy("inner")
        return Noisy(self.name + other.name + inner.name[0])

    def greet(self) -> str:
        local = Noisy("in method")
        return self.name + local.name


class Child(Noisy):
    def __del__(self) -> None:
        print("  child first")
        super().__del__()


@dataclass
class Pair:
    first: Noisy
    second: Noisy
    label: str = "pair"


def scopes() -> None:
    b = Noisy("b")
    a = Noisy("a")
    print("both live", Noisy.alive)
    b = Noisy("b again")
    print("rebound")
    alias = a
    a = Noisy("a again")
    print("alias keeps", alias.name)


def temporaries() -> None:
    [Noisy("left in the list"), Noisy("taken and dropped")][1]
    if FIRST.name:
        {1: Noisy("taken from the dict"), 2: Noisy("left in it")}[1]
    Noisy("discarded")
    print(len(Noisy("argument").name))
    name = Noisy("owner " + str(1)).name
    print(name, Noisy.alive)
    print(Noisy("receiver").greet())
    if Noisy("false"):
        print("not reached")
    print("after if")
    print((Noisy("x") + Noisy("y")).name)
    print((Noisy("false") or Noisy("true")).name)
    print(Pair(Noisy("first"), Noisy("second")).label + "!")
    print([Noisy("p"), Noisy("q")][0].name)
    match Noisy("subject"):
        case Noisy(name="other"):
            print("not reached")
        case _:
            print("matched")


def takes(argument: Noisy | None, other: Noisy) -> str:
    local = Noisy("local")
    argument = None
    print("argument dropped")
    return other.name + local.name


def shared_items() -> list[Noisy]:
    twice, held = Noisy("twice"), Noisy("held")
    return [held, twice, Noisy("once"), twice, Noisy("holder", held)]


def containers() -> None:
    print(len(shared_items()))
    items = [Noisy("i0"), Noisy("i1", Noisy("under i1")), Noisy("i2")]
    items[0] = Noisy("new i0")
    print("replaced")
    items.pop()
    print("popped")
    items.append(Noisy("i3"))
    items.clear()
    print("cleared")
    items += [Noisy("j0"), Noisy("j1"), Noisy("j2")]
    items[:2] = []
    print("sliced")
    table = {"a": Noisy("ta"), "b": Noisy("tb"), "c": Noisy("tc")}
    table["a"] = Noisy("new ta")
    table.pop("b")
    print("changed")
    table.clear()
    print("cleared")
    table.update(d=Noisy("td"), e=Noisy("te"))
    queue = deque([Noisy("q0"), Noisy("q1")], maxlen=2)
    queue.append(Noisy("q2"))
    print("pushed")
    fixed = (Noisy("f0"), Noisy("f1"))
    long = tuple(Noisy("l" + str(i)) for i in range(2))
    anything: object = Child("boxed")
    print(len(fixed), len(long), anything is None)


def loops() -> None:
    for item in [Noisy("l0"), Noisy("l1"), Noisy("l2")]:
        print("turn", item.name)
        if item.name == "l1":
            print("leaving")
            break
    print("after the loop")
    print([each.name for each in (Noisy("c" + str(i)) for i in range(2))])
    made = (Noisy("g" + str(i)) for i in range(3))
    next(made)
    print("skipped one")
    print(sum(len(each.name) for each in made))
    for number in range(2):
        turn = Noisy("turn " + str(number))
    print("last", turn.name)


def closures() -> Callable[[], str]:
    captured = Noisy("captured")
    unused = Noisy("not captured")

    def read() -> str:
        return captured.name

    return read


def fails(depth: int) -> int:
    held = Noisy("frame " + str(depth))
    if depth == 0:
        raise ValueError("deep")
    return fails(depth - 1) + len(held.name)


class Unfinished:
    def __init__(self, size: int) -> None:
        self.size = 10 // size

    def __del__(self) -> None:
        try:
            print("  del", self.size)
        except AttributeError as error:
            print("  del", error)


class Faulty:
    def __del__(self) -> None:
        print("  raising")
        raise RuntimeError("ignored")


def errors() -> None:
    try:
        Noisy("never made", Noisy(str(int("nor this"))))
    except ValueError:
        print("an argument failed")
    try:
        print(Noisy("under"), Noisy("on top"), Noisy.alive[1])
    except IndexError:
        print("the stack is unwound")
    try:
        fails(2)
    except ValueError as error:
        print("caught", error)
    print("handled")
    try:
        Unfinished(0)
    except ZeroDivisionError:
        print("caught")
    print("handled")
    for _ in range(2):
        try:
            fails(0)
        except ValueError as again:
            print("caught", again)
            continue
    print("continued")
    try:
        try:
            print(Noisy("lost"), fails(0))
        finally:
            print("finally")
    except ValueError:
        print("caught")
    Faulty()
    print("survived")


SAVED: list[Phoenix] = []


class Phoenix:
    def __del__(self) -> None:
        print("  rising")
        SAVED.append(self)


class Meddler:
    """It changes the container that it is dropped from."""

    def __init__(self, home: list[Meddler], more: int) -> None:
        self.home = home
        self.more = more

    def __del__(self) -> None:
        if self.more:
            self.home.append(Meddler(self.home, self.more - 1))


class Link:
    freed = [0]

    def __init__(self, rest: Link | None) -> None:
        self.rest = rest

    def __del__(self) -> None:
        self.freed[0] += 1


def oddities() -> None:
    Phoenix()
    print(len(SAVED))
    SAVED.clear()
    print(len(SAVED))
    home: list[Meddler] = []
    home += [Meddler(home, 2), Meddler(home, 1)]
    while home:
        print(len(home))
        home.clear()
    chain: Link | None = None
    for _ in range(200_000):
        chain = Link(chain)
    chain = None
    print(Link.freed)
    original = Pair(Noisy("shared 1"), Noisy("shared 2"))
    copy.copy(original.first)
    print("copied")


class Countdown:
    def __init__(self) -> None:
        self.left = 2

    def __iter__(self) -> Iterator[int]:
        return self

    def __next__(self) -> int:
        self.left -= 1
        return self.left

    def __del__(self) -> None:
        print("  del iterator")


def first_of() -> int:
    for number in Countdown():
        print("iterator lives")
        return number
    return -1


def generators() -> None:
    names = (letter for noisy in (Noisy(name) for name in ("ab", "cd", "ef")) for letter in noisy.name)
    print(next(names), next(names), next(names))
    names_left = (noisy.name for noisy in [Noisy("k"), Noisy("l"), Noisy("m")])
    print(next(names_left), next(names_left))
    for size in (len([it.name for it in [Noisy(name), Noisy(name * 2)]]) + len(Noisy(name).name) for name in "pq"):
        print("between turns", size)
    for one in (1 for _unread, _other in ((Noisy(name), Noisy(name * 2)) for name in "uv")):
        print("still held", one)


def outlive(first: Noisy, second: Noisy, divisor: int) -> Noisy:
    return Noisy(first.name * (len(second.name) // divisor))


def unwinding(zero: int = 0) -> None:
    try:
        print({1: Noisy("item"), 2: outlive(Noisy("argument", Noisy("held")), Noisy("next"), 3 // zero)})
    except ZeroDivisionError:
        print("caught")


FIRST = Noisy("first global")
SECOND = [Noisy("second global"), Noisy("third global", Noisy("under it"))]
TABLE = {"a": Noisy("in a table"), "b": Noisy("last in it")}
FIRST = Noisy("first global again")
for test in (scopes, temporaries, containers, loops, errors, oddities, generators, unwinding):
    print(test.__name__)
    test()
print(takes(Noisy("given"), Noisy("other")))
print(closures()())
print(first_of())
print("the end")
