"""Primitives for clocks. runtime/include/post_clock.h describes each."""

from _builtins.buffer import Buffer
from _intrinsics import Word, primitive

TIME_FIELDS = 10


@primitive("post_clock_read")
def clock_read(clock: Word) -> int: ...


@primitive("post_clock_sleep", effect="blocks")
def clock_sleep(nanoseconds: Word) -> None: ...


@primitive("post_clock_split")
def clock_split(seconds: Word, local: bool, fields: Buffer[Word]) -> str | None: ...


@primitive("post_clock_join")
def clock_join(fields: Buffer[Word]) -> int: ...
