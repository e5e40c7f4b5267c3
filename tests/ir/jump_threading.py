"""A generator's state and flag leave one test in the loop."""


def subject(count: int) -> int:
    bits = 0
    for value in (at ^ 5 for at in range(count)):
        bits |= value
    return bits


for n in range(3):
    print(subject(n))
