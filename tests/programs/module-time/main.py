# postc: not-on x86_64-windows-gnu, as it needs times before 1970
"""Calendar times and their formats, and what can be said of the clocks."""

import sys
import time


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


def show(error: Exception) -> None:
    print(type(error).__name__, ascii(str(error)))


def main() -> None:
    dice = Dice(13)
    every = " ".join("%" + code for code in "aAbBcCdDeFgGhHIjklmMpPrRSTuUVwWxXyYzZ%")
    moments = [0, -1, 951782400, 1609459199, 1609459200, 2**33]
    for seconds in moments + [dice.below(2**31) - 2**29 for _ in range(150)]:
        moment = time.gmtime(seconds)
        print(moment, moment[:3], moment[-2], moment.tm_zone, moment.tm_gmtoff, time.asctime(moment))
        print(time.strftime(every, moment), time.strftime("%-d|%_m|%^a|%5j|%10B|%Ey|é%n%q|%", moment))
        print(time.mktime(time.localtime(seconds)) == seconds, moment < time.gmtime(10**9))
    print(tuple(time.gmtime(-0.5)), time.strftime("%F %T", (2024, 0, 0, 1, 2, 3, 0, 0, 0)))
    print(time.ctime(86400.5), time.mktime((2024, 14, 35, 0, 0, 0, 0, 0, -1)), time.timezone, time.tzname)
    try:
        time.strftime("%F", (2024, 13, 1, 0, 0, 0, 0, 1, 0))
    except Exception as error:
        show(error)
    try:
        time.asctime((2024, 1, 1, 24, 0, 0, 0, 1, 0))
    except Exception as error:
        show(error)
    try:
        time.gmtime(1e18)
    except Exception as error:
        show(error)
    try:
        time.gmtime(1e30)
    except Exception as error:
        show(error)
    try:
        time.sleep(-1)
    except Exception as error:
        show(error)
    try:
        time.sleep(float("nan"))
    except Exception as error:
        show(error)
    start, ticks = time.monotonic(), time.perf_counter_ns()
    time.sleep(0.01)
    print(time.monotonic() - start >= 0.009, time.perf_counter_ns() > ticks, time.perf_counter() > 0.0)
    print(time.time() > 1.6e9, time.time_ns() > 10**18, time.process_time() >= 0.0, len(time.strftime("%Y")))


if __name__ == "__main__":
    main()
