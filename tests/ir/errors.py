"""Only a call that can raise has an error edge, and that adds a line to the traceback."""


def subject_safe(n: int) -> int:
    return n ^ 1


def subject_checked(n: int) -> int:
    return 7 // n


def subject(n: int) -> int:
    return subject_checked(subject_safe(n))


print(subject(5))
