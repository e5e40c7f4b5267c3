"""Variables become values, and only those that change are parameters of a block."""


def subject(n: int, mask: int) -> int:
    bits, same = 0, mask
    while n > 0:
        bits ^= n & same
        n >>= 1
    return bits


print(subject(5, 3))
