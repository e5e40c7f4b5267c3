"""What a test proved can stop being true: after a call, through an alias, or round a loop."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast


class Shape:
    def __init__(self) -> None:
        self.sides = 0


class Circle(Shape):
    def __init__(self) -> None:
        super().__init__()
        self.label = "circle"


@dataclass
class Cell:
    value: int

    def doubled(self) -> int:
        return self.value * 2


class Holder:
    def __init__(self) -> None:
        self.cell: Cell | None = Cell(1)
        self.count: int | None = 1
        self.either: int | str = 1
        self.shape: Shape = Circle()
        self.thing: object = "text"

    def spoil(self) -> None:
        self.cell = None
        self.count = None
        self.either = "one"
        self.shape = Shape()
        self.thing = 2.5

    def fill(self) -> None:
        self.cell = Cell(7)
        self.count = 7


def stale_field() -> None:
    h = Holder()
    if h.cell is not None:
        h.spoil()
        print(h.cell.value)


def stale_method() -> None:
    h = Holder()
    alias = h
    if h.cell:
        alias.cell = None
        print(h.cell.doubled())


def stale_number() -> None:
    h = Holder()
    if h.count is not None:
        h.spoil()
        print(h.count + 1)


def stale_class() -> None:
    h = Holder()
    if isinstance(h.shape, Circle):
        h.spoil()
        print(h.shape.label)


def stale_object() -> None:
    h = Holder()
    if isinstance(h.thing, str):
        h.spoil()
        print(h.thing.upper())


def stale_retest() -> None:
    h = Holder()
    if h.cell is not None:
        h.spoil()
        print(h.cell is None, "gone" if h.cell is None else "here")
    h = Holder()
    if isinstance(h.either, int):
        h.spoil()
        print(isinstance(h.either, int), isinstance(h.either, str))


def stale_print() -> None:
    h = Holder()
    if h.count is not None and isinstance(h.either, int):
        h.spoil()
        print(h.count, f"{h.either}", h.count == 1, not h.count)


def stale_none() -> None:
    h = Holder()
    h.cell = None
    h.count = None
    h.fill()
    print(h.cell, h.count)
    h.spoil()
    if h.cell is None:
        h.fill()
        if h.cell is not None:
            print(h.cell.value)
        print(h.cell)


def stale_in_loop() -> None:
    h = Holder()
    if h.cell is not None:
        for _ in range(2):
            print(h.cell.value)
            h.spoil()


def stale_item() -> None:
    cells: list[Cell | None] = [Cell(1), None]
    if cells[0] is not None:
        cells.reverse()
        print(cells[0].value)


def rebound_root() -> None:
    h = Holder()
    if h.count is not None:
        h = Holder()
        h.spoil()
        print(h.count)


def loops() -> None:
    last: int | None = None
    for i in range(3):
        print(last, last is None)
        last = i
    a: int | str | None = None
    b: int | str | None = None
    c: int | str | None = None
    for i in range(4):
        print(a, b, c)
        c = b
        b = a
        a = "s" if i else 0
    state: int | str = 0
    while True:
        if isinstance(state, str):
            break
        state = state + 1 if state < 2 else "done"
    print(state)


def handlers() -> None:
    value: int | str | None = None
    try:
        value = 1
        int("x")
        value = "late"
    except ValueError:
        print(value)
    finally:
        print(value)
    for text in ["1", "x"]:
        value = None
        try:
            value = text
            value = int(text)
            continue
        except ValueError:
            pass
        finally:
            print(repr(value))


class Swallow:
    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, trace: object) -> bool:
        return True


def swallowed() -> None:
    value: int | None = None
    with Swallow():
        value = int("x")
    print(value)
    with Swallow():
        late = int("x")
    print(late)


def captured() -> None:
    value: int | None = 1

    def show() -> None:
        print(value)

    if value is not None:
        lazy = (value for _ in range(1))
        value = None
        show()
        print(list(lazy))


def unbound_branch() -> None:
    for flag in [True, False]:
        print(maybe(flag))


def maybe(flag: bool) -> str:
    if flag:
        text = "set" * 2
    return text


def unbound_loop() -> None:
    for number in range(0):
        pass
    print(number)


def unbound_handler() -> None:
    error = KeyError("before")
    for text in ["1", "x"]:
        try:
            print({"1": 1}[text])
        except KeyError as error:
            pass
        print(error)


def unbound_free() -> None:
    def read() -> int:
        return later

    print(read())
    later = 1


def unbound_declared() -> None:
    total: int
    for i in range(3):
        if i == 5:
            total = 0
        total += i


def unbound_global() -> None:
    print(LATE)


class Partial:
    declared: int

    def __init__(self, complete: bool) -> None:
        if complete:
            self.number = 1
            self.text = "t"
            self.optional: Cell | None = None

    def finish(self) -> None:
        self.declared = 3
        self.extra = 2.5


class Early:
    def __init__(self) -> None:
        self.show()
        self.cell = Cell(1)

    def show(self) -> None:
        print(self.cell)


class Forgetful(Circle):
    def __init__(self) -> None:
        self.own = 1


class Announcer:
    def __init__(self) -> None:
        self.announce()

    def announce(self) -> None:
        pass


class Named(Announcer):
    def __init__(self) -> None:
        super().__init__()
        self.name = "n"

    def announce(self) -> None:
        print(self.name)


def unset(which: int) -> object:
    partial = Partial(False)
    match which:
        case 0:
            return partial.number
        case 1:
            return partial.text
        case 2:
            return partial.optional
        case 3:
            return partial.declared
        case 4:
            return partial.extra
        case 5:
            return Early().cell
        case 6:
            return Forgetful().label
        case 7:
            return Forgetful().sides
        case 8:
            return Named().name
        case 9:
            partial.number += 1
    partial.finish()
    return partial.declared, partial.extra


def casts() -> None:
    thing: object = Circle()
    print(cast(Circle, thing).label, cast(Shape, thing).sides)


def attempt(name: str, action: Callable[[], None]) -> None:
    print("--", name)
    try:
        action()
    except (AttributeError, TypeError):
        # Which of the two is a deliberate difference: see differences/stale-types.py.
        print("wrong type")
    except NameError as error:
        print(type(error).__name__, error)


attempt("global", unbound_global)
LATE = [1]
attempt("global", unbound_global)
attempt("field", stale_field)
attempt("method", stale_method)
attempt("number", stale_number)
attempt("class", stale_class)
attempt("object", stale_object)
attempt("retest", stale_retest)
attempt("print", stale_print)
attempt("none", stale_none)
attempt("in loop", stale_in_loop)
attempt("item", stale_item)
attempt("root", rebound_root)
attempt("loops", loops)
attempt("handlers", handlers)
attempt("swallowed", swallowed)
attempt("captured", captured)
attempt("branch", unbound_branch)
attempt("loop", unbound_loop)
attempt("handler", unbound_handler)
attempt("free", unbound_free)
attempt("declared", unbound_declared)
attempt("casts", casts)
for which in range(11):
    try:
        print(which, unset(which))
    except AttributeError as error:
        print(which, error)
