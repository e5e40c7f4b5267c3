"""Exceptions that cross the boundary."""

from __future__ import annotations

from typing import NoReturn

from _builtins.exceptions import PythonOrigin
from _builtins.tracebacks import file_and_module
from _intrinsics import (
    Auto,
    blank,
    cold,
    each,
    fits,
    has_interpreter,
    inline,
    is_builtin_class,
    is_class,
    names_exception_groups,
    type_of,
    unchecked_cast,
    unlikely,
    visit,
    zero,
)
from _runtime import python
from _runtime.exceptions import site_function, site_line, trace_site, trace_size

from _python.objects import PyObject
from _python.proxies import ProxyOf, native_of, wrap_instance
from _python.twins import native_twin, python_twin
from _python.unwrapping import from_python
from _python.wrapping import to_python

# How many causes and contexts of one exception are converted: Python's chains may be cycles.
LINKS_MAX = 64


class Frames(PythonOrigin):
    """The part of a traceback that interpreted code has added to. Native lines come after it."""

    trace: PyObject

    def __init__(self, trace: PyObject) -> None:
        self.trace = trace

    def is_only_frames(self) -> bool:
        return True

    def frames(self) -> str:
        if has_interpreter():
            show = required(python.import_module("_postc.reports"))._getattr("frames_of")
            return str(show(self.trace))
        else:
            return ""


class Original(Frames):
    value: PyObject

    def __init__(self, value: PyObject) -> None:
        self.value = value
        if has_interpreter():
            self.trace = value._field("__traceback__")

    def name(self) -> str:
        return required(python.type_name(self.value))

    def qualified_name(self) -> str:
        return self.value._type()._class_name()

    def is_only_frames(self) -> bool:
        return False

    def text(self) -> str:
        return str(self.value)

    def representation(self) -> str:
        return repr(self.value)


@cold
def raise_python_error() -> NoReturn:
    raise exception_from_python(python.take_error())


def exception_from_python(error: PyObject) -> BaseException:
    return _native_exception(error, LINKS_MAX)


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
def _blank_like(error: PyObject) -> BaseException:
    """An instance of the nearest built-in class. Going by name links none of Python's classes."""
    for ancestor in error._type()._field("__mro__").__iter__():
        name = ancestor._class_name()
        if names_exception_groups() and name in ("ExceptionGroup", "BaseExceptionGroup"):
            return _group_like(error)
        if has_interpreter() and "." in name:
            if (twin := native_twin(error, ancestor, Exception)) is not None:
                return twin
        for kind in each(_builtin_classes()):
            if name == kind.__name__:
                return blank(kind)
    return blank(BaseException)


def _group_like(error: PyObject) -> BaseException:
    members = [exception_from_python(member) for member in error._field("exceptions").__iter__()]
    return BaseExceptionGroup(str(error._field("message")), members)


def _text_field(error: PyObject, name: str) -> str | None:
    value = error._field(name)
    return None if python.has_kind(value, python.KIND_NONE) else str(value)


def _copy_place[E](error: PyObject, native: E) -> None:
    native.start = from_python(error._field("start"), int)
    native.end = from_python(error._field("end"), int)
    native.reason = str(error._field("reason"))


def _copy_fields(error: PyObject, native: BaseException) -> None:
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


