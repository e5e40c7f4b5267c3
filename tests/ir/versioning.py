"""The loop has a copy without its checks, behind a guard."""


def subject(xs: list[int], count: int) -> int:
    bits = 0
    for at in range(count):
        bits ^= xs[at]
    return bits


for n in range(3):
    print(subject([1, 2], n))
