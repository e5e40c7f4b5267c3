"""The methods, operators and constructors of float."""

import sys


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


EDGES = [
    0.0,
    -0.0,
    1.0,
    -1.0,
    0.5,
    -2.5,
    2.675,
    7.0,
    1e-7,
    1e15,
    5e-324,
    1.7976931348623157e308,
    float("inf"),
    float("-inf"),
]
PIECES = ["0", "1", "25", ".", "e", "E-", "_", "-", "+", " ", "inf", "nan", "0x", "p", "f", "٣"]


def describe(x: float, places: int) -> None:
    print(
        x,
        abs(x),
        hash(x),
        x.hex(),
        float.fromhex(x.hex()),
        float(repr(x)),
        x.is_integer(),
        bool(x),
        x.real,
        x.imag,
        x.conjugate(),
    )
    try:
        print(ascii(round(x, places)))
    except OverflowError as error:
        print(type(error).__name__, ascii(str(error)))
    if not 1e18 < abs(x) < float("inf"):
        try:
            print(
                ascii(
                    (
                        int(x),
                        round(x),
                        float(round(x * 64) / 64).as_integer_ratio() if abs(x) < 1e9 else None,
                    )
                )
            )
        except OverflowError as error:
            print(type(error).__name__, ascii(str(error)))


def combine(a: float, b: float) -> None:
    try:
        print(ascii(a / b))
    except (ZeroDivisionError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(a // b))
    except (ZeroDivisionError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(a % b))
    except (ZeroDivisionError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(divmod(a, b)))
    except (ZeroDivisionError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(f"{abs(a) ** b:.12g}"))
    except (ZeroDivisionError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))


def parse(text: str) -> None:
    try:
        print(ascii(float(text)))
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(float.fromhex(text)))
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))


def main() -> None:
    dice = Dice(7)
    for a in EDGES:
        describe(a, dice.below(6) - 2)
        for b in EDGES:
            combine(a, b)
    for _ in range(500):
        describe(
            float(f"{dice.below(2000000) - 1000000}e{dice.below(60) - 40}"), dice.below(30) - 8
        )
        parse("".join([PIECES[dice.below(len(PIECES))] for _ in range(dice.below(5))]))


if __name__ == "__main__":
    main()
