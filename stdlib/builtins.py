"""The names that every module sees."""

# ruff: noqa: F401, F821

from sys import exit
from sys import exit as quit

from _builtins.adapters import enumerate, filter, map, reversed, zip
from _builtins.coroutines import aiter, anext
from _builtins.dict import dict
from _builtins.exception_groups import BaseExceptionGroup, ExceptionGroup
from _builtins.exceptions import (
    ArithmeticError,
    AssertionError,
    AttributeError,
    BaseException,
    BufferError,
    BytesWarning,
    DeprecationWarning,
    EncodingWarning,
    EOFError,
    Exception,
    FloatingPointError,
    FutureWarning,
    GeneratorExit,
    ImportError,
    ImportWarning,
    IndentationError,
    IndexError,
    KeyboardInterrupt,
    KeyError,
    LookupError,
    MemoryError,
    ModuleNotFoundError,
    NameError,
    NotImplementedError,
    OverflowError,
    PendingDeprecationWarning,
    RecursionError,
    ReferenceError,
    ResourceWarning,
    RuntimeError,
    RuntimeWarning,
    StopAsyncIteration,
    StopIteration,
    SyntaxError,
    SyntaxWarning,
    SystemError,
    SystemExit,
    TabError,
    TypeError,
    UnboundLocalError,
    UnicodeWarning,
    UserWarning,
    ValueError,
    Warning,
    ZeroDivisionError,
)
from _builtins.inspection import callable, hash, id, len
from _builtins.iteration import iter, next
from _builtins.list import list
from _builtins.numbers import abs, bin, bool, complex, divmod, float, hex, int, oct, pow, round
from _builtins.objects import Ellipsis, object
from _builtins.opening import input, open
from _builtins.os_errors import (
    BlockingIOError,
    BrokenPipeError,
    ChildProcessError,
    ConnectionAbortedError,
    ConnectionError,
    ConnectionRefusedError,
    ConnectionResetError,
    FileExistsError,
    FileNotFoundError,
    InterruptedError,
    IsADirectoryError,
    NotADirectoryError,
    OSError,
    PermissionError,
    ProcessLookupError,
    TimeoutError,
)
from _builtins.os_errors import OSError as EnvironmentError
from _builtins.os_errors import OSError as IOError
from _builtins.printing import print
from _builtins.range import range
from _builtins.reductions import all, any, max, min, sorted, sum
from _builtins.set import frozenset, set
from _builtins.slice import slice
from _builtins.text import ascii, bytearray, bytes, chr, format, memoryview, ord, repr, str
from _builtins.tuple import tuple
from _builtins.unicode_errors import (
    UnicodeDecodeError,
    UnicodeEncodeError,
    UnicodeError,
    UnicodeTranslateError,
)

isinstance = __intrinsic__("isinstance")
issubclass = __intrinsic__("issubclass")
getattr = __intrinsic__("getattr")
hasattr = __intrinsic__("hasattr")
setattr = __intrinsic__("setattr")
delattr = __intrinsic__("delattr")
vars = __intrinsic__("vars")
type = __intrinsic__("type")
super = __intrinsic__("super")
property = __intrinsic__("property")
staticmethod = __intrinsic__("staticmethod")
classmethod = __intrinsic__("classmethod")
NotImplemented = __intrinsic__("NotImplemented")
