# postc: flags --standard
"""Under the standard an `int` has 64 bits. More raises, unless a constant mask discards the rest."""


def compute(step: int, big: int) -> int:
    match step:
        case 0:
            return (big * big + 7) & 0xFFFFFFFF
        case 1:
            return big + big
        case 2:
            return big << 1
        case 3:
            return big * big % 1_000_000_007
        case 4:
            return (-big - big) // -1
        case 5:
            return int(float(big) * 4)
        case _:
            big *= 31
            big &= 0xFF
            return big


for step in range(7):
    try:
        print(compute(step, 2**62))
    except OverflowError as error:
        print("OverflowError:", error)
