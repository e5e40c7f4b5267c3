"""What generated generators and coroutines wait for, and what drives them."""

import types
from collections.abc import AsyncIterator, Coroutine, Generator
from typing import Any

from world import Fault, note


def drive(task: Generator[int, Any, int] | Coroutine[Any, Any, int], plan: int) -> None:
    """Takes up to six turns, each as three bits of `plan` say."""
    try:
        note(task.send(None))
        for turn in range(5):
            choice = plan >> 3 * turn & 7
            if choice == 5:
                note(task.throw(Fault(turn)))
            elif choice == 6:
                return task.close()
            elif choice == 7:
                return
            else:
                note(task.send(choice or None))
    except StopIteration as stop:
        note(stop.value)


def relay(count: int, start: int) -> Generator[int, int | None, int]:
    for _ in range(count % 4):
        start ^= (yield start) or 0
    return start


def guarded(count: int) -> Generator[int, int | None, int]:
    try:
        return (yield from relay(count, 1))
    except Fault as error:
        yield error.code
        return -1
    finally:
        note("left")


@types.coroutine
def pause(signal: int) -> Generator[int, int | None, int]:
    return (yield signal) or 0


async def doubled(signal: int) -> int:
    return await pause(signal) + await pause(0)


async def ticks(count: int) -> AsyncIterator[int]:
    try:
        for tick in range(count % 4):
            yield await pause(tick)
    finally:
        note("stopped")


class Gate:
    def __init__(self, key: int) -> None:
        self.key = key

    async def __aenter__(self) -> int:
        return await pause(self.key)

    async def __aexit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        note(type(error).__name__)
        return await pause(1) == 2
