"""Every method and operator of set and frozenset, over seeded arguments. Order is unspecified."""

import sys


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit

    def pick[T](self, choices: list[T]) -> T:
        return choices[self.below(len(choices))]


WORDS = ["", "a", "b", "é", "€", "😀"]


def word(dice: Dice) -> str:
    return dice.pick(WORDS) + dice.pick(WORDS[:2])


def words(dice: Dice, longest: int) -> list[str]:
    return [word(dice) for _ in range(dice.below(longest + 1))]


def act(dice: Dice, keys: set[str]) -> None:
    key, listed, frozen = word(dice), words(dice, 6), frozenset(words(dice, 6))
    other = keys if dice.below(6) == 0 else set(words(dice, 6))
    match dice.below(20):
        case 0:
            keys.add(key)
        case 1:
            keys.discard(key)
        case 2:
            print(key in keys, key not in frozen)
            keys.remove(key)
        case 3:
            print(sorted([keys.pop() for _ in range(max(len(keys), 1))]))
        case 4:
            keys.update(listed, other)
            keys.update()
        case 5:
            keys.intersection_update(listed + words(dice, 9), other)
        case 6:
            keys.difference_update(listed, other)
        case 7:
            keys.symmetric_difference_update(listed)
            keys.symmetric_difference_update(other)
        case 8:
            keys |= other
            keys -= frozen
        case 9:
            keys &= other
            keys ^= frozen
        case 10:
            print(sorted(keys.union(listed, key)), sorted(keys.intersection(listed)), sorted(keys.union()))
            print(sorted(keys.difference(listed, frozen)), sorted(keys.symmetric_difference(listed)))
        case 11:
            print(sorted(keys | other), sorted(keys & other), sorted(keys - other), sorted(keys ^ other))
        case 12:
            print(sorted(frozen | keys), sorted(frozen & keys), sorted(frozen - keys), sorted(frozen ^ keys))
            print(type(frozen | keys).__name__, type(keys & frozen).__name__, frozen.copy() == frozen)
        case 13:
            print(sorted(frozen.union(listed)), sorted(frozen.intersection(listed, keys)))
            print(sorted(frozen.difference(listed)), sorted(frozen.symmetric_difference(listed)))
        case 14:
            print(keys == other, keys != frozen, keys < other, keys <= frozen, frozen > keys, keys >= other)
        case 15:
            print(keys.issubset(listed), keys.issuperset(listed), keys.isdisjoint(listed))
            print(frozen.issubset(keys), frozen.issuperset(key), frozen.isdisjoint(keys))
        case 16:
            copy = keys.copy()
            keys.clear()
            print(sorted(copy), keys, bool(keys), {key}, frozenset([key]), frozenset(keys))
        case 17:
            for _ in keys:
                keys.add(key)
        case 18:
            groups = {frozen, frozenset(sorted(frozen)), frozenset(keys)}
            print(len(groups), keys in groups, frozenset(listed) in groups)
        case _:
            print(sorted(keys.union(other, frozen)), sorted(keys.intersection(other, listed)), sorted({*listed, key}))
            print(sorted(set.union(keys, other, frozen)), sorted(set.intersection(keys, other, listed)))


def churn(dice: Dice, stride: int) -> None:
    """Grows and shrinks a set whose keys are far apart or close together."""
    numbers: set[int] = set()
    for turn in range(6000):
        number = (dice.below(700) - 350) * stride
        if dice.below(6000) > turn:
            numbers.add(number)
        else:
            numbers.discard(number)
    print(sorted(numbers), hash(frozenset(numbers)))


def main() -> None:
    dice = Dice(14)
    keys: set[str] = set()
    for _ in range(3000):
        if dice.below(4) == 0:
            keys = set(words(dice, 12))
        try:
            act(dice, keys)
        except (KeyError, RuntimeError) as error:
            print(type(error).__name__, error)
        print(len(keys), sorted(keys))
    for stride in (1, 1024, 2**32, 2**54):
        churn(dice, stride)
    print({1, 2} == {1.0, 2.0}, True in {1}, len({0.0, -0.0}), len({1} | {"a"}), {3, 1, 2}, {(1, "a")})


if __name__ == "__main__":
    main()
