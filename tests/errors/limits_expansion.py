type Endless = tuple[int, Endless] | None


def follow(chain: Endless) -> None:
    pass


def nest[T](value: T, depth: int) -> int:
    return 0 if depth == 0 else nest([value], depth - 1)


print(nest(1, 3))
