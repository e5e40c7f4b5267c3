from collections.abc import Iterator
from functools import cache


def words() -> Iterator[int]:
    yield "one"


@cache
def once(n: int) -> Iterator[int]:
    yield n


async def fetch() -> int:
    await 1
    async for _ in [1]:
        pass
    return fetch() + 1


def groups() -> None:
    try:
        pass
    except* ExceptionGroup:
        pass
