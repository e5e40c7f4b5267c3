"""statistics, to the last bit, over seeded samples."""

import statistics
import sys


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


def show(error: Exception) -> None:
    print(type(error).__name__, ascii(str(error)))


def describe[T: (int, float)](data: list[T]) -> None:
    try:
        print(statistics.mean(data), statistics.fmean(data), statistics.pvariance(data), statistics.pstdev(data))
    except Exception as error:
        show(error)
    try:
        print(statistics.variance(data), statistics.stdev(data), statistics.stdev(data, 1.5))
    except Exception as error:
        show(error)
    try:
        print(statistics.median(data), statistics.median_low(data), statistics.median_high(data))
    except Exception as error:
        show(error)
    try:
        print(statistics.multimode(data), statistics.mode(data))
    except Exception as error:
        show(error)
    try:
        print(statistics.quantiles(data), statistics.quantiles(data, n=3, method="inclusive"))
    except Exception as error:
        show(error)
    try:
        print(statistics.harmonic_mean(data), f"{statistics.geometric_mean(data):.9g}")
    except Exception as error:
        show(error)
    places = list(range(len(data)))
    try:
        print(statistics.covariance(places, data), statistics.correlation(places, data))
    except Exception as error:
        show(error)
    try:
        print(statistics.linear_regression(places, data), statistics.fmean(data, places))
    except Exception as error:
        show(error)


def main() -> None:
    dice = Dice(14)
    for turn in range(80):
        size = turn % 8
        describe([dice.below(12) - 1 for _ in range(size)])
        describe([(dice.below(2001) - 200) / 7 * 10.0 ** (dice.below(9) - 4) for _ in range(size)])
    print(statistics.mean([1e100, 1.0, -1e100]), statistics.mean([2**62, 2**62 + 2]), statistics.mean([5e-324, 0.0]))
    print(statistics.mean([1.0, float("inf")]), statistics.mode("abb"), statistics.mean(n * n for n in range(4)))


if __name__ == "__main__":
    main()
