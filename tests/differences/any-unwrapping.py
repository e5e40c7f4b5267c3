"""An `Any` that is given a typed name must have that type, where CPython does not check.

Declare the name as `Any` to keep the object as it is.
"""

from typing import Any

from postyp import Int8, UInt64


def unwrap(which: int, value: Any) -> None:
    if which == 0:
        number: int = value
        print(number)
    elif which == 1:
        narrow: Int8 = value
        print(narrow)
    elif which == 2:
        unsigned: UInt64 = value
        print(unsigned)
    elif which == 3:
        numbers: list[int] = [1]
        held: Any = numbers
        held.append(value)
        print(numbers)
    elif which == 4:
        name: str | None = value
        print(name)
    elif which == 5:
        pair: tuple[int, int] = value
        print(pair)
    else:
        words: list[str] = value
        print(words)


def main() -> None:
    one: Any = 1
    values: Any = [-200, one << 63, "s", (1, 2, 3), ["a", 2]]
    for which in range(7):
        for value in values:
            try:
                unwrap(which, value)
            except (TypeError, OverflowError) as e:
                print(type(e).__name__, e)


if __name__ == "__main__":
    main()
