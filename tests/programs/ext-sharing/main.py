"""A container is one object for the program and for an extension."""

import gc
from collections import Counter, OrderedDict, defaultdict, deque
from typing import Any, TypedDict

import keeper
from keeper import by_macro, keep, use


class Row(TypedDict):
    n: int


class Stack(list[int]):
    def top(self) -> int:
        return self[-1]


class Node:
    def __init__(self) -> None:
        self.peers: list[Any] = []

    def __del__(self) -> None:
        print("node freed")


def lists() -> None:
    items = [1000, 2000, 3000]
    keep(items)
    use("append", 4000)
    items.insert(0, 500)
    print(items, by_macro(), use("pop"), use("pop", 1), use("index", 2000), keeper.get() is items)
    use("extend", range(3))
    use("insert", -1, 77)
    use("remove", 1)
    use("reverse")
    print(items, use("count", 0), use("copy"), use("__contains__", "a"), use("__add__", items))
    use("sort")
    use("__setitem__", 0, -1)
    keeper.swap_ends(items)
    print(items, keeper.first_in_array([2.5, 1.0]), keeper.get() == items, len(keeper.get()))
    view: Any = keeper.get()
    view[1:3] = [8, 9, 10]
    del view[::3]
    view[::2] = [6, 7]
    view += view
    for item in view:
        if item == 6 and len(items) < 12:
            items.append(5)
    print(items, view[-1], view[2:4], list(reversed(view)))
    items.clear()
    print(view, by_macro(), bool(view))
    pairs = [(1.5, "a"), (float("inf"), "b")]
    keep(pairs)
    pairs[0] = (-0.0, "c")
    print(by_macro())
    pairs[0] = (0.0, "c")
    print(by_macro())
    grid = [[1], [2]]
    keep(grid)
    row: list[int] = use("__getitem__", 1)
    row.append(3)
    use("append", row)
    print(grid, grid[1] is row, grid[2] is row)


def tables() -> None:
    table = {"a": 1.5, "b": 2.5}
    keep(table)
    use("__setitem__", "c", 3.5)
    del table["a"]
    print(by_macro(), use("get", "a"), use("get", 1), use("setdefault", "d", 4.5), table)
    use("update", {"b": 0.5, "e": 5.5})
    print(use("pop", "c"), use("popitem"), table, list(use("items")), list(use("__reversed__")))
    print(keeper.get() == table, use("copy"), use("__or__", {1: 2}))
    try:
        for key in keeper.get():
            table[key * 2] = 0.0
    except RuntimeError as error:
        print(error)
    use("clear")
    print(table)
    squares = {n: n * n for n in range(4)}
    keep(squares)
    print(use("get", 2.0), use("get", True), use("get", 2.5), use("get", "2"), use("get", None))
    marks = {1, 2}
    keep(marks)
    use("add", 3)
    use("discard", 1)
    use("update", [5, 6])
    use("intersection_update", {2, 3, 6, 7})
    marks.add(9)
    print(sorted(marks), sorted(keeper.get()), use("__contains__", 9), sorted(use("union", [0])))
    print(use("pop") not in marks, len(marks))
    turns: Any = iter(keeper.get())
    keep(None)
    keep(marks)
    print(len(list(turns)), len(keeper.get()))
    data = bytearray(b"abc")
    keep(data)
    data += b"d" * 50
    use("extend", b"ef")
    del data[3:50]
    use("pop", 0)
    print(data, by_macro(), use("upper"))
    with memoryview(data):
        try:
            use("pop")
        except BufferError as error:
            print(error, data)


def classes() -> None:
    counts, groups = Counter("abca"), defaultdict[str, list[int]](list)
    ordered, stack, row = OrderedDict(a=1, b=2), Stack([1, 2]), Row(n=1)
    print(keeper.describe(counts), keeper.describe(ordered), keeper.describe(stack), keeper.describe(row))
    keep(counts)
    print(keeper.get()["z"], keeper.get()["a"], by_macro(), counts)
    use("update", {"z": 2})
    print(use("most_common", 1), use("total"), counts)
    keep(ordered)
    use("move_to_end", "a")
    print(list(keeper.get()), ordered)
    queue = deque([1, 2], maxlen=3)
    keep(queue)
    use("appendleft", 0)
    use("extend", [7])
    keeper.get()[0] = 5
    print(use("popleft"), queue, keeper.get()[-1], 7 in keeper.get(), keeper.get().maxlen, keeper.describe(queue))
    keep(groups)
    keeper.get()["new"].append(1)
    print(dict(groups), type(keeper.get()).__name__)
    keep(stack)
    use("append", 3)
    print(use("top"), stack)


def named() -> None:
    document: Any = keeper.document()
    hosts: list[str] = document["hosts"]
    hosts.append("c")
    document["hosts"].append("d")
    rows: list[dict[str, int]] = document["rows"]
    rows[0]["m"] = 5
    document["rows"][1]["n"] += 1
    raw: bytearray = document["raw"]
    raw.append(33)
    print(document, hosts, rows)
    for n in range(50_000):
        again: list[str] = document["hosts"]
        again.append(str(n))
    print(len(hosts), again is hosts)
    loose: list[Any] = document["hosts"]
    loose[0] = "z"
    print(hosts[0])
    config: dict[str, Any] = {"ports": [1]}
    first_port(config)
    config["ports"].append("http")
    print(config)


def first_port(config: dict[str, Any]) -> int:
    ports: list[int] = config["ports"]
    return ports[0]


def cycle() -> None:
    node = Node()
    nodes = [node]
    node.peers.append(nodes)


def scaled(value: float) -> float:
    print("scaled", value)
    return value * 2


def numbers() -> None:
    """Python's numbers keep their classes in typed names, and in a callback's parameters."""
    keep([3, True])
    whole: float = use("__getitem__", 0)
    flag: int = use("pop")
    mixed: list[float] = use("__add__", [2.5])
    print(whole, flag, mixed, scaled(use("__len__")))
    keeper.get().copy().sort(key=scaled)


numbers()
lists()
tables()
classes()
named()
cycle()
gc.collect()
keep(None)
print("done")
