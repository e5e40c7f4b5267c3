"""The built-in functions, over seeded arguments."""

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
INTEGERS = [0, 1, -1, 2, 5, -7, 15, 25, 255, 0xD7FF, 0x10FFFF, 0x110000, -(2**31), 2**53 + 1]
FLOATS = [0.0, -0.0, 0.1, 0.5, 1.5, -2.5, 2.675, 1e16, -1e16, 1e-7]
WORDS = ["", "a", "B", "ab", "é", "€", "😀", "10", " -3 ", "1e3"]


class Countdown:
    def __init__(self, left: int) -> None:
        self.left = left

    def __iter__(self) -> "Countdown":
        return self

    def __next__(self) -> int:
        if self.left <= 0:
            raise StopIteration
        self.left -= 1
        return self.left


def some[T](dice: Dice, choices: list[T]) -> list[T]:
    return [dice.pick(choices) for _ in range(dice.below(5))]


def is_odd(number: int) -> bool:
    return number % 2 == 1


def label(number: int, word: str) -> str:
    return f"{word}{number}"


def reduce_some(dice: Dice, numbers: list[int], floats: list[float], words: list[str]) -> None:
    a, b, x = dice.pick(INTEGERS), dice.pick(INTEGERS), dice.pick(FLOATS)
    match dice.below(9):
        case 0:
            print(min(numbers), max(floats), min(words))
        case 1:
            print(max(numbers, key=abs), min(words, key=len), max(words, key=str.lower))
        case 2:
            print(min(numbers, default=None), max(words, key=len, default="-"), max(floats, default=a))
        case 3:
            print(min(a, b), max(a, x), min(x, a, b), max(a, b, -a, key=abs), min(x, -x), max([*numbers, a]))
        case 4:
            print(sum(numbers), sum(numbers, a), sum(floats, x), sum(numbers, x), sum(map(is_odd, numbers)))
        case 5:
            print(sum(floats + [x]), sum(n / 10 for n in [*numbers, a]), sum([numbers, [a]], [b]))
        case 6:
            print(any(numbers), all(numbers), any(words), all(floats), all(n > a for n in numbers))
        case 7:
            print(sorted(words), sorted(floats, reverse=True), sorted(words, key=str.upper), sorted("é€ab"))
        case _:
            print(len(numbers), list(reversed(words)), sorted(set(numbers)), bool(words))


def adapt_some(dice: Dice, numbers: list[int], floats: list[float], words: list[str]) -> None:
    start, strict = dice.pick(INTEGERS), dice.below(2) == 0
    match dice.below(10):
        case 0:
            print(list(enumerate(words)), list(enumerate(Countdown(len(words)), start=start)))
        case 1:
            print(list(zip(numbers, words, strict=strict)))
        case 2:
            print(list(zip(numbers)), list(zip(numbers, words, floats, strict=strict)))
        case 3:
            print(list(zip(words, range(len(numbers)), Countdown(2), "ab", strict=strict)))
        case 4:
            print(list(map(str, floats)), list(map(label, numbers, words)), list(map(int, words)))
        case 5:
            print(list(filter(None, words)), list(filter(is_odd, numbers)), list(filter(str.isdigit, words)))
        case 6:
            source = iter(words)
            print(next(source, None), list(zip(source, source)), next(source, "end"))
            print(next(source))
        case 7:
            print(list(iter(numbers.pop, start)))
        case 8:
            counter = Countdown(len(numbers))
            print(next(counter, -1), 1 in counter, list(counter))
        case _:
            print(words, start, sep=dice.pick(WORDS), end=dice.pick(WORDS))
            print(start, floats, None, sep=None, end=None, flush=strict)


def convert_one(dice: Dice) -> None:
    a, b, x, word = dice.pick(INTEGERS), dice.pick(INTEGERS), dice.pick(FLOATS), dice.pick(WORDS)
    places = dice.below(7) - 3
    match dice.below(9):
        case 0:
            print(abs(a), abs(x), bin(a), oct(a), hex(a), hash(a), hash(x))
        case 1:
            print(divmod(a, b))
        case 2:
            print(divmod(a, x), divmod(x, 0.3))
        case 3:
            print(round(x), round(x, places), round(a, places), round(x, None))
        case 4:
            print(pow(a % 9, abs(places)), pow(x, 2), pow(a, places, b))
        case 5:
            print(ascii(chr(a % 2**31)), ord(word))
        case 6:
            print(repr(word), ascii([word]), str(x), format(a, ",d"), format(word, "^5"), format(x))
        case 7:
            print(float(word), int(word))
        case _:
            value: int | float | str = a if places < 0 else x if places == 0 else word
            print(isinstance(value, (int, str)), type(value).__name__, callable(value), callable(label))


def main() -> None:
    dice = Dice(16)
    for turn in range(4500):
        numbers, floats, words = some(dice, INTEGERS), some(dice, FLOATS), some(dice, WORDS)
        try:
            if turn % 3 == 0:
                reduce_some(dice, numbers, floats, words)
            elif turn % 3 == 1:
                adapt_some(dice, numbers, floats, words)
            else:
                convert_one(dice)
        except (ValueError, TypeError, IndexError, ZeroDivisionError, StopIteration) as error:
            print(type(error).__name__, error)


if __name__ == "__main__":
    main()
