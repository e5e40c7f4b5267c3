"""Every method and operator of dict and its views, over seeded arguments."""

import sys


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit

    def pick[T](self, choices: list[T]) -> T:
        return choices[self.below(len(choices))]


WORDS = ["", "a", "b", "c", "é", "€", "😀", "It's"]


def word(dice: Dice) -> str:
    return dice.pick(WORDS) + dice.pick(WORDS[:2])


def table(dice: Dice, longest: int) -> dict[str, str]:
    return {word(dice): word(dice) for _ in range(dice.below(longest + 1))}


def act(dice: Dice, entries: dict[str, str]) -> None:
    key, value, other = word(dice), word(dice), table(dice, 3)
    match dice.below(23):
        case 0 | 1:
            entries[key] = value
        case 2:
            print(key in entries, key not in entries, entries[key])
        case 3:
            print(entries.get(key), entries.get(key, value), entries.get(key, 0))
        case 4:
            print(entries.pop(key))
        case 5:
            print(entries.pop(key, value), entries.pop(value, None))
        case 6:
            print(entries.popitem())
        case 7:
            print(entries.setdefault(key, value))
        case 8:
            entries.update(other)
            entries.update(entries)
        case 9:
            entries.update([(key, value)], a=key)
            entries.update(b=value)
        case 10:
            entries.update(line.split("=") for line in (f"{key}={value}", "=" * dice.below(3)))
            entries.update([tuple(key + value)])
        case 11:
            print(entries | other, {**other, key: value, **entries})
            entries |= other
            entries |= [(value, key)]
        case 12:
            copy = entries.copy()
            entries.clear()
            print(copy, dict(copy), dict(copy.items(), c=key), dict(zip(key, value)), bool(entries))
        case 13:
            print(dict.fromkeys(key + value), dict.fromkeys(entries, 1), dict(a=key), dict[str, int]())
        case 14:
            print(entries == other, entries != other, entries == dict(reversed(entries.items())))
        case 15:
            keys, values, items = entries.keys(), entries.values(), entries.items()
            entries[key] = value
            print(keys, values, items, len(keys), len(values), len(items), list(keys.mapping))
        case 16:
            print(list(reversed(entries)), list(reversed(entries.keys())), list(reversed(entries.values())))
        case 17:
            print(key in entries.keys(), value in entries.values(), (key, value) in entries.items())
        case 18:
            left, right = entries.keys(), other.keys()
            print(sorted(left & right), sorted(left | [key]), sorted(left - right), sorted({key} ^ left))
            print(left == right, left >= right, left < right, left == set(entries), left.isdisjoint(key))
        case 19:
            ours, theirs = entries.items(), other.items()
            print(sorted(ours & theirs), sorted(ours ^ theirs), ours >= theirs, ours.isdisjoint(theirs))
        case 20:
            for seen in entries:
                entries[key] = seen
        case 21:
            print(sorted(entries, key=entries.get), max(other, key=entries.get, default=None))
        case _:
            for seen, _ in entries.items():
                print(seen, entries.pop(key, None))


def churn(dice: Dice, stride: int) -> None:
    """Grows and shrinks a table whose keys are far apart or close together."""
    counts: dict[int, int] = {}
    for turn in range(6000):
        key = (dice.below(700) - 350) * stride
        if dice.below(6000) > turn:
            counts[key] = counts.get(key, 0) + 1
        else:
            counts.pop(key, 0)
        if turn % 1500 == 0 and counts:
            print(len(counts), counts.popitem(), next(iter(counts), None))
    print(counts)


def main() -> None:
    dice = Dice(13)
    entries: dict[str, str] = {}
    for _ in range(3000):
        if dice.below(20) == 0:
            entries = table(dice, 12)
        try:
            act(dice, entries)
        except (KeyError, TypeError, ValueError, RuntimeError) as error:
            print(type(error).__name__, error, error.args)
        print(len(entries), entries)
    for stride in (1, 1024, 2**32, 2**54):
        churn(dice, stride)
    mixed: dict[int | float | str | None, str] = {1: "int", 2.5: "float", "1": "str", None: "none"}
    mixed[1.0] = "one"
    print(mixed, mixed[True], 2.5 in mixed, {0.0: 1}[-0.0], {(1, "a"): [2]}[1, "a"], {1: 2} == {1.0: 2.0})
    try:
        print({(1, "a"): 2}[2, "é"])
    except KeyError as error:
        print(error, repr(error), error.args)


if __name__ == "__main__":
    main()
