"""Files in memory, and the names that files from `open` need."""

# ruff: noqa: F401

from _builtins.files import BinaryIO as BufferedIOBase
from _builtins.opening import open
from _builtins.text_files import TextIO as TextIOBase
from _io.memory import BytesIO, StringIO

SEEK_SET = 0
SEEK_CUR = 1
SEEK_END = 2
DEFAULT_BUFFER_SIZE = 8192


class UnsupportedOperation(OSError):
    pass
