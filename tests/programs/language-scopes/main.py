"""`global`, `nonlocal` and `del`."""

# ruff: noqa: F403, F405, F811, F821
import os
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, MutableMapping
from functools import cached_property

import settings
from settings import *
from settings import hits as first_hits

total = 0
limit: float = 1
best = None
log = []
token: str | None = "a"


class Noisy:
    def __init__(self, name: str) -> None:
        self.name = name

    def __del__(self) -> None:
        print("gone", self.name)


def add(amount: float) -> int:
    global total, limit, best, made_here
    total += amount
    limit = max(limit, amount)
    if best is None or amount > best[0]:
        best = (amount, "new")
    made_here = [amount]
    log.append(amount)
    return len(log)


def advance() -> None:
    global token
    token = None if token == "aaa" else f"{token}a"


def swap() -> int:
    global log
    log = []
    return 0


def caught() -> None:
    global problem
    try:
        swap() // 0
    except ZeroDivisionError as problem:
        print(problem)
    attempt(lambda: problem)


def drop() -> None:
    global kept
    del kept


def attempt(action: Callable[[], object]) -> None:
    try:
        print(action())
    except (NameError, AttributeError, LookupError) as error:
        print(type(error).__name__, error)


def globals_() -> None:
    attempt(lambda: made_here)
    print(total, add(1.5), total, add(2.5), total, limit, best, made_here)
    print(log, swap(), log)
    while token is not None:
        print(token.upper(), end=" ")
        advance()
        print(token)
    total_ = 5

    def inner() -> int:
        global total_
        total_ = 7
        return total_

    print(inner(), total_)


def modules() -> None:
    from settings import hits as before

    settings.hit("a")
    settings.level += 2
    settings.name = "set"
    print(before, first_hits, hits, settings.hits, level, settings.describe(), seen)


def counter(start: int) -> tuple[Callable[[], int], Callable[[], None]]:
    step = 1

    def bump() -> int:
        nonlocal start
        start += step
        return start

    def faster() -> None:
        def really() -> None:
            nonlocal step
            step *= 2

        really()

    return bump, faster


def cells() -> None:
    bump, faster = counter(10)
    print(bump(), faster(), bump(), counter(0)[0]())
    found, mean, path, text = None, 0, [], ""

    def visit(depth: int) -> None:
        nonlocal found, mean, path, text
        mean += depth / 2
        text += str(depth)
        path = path + [depth]
        if depth == 3:
            found = "deep"
        else:
            visit(depth + 1)

    print(mean, visit(0), found, mean, path, text)
    if found is not None:
        print(found.title())
    print(any((last := n) > 2 for n in range(9)), last)

    def forget() -> None:
        nonlocal text
        del text

    forget()
    attempt(lambda: text)
    attempt(forget)


def locals_(flag: bool) -> int:
    first, second, third = Noisy("first"), Noisy("second"), 3
    del second, (first,)
    print("deleted")
    if flag:
        del third
    return third


class Box:
    size = 1

    def __init__(self) -> None:
        self.item = Noisy("item")
        self._label = "label"

    @property
    def label(self) -> str:
        return self._label

    @label.deleter
    def label(self) -> None:
        self._label = "none"

    @cached_property
    def slow(self) -> int:
        print("computing")
        return self.size

    def __delitem__(self, key: int | slice) -> None:
        print("delete", key)


def attributes() -> None:
    box = Box()
    box.size = 5
    print(box.slow, box.slow)
    del box.item, box.label, box.size, box.slow, box[1], box[1:2]
    print(box.label, box.size, box.slow)
    attempt(lambda: box.item.name)


def remove(table: MutableMapping[str, int], key: str) -> None:
    del table[key]


def items() -> None:
    for cut in [slice(2, 5), slice(None, None, 2), slice(None, None, -3), slice(7, 1, -2), slice(5, 2)]:
        words, data = [str(n) for n in range(9)], bytearray(range(9))
        del words[cut], data[cut]
        print(words, list(data))
    queue, ordered, counts = deque("abcde"), OrderedDict(a=1, b=2), Counter("aab")
    groups: defaultdict[str, int] = defaultdict(int, x=1)
    os.environ["POSTC_GONE"] = "1"
    del words[-1], words[:1], data[0], queue[1], queue[-2], ordered["a"], counts["a"], counts["z"]
    del os.environ["POSTC_GONE"]
    print(words, data, queue, ordered, counts, "POSTC_GONE" in os.environ)
    attempt(lambda: remove(groups, "x"))
    attempt(lambda: remove(groups, "x"))
    try:
        del words[20]
    except IndexError as error:
        print(error)


def twice(n: int) -> int:
    return 2 * n


plain = twice


def announced(n: int) -> int:
    print("doubling")
    return plain(n)


twice = announced
globals_()
caught()
modules()
cells()
attempt(lambda: locals_(False))
attempt(lambda: locals_(True))
attributes()
items()
kept = Noisy("kept")
drop()
attempt(drop)
scratch = Noisy("scratch")
del scratch
total = 0
add(0.5)
print(twice(4), total, total_)
