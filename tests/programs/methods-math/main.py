# postc: not-on x86_64-windows-gnu, as Wine's exp2 overflows early
"""Every function of math. Transcendental results are shown to ten digits."""

import math
import sys
from typing import Callable


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


EDGES = [0.0, -0.0, 1.0, -1.0, 0.5, -2.5, 3.0, 1e-300, 750.0, 1e300, math.inf, -math.inf, math.nan]


def apply(function: Callable[[float], float]) -> None:
    for x in EDGES:
        try:
            print(f"{function(x):.10g}")
        except (ValueError, OverflowError) as error:
            print(type(error).__name__, ascii(str(error)))


def combine(x: float, y: float, n: int) -> None:
    print(
        math.copysign(x, y),
        math.nextafter(x, y),
        math.nextafter(x, y, steps=abs(n)),
        math.isclose(x, y, abs_tol=0.6),
    )
    print(
        math.hypot(x, y),
        math.dist((x, 1.0), (y, 2.0)),
        f"{math.atan2(x, y):.10g}",
        math.modf(x),
        math.frexp(x),
    )
    print(
        math.isfinite(x),
        math.isinf(x),
        math.isnan(x),
        math.prod([x, y]),
        math.sumprod([x, 0.1], [y, 0.3]),
    )
    try:
        print(ascii(math.fmod(x, y)))
    except (ValueError, OverflowError, ZeroDivisionError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(math.remainder(x, y)))
    except (ValueError, OverflowError, ZeroDivisionError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(math.ldexp(x, n * 99)))
    except (ValueError, OverflowError, ZeroDivisionError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(math.fsum([x, 0.1, y, -x])))
    except (ValueError, OverflowError, ZeroDivisionError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(f"{math.pow(x, y):.10g}")
    except (ValueError, OverflowError, ZeroDivisionError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(f"{math.log(x, y):.10g}")
    except (ValueError, OverflowError, ZeroDivisionError) as error:
        print(type(error).__name__, ascii(str(error)))


def count(n: int, k: int) -> None:
    print(
        math.gcd(n, k),
        math.lcm(n, k, 6),
        math.floor(n / 4),
        math.ceil(n / 4),
        math.trunc(n / 4),
        math.prod([n, k]),
    )
    try:
        print(ascii(math.comb(n * 3, k)))
    except ValueError as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(math.perm(n, k)))
    except ValueError as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(math.factorial(n)))
    except ValueError as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(math.isqrt(n**13 - 1)))
    except ValueError as error:
        print(type(error).__name__, ascii(str(error)))


def main() -> None:
    dice = Dice(9)
    apply(math.sqrt)
    apply(math.cbrt)
    apply(math.exp)
    apply(math.exp2)
    apply(math.expm1)
    apply(math.log2)
    apply(math.log10)
    apply(math.log1p)
    apply(math.sin)
    apply(math.cos)
    apply(math.tan)
    apply(math.asin)
    apply(math.acos)
    apply(math.atan)
    apply(math.sinh)
    apply(math.cosh)
    apply(math.tanh)
    apply(math.asinh)
    apply(math.acosh)
    apply(math.atanh)
    apply(math.erf)
    apply(math.erfc)
    apply(math.gamma)
    apply(math.lgamma)
    apply(math.degrees)
    apply(math.radians)
    apply(math.fabs)
    apply(math.ulp)
    for x in EDGES:
        for y in EDGES:
            combine(x, y, dice.below(21) - 10)
    for _ in range(200):
        count(dice.below(23) - 2, dice.below(23) - 2)
    print(math.pi, math.e, math.tau, math.gcd(), math.lcm(), math.hypot(), math.hypot(1, 2, 2))


if __name__ == "__main__":
    main()
