"""Exceptions that cross the boundary."""

from __future__ import annotations

from typing import NoReturn

from _builtins.exceptions import PythonOrigin
from _intrinsics import Auto, blank, cold, each, inline, unchecked_cast, unlikely
from _runtime import python

from _python.any import Any
from _python.unwrapping import from_python
from _python.wrapping import Boxed, wrap

# How many causes and contexts of one exception are converted: Python's chains may be cycles.
LINKS_MAX = 64


class Original(PythonOrigin):
    value: Any

    def __init__(self, value: Any) -> None:
        self.value = value

    def name(self) -> str:
        return required(python.type_name(self.value))

    def qualified_name(self) -> str:
        return self.value._type()._class_name()

    def text(self) -> str:
        return str(self.value)

    def representation(self) -> str:
        return repr(self.value)


@cold
def raise_python_error() -> NoReturn:
    raise _native_exception(python.take_error(), LINKS_MAX)


def raise_if_failed() -> None:
    if python.failed():
        raise_python_error()


@inline
def required[T](result: T | None) -> T:
    """A primitive's result, unless it failed."""
    if result is None:
        raise_python_error()
    return result


@inline
def checked(result: int) -> int:
    if unlikely(result < 0):
        raise_python_error()
    return result


@inline
def _builtin_classes() -> Auto:
    """Each comes before its base."""
    # fmt: off
    return (
        FloatingPointError, OverflowError, ZeroDivisionError, ArithmeticError, AssertionError,
        AttributeError, BufferError, EOFError, ModuleNotFoundError, ImportError, IndexError,
        KeyError, LookupError, MemoryError, UnboundLocalError, NameError, BlockingIOError,
        ChildProcessError, BrokenPipeError, ConnectionAbortedError, ConnectionRefusedError,
        ConnectionResetError, ConnectionError, FileExistsError, FileNotFoundError, InterruptedError,
        IsADirectoryError, NotADirectoryError, PermissionError, ProcessLookupError, TimeoutError,
        OSError, ReferenceError, NotImplementedError, RecursionError, RuntimeError,
        StopAsyncIteration, StopIteration, TabError, IndentationError, SyntaxError, SystemError,
        TypeError, UnicodeDecodeError, UnicodeEncodeError, UnicodeTranslateError, UnicodeError,
        ValueError, BytesWarning, DeprecationWarning, EncodingWarning, FutureWarning, ImportWarning,
        PendingDeprecationWarning, ResourceWarning, RuntimeWarning, SyntaxWarning, UnicodeWarning,
        UserWarning, Warning, Exception, GeneratorExit, KeyboardInterrupt, SystemExit,
    )
    # fmt: on


@cold
def _blank_like(error: Any) -> BaseException:
    """An instance of the nearest built-in class. Going by name links none of Python's classes."""
    for ancestor in error._type()._field("__mro__").__iter__():
        name = ancestor._class_name()
        for kind in each(_builtin_classes()):
            if name == kind.__name__:
                return blank(kind)
    return blank(BaseException)


def _text_field(error: Any, name: str) -> str | None:
    value = error._field(name)
    return None if python.has_kind(value, python.KIND_NONE) else str(value)


def _copy_place[E](error: Any, native: E) -> None:
    native.start = from_python(error._field("start"), int)
    native.end = from_python(error._field("end"), int)
    native.reason = str(error._field("reason"))


def _copy_fields(error: Any, native: BaseException) -> None:
    if isinstance(native, OSError):
        code = error._field("errno")
        if python.has_kind(code, python.KIND_INT):
            native.errno = from_python(code, int)
        native.strerror = _text_field(error, "strerror")
        native.filename = _text_field(error, "filename")
        native.filename2 = _text_field(error, "filename2")
    elif isinstance(native, UnicodeDecodeError):
        native.encoding = str(error._field("encoding"))
        native.object = required(python.to_bytes(error._field("object")))
        _copy_place(error, native)
    elif isinstance(native, UnicodeEncodeError):
        native.encoding = str(error._field("encoding"))
        native.object = str(error._field("object"))
        _copy_place(error, native)
    elif isinstance(native, UnicodeTranslateError):
        native.object = str(error._field("object"))
        _copy_place(error, native)
    elif isinstance(native, SyntaxError):
        native.lineno = None
        native.offset = None


def _native_link(error: Any, name: str, links_left: int) -> BaseException | None:
    link = error._field(name)
    if links_left == 0 or python.has_kind(link, python.KIND_NONE):
        return None
    return _native_exception(link, links_left // 2)


@cold
def _native_exception(error: Any, links_left: int) -> BaseException:
    native = _blank_like(error)
    native._python = Original(error)
    native.args = from_python(error._field("args"), tuple[object])
    native.__cause__ = _native_link(error, "__cause__", links_left)
    native.__context__ = _native_link(error, "__context__", links_left)
    native.__suppress_context__ = bool(error._field("__suppress_context__"))
    _copy_fields(error, native)
    return native


def _python_class(error: BaseException) -> Any:
    name = "BaseException"
    for kind in each(_builtin_classes()):
        if isinstance(error, kind):
            name = kind.__name__
            break
    return required(python.exception_class(name))


def exception_to_python(error: BaseException) -> Any:
    """The original, or else a new instance of the nearest built-in class."""
    origin = error._python
    if origin is not None:
        return unchecked_cast(origin, Original).value
    no_names = required(python.new_tuple(0))
    return required(python.call(_python_class(error), wrap(error.args, Boxed), no_names))


def python_exception_matches(error: BaseException, classes: Any) -> bool:
    origin = error._python
    given = _python_class(error) if origin is None else unchecked_cast(origin, Original).value
    return checked(python.exception_matches(given, classes)) != 0
