"""Libraries. All are linked into the program, and share one set of symbols."""

from __future__ import annotations

from typing import NoReturn

from _builtins.buffer import Buffer
from _builtins.checks import raise_unreachable
from _builtins.mixins import hex_digits
from _builtins.plain_errors import raise_plain
from _ctypes.functions import Linked, Symbol
from _ctypes.intrinsics import Constant, c_address, c_key, c_name, c_number
from _ctypes.places import by_class
from _intrinsics import (
    Auto,
    address,
    cold,
    errors_are_plain,
    for_linux,
    inline,
    is_never,
    overridable,
    type_name,
    unchecked_cast,
    unlikely,
)
from _runtime.ctypes import has_library
from _system import PLATFORM, WINDOWS

RTLD_LOCAL = 4 if PLATFORM == "darwin" else 0
RTLD_GLOBAL = 8 if PLATFORM == "darwin" else 0 if WINDOWS else 256
DEFAULT_MODE = RTLD_LOCAL


def _file_name[N](name: N) -> str | None:
    if name is None or isinstance(name, str):
        return name
    elif isinstance(name, bytes):
        return name.decode()
    else:
        return name.__fspath__()


@overridable
class CDLL:
    _file: str | None
    _uses_errno: bool
    _symbols: Buffer[Linked | None]

    def __init__[N](
        self,
        name: N = None,
        mode: int = DEFAULT_MODE,
        handle: None = None,
        use_errno: bool = False,
        use_last_error: bool = False,
        winmode: int | None = None,
    ) -> None:
        file = by_class(name, str | None, _file_name)
        # On bare metal the firmware stands for every library.
        if (for_linux() or PLATFORM != "linux") and file is not None and not has_library(file):
            _raise_not_linked(file)
        self._file = file
        self._uses_errno = use_errno
        self._symbols = Buffer[Linked | None].allocate(0)

    def __getattr__(self, name: Constant[str]) -> Auto:
        return find_symbol(self, c_key(name), None)

    def __getitem__(self, name: Constant[str]) -> Auto:
        return _new_symbol(self, c_key(name), None)

    def __repr__(self) -> str:
        place = hex_digits(address(self), 1)
        return f"<{type_name(self)} '{self._file}', handle {place} at 0x{place}>"

    @cold
    def _remember(self, number: int, symbol: Linked) -> None:
        count = self._symbols._capacity
        if number >= count:
            self._symbols = self._symbols.resized(number + 1, count)
        self._symbols.set(number, symbol)


@cold
def _raise_not_linked(file: str) -> NoReturn:
    message = file + ": cannot open shared object file: No such file or directory"
    if errors_are_plain():
        raise_plain("OSError: " + message)
    raise OSError(message)


@cold
def _raise_undefined(library: CDLL, name: str) -> NoReturn:
    file = library._file
    raise AttributeError(("" if file is None else file + ": ") + "undefined symbol: " + name)


@cold
def _new_symbol[N, O](library: CDLL, key: type[N], optional: O) -> Symbol[N]:
    if is_never(N):
        raise_unreachable()  # in a helper that nothing calls, and so has no name
    code = c_address(N, False, optional)
    if optional is not None and code == 0:
        _raise_undefined(library, c_name(N))
    return Symbol[N](code, library._uses_errno)


@inline
def find_symbol[N, O](library: CDLL, key: type[N], optional: O) -> Symbol[N]:
    """`library.name`, which is the same object each time."""
    symbols = library._symbols
    known = symbols.get(c_number(N)) if c_number(N) < symbols._capacity else None
    if unlikely(known is None):
        known = _new_symbol(library, N, optional)
        library._remember(c_number(N), known)
    return unchecked_cast(unchecked_cast(known, Linked), Symbol[N])


class LibraryLoader:
    def __init__(self, dlltype: type[CDLL]) -> None:
        pass

    def LoadLibrary[N](self, name: N) -> CDLL:
        return CDLL(name)


cdll = LibraryLoader(CDLL)


def find_library(name: str) -> str | None:
    if WINDOWS:
        file = name + ".dll"
    elif PLATFORM == "darwin":
        file = "lib" + name + ".dylib"
    else:
        file = "lib" + name + (".so.6" if name == "c" or name == "m" else ".so")
    return file if "/" not in name and has_library(file) else None
