"""Primitives for a library's C callers: runtime/library/. An address of zero means no memory."""

from _intrinsics import primitive


@primitive("post_library_allocate")
def allocate(size: int) -> int:
    """Memory that the caller frees."""


@primitive("post_library_copy")
def copy(data: bytes) -> int:
    """The same, holding these bytes and a NUL."""


@primitive("post_library_read")
def read(address: int, size: int) -> bytes | None:
    """A negative size asks for all before the first NUL."""


@primitive("post_library_set_error")
def set_error(name: str, message: str) -> None: ...
