# postc: flags --standard
"""Arithmetic under a constant mask has no checks, and a literal there may be of any size."""


def subject(h: int, c: int) -> int:
    mixed = (h * 0x9E3779B97F4A7C15 + (c << 7)) & 0xFFFFFFFF
    return (mixed * h >> 8) % 1024


def subject_checked(h: int) -> int:
    """The shift brings down bits that wrapping would lose."""
    return (h * h >> 60) & 0xFF


print(subject(5, 3), subject_checked(5))
