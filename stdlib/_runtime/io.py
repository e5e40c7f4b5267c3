"""Primitives for files and the command line. runtime/include/post_io.h describes each."""

from _intrinsics import Word, external, primitive, resource

OPEN_READ = 1
OPEN_WRITE = 2
OPEN_CREATE = 4
OPEN_TRUNCATE = 8
OPEN_APPEND = 16
OPEN_EXCLUSIVE = 32

FLUSH_LINES = 1
WRITE_THROUGH = 2

WRITE_CLOSED = 1
WRITE_SURROGATE = 2


@resource
@external("post_stream_type")
class Stream:
    """A file descriptor and its buffers."""


@primitive("post_file_open", effect="blocks")
def file_open(path: bytes, access: Word) -> Word: ...


@primitive("post_file_create_private", effect="blocks")
def file_create_private(path: bytes, is_fleeting: bool) -> Word: ...


@primitive("post_file_close", effect="blocks")
def file_close(descriptor: Word) -> Word: ...


@primitive("post_file_check")
def file_check(descriptor: Word) -> Word: ...


@primitive("post_error_text")
def error_text(code: Word) -> str: ...


@primitive("post_output_is_unbuffered")
def output_is_unbuffered() -> bool: ...


@primitive("post_stream_new")
def stream_new(descriptor: Word, owned: bool) -> Stream: ...


@primitive("post_stream_standard", uses="streams")
def stream_standard(descriptor: Word) -> Stream: ...


@primitive("post_stream_descriptor")
def stream_descriptor(stream: Stream) -> Word: ...


@primitive("post_stream_is_owned")
def stream_is_owned(stream: Stream) -> bool: ...


@primitive("post_stream_is_terminal")
def stream_is_terminal(stream: Stream) -> bool: ...


@primitive("post_stream_flush_policy")
def stream_flush_policy(stream: Stream) -> Word: ...


@primitive("post_stream_set_flush_policy")
def stream_set_flush_policy(stream: Stream, policy: Word) -> None: ...


@primitive("post_stream_write", effect="switches")
def stream_write(stream: Stream, data: bytes, size: Word) -> Word: ...


@primitive("post_stream_set_escapes")
def stream_set_escapes(stream: Stream, escapes: bool) -> None: ...


@primitive("post_stream_write_text", effect="switches")
def stream_write_text(stream: Stream, text: str) -> Word: ...


@primitive("post_stream_flush", effect="switches")
def stream_flush(stream: Stream) -> Word: ...


@primitive("post_stream_close", effect="switches")
def stream_close(stream: Stream) -> Word: ...


@primitive("post_stream_flush_all")
def stream_flush_all() -> Word: ...


@primitive("post_stream_seek", effect="switches")
def stream_seek(stream: Stream, offset: Word, whence: Word) -> int: ...


@primitive("post_stream_tell", effect="switches")
def stream_tell(stream: Stream) -> int: ...


@primitive("post_stream_truncate")
def stream_truncate(stream: Stream, size: Word) -> Word: ...


@primitive("post_stream_fill", effect="switches")
def stream_fill(stream: Stream) -> Word: ...


@primitive("post_stream_available")
def stream_available(stream: Stream) -> Word: ...


@primitive("post_stream_set_buffer")
def stream_set_buffer(stream: Stream, size: Word, is_writable: bool) -> Word: ...


@primitive("post_stream_buffer_size", effect="switches")
def stream_buffer_size(stream: Stream) -> Word: ...


@primitive("post_stream_write_binary", effect="switches")
def stream_write_binary(stream: Stream, data: bytes, size: Word) -> Word: ...


@primitive("post_stream_flush_binary", effect="switches")
def stream_flush_binary(stream: Stream) -> Word: ...


@primitive("post_stream_size_left")
def stream_size_left(stream: Stream) -> int: ...


@primitive("post_stream_read", effect="switches")
def stream_read(stream: Stream, target: bytes) -> Word: ...


@primitive("post_stream_line_size")
def stream_line_size(stream: Stream) -> Word: ...


@primitive("post_stream_peek")
def stream_peek(stream: Stream, size: Word) -> bytes: ...


@primitive("post_stream_take")
def stream_take(stream: Stream, size: Word) -> bytes: ...


@primitive("post_argument_count")
def argument_count() -> Word: ...


@primitive("post_argument")
def argument(index: Word) -> str: ...


@primitive("post_write_error_text")
def write_error_text(code: Word) -> str: ...
