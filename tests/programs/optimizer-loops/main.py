"""Loops whose checks move to a guard: each runs with bounds that pass it and bounds that do not."""

import sys
from typing import Callable

LARGEST = 0x7FFFFFFFFFFFFFFF
shared: list[int] = []


class Box:
    def __init__(self, items: list[int]) -> None:
        self.items = items


class Label:
    def __init__(self, size: int) -> None:
        self.size = size


def ascending(xs: list[int], a: int, b: int) -> None:
    for i in range(a, b):
        xs[i] += i


def neighbours(xs: list[int], a: int, b: int) -> None:
    for i in range(a, b):
        xs[i] = xs[i - 1] + xs[i + 1]


def descending(xs: list[int], a: int, b: int) -> None:
    for i in range(b, a, -1):
        xs[i] = xs[b - i] + 1


def strided(xs: list[int], a: int, b: int) -> None:
    for i in range(a, 6, b):
        xs[i] = -i


def stepping(xs: list[int], a: int, b: int) -> None:
    i = 1
    turns = 0
    while i <= b:
        xs[i] += 1
        i += a
        turns += 1
        if turns == 20:
            break
    xs.append(i)


def closing(xs: list[int], a: int, b: int) -> None:
    while a < b:
        xs[a], xs[b] = xs[b], xs[a]
        a += 2
        b -= 1
    xs.append(a * 100 + b)


def until_equal(xs: list[int], a: int, b: int) -> None:
    while a != b:
        xs[a] = b
        a += 1


def scaled(xs: list[int], a: int, b: int) -> None:
    for i in range(3):
        xs[i * a + b] += 1


def halved(xs: list[int], a: int, b: int) -> None:
    for i in range(a, b):
        xs[i // 2] += xs[i >> 2] + i // 4 + i // 1 + i // 3


def masked(xs: list[int], a: int, b: int) -> None:
    for i in range(5):
        xs[(xs[i] + a) & b] += 1


def fixed(xs: list[int], a: int, b: int) -> None:
    for i in range(a):
        xs[b] += xs[-1] + xs[-2] + xs[i]


def shrinking(xs: list[int], a: int, b: int) -> None:
    for i in range(a, b):
        xs[0] += xs[i]
        xs.pop()


def growing(xs: list[int], a: int, b: int) -> None:
    for i in range(a, b + 20):
        xs.append(xs[i])


def drop_last(count: int) -> None:
    if count > 0:
        shared.pop()
        drop_last(count - 1)


def drop_and_fail() -> None:
    shared.pop()
    raise KeyError


def drop_if_odd(i: int) -> None:
    if i % 2:
        drop_and_fail()


def shrunk_by_a_call(xs: list[int], a: int, b: int) -> None:
    for i in range(a, b):
        xs[i] += 1
        drop_last(1)


def shrunk_by_a_failure(xs: list[int], a: int, b: int) -> None:
    for i in range(a, b):
        xs[i] += 1
        try:
            drop_if_odd(i)
        except KeyError:
            pass


def caught(xs: list[int], a: int, b: int) -> None:
    for i in range(a, b):
        try:
            xs[i] += 1
        except IndexError:
            xs[0] += 100


def replaced_row(xs: list[int], a: int, b: int) -> None:
    grid = [xs, [1, 2]]
    for i in range(a, b):
        grid[0][i] += 1
        grid[0], grid[1] = grid[1], grid[0]


def fixed_row(xs: list[int], a: int, b: int) -> None:
    grid = [xs, xs[:2], xs]
    for i in range(b):
        grid[a][i] += grid[0][i]


def replaced_field(xs: list[int], a: int, b: int) -> None:
    box = Box(xs)
    boxes = [box]
    for i in range(a, b):
        box.items[i] += 1
        boxes[0].items = box.items[1:]


def moving_limit(xs: list[int], a: int, b: int) -> None:
    limit, alias = [Label(b)] * 2
    while a < limit.size:
        xs[a] += 1
        a += 1
        alias.size += a % 2


def optional(xs: list[int], a: int, b: int) -> None:
    choices: list[Box | Label | None] = [None, Box(xs), Label(b)]
    choice = choices[a % 3]
    for i in range(b):
        xs[i] += 1
        if not isinstance(choice, Box):
            break
        choice.items[i] += 1


def empty_table(xs: list[int], a: int, b: int) -> None:
    table = {key: key for key in range(a)}
    for i in range(b):
        xs[i] += table[i]


def with_exits(xs: list[int], a: int, b: int) -> None:
    found = "none"
    for i, x in enumerate(xs):
        if x == a:
            continue
        if xs[i + b] > 4:
            found = str(i)
            break
    else:
        xs.append(-1)
    xs.append(len(found))


def text(xs: list[int], a: int, b: int) -> None:
    for word in ("abcabc", "aé€😀a1"):
        for i in range(a, b):
            xs[0] = xs[0] % 1000 + ord(word[i]) + (word[i] == word[i - 1]) + (word[i] < "b")


def attempt(name: str, loop: Callable[[list[int], int, int], None]) -> None:
    digest = 0
    failures = 0
    for a in range(-14, 15):
        for b in range(-14, 15):
            shared[:] = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8]
            outcome = ""
            try:
                loop(shared, a, b)
            except (LookupError, ValueError) as error:
                outcome = str(error)
                failures += 1
            for character in outcome + str(shared):
                digest = (digest * 31 + ord(character)) % 1000000007
    print(name, failures, digest)


