"""Arrays, and the types that have an array in them."""

from __future__ import annotations

from _builtins.bytes import as_bytes
from _builtins.checks import raise_overflow_error, raise_type_error, raise_value_error
from _builtins.indexing import checked_index, resolve_slice
from _builtins.mixins import hex_digits
from _ctypes.arguments import Converted, converted
from _ctypes.intrinsics import Constant, c_is, c_key, c_size
from _ctypes.kinds import (
    DataMethods,
    Lengths,
    as_c_type,
    class_name,
    from_bytes,
    in_buffer,
    in_library,
    is_a,
    kind_of,
    lengths_of,
    name_of,
    same_lengths,
    size_of,
    view,
    zeroed,
)
from _ctypes.libraries import CDLL
from _ctypes.memory import Memory, elsewhere
from _ctypes.places import by_class, load, store
from _ctypes.simple import c_char, c_wchar
from _ctypes.text import bytes_at, c_string, put_text, text_at, unit_count, wide_string
from _intrinsics import (
    Auto,
    Word,
    address,
    each,
    inline,
    is_integer,
    is_small,
    keep_alive,
    members,
    mul_overflows,
    same_type,
    static_error,
    visit,
    wrapping_add,
    wrapping_mul,
)
from _runtime.ctypes import fill, items_of, move


class Shaped[T]:
    """The type of a `T` that has these lengths."""

    _lengths: Lengths

    @inline
    def __init__(self, lengths: Lengths) -> None:
        self._lengths = lengths

    @inline
    def _instance_kind(self) -> type[T]:
        return T

    def __call__[Ts](self, *values: Ts) -> T:
        made = zeroed(T, self._lengths)
        if c_is(T, "["):
            index = 0
            for value in each(values):
                made[index] = value
                index += 1
        else:
            for value in each(values):
                made.contents = value
        return made

    def _has_instance[V](self, value: V) -> bool:
        return visit(value, bool, is_a, T, self._lengths)

    def from_address(self, address: int, /) -> T:
        return view(T, self._lengths, address, elsewhere())

    def from_buffer[B](self, source: B, offset: int = 0, /) -> T:
        return in_buffer(T, self._lengths, source, offset)

    def from_buffer_copy[B](self, source: B, offset: int = 0, /) -> T:
        return from_bytes(T, self._lengths, source, offset)

    def in_dll(self, library: CDLL, name: Constant[str], /) -> T:
        return in_library(T, self._lengths, c_key(name))

    def from_param[V](self, value: V, /) -> Converted[T]:
        return converted(T, self._lengths, value)

    @property
    def _length_(self) -> Auto:
        if c_is(T, "["):
            return self._lengths.length
        else:
            static_error("a pointer type has no `_length_`")

    @property
    def _type_(self) -> Auto:
        return as_c_type(members(T)[0], self._lengths.inner if c_is(T, "[") else self._lengths)

    @property
    def __name__(self) -> str:
        return name_of(T, self._lengths)

    def _type_name(self) -> str:
        return "PyCArrayType" if c_is(T, "[") else "PyCPointerType"

    def __eq__[O](self, other: O) -> bool:
        return same_type(other, Shaped[T]) and same_lengths(self._lengths, other._lengths)

    def __hash__(self) -> int:
        return hash(self.__name__)

    def __repr__(self) -> str:
        return "<class '__main__." + self.__name__ + "'>"


def ARRAY[K](item: K, length: int, /) -> Auto:
    if not is_small(length) or mul_overflows(length, size_of(kind_of(item), lengths_of(item))):
        raise_overflow_error("array too large")
    if length < 0:
        raise_value_error("Array length must be >= 0, not " + str(length))
    return _array_type(kind_of(item), Lengths(length, lengths_of(item)))


@inline
def _array_type[T](item: type[T], lengths: Lengths) -> Shaped[Array[T]]:
    if not c_is(T, "."):
        static_error("an array's items need a C type, not {}", T)
    return Shaped[Array[T]](lengths)


def slice_at[T](
    kind: type[T], lengths: Lengths | None, first: int, step: int, count: int, memory: Memory
) -> Auto:
    """`count` items from the address `first`, `step` items apart."""
    stride = wrapping_mul(step, size_of(T, lengths))
    if c_is(T, "cu") and step == 1:
        whole = bytes_at(first, count) if c_is(T, "c") else text_at(first, count)
        keep_alive(memory)
        return whole
    places = [wrapping_add(first, wrapping_mul(index, stride)) for index in range(count)]
    if c_is(T, "c"):
        return b"".join([load(c_char, None, place, memory) for place in places])
    elif c_is(T, "u"):
        return "".join([load(c_wchar, None, place, memory) for place in places])
    else:
        return [load(T, lengths, place, memory) for place in places]


