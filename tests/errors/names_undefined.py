import math
from math import sqroot

THRESHOLD = 3


def total(values: list[int]) -> int:
    result = 0
    for value in values:
        result += valeu
    return reslt + THRESHHOLD


def calls() -> None:
    prnt("hello")
    totl([1])
    nothing_like_it()
    print(math.flor(1.5), sys.argv)


def one_error_only() -> int:
    unknown = missing
    return unknown.size + unknown[0] + len(unknown)


def annotated(values: List[int], name: string) -> None:
    print(values, name)
