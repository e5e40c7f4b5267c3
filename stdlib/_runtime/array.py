"""Primitives that move array elements. runtime/include/post_array.h describes each."""

from _intrinsics import Word, primitive


@primitive("post_copy_strided")
def copy_strided(
    to: Word,
    to_row: Word,
    to_step: Word,
    source: Word,
    source_row: Word,
    source_step: Word,
    rows: Word,
    count: Word,
    size: Word,
) -> None: ...


@primitive("post_gather")
def gather(to: Word, source: Word, offsets: Word, count: Word, size: Word) -> None: ...


@primitive("post_scatter")
def scatter(
    to: Word, offsets: Word, source: Word, source_step: Word, count: Word, size: Word
) -> None: ...


@primitive("post_zero_bytes")
def zero_bytes(to: Word, size: Word) -> None: ...
