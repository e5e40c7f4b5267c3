"""Compiled coroutines and generators under asyncio, and compiled code under shared modules."""

# postc: slow

import asyncio
import contextlib
import functools
import logging
import os
import sys
import threading
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path
from typing import Any


class Refused(Exception):
    def __init__(self, code: int) -> None:
        super().__init__(f"refused {code}")
        self.code = code


class Echo(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = transport

    def data_received(self, data: bytes) -> None:
        self.transport.write(data.upper())
        self.transport.close()


class Session:
    async def __aenter__(self) -> str:
        await asyncio.sleep(0)
        return "open"

    async def __aexit__(self, *error: object) -> None:
        print("session closed")


class Lines(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        lines = self.format(record).splitlines()
        print(record.levelname, lines[0], lines[-1])


class Worker(threading.Thread):
    def __init__(self, count: int) -> None:
        super().__init__(name="worker")
        self.count = count

    def run(self) -> None:
        self.total = sum(range(self.count))


async def square(n: int, delay: float = 0) -> int:
    await asyncio.sleep(delay)
    if n < 0:
        raise Refused(n)
    return n * n


async def stubborn() -> None:
    try:
        await asyncio.Event().wait()
    except asyncio.CancelledError:
        print("cancelled")
        raise
    finally:
        await asyncio.sleep(0)
        print("cleaned up")


async def ticks(count: int) -> AsyncIterator[int]:
    for at in range(count):
        yield await square(at)


async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    async for line in reader:
        writer.write(line[::-1])
        break
    writer.close()


async def talk(server: asyncio.Server) -> bytes:
    async with server:
        reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
        writer.write(b"ping\n")
        answer: bytes = await reader.read()
        writer.close()
        return answer


async def main() -> int:
    loop = asyncio.get_running_loop()
    print(await asyncio.gather(square(2, 0.01), square(-1), square(3), return_exceptions=True))
    task = asyncio.create_task(stubborn())
    await asyncio.sleep(0)
    task.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await task
    try:
        await asyncio.wait_for(square(1, 5), 0.01)
    except TimeoutError:
        print("too slow", task.cancelled())
    try:
        async with asyncio.TaskGroup() as group:
            group.create_task(square(-7))
            group.create_task(stubborn())
    except* Refused as refusals:
        print(refusals.exceptions)
    async with Session() as state:
        print(state, [n async for n in ticks(3)])
    print([await it for it in asyncio.as_completed([square(5, 0.05), square(4)])])
    with ThreadPoolExecutor(1) as pool:
        print(await loop.run_in_executor(pool, functools.partial(pow, 2), 5))
    print(
        await asyncio.to_thread(lambda a, b=1: a + b, 2, b=3), asyncio.iscoroutinefunction(square)
    )
    print(await talk(await loop.create_server(Echo, "127.0.0.1", 0)))
    print(await talk(await asyncio.start_server(serve, "127.0.0.1", 0)))
    try:
        await asyncio.create_task(square(-2))
    except Refused as error:
        logging.getLogger("app").exception("code %d", error.code)
    return 3


def shared() -> None:
    worker = Worker(5)
    worker.start()
    worker.join()
    days: list[Any] = [date(2024, 1, 2), date(2023, 5, 6)]
    print(worker.name, worker.total, days[0] < days[1], Path("a") / "b")
    os.environ["TIERS"] = "set"
    theirs = asyncio.unix_events.os if sys.platform != "win32" else os
    theirs.environ["TIERS_TOO"] = "also"
    print(theirs.environ.get("TIERS"), os.getenv("TIERS_TOO"))


logging.getLogger("app").addHandler(Lines())
print(asyncio.run(main()))
shared()
