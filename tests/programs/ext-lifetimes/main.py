"""An extension's objects, and the text that it is given, live as long as under CPython."""

import gc
import weakref
from typing import Any

import keeper
from keeper import Guard


def scopes() -> None:
    first = Guard("first")
    second = Guard("second")
    Guard("temporary")
    print(keeper.deaths())
    first = Guard("third")
    print(keeper.deaths())
    table = {"a": Guard("a"), "b": Guard("b")}
    items = [Guard("x"), Guard("y")]


def failing() -> None:
    guard = Guard("in a traceback")
    raise KeyError(1)


def churn() -> None:
    print(len([keeper.wrap("(OO)", "noise" + str(at) * 3) for at in range(50)]))


def texts() -> None:
    keeper.keep("a literal")
    churn()
    print(keeper.recall())
    keeper.keep(b"literal bytes")
    churn()
    print(keeper.recall())
    for start in ("ascii ", "é€😀 " * 40):
        held = start + str(1)
        keeper.keep(held)
        print(held[len(held) // 2])
        churn()
        print(keeper.recall()[-9:])
        held += "!"
        print(keeper.wrap("(OO)", held)[0][-3:])
    data = ("bytes " + str(2)).encode()
    keeper.keep(data)
    churn()
    print(keeper.recall())
    names = ["item " + str(3)]
    keeper.keep_first(names)
    churn()
    print(keeper.recall())


def tie(kind: str) -> None:
    guard = Guard(kind)
    guard.held = keeper.wrap(kind, guard)


def python_cycles() -> None:
    for kind in ["(OO)", "[OO]", "{OO}", "cell", "method", "slice", "set", "error"]:
        tie(kind)
    for kind in ["iterator", "view", "bound", "attribute", "slot"]:
        guard = CLASSES[kind == "slot"](kind)
        if kind == "iterator":
            guard.held = keeper.wrap("[OO]", guard).__iter__()
        elif kind == "view":
            guard.held = keeper.wrap("{OO}", guard).items()
        elif kind == "bound":
            guard.held = guard.method
        else:
            guard.me = guard


class Owner:
    def __init__(self, name: str) -> None:
        self.guard = Guard(name)
        self.alias = self.guard
        self.calls = 0

    def count(self) -> None:
        self.calls += 1


def boundary_cycles(name: str) -> None:
    owner = Owner(name and "instance")
    owner.guard.held = owner
    other = Owner(name and "method")
    other.guard.held = other.count
    guard = Guard(name and "closure")

    def closure() -> Any:
        return guard

    guard.held = closure


ROWS = [["kept " + str(0)]]


def meddle() -> None:
    ROWS[0] = ["new " + str(1)]
    print("called back")


def callbacks() -> None:
    guards = [Guard("meddler")]
    guards[0].on_death = meddle
    row = ROWS[0]
    guards.clear()
    print(row, ROWS)
    try:
        with_callback().held + 1 // (len(row) - 1)
    except (TypeError, ZeroDivisionError):
        print("caught")


def with_callback() -> Any:
    guard = Guard("on the way out")
    guard.on_death = meddle
    return guard


def gone(reference: object) -> None:
    print("gone")


def weak() -> None:
    guard = Guard("weak")
    reference = weakref.ref(guard, gone)
    print(reference() is guard)
    guard = Guard("other")
    print(reference() is None)


CLASSES = [keeper.subclass({}), keeper.subclass({"__slots__": ("me",)})]
for test in (scopes, texts, callbacks, weak):
    test()
    print(keeper.deaths())
try:
    failing()
except KeyError:
    print("caught", keeper.deaths())
print(keeper.deaths())

python_cycles()
boundary_cycles("named")
gc.collect()
print(sorted(str(keeper.deaths()).split(";")), keeper.alive())
most = 0
for _ in range(3000):
    boundary_cycles("")
    most = max(most, int(keeper.alive()))
print(most < 3000)
gc.collect()

FIRST = Guard("a module's variable")
print("the end", flush=True)
keeper.be_loud()
