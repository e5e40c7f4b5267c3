"""A cached function is keyed by its parameters' values, however the call spells them."""

from functools import cache


@cache
def scaled(value: int, factor: int = 2) -> int:
    print("computing")
    return value * factor


print(scaled(1), scaled(1, 2), scaled(value=1))
