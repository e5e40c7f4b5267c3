"""A function that calls itself first checks the stack."""


def subject(n: int) -> int:
    return 1 if n == 0 else subject(n >> 1) ^ n


print(subject(5))
