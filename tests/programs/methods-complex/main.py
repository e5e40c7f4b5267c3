"""complex and cmath. Transcendental results are shown to ten digits."""

import cmath
import sys


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


PARTS = [0.0, -0.0, 1.0, -1.0, 0.5, -2.25, 800.0, float("inf"), float("-inf"), float("nan")]
PIECES = ["1", "2.5", "e3", "j", "J", "+", "-", "(", ")", " ", "inf", "_"]


def apply(z: complex) -> None:
    print(
        z,
        -z,
        abs(z) > 1.0,
        z.conjugate(),
        z.real,
        z.imag,
        bool(z),
        z == 1,
        cmath.isfinite(z),
        cmath.isinf(z),
        cmath.isnan(z),
    )
    try:
        print(f"{cmath.sqrt(z):.10g}")
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(f"{cmath.exp(z):.10g}")
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(f"{cmath.log(z):.10g}")
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(f"{cmath.log10(z):.10g}")
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(f"{cmath.sin(z):.10g}")
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(f"{cmath.cos(z):.10g}")
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(f"{cmath.tan(z):.10g}")
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(f"{cmath.sinh(z):.10g}")
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(f"{cmath.cosh(z):.10g}")
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(f"{cmath.tanh(z):.10g}")
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(f"{cmath.asin(z):.10g}")
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(f"{cmath.acos(z):.10g}")
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(f"{cmath.atan(z):.10g}")
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(f"{cmath.asinh(z):.10g}")
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(f"{cmath.acosh(z):.10g}")
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(f"{cmath.atanh(z):.10g}")
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(f"{cmath.phase(z):.10g} {cmath.polar(z)[0]:.10g} {cmath.rect(z.real, z.imag):.10g}")
    except (ValueError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))


def combine(a: complex, b: complex, n: int) -> None:
    print(
        a + b,
        a - b,
        a * b,
        a + n,
        n - a,
        0.5 * a,
        a == b,
        hash(a),
        cmath.isclose(a, b, rel_tol=0.5),
    )
    try:
        print(ascii(a / b))
    except (ZeroDivisionError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(n / a))
    except (ZeroDivisionError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(a**n))
    except (ZeroDivisionError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(f"{a**b:z.8f}")
    except (ZeroDivisionError, OverflowError) as error:
        print(type(error).__name__, ascii(str(error)))


def main() -> None:
    dice = Dice(8)
    for real in PARTS:
        for imag in PARTS:
            apply(complex(real, imag))
    for _ in range(300):
        combine(
            complex(PARTS[dice.below(6)], PARTS[dice.below(6)]),
            complex(PARTS[dice.below(6)], PARTS[dice.below(6)]),
            dice.below(9) - 4,
        )
        text = "".join([PIECES[dice.below(len(PIECES))] for _ in range(dice.below(5))])
        try:
            print(ascii(complex(text)))
        except ValueError as error:
            print(type(error).__name__, ascii(str(error)))


if __name__ == "__main__":
    main()
