import heapq
import types
from collections import deque
from collections.abc import (
    AsyncGenerator,
    AsyncIterable,
    AsyncIterator,
    Awaitable,
    Callable,
    Coroutine,
    Generator,
)
from dataclasses import dataclass
from typing import Any, Protocol


@dataclass
class Sleep:
    ticks: int

    def __await__(self) -> Generator["Sleep", int, int]:
        now = yield self
        return now


class Future[T]:
    def __init__(self) -> None:
        self.results: list[T] = []

    def __await__(self) -> Generator[Any, None, T]:
        while not self.results:
            yield None
        return self.results[0]


@types.coroutine
def pause() -> Generator[None, Any, None]:
    yield


class Later:
    def __await__(self) -> Generator[Any, None, int]:
        return double(21).__await__()


def run[T](coroutine: Coroutine[Any, Any, T]) -> T:
    reply = None
    while True:
        try:
            request = coroutine.send(reply)
        except StopIteration as stop:
            return stop.value
        reply = request.ticks if isinstance(request, Sleep) else None


def show(label: str, action: Callable[[], object]) -> None:
    try:
        print(label, action())
    except BaseException as error:
        print(label, repr(error), repr(error.__cause__), repr(error.__context__))


async def double(n: int) -> int:
    await pause()
    return 2 * n


async def fibonacci(n: int):
    if n < 2:
        return await Sleep(n)
    return await fibonacci(n - 1) + await fibonacci(n - 2)


class Source(Protocol):
    async def read(self) -> str: ...


class Base:
    async def read(self) -> str:
        return "base"


class Derived(Base):
    async def read(self) -> str:
        await pause()
        return await super().read() + "+"


async def gather[T](awaitables: list[Awaitable[T]]) -> list[T]:
    return [await awaitable for awaitable in awaitables]


async def apply(function: Callable[[int], Awaitable[int]], n: int) -> int:
    return await function(n)


async def basics() -> None:
    print(await double(1), await fibonacci(7), await Later(), await apply(double, 4))
    mixed: list[Awaitable[int]] = [double(1), Sleep(3), Later()]
    print(await gather(mixed))
    sources: list[Source] = [Base(), Derived()]
    print([await source.read() for source in sources])
    once = double(2)
    print(type(once).__name__, once.__name__, await once)
    try:
        await once
    except RuntimeError as error:
        print(error)


class Loop:
    def __init__(self) -> None:
        self.ready: deque[tuple[Coroutine[Any, Any, None], int | None]] = deque()
        self.timers: list[tuple[int, int]] = []
        self.sleepers: list[Coroutine[Any, Any, None]] = []

    def run(self) -> None:
        now = 0
        while self.ready or self.timers:
            if self.timers and all(reply is None for _, reply in self.ready):
                now, at = heapq.heappop(self.timers)
                self.ready.append((self.sleepers[at], now))
            task, reply = self.ready.popleft()
            try:
                request = task.send(reply)
            except StopIteration:
                continue
            match request:
                case Sleep(ticks):
                    heapq.heappush(self.timers, (now + ticks, len(self.sleepers)))
                    self.sleepers.append(task)
                case _:
                    self.ready.append((task, None))


def scheduling() -> None:
    answer = Future[str]()

    async def producer(name: str, ticks: int) -> None:
        for _ in range(2):
            print(name, await Sleep(ticks))
        answer.results.append(name)

    async def consumer() -> None:
        print("first was", await answer)

    loop = Loop()
    for task in (consumer(), producer("slow", 5), producer("fast", 2)):
        loop.ready.append((task, None))
    loop.run()


class Lock:
    def __init__(self, swallows: bool) -> None:
        self.swallows = swallows

    async def __aenter__(self) -> str:
        await pause()
        return "held"

    async def __aexit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        await pause()
        print("released", repr(error))
        return self.swallows


async def managers() -> int:
    async with Lock(True) as outer, Lock(False):
        raise KeyError(outer)
    async with Lock(False):
        return 7


async def cancellable() -> str:
    try:
        await double(1)
    except TimeoutError:
        await pause()
        return "timed out"
    finally:
        print("cleaned up")
    return "finished"


async def stops() -> None:
    raise StopIteration


def control() -> None:
    c = cancellable()
    show("too soon", lambda: c.send(1))
    print(c.send(None), c.cr_suspended)

    async def second() -> None:
        await c

    show("twice", lambda: second().send(None))
    print(c.throw(TimeoutError()))
    show("result", lambda: c.send(None))
    show("again", lambda: c.send(None))
    d = cancellable()
    d.send(None)
    d.close()
    cancellable().send(None)
    show("stop", lambda: run(stops()))
    print(list(double(1).__await__()))


async def ticks(n: int) -> AsyncIterator[int]:
    try:
        for i in range(n):
            await pause()
            yield i
    finally:
        print("ticks ended")


async def squares(source: AsyncIterable[int]):
    async for item in source:
        yield item * item


class Lines:
    def __init__(self, text: str) -> None:
        self.lines = text.split()

    def __aiter__(self) -> "Lines":
        return self

    async def __anext__(self) -> str:
        if not self.lines:
            raise StopAsyncIteration
        return self.lines.pop(0)


async def totals() -> AsyncGenerator[int, int]:
    total = 0
    try:
        while True:
            try:
                total += yield total
            except ValueError:
                total = await Sleep(100)
    finally:
        await pause()
        print("totals closed")


async def leaks() -> AsyncIterator[int]:
    yield 1
    raise StopAsyncIteration


async def streams() -> None:
    print([x async for x in squares(ticks(4)) if x], {x: await double(x) async for x in ticks(2)})
    async for line in Lines("a b"):
        print(line)
    else:
        print("no more")
    async for _ in ticks(5):
        break
    lazy = (await double(x) for x in range(3))
    print(await anext(lazy), [x async for x in lazy], await anext(lazy, "end"))
    stored: list[AsyncIterator[int]] = [ticks(1), (x + 1 async for x in aiter(ticks(2)))]
    print([x for source in stored async for x in source])
    g = totals()
    print(await g.asend(None), await g.asend(2), await g.athrow(ValueError()), await g.asend(1))
    await g.aclose()
    await g.aclose()
    print(await anext(g, -1), type(g).__name__)
    try:
        async for _ in leaks():
            pass
    except RuntimeError as error:
        print(error)


def overlap() -> None:
    g = ticks(2)
    first = g.__anext__()
    first.send(None)
    show("busy", lambda: g.__anext__().send(None))
    show("item", lambda: first.send(None))
    show("reused", lambda: first.send(None))


run(basics())
scheduling()
print(run(managers()))
control()
run(streams())
overlap()
