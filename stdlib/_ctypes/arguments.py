"""What C is passed for each argument of a call."""

from __future__ import annotations

from _builtins.any import Any
from _builtins.mixins import hex_digits
from _ctypes.intrinsics import c_is, c_size
from _ctypes.kinds import Lengths, class_name, is_a, kind_of, lengths_of, name_of, same_lengths
from _ctypes.memory import Memory, lent
from _ctypes.places import by_class
from _ctypes.scalars import (
    SIGNED,
    SIMPLE,
    decoded,
    number_bits,
    raise_argument_error,
    read,
    refuse,
)
from _ctypes.simple import c_char_p, c_int, c_long, c_ssize_t, c_void_p, c_wchar_p
from _ctypes.text import address_of_bytes, widened
from _intrinsics import (
    Auto,
    defines,
    fits,
    has_attribute,
    inline,
    is_dynamic,
    is_integer,
    is_type,
    is_union,
    low_bits,
    members,
    named,
    raw_convert,
    same_type,
    static_error,
    unlikely,
    wrapping_add,
)
from postyp import Int32, UInt64

# The bits, or a record's address, and anything that was made for them to point to.
type Passed = tuple[UInt64, Memory | None]


@named("CArgObject")
class Reference[T]:
    _referent: T
    _offset: int

    @inline
    def __init__(self, referent: T, offset: int) -> None:
        self._referent = referent
        self._offset = offset

    @inline
    def _bits(self) -> UInt64:
        return raw_convert(wrapping_add(self._referent._address, self._offset), UInt64)

    def __repr__(self) -> str:
        return "<cparam 'P' (0x" + hex_digits(int(self._bits()), 1) + ")>"


@inline
def _reference[V](obj: V, offset: int) -> Reference[V]:
    if not c_is(obj, ".") or is_type(obj):
        static_error("byref() argument must be a ctypes instance, not {}", obj)
    return Reference[V](obj, offset)


@inline
def byref[V](obj: V, offset: int = 0, /) -> Auto:
    if is_union(obj) or same_type(obj, Any):
        return by_class(obj, Converted[c_void_p], _any_reference, offset)
    else:
        return _reference(obj, offset)


def _any_reference[V](obj: V, offset: int) -> Converted[c_void_p]:
    if c_is(obj, ".") and not is_type(obj):
        return Converted[c_void_p](_reference(obj, offset)._bits(), obj._memory)
    else:
        refuse(0, "byref() argument must be a ctypes instance, not '" + class_name(obj) + "'")


@named("CArgObject")
class Converted[T]:
    """What `from_param` gives, and `byref` for an object whose type only the run time knows."""

    _converted: UInt64
    _kept: Memory | None

    def __init__(self, bits: UInt64, kept: Memory | None) -> None:
        self._converted = bits
        self._kept = kept


def converted[T, V](kind: type[T], lengths: Lengths | None, value: V) -> Converted[T]:
    passed = by_class(value, Passed, as_declared, T, lengths, 0)
    return Converted[T](passed[0], lent((value, passed[1])))


@inline
def _bits_of[V](value: V) -> UInt64:
    if c_is(value, "[{"):
        return raw_convert(value._address, UInt64)
    else:
        return read(V, value._address)


@inline
def _points_to[V, T](value: V, target: type[T], lengths: Lengths | None) -> bool:
    """Whether it is an array of such items, or a pointer to one."""
    if c_is(value, "[*") and fits(members(V)[0], T):
        return same_lengths(value._lengths.inner if c_is(value, "[") else value._lengths, lengths)
    else:
        return False


@inline
def as_declared[V, T](value: V, kind: type[T], lengths: Lengths | None, position: int) -> Passed:
    """For a parameter that `argtypes` lists. The caller keeps the value."""
    if c_is(value, ".") and is_a(value, T, lengths):
        return _bits_of(value), None
    if has_attribute(value, "_converted") and (
        fits(members(V)[0], T) or (c_is(T, "*zZP") and c_is(members(V)[0], "P"))
    ):
        return value._converted, None
    elif has_attribute(value, "_as_parameter_") and not (
        c_is(T, SIMPLE) and isinstance(value, (int, float, bytes, str))
    ):
        inner = value._as_parameter_
        passed = by_class(inner, Passed, as_declared, T, lengths, position)
        return passed[0], lent((inner, passed[1]))
    elif c_is(T, "P"):
        return _as_address(value, position)
    elif c_is(T, "zZ"):
        return _as_string(value, T, position)
    elif c_is(T, SIMPLE):
        return number_bits(value, T, position), None
    elif c_is(T, "*"):
        return _as_pointer(value, T, lengths, position)
    else:
        refuse(position, _expected(name_of(T, lengths), value))


def _expected[V](wanted: str, value: V) -> str:
    if has_attribute(value, "_referent"):
        given = "pointer to " + class_name(value._referent)
    else:
        given = class_name(value)
    return "expected " + wanted + " instance instead of " + given


@inline
def _wide(text: str) -> Passed:
    copy = widened(text)
    return raw_convert(copy.start(), UInt64), copy


