"""The built-in exceptions, apart from those of the operating system and of Unicode."""

from __future__ import annotations

from typing import Self, overload

from _intrinsics import has_interpreter, inline, is_fixed_tuple, is_integer, type_name, visit, zero
from _runtime.exceptions import trace_size

from _builtins.checks import raise_unset_attribute
from _builtins.tracebacks import TracebackType


class PythonOrigin:
    """The Python exception that a native one stands for. Only `_python` makes a subclass of it, so
    a program without `PyObject` links none of cpyext."""

    def is_only_frames(self) -> bool:
        """The exception is native, and has passed through interpreted code."""
        return False

    def name(self) -> str:
        return ""

    def qualified_name(self) -> str:
        return ""

    def frames(self) -> str:
        """The lines of its traceback."""
        return ""

    def text(self) -> str:
        return ""

    def representation(self) -> str:
        return ""


class BaseException:
    _trace: object  # the runtime's record of frames, or null
    _python: PythonOrigin | None
    args: tuple[object, ...]
    __cause__: BaseException | None
    __context__: BaseException | None
    __suppress_context__: bool
    _notes: list[str] | None

    def __init__[Ts](self, *args: Ts) -> None:
        self.args = boxed_arguments(args)

    def _set_args[Ts](self, args: Ts) -> None:
        self.args = boxed_arguments(args)

    @inline
    def _original(self) -> PythonOrigin | None:
        origin = self._python
        if has_interpreter() and origin is not None and origin.is_only_frames():
            return None
        return origin

    def _type_name(self) -> str:
        origin = self._original()
        return type_name(self) if origin is None else origin.name()

    def __str__(self) -> str:
        origin = self._original()
        if origin is not None:
            return origin.text()
        if len(self.args) == 0:
            return ""
        return str(self.args[0]) if len(self.args) == 1 else repr(self.args)

    def __repr__(self) -> str:
        origin = self._original()
        if origin is not None:
            return origin.representation()
        if len(self.args) == 1:
            return self._type_name() + "(" + repr(self.args[0]) + ")"
        return self._type_name() + repr(self.args)

    @property
    def __notes__(self) -> list[str]:
        notes = self._notes
        if notes is None:
            raise_unset_attribute(self, "__notes__")
        return notes

    def add_note(self, note: str, /) -> None:
        notes = self._notes
        if notes is None:
            self._notes = [note]
        else:
            notes.append(note)

    @property
    def __traceback__(self) -> TracebackType | None:
        return None if trace_size(self) == 0 else TracebackType(self)

    @__traceback__.setter
    def __traceback__(self, trace: TracebackType | None) -> None:
        self.with_traceback(trace)

    def with_traceback(self, trace: TracebackType | None, /) -> Self:
        self._trace = zero(object) if trace is None else trace._error._trace
        return self


def boxed_arguments[Ts](args: Ts) -> tuple[object, ...]:
    if is_fixed_tuple(args):
        return tuple[object, ...]._from_fixed(args)
    else:
        return tuple[object, ...](args)


class SystemExit(BaseException):
    @property
    def code(self) -> int | str | None:
        if len(self.args) > 1 or self.args and not isinstance(self.args[0], int | str | None):
            raise NotImplementedError("this exit code is not an int or a str; use `args`")
        return self._exit_code()

    def _exit_code(self) -> int | str | None:
        """A code of any other type is given as the text that exiting prints."""
        if len(self.args) == 0:
            return None
        code = self.args[0]
        if len(self.args) > 1:
            return repr(self.args)
        return visit(code, int | str | None, _exit_code)


def _exit_code[T](code: T) -> int | str | None:
    if code is None:
        return None
    elif is_integer(code) or isinstance(code, int):
        return int(code)
    else:
        return str(code)


class KeyboardInterrupt(BaseException):
    pass


class GeneratorExit(BaseException):
    pass


class Exception(BaseException):
    pass


