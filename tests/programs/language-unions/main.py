"""Values keep their own type inside unions, `object` and TypedDict."""

from typing import Literal, NotRequired, TypedDict, TypeGuard

type Json = None | bool | int | float | str | list[Json] | dict[str, Json]


def kind(value: Json) -> str:
    match value:
        case None:
            return "null"
        case True | 0:
            return "true or zero"
        case int(n) if n < 0:
            return "negative"
        case int() | float():
            return f"number {value}"
        case [first, *rest]:
            return f"{kind(first)} and {len(rest)}"
        case {"k": inner, **others}:
            return f"{kind(inner)} with {others}"
        case _:
            return repr(value)


def patterns() -> None:
    values: list[Json] = [None, True, False, 0, 0.0, 1, -1, 1.0, "ab", [], [[1], 2], {"k": 2, "j": None}]
    for value in values:
        print(kind(value), isinstance(value, int), bool(value), value == 1, type(value).__name__)


def mixed_keys() -> None:
    table: dict[bool | int | float | str | None, str] = {}
    keys: list[bool | int | float | str | None] = [1, True, 1.0, "1", None, 0.0, -0.0, False, 2.5]
    for key in keys:
        table[key] = repr(key)
    print(table)
    print(1.0 in {1: 2}, True in [1], 2.0 in range(3), 1 in {1.0}, (1, 2.0) == (1.0, 2), [1] == [1.0])


def arithmetic() -> None:
    numbers: list[int | float] = [7, 2.0, -3]
    print([(a + b, a // b, a % b, max(a, b)) for a in numbers for b in numbers])
    print(sorted(numbers), sum(numbers), sum(numbers[::2]), [abs(n) for n in numbers])


def inferred_mixtures() -> None:
    print([1, 2.5], [True, 2], {"a": 1, "b": 2.5}, (1, 2.5)[0], max(1, 0.5), min(2.5, 1), [None, 1])
    for value in (1, 2.5, True):
        print(value)
    for flag in [True, False]:
        chosen = 1 if flag else 2.5
        print(chosen, flag or 5, flag and 0.0, {"a": 1.5}.get("b", 0))


def rebinding() -> None:
    total = 0
    print(total)
    for step in [0.5, 1.5]:
        print(total)
        total += step
    print(total)
    n = 7
    n /= 2
    print(n)
    best = 0.0
    best = 3
    print(best)
    count = False
    count += 2
    print(count)


def bools_are_ints() -> None:
    things: list[object] = [True, 1, 1.0]
    for thing in things:
        if isinstance(thing, int):
            print(thing, thing + 1)


def objects() -> None:
    shared = [1]
    things: list[object] = [1, 1.0, True, "a", b"a", None, (1, "a"), shared, {1: 2}, {1}, 1j, range(2)]
    shared.append(2)
    print(things, [bool(t) for t in things], [type(t).__name__ for t in things])
    print([things.count(t) for t in things], things[7] is shared, things[5] is None, things[2] is True)
    for thing in things:
        try:
            print(len({thing}), f"{thing}", isinstance(thing, (int, str)), isinstance(thing, list))
        except TypeError as error:
            print(error)


def object_equality() -> None:
    left: list[object] = [[1, 2], (1, 2), {"a": 1}, [], {1}, b"a", (1, (2,))]
    pair: tuple[int, ...] = (1, 2)
    words: list[str] = []
    right: list[object] = [[1.0, 2.0], pair, {"a": True}, words, frozenset({1}), bytearray(b"a"), (1.0, (2,))]
    print([a == b for a, b in zip(left, right)])


def object_patterns() -> None:
    things: list[object] = [1, "s", [1, 2], (1, 2), {"a": 1}, None, 2.5]
    for thing in things:
        match thing:
            case 1 | "s":
                print("constant")
            case float(x):
                print(x * 2)
            case list() | tuple():
                print("sequence", thing)
            case _:
                print("other")


def not_a_number() -> None:
    nan = float("nan")
    print(nan == nan, nan != nan, max(nan, 1.0), max(1.0, nan), not nan < 1.0)


class Movie(TypedDict):
    title: str
    year: int
    rating: NotRequired[float]
    tags: list[str]


def typed_dicts() -> None:
    movie: Movie = {"year": 1999, "title": "M", "tags": []}
    alias = movie
    print(movie, len(movie), "rating" in movie, movie.get("rating"), list(movie))
    try:
        print(movie["rating"])
    except KeyError as error:
        print(repr(error))
    alias["rating"] = 8.5
    alias["year"] += 1
    movie["tags"].append("x")
    print(movie, movie == Movie(title="M", year=2000, rating=8.5, tags=["x"]), isinstance(movie, dict))
    for key, value in movie.items():
        print(key, value)


def typed_dict_methods() -> None:
    movie = Movie(title="M", year=1, tags=[], rating=1.0)
    copy = movie.copy()
    copy["year"] = 2
    print(movie.pop("rating"), movie, copy, copy.get("rating", 0.0) + 1)


def is_text(value: object) -> TypeGuard[str]:
    return isinstance(value, str) and value != ""


def flip(mode: Literal["r", "w"] | int) -> str:
    if mode == "r":
        return "w"
    return "r" if mode == "w" else str(mode)


def guards() -> None:
    values: list[str | int | None] = ["a", "", 0, 1, None]
    for value in values:
        print(value.upper() if is_text(value) else repr(value), repr(value) if not value else "true")
        if value in (None, 1):
            print("listed", value)
        elif value != "a":
            print("unequal", repr(value))
    print(flip("r"), flip("w"), flip(3))


def tuples() -> None:
    rows: list[tuple[int, str] | tuple[int, str, float] | None] = [(1, "a"), (2, "b", 0.5), None]
    for row in rows:
        if row is not None:
            print(len(row), row[-1], row == (1, "a"))
    optional: list[tuple[int | None, str | None]] = [(None, None), (0, "")]
    print(optional, [bool(o) for o in optional], dict(optional))


if __name__ == "__main__":
    patterns()
    mixed_keys()
    arithmetic()
    inferred_mixtures()
    rebinding()
    bools_are_ints()
    objects()
    object_equality()
    object_patterns()
    not_a_number()
    typed_dicts()
    typed_dict_methods()
    guards()
    tuples()
