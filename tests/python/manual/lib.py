def floor_divide(a: int, b: int) -> int:
    return a // b