class StopIteration(Exception):
    @property
    def value(self) -> object:
        return self.args[0] if self.args else None


class AttributeError(Exception):
    name: str | None

    def __init__[Ts](self, *args: Ts, name: str | None = None) -> None:
        self.args = boxed_arguments(args)
        self.name = name


class NameError(Exception):
    name: str | None

    def __init__[Ts](self, *args: Ts, name: str | None = None) -> None:
        self.args = boxed_arguments(args)
        self.name = name


class ImportError(Exception):
    name: str | None
    path: str | None

    def __init__[Ts](self, *args: Ts, name: str | None = None, path: str | None = None) -> None:
        self.args = boxed_arguments(args)
        self.name = name
        self.path = path

    @property
    def msg(self) -> str | None:
        return str(self.args[0]) if len(self.args) == 1 else None


class LookupError(Exception):
    pass


class KeyError(LookupError):
    def __str__(self) -> str:
        if len(self.args) == 1 and self._original() is None:
            return repr(self.args[0])
        return super().__str__()


class SyntaxError(Exception):
    filename: str | None
    lineno: int | None
    offset: int | None
    text: str | None
    end_lineno: int | None
    end_offset: int | None

    @overload
    def __init__(
        self, message: str, place: tuple[str | None, int | None, int | None, str | None], /
    ) -> None:
        self.args = boxed_arguments((message, place))
        self.filename, self.lineno, self.offset, self.text = place
        self.end_lineno = None
        self.end_offset = None

    @overload
    def __init__(
        self,
        message: str,
        place: tuple[str | None, int | None, int | None, str | None, int | None, int | None],
        /,
    ) -> None:
        self.args = boxed_arguments((message, place))
        self.filename, self.lineno, self.offset, self.text, self.end_lineno, self.end_offset = place

    @overload
    def __init__[Ts](self, *args: Ts) -> None:
        self.args = boxed_arguments(args)
        self.lineno = None
        self.offset = None
        self.end_lineno = None
        self.end_offset = None

    @property
    def msg(self) -> str | None:
        return str(self.args[0]) if self.args else None

    def __str__(self) -> str:
        if self._original() is not None:
            return super().__str__()
        places = list[str]()
        filename = self.filename
        if filename is not None:
            places.append(filename.rpartition("/")[2])
        if self.lineno is not None:
            places.append(f"line {self.lineno}")
        return f"{self.msg} ({', '.join(places)})" if places else str(self.msg)


class IndentationError(SyntaxError):
    pass


class TabError(IndentationError):
    pass


class IndexError(LookupError):
    pass


class UnboundLocalError(NameError):
    pass


class ModuleNotFoundError(ImportError):
    pass


class ArithmeticError(Exception):
    pass


class FloatingPointError(ArithmeticError):
    pass


class OverflowError(ArithmeticError):
    pass


class ZeroDivisionError(ArithmeticError):
    pass


class AssertionError(Exception):
    pass


class BufferError(Exception):
    pass


class EOFError(Exception):
    pass


class MemoryError(Exception):
    pass


class ReferenceError(Exception):
    pass


class RuntimeError(Exception):
    pass


class NotImplementedError(RuntimeError):
    pass


class RecursionError(RuntimeError):
    pass


class StopAsyncIteration(Exception):
    pass


class SystemError(Exception):
    pass


class TypeError(Exception):
    pass


class ValueError(Exception):
    pass


class Warning(Exception):
    pass


class BytesWarning(Warning):
    pass


class DeprecationWarning(Warning):
    pass


class EncodingWarning(Warning):
    pass


class FutureWarning(Warning):
    pass


class ImportWarning(Warning):
    pass


class PendingDeprecationWarning(Warning):
    pass


class ResourceWarning(Warning):
    pass


class RuntimeWarning(Warning):
    pass


class SyntaxWarning(Warning):
    pass


class UnicodeWarning(Warning):
    pass


class UserWarning(Warning):
    pass
