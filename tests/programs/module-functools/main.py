"""functools and operator."""

import functools
import operator
from functools import cache, cmp_to_key, lru_cache, partial, reduce, total_ordering
from operator import itemgetter


def show(error: Exception) -> None:
    print(type(error).__name__, ascii(str(error)))


@cache
def fibonacci(n: int) -> int:
    print("computing", n)
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


@lru_cache(maxsize=None)
def paths(rows: int, columns: int) -> int:
    return 1 if rows == 0 or columns == 0 else paths(rows - 1, columns) + paths(rows, columns - 1)


@total_ordering
class Version:
    def __init__(self, number: int) -> None:
        self.number = number

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Version) and self.number == other.number

    def __lt__(self, other: "Version") -> bool:
        return self.number < other.number


def by_length(a: str, b: str) -> int:
    return len(a) - len(b)


def label(prefix: str, width: int, number: int) -> str:
    return prefix + str(number).zfill(width)


def add_length(total: int, word: str) -> int:
    return total + len(word)


def operators(a: int, b: int) -> None:
    print(operator.add(a, b), operator.sub(a, b), operator.mul(a, 1.5), operator.neg(a), operator.abs(a))
    print(operator.lt(a, b), operator.le(a, b), operator.eq(a, b), operator.ne(a, b), operator.ge(a, b))
    print(operator.and_(a, b), operator.or_(a, b), operator.xor(a, b), operator.invert(a), operator.not_(b))
    try:
        print(operator.floordiv(a, b), operator.mod(a, b), operator.truediv(a, b))
    except Exception as error:
        show(error)
    try:
        print(operator.lshift(a, b), operator.rshift(a, b), operator.pow(a, b))
    except Exception as error:
        show(error)
    try:
        print(operator.getitem("abc", a), operator.indexOf([0, 2], b))
    except Exception as error:
        show(error)


def main() -> None:
    print(fibonacci(10), fibonacci(12), paths(16, 16))
    print(Version(1) <= Version(2), Version(2) > Version(2), Version(2) >= Version(2))
    words = ["ccc", "a", "bb", "d"]
    print(reduce(add_length, words, 0), reduce(operator.add, words), reduce(operator.mul, range(1, 6), 1))
    try:
        print(reduce(operator.add, words[:0]))
    except Exception as error:
        show(error)
    print(sorted(words, key=cmp_to_key(by_length)), max(words, key=cmp_to_key(by_length)))
    numbered = partial(label, "#", 3)
    print(numbered(7), list(map(numbered, [1, 2])), partial(label, "x")(2, 5))
    rows = [("b", 2, 0.5), ("a", 2, 1.5), ("c", 1, 1.0)]
    print(sorted(rows, key=itemgetter(1)), sorted(rows, key=itemgetter(1, 0)), max(rows, key=itemgetter(-1)))
    print(itemgetter("k")({"k": 1}), itemgetter(3, 0, 1)("wxyz"), list(map(itemgetter(0), rows)))
    for a in [-7, 0, 2]:
        for b in [-2, 0, 3]:
            operators(a, b)
    print(operator.iadd(words, ["e"]), words, operator.contains(words, "e"), operator.countOf("aba", "a"))


if __name__ == "__main__":
    main()


class Switch:
    is_on = False

    def turn(self, is_on: bool) -> None:
        self.is_on = is_on

    turn_on = functools.partialmethod(turn, True)


def partials() -> None:
    switch, binary = Switch(), functools.partial(int, "11", base=2)
    switch.turn_on()
    print(switch.is_on, binary, binary.keywords, functools.WRAPPER_UPDATES)


partials()
