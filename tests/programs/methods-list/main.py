"""Every method and operator of list, over seeded arguments."""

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
INDEXES = [0, 0, 1, 1, 2, 3, 5, 9, -1, -1, -2, -3, -9, 2**32, LARGEST, -LARGEST, -LARGEST - 1]
WORDS = ["", "a", "b", "ab", "é", "€", "😀", "It's"]


def word(dice: Dice) -> str:
    """A new object, so that a wrong count of references shows."""
    return dice.pick(WORDS) + dice.pick(WORDS[:2])


def words(dice: Dice, longest: int) -> list[str]:
    return [word(dice) for _ in range(dice.below(longest + 1))]


def bound(dice: Dice) -> int | None:
    return None if dice.below(3) == 0 else dice.pick(INDEXES)


def act(dice: Dice, items: list[str]) -> None:
    value, other = word(dice), words(dice, 3)
    at, end, times = dice.pick(INDEXES), dice.pick(INDEXES), dice.below(5) - 2
    start, stop, step = bound(dice), bound(dice), bound(dice)
    match dice.below(24):
        case 0:
            items.append(value)
        case 1:
            items.extend(other)
            items.extend(value)
        case 2:
            items.insert(at, value)
        case 3:
            print(items.pop())
        case 4:
            print(items.pop(at))
        case 5:
            items.remove(value)
        case 6:
            print(items.count(value), value in items, value not in items, items.index(value))
        case 7:
            print(items.index(items[-1], at, end))
        case 8:
            print(items[at])
        case 9:
            items[at] = value
        case 10:
            print(items[start:stop], items[start:stop:step])
        case 11:
            items[start:stop] = other
        case 12:
            items[start:stop:step] = other
        case 13:
            items[start:stop:step] = items[start:stop:step][::-1]
            items[start:stop] = items
        case 14:
            items.reverse()
            print(list(reversed(items)))
        case 15:
            items.sort(reverse=times > 0)
        case 16:
            items.sort(key=len, reverse=times > 0)
        case 17:
            print(items + other, items * times, times * other, [*items, value, *other])
        case 18:
            items *= times
            items += (value, value)
        case 19:
            twin = items[:at] + other[:1]
            print(items == twin, items != twin, items < twin, items <= twin, items > twin, items >= twin)
        case 20:
            copy = items.copy()
            items.clear()
            print(copy, copy is items, bool(items), list(copy) == copy)
        case 21:
            first, *middle, last = items
            print(first, middle, last)
        case 22:
            left, right = other
            print(left, right)
        case _:
            items.extend(items)


def change_while_iterating(dice: Dice) -> None:
    items = words(dice, 8)
    for item in items if dice.below(2) else list(items):
        print(item, end=" ")
        if dice.below(3) == 0:
            items.pop(0)
        elif dice.below(4) == 0:
            items.append(item + "!")
    for item in reversed(items):
        print(item, end=" ")
        items[dice.below(9) :] = []
    print(items)


def last_digit(number: int) -> int:
    return number % 10


def reciprocal(number: int) -> float:
    return 1 / number


def sort_long(dice: Dice, length: int) -> None:
    numbers = [dice.below(200) - 100 for _ in range(length)]
    numbers[: length // 2] = sorted(numbers[: length // 2], reverse=length % 2 == 0)
    print(sorted(numbers), sorted(numbers, key=last_digit), sorted(numbers, key=abs, reverse=True))
    print(sorted([(n % 3, n / 4, word(dice)) for n in numbers])[::7])
    try:
        numbers.sort(key=reciprocal)
    except ZeroDivisionError as error:
        print(error)
    print(numbers)


def main() -> None:
    dice = Dice(11)
    items: list[str] = []
    for _ in range(4000):
        if len(items) > 12 or dice.below(20) == 0:
            items = words(dice, 8)
        try:
            act(dice, items)
        except (IndexError, ValueError) as error:
            print(type(error).__name__, error)
        print(len(items), items)
    for _ in range(50):
        change_while_iterating(dice)
    for length in (0, 1, 2, 3, 15, 16, 17, 33, 64, 65, 257, 1000):
        sort_long(dice, length)
    try:
        print([1, 2] * LARGEST)
    except MemoryError as error:
        print(repr(error))
    rows = [[0]] * 2
    rows[0].append(1)
    print(rows, [1, 2] == [1.0, 2.0], [True, 2] < [1, 2.5], [None, 1].index(1), [1] + ["a"])


if __name__ == "__main__":
    main()