@inline
def _as_address[V](value: V, position: int) -> Passed:
    if value is None:
        return 0, None
    elif is_integer(value) or isinstance(value, int):
        return number_bits(value, c_ssize_t, position), None
    elif same_type(value, bytes):
        return address_of_bytes(value), None
    elif isinstance(value, str):
        return _wide(value)
    elif c_is(value, "[*&zZP"):
        return _bits_of(value), None
    elif has_attribute(value, "_referent") or has_attribute(value, "_symbol"):
        return value._bits(), None
    else:
        refuse(position, "wrong type")


@inline
def _as_string[V, T](value: V, kind: type[T], position: int) -> Passed:
    if value is None:
        return 0, None
    elif c_is(T, "z") and same_type(value, bytes):
        return address_of_bytes(value), None
    elif c_is(T, "Z") and isinstance(value, str):
        return _wide(value)
    elif c_is(value, "[*") and c_is(members(V)[0], "c" if c_is(T, "z") else "u"):
        return _bits_of(value), None
    elif has_attribute(value, "_referent") and c_is(members(V)[0], "c" if c_is(T, "z") else "u"):
        return value._bits(), None
    else:
        refuse(position, "wrong type")


@inline
def _as_pointer[V, T](value: V, kind: type[T], lengths: Lengths | None, position: int) -> Passed:
    target = members(T)[0]
    if value is None:
        return 0, None
    elif c_is(target, "c") and (same_type(value, bytes) or c_is(value, "z")):
        return as_declared(value, c_char_p, None, position)
    elif c_is(target, "u") and (isinstance(value, str) or c_is(value, "Z")):
        return as_declared(value, c_wchar_p, None, position)
    elif c_is(value, "."):
        if is_a(value, target, lengths):
            return raw_convert(value._address, UInt64), None
        if _points_to(value, target, lengths):
            return _bits_of(value), None
    elif has_attribute(value, "_referent"):
        if is_a(value._referent, target, lengths):
            return value._bits(), None
    refuse(position, _expected(name_of(T, lengths), value))


@inline
def _as_c_int(value: int, position: int) -> UInt64:
    """Any that a C `long` or `unsigned long` holds is cut to an `int`."""
    half = 8 * c_size(c_long) - 1
    if unlikely(not -0x8000_0000 <= value <= 0xFFFF_FFFF) and not -1 <= value >> half <= 1:
        raise_argument_error(position, "OverflowError: int too long to convert")
    return raw_convert(raw_convert(low_bits(value, UInt64), Int32), UInt64)


@inline
def undeclared[V](value: V, position: int) -> Auto:
    """For any other: the type that it is passed as, its bits, and what must be kept."""
    if is_union(value) or is_dynamic(value) or same_type(value, Any):
        passed = by_class(value, Passed, _as_word, position)
        return c_ssize_t, passed[0], passed[1]
    elif is_integer(value) or isinstance(value, int):
        return c_int, _as_c_int(int(value), position), None
    elif c_is(value, ".") and not is_type(value):
        return V, _bits_of(value), None
    elif has_attribute(value, "_converted"):
        return members(V)[0], value._converted, None
    elif (
        value is None
        or isinstance(value, (bytes, str))
        or has_attribute(value, "_referent")
        or has_attribute(value, "_symbol")
    ):
        passed = _as_address(value, position)
        return c_void_p, passed[0], passed[1]
    elif has_attribute(value, "_as_parameter_"):
        inner = value._as_parameter_
        kind, bits, kept = undeclared(inner, position)
        return kind, bits, (inner, kept)
    else:
        return c_int, _unconvertible(position), None


def _unconvertible(position: int) -> UInt64:
    refuse(position, "Don't know how to convert parameter " + str(position))


def _as_word[V](value: V, position: int) -> Passed:
    """A call has one prototype, so a value that may have several types must suit a register."""
    kind, bits, kept = undeclared(value, position)
    if c_is(kind, "fdg{") or (c_is(kind, "qQ") and c_size(c_void_p) < 8):
        raise NotImplementedError(
            f"postc needs argtypes to pass a {class_name(value)} where another type may be passed"
        )
    elif c_is(kind, SIGNED):
        return low_bits(decoded(kind, bits), UInt64), None
    elif kept is None:
        return bits, None
    else:
        return bits, lent(kept)


@inline
def declared[K, V](argtype: K, value: V, position: int) -> Auto:
    """As `undeclared`, for one of `argtypes`."""
    if has_attribute(argtype, "_instance_kind") or (
        is_type(argtype) and not defines(kind_of(argtype), "from_param")
    ):
        kind = kind_of(argtype)
        if not c_is(kind, "."):
            static_error("an item of `argtypes` needs a C type or `from_param`, not {}", kind)
        passed = by_class(value, Passed, as_declared, kind, lengths_of(argtype), position)
        return kind, passed[0], passed[1]
    else:
        try:
            adapted = argtype.from_param(value)
        except Exception as error:
            raise_argument_error(position, f"{type(error).__name__}: {error}")
        kind, bits, kept = undeclared(adapted, position)
        return kind, bits, (adapted, kept)
