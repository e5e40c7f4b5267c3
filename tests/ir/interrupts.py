"""A program that can catch Ctrl-C polls at the end of each turn."""


def subject(n: int) -> int:
    while n != 1:
        n = n >> 1 ^ 1
    return n


Stop = (ValueError, BaseException)
try:
    print(subject(5))
except Stop:
    print("stopped")
