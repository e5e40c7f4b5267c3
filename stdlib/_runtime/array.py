"""Primitives that move array elements. runtime/include/post_array.h describes each."""

from _intrinsics import primitive


@primitive("post_copy_strided")
def copy_strided(
    to: int,
    to_row: int,
    to_step: int,
    source: int,
    source_row: int,
    source_step: int,
    rows: int,
    count: int,
    size: int,
) -> None: ...


@primitive("post_gather")
def gather(to: int, source: int, offsets: int, count: int, size: int) -> None: ...


@primitive("post_scatter")
def scatter(
    to: int, offsets: int, source: int, source_step: int, count: int, size: int
) -> None: ...


@primitive("post_zero_bytes")
def zero_bytes(to: int, size: int) -> None: ...
