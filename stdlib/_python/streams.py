"""The variables of `sys` that both tiers have. The interpreter's are the ones that count."""

from __future__ import annotations

from _builtins.checks import raise_unset_attribute
from _builtins.files import BinaryIO
from _builtins.opening import __stderr__, __stdin__, __stdout__
from _builtins.text_files import TextIO
from _intrinsics import Auto, cold, has_interpreter, named, same_type
from _runtime import python
from _runtime.exceptions import current_handled

from _python.objects import PyObject
from _python.classes import helper
from _python.importing import import_extension
from _python.proxies import native_of
from _python.unwrapping import from_python
from _python.wrapping import to_python

_STREAMS = ("stdin", "stdout", "stderr")


class _Shared:
    names: PyObject | None  # those of the interpreter's `sys`, once it has started
    # What each of them is while it stands for the compiled variable's value.
    agreed: dict[str, PyObject]

    def __init__(self) -> None:
        self.agreed = {}


_SHARED = _Shared()


def _handled() -> PyObject:
    return to_python(current_handled())


def connect() -> PyObject:
    names = _SHARED.names
    return _first_connect() if names is None else names


@cold
def _first_connect() -> PyObject:
    names = _SHARED.names = import_extension("sys")._field("__dict__")
    # Without that module, nothing reports an exception that it was not given.
    if has_interpreter("traceback"):
        helper("show_handled")(_handled)
    for name in _STREAMS:
        _SHARED.agreed[name] = names.__getitem__("__" + name + "__")
    return names


def read_shared[T](name: str, own: T) -> Auto:
    if same_type(own, list[str]):
        return from_python(connect().__getitem__(name), list[str])
    else:
        other = _redirected(name)
        return own if other is None else other


def replacement(name: str) -> PyObject | None:
    """The stream that interpreted code has assigned, if it has."""
    names = _SHARED.names
    # The interpreter empties its modules at the end.
    if names is None or name not in _SHARED.agreed or not names.__contains__(name):
        return None
    current = names.__getitem__(name)
    return None if current._is(_SHARED.agreed[name]) else current


def _redirected(name: str) -> TextIO | None:
    current = replacement(name)
    if current is None:
        return None
    native = native_of(current, TextIO)
    return PythonStream(current) if native is None else native


def write_shared[T](name: str, value: T) -> None:
    names, crossed = connect(), to_python(value)
    names.__setitem__(name, crossed)
    _SHARED.agreed[name] = crossed


def _original(name: str) -> PyObject:
    return connect().__getitem__(name)


def stream_to_python(stream: TextIO) -> PyObject | None:
    """None unless Python has an object of its own for it."""
    if isinstance(stream, PythonStream):
        return stream._target
    if stream is __stdout__:
        return _original("__stdout__")
    if stream is __stderr__:
        return _original("__stderr__")
    return _original("__stdin__") if stream is __stdin__ else None


def stream_from_python(value: PyObject) -> TextIO | None:
    if value._is(_original("__stdout__")):
        return __stdout__
    if value._is(_original("__stderr__")):
        return __stderr__
    if value._is(_original("__stdin__")):
        return __stdin__
    is_text = python.exact_kind(value) == python.KIND_OTHER and any(
        kind._class_name().endswith("TextIOBase")
        for kind in value._type()._field("__mro__").__iter__()
    )
    return PythonStream(value) if is_text else None


@named("TextIOWrapper")
class PythonStream(TextIO):
    """An interpreted text file, where compiled code expects one of its own."""

    _target: PyObject

    def __init__(self, target: PyObject) -> None:
        self._target = target

    def _ask(self, name: str) -> PyObject:
        return self._target._getattr(name)

    def write(self, text: str, /) -> int:
        if not self._target._is(None):
            self._ask("write")(text)
        return len(text)

    def flush(self) -> None:
        if not self._target._is(None):
            self._ask("flush")()

    def read(self, size: int | None = -1, /) -> str:
        return from_python(self._ask("read")(size), str)

    def readline(self, size: int = -1, /) -> str:
        return from_python(self._ask("readline")(size), str)

    def close(self) -> None:
        self._ask("close")()

    def fileno(self) -> int:
        return int(self._ask("fileno")())

    def isatty(self) -> bool:
        return bool(self._ask("isatty")())

    def readable(self) -> bool:
        return bool(self._ask("readable")())

    def writable(self) -> bool:
        return bool(self._ask("writable")())

    def seekable(self) -> bool:
        return bool(self._ask("seekable")())

    def tell(self) -> int:
        return int(self._ask("tell")())

    def seek(self, position: int, whence: int = 0, /) -> int:
        return int(self._ask("seek")(position, whence))

    def truncate(self, size: int | None = None, /) -> int:
        return int(self._ask("truncate")(size))

    def reconfigure(
        self,
        *,
        encoding: str | None = None,
        errors: str | None = None,
        line_buffering: bool | None = None,
        write_through: bool | None = None,
    ) -> None:
        raise_unset_attribute(self, "reconfigure")

    @property
    def closed(self) -> bool:
        return bool(self._ask("closed"))

    @property
    def buffer(self) -> BinaryIO:
        return from_python(self._ask("buffer"), BinaryIO)

    @property
    def name(self) -> str:
        return str(self._ask("name"))

    @property
    def mode(self) -> str:
        return str(self._ask("mode"))

    @property
    def encoding(self) -> str:
        return from_python(self._ask("encoding"), str)

    @property
    def errors(self) -> str:
        return from_python(self._ask("errors"), str)

    @property
    def line_buffering(self) -> bool:
        return bool(self._ask("line_buffering"))

    @property
    def write_through(self) -> bool:
        return bool(self._ask("write_through"))

    def __repr__(self) -> str:
        return repr(self._target)
