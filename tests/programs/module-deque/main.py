"""Every method of deque, over seeded arguments."""

import sys
from collections import deque


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


def show(error: Exception) -> None:
    print(type(error).__name__, ascii(str(error)))


def step(dice: Dice, items: deque[str]) -> None:
    word = "w" + str(dice.below(6))
    index = dice.below(24) - 12
    match dice.below(16):
        case 0 | 1:
            items.append(word)
        case 2 | 3:
            items.appendleft(word)
        case 4:
            print(items.pop())
        case 5:
            print(items.popleft())
        case 6:
            items.extend([word, "é"])
        case 7:
            items.extendleft(word)
        case 8:
            items.insert(index, word)
        case 9:
            items.remove(word)
        case 10:
            items.rotate(index)
        case 11:
            items.reverse()
        case 12:
            print(items.count(word), word in items, items.index(word, index, dice.below(24) - 6))
        case 13:
            items[index] = items[-index]
        case 14:
            print(items * (index // 4), items + items, list(reversed(items)))
        case _:
            if len(items) > 20:
                items.clear()
            items += items


def main() -> None:
    dice = Dice(7)
    limits: list[int | None] = [None, 0, 1, 5, 8]
    for limit in limits:
        items: deque[str] = deque(maxlen=limit)
        for _ in range(250):
            before = items.copy()
            try:
                step(dice, items)
            except Exception as error:
                show(error)
            print(items, len(items), items.maxlen, before == items, before < items, before >= items)
    try:
        print(deque([1], -1))
    except Exception as error:
        show(error)
    numbers = deque(range(5))
    try:
        for number in numbers:
            numbers.append(number)
    except RuntimeError as error:
        show(error)
    numbers *= 2
    print(numbers, sum(numbers), max(numbers), bool(numbers), deque([(1, "a")]).popleft())


if __name__ == "__main__":
    main()