def _native_link(error: PyObject, name: str, links_left: int) -> BaseException | None:
    link = error._field(name)
    if links_left == 0 or python.has_kind(link, python.KIND_NONE):
        return None
    return _native_exception(link, links_left // 2)


@cold
def _native_exception(error: PyObject, links_left: int) -> BaseException:
    own = native_of(python.carried(error), BaseException)
    if own is not None:
        if has_interpreter() and not (trace := error._field("__traceback__"))._is(None):
            own._trace, own._python = zero(object), Frames(trace)
        return own
    native = _blank_like(error)
    native._python = Original(error)
    native.args = from_python(error._field("args"), tuple[object, ...])
    native.__cause__ = _native_link(error, "__cause__", links_left)
    native.__context__ = _native_link(error, "__context__", links_left)
    native.__suppress_context__ = bool(error._field("__suppress_context__"))
    _copy_fields(error, native)
    return native


def builtin_class(name: str) -> PyObject | None:
    if names_exception_groups() and name.endswith("ExceptionGroup"):
        base = required(python.group_class())
        # The C API has no name for the other.
        return base if name == "BaseExceptionGroup" else base("", [Exception()])._type()
    return python.builtin_class(name)


def builtin_base_of[E](subclass: type[E]) -> PyObject:
    for kind in each(_builtin_classes()):
        if fits(subclass, kind):
            return required(builtin_class(kind.__name__))
    is_group = fits(subclass, BaseExceptionGroup)
    return required(python.group_class() if is_group else builtin_class("BaseException"))


def builtin_class_of(error: BaseException) -> PyObject:
    name = "BaseException"
    for kind in each(_builtin_classes()):
        if isinstance(error, kind):
            name = kind.__name__
            break
    if names_exception_groups() and isinstance(error, BaseExceptionGroup):
        name = "ExceptionGroup" if isinstance(error, Exception) else "BaseExceptionGroup"
    return required(builtin_class(name))


def exception_to_python(error: BaseException) -> PyObject:
    return _with_history(error, LINKS_MAX) if has_interpreter() else _counterpart(error)


@cold
def _with_history(error: BaseException, links_left: int) -> PyObject:
    """With the lines that it has passed in compiled code, and what led to it there."""
    converted, origin = _counterpart(error), error._python
    if trace_size(error) != 0 or origin is not None and origin.is_only_frames():
        inner = python.none() if origin is None else unchecked_cast(origin, Frames).trace
        converted._setattr("__traceback__", inner)
    for at in range(trace_size(error)):
        site = trace_site(error, at)
        python.add_line(converted, file_and_module(site)[0], site_function(site), site_line(site))
    for name, link in (("__cause__", error.__cause__), ("__context__", error.__context__)):
        if link is not None and links_left != 0:
            converted._setattr(name, _with_history(link, links_left // 2))
    if error.__suppress_context__:
        converted._setattr("__suppress_context__", True)
    return converted


def _counterpart(error: BaseException) -> PyObject:
    """The original; or for a class of the program, a proxy; or else a new instance of the nearest
    built-in class."""
    origin = error._original()
    if origin is not None:
        return unchecked_cast(origin, Original).value
    proxy = visit(error, PyObject | None, _proxy_if_own)
    if proxy is not None:
        return proxy
    no_names = required(python.new_tuple(0))
    return required(python.call(builtin_class_of(error), to_python(error.args), no_names))


def _proxy_if_own[E](error: E) -> PyObject | None:
    if is_class(error):
        return wrap_instance(error)
    elif has_interpreter() and not is_builtin_class(type_of(error)):
        return python_twin(error)
    else:
        return None


@cold
def raise_in_caller(error: BaseException) -> None:
    """Sets the Python error for the C that called native code. If that passes it on, the program
    gets the same exception back, with its traceback."""
    converted = exception_to_python(error)
    if error._original() is None and python.proxy_of(converted) is None:
        checked(python.carry(converted, ProxyOf[BaseException](error)))
    python.set_error(converted)


def exception_attribute(error: BaseException, name: str) -> PyObject:
    """An attribute that the exception's native class lacks, as its Python class may have."""
    return _counterpart(error)._getattr(name)


def python_exception_matches(error: BaseException, classes: PyObject) -> bool:
    origin = error._original()
    if origin is not None:
        given = unchecked_cast(origin, Original).value
    else:
        given = _counterpart(error) if has_interpreter() else builtin_class_of(error)
    return checked(python.exception_matches(given, classes)) != 0
