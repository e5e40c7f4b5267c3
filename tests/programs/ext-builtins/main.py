"""Built-in functions and statements on values held in `Any`."""

from dataclasses import dataclass
from typing import Any

import empty  # noqa: F401


@dataclass
class Native:
    size: int


def kind_of(value: Any) -> str:
    if value is None:
        return "none"
    if isinstance(value, (int, float)):
        return "number"
    if isinstance(value, str):
        return "text " + value.upper()
    if isinstance(value, (list, tuple)):
        return f"{len(value)} items"
    return type(value).__name__


def main() -> None:
    values: Any = [None, True, 2.5, "é", (1, 2), [3], {"k": 1}, {4}, b"b", 1j]
    print([kind_of(value) for value in values])
    numbers: Any = [3, 1, 2]
    alias: Any = numbers
    print(sorted(numbers), sum(numbers), min(numbers), max(numbers), list(reversed(numbers)))
    print(list(enumerate(numbers)), list(zip(numbers, "ab")), tuple(numbers), any(numbers))
    print(alias is numbers, id(alias) == id(numbers), callable(numbers), callable(numbers.sort))
    first, *rest = numbers
    print(first, rest, abs(-first), divmod(first, 2), pow(first, 2), str(first), float(first))
    print(numbers == [3, 1, 2], numbers == Native(1), first in [3, 4], {first: "a"})
    boxed: object = numbers
    print(boxed, boxed == [3, 1, 2], "%s and %d" % (numbers, first))
    try:
        for item in first:
            print(item)
    except TypeError as e:
        print(e)
    try:
        with first:
            pass
    except TypeError as e:
        print(e)


if __name__ == "__main__":
    main()
