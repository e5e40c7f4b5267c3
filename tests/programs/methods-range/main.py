"""Every method and operator of range, over seeded arguments that reach both ends of int."""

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
SMALL = [0, 1, 2, 3, 7, 10, -1, -2, -3, -10]
WIDE = SMALL + [2**32, -(2**32), 2**62, -(2**62), LARGEST, LARGEST - 1, -LARGEST, -LARGEST - 1]


def bound(dice: Dice, choices: list[int]) -> int | None:
    return None if dice.below(3) == 0 else dice.pick(choices)


def first_few(numbers: range) -> list[int]:
    return [number for number, _ in zip(numbers, range(4))]


def act(dice: Dice, choices: list[int]) -> None:
    start, stop, step = dice.pick(choices), dice.pick(choices), dice.pick(choices)
    numbers, value = range(start, stop, step), dice.pick(choices)
    print(numbers, end=" ")
    match dice.below(9):
        case 0:
            print(numbers.start, numbers.stop, numbers.step, bool(numbers), len(numbers))
        case 1:
            print(value, numbers[value])
        case 2:
            print(value, value in numbers, numbers.count(value))
        case 3:
            print(first_few(numbers), [n for n, _ in zip(reversed(numbers), range(4))])
        case 4:
            taken = 0
            for number in range(start, stop, step):
                print(number, end=" ")
                taken += 1
                if taken == 4:
                    break
            print(first_few(range(stop)), first_few(range(start, stop)))
        case 5:
            other = range(start, value, dice.pick(choices))
            print(other, numbers == other, numbers != other, numbers != other or hash(numbers) == hash(other))
        case 6:
            if choices is SMALL:
                print(numbers[bound(dice, SMALL) : bound(dice, SMALL) : bound(dice, SMALL)])
            elif len(numbers) > 1:  # a slice to the very end may stop outside int
                print(numbers[dice.pick([0, 1, -1, -2, -LARGEST]) : dice.pick([0, 1, -1, -2])])
        case 7:
            print(len(numbers), value, numbers.index(value))
        case _:
            few = range(dice.pick(SMALL), dice.pick(SMALL), step)
            print(list(few), tuple(few), sum(few), 2.0 in few, 2.5 in few, True in few, max(few))


def main() -> None:
    dice = Dice(15)
    for turn in range(5000):
        try:
            act(dice, SMALL if turn % 2 else WIDE)
        except (IndexError, ValueError, OverflowError) as error:
            print(type(error).__name__, error)
    print(list(enumerate("ab", -LARGEST - 1)), list(enumerate("ab", LARGEST - 1)))


if __name__ == "__main__":
    main()
