"""Primitives for a library's C callers: runtime/library/. An address of zero means no memory."""

from _intrinsics import Word, primitive


@primitive("post_library_copy")
def copy(data: bytes) -> Word:
    """These bytes and a NUL, in memory that the caller frees."""


@primitive("post_library_read")
def read(address: Word, size: Word) -> bytes | None:
    """A negative size asks for all before the first NUL."""


@primitive("post_library_set_error")
def set_error(name: str, message: str) -> None: ...


@primitive("post_library_view_rank")
def view_rank(view: Word) -> Word:
    """Negative if the view lacks a part."""


@primitive("post_library_view_start")
def view_start(view: Word) -> Word: ...


@primitive("post_library_view_extent")
def view_extent(view: Word, axis: Word) -> Word: ...


@primitive("post_library_view_stride")
def view_stride(view: Word, axis: Word) -> Word: ...


@primitive("post_library_new_view")
def new_view(rank: Word, size: Word) -> Word:
    """With room for `size` bytes of elements. The caller frees it."""


@primitive("post_library_set_view_axis")
def set_view_axis(view: Word, axis: Word, extent: Word, stride: Word) -> None: ...
