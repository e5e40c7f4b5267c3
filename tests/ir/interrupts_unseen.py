"""There are no polls for a handler that is never reached, or that cannot catch Ctrl-C."""


def subject(n: int) -> int:
    while n != 1:
        n = n >> 1 ^ 1
    return n


def unused() -> None:
    try:
        subject(7)
    finally:
        print("done")


try:
    print(subject(5))
except (ValueError, OSError):
    print("failed")
