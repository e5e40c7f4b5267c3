"""Every method and operator of tuples, of fixed and of any length, over seeded arguments."""

import sys


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit

    def pick[T](self, choices: list[T]) -> T:
        return choices[self.below(len(choices))]


LARGEST = 2**63 - 1
INDEXES = [0, 0, 1, 1, 2, 3, 5, -1, -1, -2, -3, -9, 2**32, LARGEST, -LARGEST - 1]
WORDS = ["", "a", "b", "é", "😀", "It's"]


def words(dice: Dice) -> tuple[str, ...]:
    return tuple(dice.pick(WORDS) + dice.pick(WORDS[:2]) for _ in range(dice.below(6)))


def bound(dice: Dice) -> int | None:
    return None if dice.below(3) == 0 else dice.pick(INDEXES)


def act(dice: Dice, items: tuple[str, ...], fixed: tuple[int, int, int]) -> None:
    value, number, other = dice.pick(WORDS), dice.below(3), words(dice)
    at, end, times = dice.pick(INDEXES), dice.pick(INDEXES), dice.below(5) - 2
    start, stop, step = bound(dice), bound(dice), bound(dice)
    numbers = tuple([dice.below(3) for _ in range(dice.below(5))])
    match dice.below(16):
        case 0:
            print(items[at])
        case 1:
            print(fixed[at])
        case 2:
            print(items[start:stop], items[start:stop:step])
        case 3:
            print(fixed[1:], fixed[::-1], fixed[-2:9], fixed[start:stop], fixed[start:stop:step])
        case 4:
            print(items.count(value), value in items, items.index(value), items.index(value, at, end))
        case 5:
            print(fixed.count(number), number in fixed, fixed.index(number), fixed.index(number, at, end))
        case 6:
            print(items + other, items * times, times * other, (*items, value), items + (value,))
        case 7:
            print(fixed + fixed, fixed + numbers, numbers + fixed, fixed * times, fixed + (value,))
        case 8:
            twin = items[:at] + other[:1]
            print(items == twin, items != twin, items < twin, items <= twin, items > twin, items >= twin)
        case 9:
            print(fixed == numbers, numbers != fixed, fixed < numbers, numbers <= fixed, fixed > numbers)
            print(fixed >= (number, 1), fixed < (number, 1.5, 2), fixed <= fixed, () < fixed)
        case 10:
            print(hash(fixed), hash(numbers), hash((at, (end, 0.5), True)), hash(()))
            print(hash(items) == hash(tuple(list(items))), {fixed: 1}.get((0, 1, number)))
        case 11:
            print(list(reversed(items)), list(reversed(fixed)), sorted(items), sum(fixed), max(fixed))
        case 12:
            first, *middle, last = items
            print(first, middle, last)
        case 13:
            left, right = items
            print(left, right)
        case 14:
            grown = items
            grown += other
            grown *= times
            print(grown, items, len(grown), bool(grown), tuple(value), tuple(range(times)))
        case _:
            mixed = (number, value, None, number / 2, [value])
            print(mixed, (value,), list(mixed), mixed.count(number), mixed.index(None), mixed[times])


def main() -> None:
    dice = Dice(12)
    for _ in range(2500):
        try:
            act(dice, words(dice), (dice.below(3), dice.below(3), dice.below(3)))
        except (IndexError, ValueError) as error:
            print(type(error).__name__, error)


if __name__ == "__main__":
    main()
