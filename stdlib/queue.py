"""Queues that threads share."""

from __future__ import annotations

from collections import deque
from heapq import heappop, heappush

from _builtins.checks import raise_value_error
from _intrinsics import Auto, exposed, overridable
from _threading.locks import Condition, Lock
from _threading.waiting import NEVER, Line, deadline_after


class Empty(Exception):
    pass


class Full(Exception):
    pass


def _deadline(block: bool | int, timeout: float | None) -> int:
    if not block:
        return 0
    if timeout is not None and timeout < 0:
        raise_value_error("'timeout' must be a non-negative number")
    return deadline_after(timeout)


@overridable
class Queue[T]:
    maxsize: int
    unfinished_tasks: int
    mutex: Lock
    not_empty: Condition
    not_full: Condition
    all_tasks_done: Condition
    _items: deque[T]

    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize, self.mutex, self._items = maxsize, Lock(), deque[T]()
        self.not_empty, self.not_full = Condition(self.mutex), Condition(self.mutex)
        self.all_tasks_done = Condition(self.mutex)
        self._init(maxsize)

    @exposed
    def _init(self, maxsize: int) -> None:
        pass

    @property
    def queue(self) -> Auto:
        return self._items

    @exposed
    def _qsize(self) -> int:
        return len(self._items)

    @exposed
    def _put(self, item: T) -> None:
        self._items.append(item)

    @exposed
    def _get(self) -> T:
        return self._items.popleft()

    def qsize(self) -> int:
        with self.mutex:
            return self._qsize()

    def empty(self) -> bool:
        with self.mutex:
            return self._qsize() == 0

    def full(self) -> bool:
        with self.mutex:
            return 0 < self.maxsize <= self._qsize()

    def put(self, item: T, block: bool | int = True, timeout: float | None = None) -> None:
        with self.mutex:
            if self.maxsize > 0:
                deadline = _deadline(block, timeout)
                while self._qsize() >= self.maxsize:
                    is_in_time = block and self.not_full._wait_until(deadline)
                    if not is_in_time and self._qsize() >= self.maxsize:
                        raise Full
            self._put(item)
            self.unfinished_tasks += 1
            self.not_empty._line.wake(1)

    def get(self, block: bool | int = True, timeout: float | None = None) -> T:
        with self.mutex:
            deadline = _deadline(block, timeout)
            while self._qsize() == 0:
                is_in_time = block and self.not_empty._wait_until(deadline)
                if not is_in_time and self._qsize() == 0:
                    raise Empty
            item = self._get()
            self.not_full._line.wake(1)
            return item

    def put_nowait(self, item: T) -> None:
        self.put(item, False)

    def get_nowait(self) -> T:
        return self.get(False)

    def task_done(self) -> None:
        with self.mutex:
            if self.unfinished_tasks <= 0:
                raise_value_error("task_done() called too many times")
            self.unfinished_tasks -= 1
            if self.unfinished_tasks == 0:
                self.all_tasks_done._line.wake_all()

    def join(self) -> None:
        with self.mutex:
            while self.unfinished_tasks:
                self.all_tasks_done._wait_until(NEVER)


@overridable
class LifoQueue[T](Queue[T]):
    _list: list[T]

    def __init__(self, maxsize: int = 0) -> None:
        super().__init__(maxsize)
        self._list = []

    @property
    def queue(self) -> Auto:
        return self._list

    @exposed
    def _qsize(self) -> int:
        return len(self._list)

    @exposed
    def _put(self, item: T) -> None:
        self._list.append(item)

    @exposed
    def _get(self) -> T:
        return self._list.pop()


@overridable
class PriorityQueue[T](Queue[T]):
    _heap: list[T]

    def __init__(self, maxsize: int = 0) -> None:
        super().__init__(maxsize)
        self._heap = []

    @property
    def queue(self) -> Auto:
        return self._heap

    @exposed
    def _qsize(self) -> int:
        return len(self._heap)

    @exposed
    def _put(self, item: T) -> None:
        heappush(self._heap, item)

    @exposed
    def _get(self) -> T:
        return heappop(self._heap)


@overridable
class SimpleQueue[T]:
    _items: deque[T]
    _line: Line

    def __init__(self) -> None:
        self._items, self._line = deque[T](), Line()

    def qsize(self) -> int:
        return len(self._items)

    def empty(self) -> bool:
        return not self._items

    def put(self, item: T, block: bool | int = True, timeout: float | None = None) -> None:
        self._items.append(item)
        self._line.wake(1)

    def get(self, block: bool | int = True, timeout: float | None = None) -> T:
        deadline = _deadline(block, timeout)
        while not self._items:
            if not (block and self._line.wait(deadline)) and not self._items:
                raise Empty
        return self._items.popleft()

    def put_nowait(self, item: T) -> None:
        self.put(item)

    def get_nowait(self) -> T:
        return self.get(False)
