"""A function is inlined in a loop, and called where it runs once."""


def mix(n: int) -> int:
    return (n ^ 5) & (n | 9) ^ (n & 3) | 64


def subject(n: int) -> int:
    while n < 50:
        n = mix(n)
    return mix(n)


print(subject(5))