def checked(value: int) -> int:
    """Under CPython, raises as 64-bit arithmetic does."""
    if value > LARGEST or value < -LARGEST - 1:
        raise OverflowError
    return value


def near_the_limit(start: int, factor: int) -> None:
    seen = [0] * 6
    try:
        for i in range(6):
            seen[i] = checked(checked(start + i) * factor)
    except OverflowError:
        print("overflow", end=" ")
    print(seen)


def counter_at_the_limit(step: int) -> None:
    seen = [0] * 16
    i = LARGEST - 12
    try:
        while i < LARGEST:
            seen[i - (LARGEST - 12)] += 1
            i = checked(i + step)
    except OverflowError:
        print("overflow", end=" ")
    print(seen)


def characters(word: str) -> None:
    for c in word:
        kinds = (c.isalpha(), c.isalnum(), c.isdigit(), c.isdecimal(), c.isnumeric(), c.isspace())
        order = (c == "é", c != "a", "0" <= c <= "9", c > "€", c == "", c == "ab", c in "a€ ")
        print(ord(c), "".join([str(int(answer)) for answer in kinds + order]), end=" ")
    print()


def main() -> int:
    attempt("ascending", ascending)
    attempt("neighbours", neighbours)
    attempt("descending", descending)
    attempt("strided", strided)
    attempt("stepping", stepping)
    attempt("closing", closing)
    attempt("until_equal", until_equal)
    attempt("scaled", scaled)
    attempt("halved", halved)
    attempt("masked", masked)
    attempt("fixed", fixed)
    attempt("shrinking", shrinking)
    attempt("growing", growing)
    attempt("shrunk_by_a_call", shrunk_by_a_call)
    attempt("shrunk_by_a_failure", shrunk_by_a_failure)
    attempt("caught", caught)
    attempt("replaced_row", replaced_row)
    attempt("fixed_row", fixed_row)
    attempt("replaced_field", replaced_field)
    attempt("moving_limit", moving_limit)
    attempt("optional", optional)
    attempt("empty_table", empty_table)
    attempt("with_exits", with_exits)
    attempt("text", text)
    for start in (0, -3, LARGEST - 5, LARGEST - 4, LARGEST // 2 - 3, -LARGEST - 1):
        for factor in (1, 2, -1):
            near_the_limit(start, factor)
    for step in range(1, 6):
        counter_at_the_limit(step)
    characters("\0 \x1c/09:@AZ[`az{\x7f\xa0²½é٣€😀")
    return 0


if __name__ == "__main__":
    sys.exit(main())
