"""Primitives for clocks. runtime/include/post_clock.h describes each."""

from _builtins.buffer import Buffer
from _intrinsics import primitive

TIME_FIELDS = 10


@primitive("post_clock_read")
def clock_read(clock: int) -> int: ...


@primitive("post_clock_sleep")
def clock_sleep(nanoseconds: int) -> None: ...


@primitive("post_clock_split")
def clock_split(seconds: int, local: bool, fields: Buffer[int]) -> str | None: ...


@primitive("post_clock_join")
def clock_join(fields: Buffer[int]) -> int: ...
