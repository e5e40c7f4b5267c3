"""Foreign functions: a library's symbols, and pointers to functions."""

from __future__ import annotations

from typing import Literal, Self, overload

from _builtins.checks import raise_type_error, raise_value_error
from _builtins.mixins import Unhashable
from _ctypes.callbacks import make_callback
from _ctypes.calls import (
    Setting,
    SettingOf,
    as_configured,
    call,
    invoke,
    is_setting,
    value_of,
)
from _ctypes.intrinsics import c_is, c_name, c_note, c_noted, c_size
from _ctypes.kinds import DataMethods
from _ctypes.memory import Memory, allocate
from _ctypes.places import by_class
from _ctypes.scalars import read, write
from _ctypes.simple import Omitted, c_int, c_void_p
from _intrinsics import (
    Auto,
    Word,
    each,
    has_attribute,
    inline,
    is_fixed_tuple,
    is_integer,
    is_type,
    keep_alive,
    low_bits,
    mixin,
    named,
    same_type,
    static_error,
    type_of,
    unlikely,
    zero,
)
from _runtime.ctypes import exchange_errno, kept_errno
from postyp import Int32, UInt64


@named("list")
class TypeList[Ts](Unhashable):
    """What a list display of C types is. It cannot be changed."""

    _types: Ts

    @inline
    def __init__(self, types: Ts) -> None:
        self._types = types

    def __len__(self) -> int:
        return len(self._types)

    def __iter__(self) -> Auto:
        return iter(self._types)

    def __getitem__(self, index: int) -> Auto:
        return list(self._types)[index]

    def __add__[Us](self, other: TypeList[Us]) -> Auto:
        both = self._types + other._types
        return TypeList[type_of(both)](both)

    def __eq__[O](self, other: O) -> bool:
        if has_attribute(other, "_types"):
            return self._types == other._types
        else:
            return isinstance(other, list) and list(self._types) == other

    def __repr__(self) -> str:
        return "[" + ", ".join([repr(item) for item in self._types]) + "]"


@mixin
class FunctionMethods:
    @inline
    def __call__[Ts](self, *args: Ts) -> Auto:
        return call(self, args)

    @property
    def errcheck(self) -> Auto:
        return _current(self._errcheck, c_noted(Self, "errcheck"), None)

    @errcheck.setter
    def errcheck[V](self, function: V) -> None:
        c_note(Self, "errcheck", SettingOf[V])
        self._errcheck = SettingOf[V](function)


def _current[Ks, D](held: Setting | None, kinds: Ks, default: D) -> Auto:
    for kind in each(kinds):
        if is_setting(held, kind):
            return value_of(held, kind)
    return default


class Linked:
    """What a library keeps for each of its symbols."""


@named("_FuncPtr")
class Symbol[N](Linked, FunctionMethods):
    """`N` is the key of its name."""

    _symbol: UInt64
    _uses_errno: bool
    _argtypes: Setting | None
    _restype: Setting | None
    _errcheck: Setting | None

    def __init__(self, address: UInt64, uses_errno: bool) -> None:
        self._symbol = address
        self._uses_errno = uses_errno

    @property
    def __name__(self) -> str:
        return c_name(N)

    @property
    def argtypes(self) -> Auto:
        return _current(self._argtypes, c_noted(Self, "argtypes"), None)

    @argtypes.setter
    def argtypes[V](self, types: V) -> None:
        if types is None:
            self._argtypes = None
        elif (
            is_fixed_tuple(types) or has_attribute(types, "_types") or same_type(types, type_of([]))
        ):
            c_note(Self, "argtypes", SettingOf[V])
            self._argtypes = SettingOf[V](types)
        else:
            static_error(
                "postc needs `argtypes` written out, as a list or a tuple of C types, not as {}",
                types,
            )

    @property
    def restype(self) -> Auto:
        return _current(self._restype, c_noted(Self, "restype"), c_int)

    @restype.setter
    def restype[V](self, restype: V) -> None:
        by_class(restype, type(None), _set_restype, self)

    @inline
    def _bits(self) -> UInt64:
        return self._symbol

    @inline
    def _title(self) -> str:
        return c_name(N)

    @inline
    def _target(self) -> type[N]:
        return N

    @inline
    def _swaps_errno(self) -> bool:
        return self._uses_errno

    @inline
    def _result[Ts](self, args: Ts) -> Auto:
        return as_configured(self, args, c_noted(Self, "restype"), c_noted(Self, "argtypes"))


@inline
def _set_restype[V, F](restype: V, function: F) -> None:
    c_note(F, "restype", SettingOf[V])
    function._restype = SettingOf[V](restype)


@named("CFunctionType")
class CFunction[R, As, E](DataMethods, FunctionMethods):
    """`R` and `As` are the types of `restype` and `argtypes`. `E` is `bool` if it uses errno."""

    _address: Word
    _memory: Memory
    _errcheck: Setting | None

    def __init__[V](self, target: V = Omitted, /) -> None:
        self._memory = allocate(c_size(self))
        self._address = self._memory.start()
        if same_type(target, type_of(Omitted)):
            pass
        elif is_integer(target):
            write(c_void_p, self._address, low_bits(target, UInt64))
        elif has_attribute(target, "_symbol"):
            write(c_void_p, self._address, target._bits())
        elif target is None or isinstance(target, (str, bytes, float)):
            raise_type_error("argument must be callable or integer function address")
        else:
            code, kept = make_callback(target, self)
            write(c_void_p, self._address, code)
            self._memory.pointee = kept

    @property
    def restype(self) -> R:
        return zero(R)

    @property
    def argtypes(self) -> As:
        return zero(As)

    def __bool__(self) -> bool:
        is_set = read(c_void_p, self._address) != 0
        keep_alive(self)
        return is_set

    def _title(self) -> str:
        return "a function pointer"

    @inline
    def _target(self) -> UInt64:
        code = read(c_void_p, self._address)
        if unlikely(code == 0):
            raise_value_error("NULL function pointer call")
        return code

    @inline
    def _swaps_errno(self) -> bool:
        return same_type(E, bool)

    @inline
    def _result[Ts](self, args: Ts) -> Auto:
        result = invoke(self, args, self.restype, self.argtypes)
        keep_alive(self)
        return result


@inline
def _prototype[R, As, E](restype: R, argtypes: As, flag: type[E]) -> Auto:
    for c_type in each((restype,) + argtypes):
        _require_class(c_type)
    return CFunction[R, As, E]


@inline
def _require_class[K](c_type: K) -> None:
    if has_attribute(c_type, "_instance_kind"):
        static_error("postc cannot compile a function type with an array in it; point to its items")
    elif c_type is not None and not (is_type(c_type) and c_is(c_type, ".")):
        static_error("a function type needs C types, not {}", c_type)


@overload
def CFUNCTYPE[R, As](restype: R, *argtypes: As, use_errno: Literal[False] = False) -> Auto:
    return _prototype(restype, argtypes, type(None))


@overload
def CFUNCTYPE[R, As](restype: R, *argtypes: As, use_errno: Literal[True]) -> Auto:
    return _prototype(restype, argtypes, bool)


def get_errno() -> int:
    return int(kept_errno())


def set_errno(value: int, /) -> int:
    code: Int32 = value
    return int(exchange_errno(code))
