"""The methods, operators and constructors of int and bool."""

import sys


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


EDGES = [0, 1, -1, 2, -7, 127, 128, -128, -129, 255, 256, 2**53 + 1, 2**61 - 1, -(2**61), 2**62]
PIECES = ["0", "1", "7", "9", "f", "Z", "_", "-", "+", " ", "0x", "0b", "0o", "٣", "\u2003", "."]


def describe(n: int, length: int) -> None:
    print(
        n, abs(n), hash(n), bin(n), oct(n), hex(n), n.bit_length(), n.bit_count(), float(n), bool(n)
    )
    print(
        n.real,
        n.imag,
        n.numerator,
        n.denominator,
        n.conjugate(),
        n.is_integer(),
        n.as_integer_ratio(),
    )
    print(round(n), round(n, -length), n >> length * 9, n == float(n), n < float(n), n > n / 3)
    try:
        print(ascii(n.to_bytes(length, "little")))
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(n.to_bytes(length, "big", signed=True)))
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(
            ascii(
                int.from_bytes(
                    n.to_bytes(9, "little", signed=True)[: min(length, 7)],
                    "little",
                    signed=length % 2 == 0,
                )
            )
        )
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(n.to_bytes(byteorder="middle")))
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))


def combine(a: int, b: int, c: int) -> None:
    try:
        print(ascii(a // b))
    except (ValueError, ZeroDivisionError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(a % b))
    except (ValueError, ZeroDivisionError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(a / b))
    except (ValueError, ZeroDivisionError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(divmod(a, b)))
    except (ValueError, ZeroDivisionError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(pow(a, c, b)))
    except (ValueError, ZeroDivisionError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(a % 1000 << c))
    except (ValueError, ZeroDivisionError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii((a % 19 - 9) ** abs(c)))
    except (ValueError, ZeroDivisionError) as error:
        print(type(error).__name__, ascii(str(error)))


def parse(text: str, base: int) -> None:
    try:
        print(ascii(int(text)))
    except ValueError as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(int(text, base)))
    except ValueError as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(int(text.encode(), base)))
    except ValueError as error:
        print(type(error).__name__, ascii(str(error)))


def main() -> None:
    dice = Dice(6)
    for a in EDGES:
        for length in (0, 1, 2, 8, 9):
            if length > 0 or a != -1:
                describe(a, length)
        for b in EDGES:
            combine(a, b, dice.below(12) - 2)
    for _ in range(600):
        parse(
            "".join([PIECES[dice.below(len(PIECES))] for _ in range(dice.below(5))]),
            [0, 0, 2, 8, 10, 16, 36, 37][dice.below(8)],
        )
    for flag in (True, False):
        print(
            flag,
            int(flag),
            float(flag),
            abs(flag),
            hash(flag),
            flag.bit_length(),
            flag.real,
            hex(flag),
            f"{flag:3}",
            flag.to_bytes(),
        )
    print(int(), bool(), bool(""), bool([0]), int("-9223372036854775808"), int.from_bytes([1, 2]))


if __name__ == "__main__":
    main()
