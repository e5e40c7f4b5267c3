# postc: slow
# postc: keeps
"""A list that can be frozen. Cython's C++ output, from a build backend of the package's own."""

from typing import Any

from frozenlist import FrozenList


def main() -> None:
    items: Any = FrozenList([3, "é"])
    items.append(None)
    items.insert(0, 1.5)
    items += (7, 8)
    items[1] = 4
    print(items, len(items), items.pop(), items.index("é"), 7 in items, items[1:3], list(reversed(items)))
    print(items == [1.5, 4, "é", None, 7], FrozenList([1]) < [2], items.frozen, items.__deepcopy__({}))
    try:
        hash(items)
    except RuntimeError as error:
        print(error)
    items.freeze()
    try:
        items.append(1)
    except RuntimeError as error:
        print(error, items.frozen, {items: 1}[items])
    try:
        items[9]
    except IndexError as error:
        print(error)
