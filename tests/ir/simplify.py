"""Known values decide branches and checks, and what is unused goes."""


def subject(n: int) -> int:
    limit = 3
    limit = limit * 4 + 1
    _unused = n ^ limit
    if limit <= 13:
        return (n + 0) & limit
    return n - 1


print(subject(5))