class Array[T](DataMethods):
    _address: Word
    _memory: Memory
    _lengths: Lengths

    def __new__[Ts](*values: Ts) -> Array[T]:
        static_error("an array's type is made by multiplying, as in `c_int * 3`")

    @inline
    def __len__(self) -> int:
        return self._lengths.length

    @property
    def _length_(self) -> int:
        return self._lengths.length

    @property
    def _type_(self) -> Auto:
        return as_c_type(T, self._lengths.inner)

    def _type(self) -> Shaped[Array[T]]:
        return Shaped[Array[T]](self._lengths)

    def _type_name(self) -> str:
        return class_name(self)

    def __repr__(self) -> str:
        return (
            "<__main__." + class_name(self) + " object at 0x" + hex_digits(address(self), 1) + ">"
        )

    @inline
    def _place(self, index: int) -> int:
        return wrapping_add(self._address, wrapping_mul(index, size_of(T, self._lengths.inner)))

    @inline
    def __getitem__(self, index: int) -> Auto:
        place = self._place(checked_index(index, self._lengths.length, "invalid index"))
        return load(T, self._lengths.inner, place, self._memory)

    @inline
    def __setitem__[V](self, index: int, value: V) -> None:
        place = self._place(checked_index(index, self._lengths.length, "invalid index"))
        store(T, self._lengths.inner, place, self._memory, value)

    def __iter__(self) -> Auto:
        for index in range(self._lengths.length):
            yield load(T, self._lengths.inner, self._place(index), self._memory)

    def __getslice__(self, start: int | None, stop: int | None, step: int | None) -> Auto:
        first, stride, count = resolve_slice(start, stop, step, self._lengths.length)
        return slice_at(T, self._lengths.inner, self._place(first), stride, count, self._memory)

    def __setslice__[S](
        self, start: int | None, stop: int | None, step: int | None, values: S
    ) -> None:
        index, stride, count = resolve_slice(start, stop, step, self._lengths.length)
        if len(values) != count:
            raise_value_error("Can only assign sequence of same size")
        for value in values:
            self[index] = value
            index += stride

    @property
    def value(self) -> Auto:
        if c_is(T, "cu"):
            length = self._lengths.length
            text = (
                c_string(self._address, length)
                if c_is(T, "c")
                else wide_string(self._address, length)
            )
            keep_alive(self)
            return text
        else:
            static_error("only an array of characters has a `value`")

    @value.setter
    def value[V](self, value: V) -> None:
        if c_is(T, "cu"):
            by_class(value, type(None), _put_string, T, self._address, len(self), False)
            keep_alive(self)
        else:
            static_error("only an array of characters has a `value`")

    @property
    def raw(self) -> Auto:
        if c_is(T, "c"):
            return self._as_bytes()
        else:
            static_error("only an array of `c_char` has `raw`")

    @raw.setter
    def raw[V](self, value: V) -> None:
        if not c_is(T, "c"):
            static_error("only an array of `c_char` has `raw`")
        data = as_bytes(value)
        if data._size > len(self):
            raise_value_error("byte string too long")
        move(self._address, items_of(data._raw()), data._size)
        keep_alive(data)
        keep_alive(self)


def _put_string[V, T](value: V, unit: type[T], start: int, room: int, is_field: bool) -> None:
    """With a zero after it, if there is room."""
    if c_is(T, "c") and same_type(value, bytes):
        # A field's value ends at its first zero.
        size = value.find(0) if is_field and 0 in value else len(value)
        if size > room:
            raise_value_error(
                _too_long("bytes", size, room) if is_field else "byte string too long"
            )
        move(start, items_of(value), size)
        keep_alive(value)
    elif c_is(T, "u") and isinstance(value, str):
        size = unit_count(value)
        if size > room:
            raise_value_error(_too_long("string", size, room) if is_field else "string too long")
        put_text(start, value)
    elif c_is(T, "u"):
        raise_type_error("unicode string expected instead of " + class_name(value) + " instance")
    elif is_field:
        raise_type_error("expected bytes, " + class_name(value) + " found")
    else:
        raise_type_error("bytes expected instead of " + class_name(value) + " instance")
    if size < room:
        fill(wrapping_add(start, wrapping_mul(size, c_size(T))), 0, c_size(T))


def _too_long(what: str, size: int, room: int) -> str:
    return what + " too long (" + str(size) + ", maximum length " + str(room) + ")"


def put_field_string[T, V](unit: type[T], start: int, room: int, value: V) -> None:
    by_class(value, type(None), _put_string, T, start, room, True)


def _text_buffer[V, T](init: V, unit: type[T], size: int | None) -> Array[T]:
    if is_integer(init) or isinstance(init, int):
        return ARRAY(T, int(init))()
    elif (c_is(T, "c") and same_type(init, bytes)) or (c_is(T, "u") and isinstance(init, str)):
        needed = (unit_count(init) if isinstance(init, str) else len(init)) + 1
        made = ARRAY(T, needed if size is None else size)()
        made.value = init
        return made
    else:
        raise TypeError(init)


def create_string_buffer[V](init: V, size: int | None = None) -> Array[c_char]:
    return by_class(init, Array[c_char], _text_buffer, c_char, size)


def create_unicode_buffer[V](init: V, size: int | None = None) -> Array[c_wchar]:
    return by_class(init, Array[c_wchar], _text_buffer, c_wchar, size)
