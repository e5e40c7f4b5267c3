"""The frame holds the iterator and `limit`, but not `number`, which is dead at each `yield`."""

from collections.abc import Iterator


def subject(numbers: list[int], limit: int) -> Iterator[int]:
    return (number ^ 5 for number in numbers if number < limit)


items = subject([1, 9, 2, 3], 4)
print(next(items), next(items), next(items))
