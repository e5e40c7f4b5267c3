"""str: UTF-8, indexed by code point. The fields are those of `post_str` in the runtime."""

from __future__ import annotations

from typing import Literal, Mapping, overload

from _builtins.interrupts import require_room
from _builtins.brace_format import format_template
from _builtins.buffer import Buffer
from _builtins.bytes import as_bytes
from _builtins.checks import raise_no_memory, raise_type_error, raise_value_error
from _builtins.codecs import decode, encode, encode_utf8
from _builtins.indexing import checked_index, resolve_slice
from _builtins.mixins import IteratorMethods
from _builtins.percent_format import percent_format
from _builtins.str_builder import StrBuilder
from _builtins.text_functions import formatted
from _builtins.text_methods import TextMethods
from _intrinsics import (
    Word,
    Shown,
    external,
    has_attribute,
    inline,
    is_class,
    load_item,
    named,
    raw_convert,
    unchecked_cast,
    unlikely,
    unsigned_less,
    wrapping_add,
    wrapping_sub,
)
from _runtime.numbers import format_str
from _runtime.text import (
    is_known_character,
    known_character,
    span_compare,
    str_capitalize,
    str_casefold,
    str_concat,
    str_count_points,
    str_equal,
    str_from_point,
    str_hash,
    str_lower,
    str_offset,
    str_point_at,
    str_repr,
    str_slice,
    str_swapcase,
    str_title,
    str_try_allocate,
    str_upper,
    unicode_is_alpha,
    unicode_is_decimal,
    unicode_is_digit,
    unicode_is_identifier_part,
    unicode_is_identifier_start,
    unicode_is_lower,
    unicode_is_numeric,
    unicode_is_printable,
    unicode_is_space,
    unicode_is_title,
    unicode_is_upper,
)
from postyp import UInt8, UInt32


@external("post_str_type")
class str(TextMethods):
    _size: Word
    _length: Word
    _hash: int
    _spare: Word

    @overload
    def __new__() -> str:
        return ""

    @overload
    @inline
    def __new__[T](object: Shown[T]) -> str:
        return object.__str__()

    @overload
    def __new__[T](object: Shown[T], encoding: str = "utf-8", errors: str = "strict") -> str:
        return decode(as_bytes(object), encoding, errors)

    # What TextMethods builds on.

    @inline
    def _raw(self) -> Buffer[UInt8]:
        return unchecked_cast(self, Buffer[UInt8])

    @inline
    def _byte(self, offset: int) -> int:
        """The offset may be the size: a NUL follows the text."""
        return raw_convert(load_item(self, UInt8, offset), int)

    @inline
    def _point(self, offset: int) -> int:
        byte = self._byte(offset)
        return byte if byte < 0x80 else str_point_at(self, offset)

    @inline
    def _after(self, offset: int) -> int:
        byte = self._byte(offset)
        if byte < 0x80:
            return wrapping_add(offset, 1)
        return wrapping_add(offset, 2 if byte < 0xE0 else 3 if byte < 0xF0 else 4)

    @inline
    def _before(self, offset: int) -> int:
        offset = wrapping_sub(offset, 1)
        while self._byte(offset) & 0xC0 == 0x80:
            offset = wrapping_sub(offset, 1)
        return offset

    @inline
    def _offset(self, index: int) -> int:
        return index if self._size == self._length else str_offset(self, index)

    @inline
    def _distance(self, start: int, end: int) -> int:
        return end - start if self._size == self._length else str_count_points(self, start, end)

    @inline
    def _slice(self, start: int, end: int) -> str:
        require_room(wrapping_sub(end, start))
        return str_slice(self, start, end)

    def _allocate(self, size: int, length: int) -> str:
        made = str_try_allocate(size, length)
        if made is None:
            raise_no_memory()
        return made

    @inline
    def _operand(self, value: str) -> str:
        return value

    @inline
    def _needle(self, value: str) -> str:
        return value

    def _fill_operand(self, value: str | None, method: str) -> str:
        if value is None:
            return " "
        if value._length != 1:
            raise_type_error("The fill character must be exactly one character long")
        return value

    def _has_point(self, chars: str, point: int) -> bool:
        offset = 0
        while offset < chars._size and chars._point(offset) != point:
            offset = chars._after(offset)
        return offset < chars._size

    @inline
    def _is_space(self, point: int) -> bool:
        if point < 0x80:
            return point <= 0x20 and (point >= 0x1C or 0x09 <= point <= 0x0D)
        return unicode_is_space(raw_convert(point, UInt32))

    @inline
    def _is_line_break(self, point: int) -> bool:
        if point < 0x1F:
            return point >= 0x1C or 0x0A <= point <= 0x0D
        return point == 0x85 or point == 0x2028 or point == 0x2029

    def _not_found(self) -> str:
        return "substring not found"

    @inline
    def _codes(self) -> CodeIterator:
        return CodeIterator(self)

    # Operators.

    @inline
    def __getitem__(self, index: int) -> str:
        index = checked_index(index, self._length, "string index out of range")
        if unlikely(self._size != self._length):
            point = str_point_at(self, str_offset(self, index))
        else:
            point = self._byte(index)
        return str_from_point(point)

    @inline
    def __getslice__(self, start: int | None, stop: int | None, step: int | None) -> str:
        first, stride, count = resolve_slice(start, stop, step, self._length)
        if stride == 1:
            return self._slice(self._offset(first), self._offset(first + count))
        return self._stepped(first, stride, count)

    def _stepped(self, first: int, stride: int, count: int) -> str:
        text = StrBuilder()
        for taken in range(count):
            text.add_point(self._point(self._offset(first + taken * stride)))
        return text.finish()

    @inline
    def __iter__(self) -> StrIterator:
        return StrIterator(self)

    @inline
    def __add__(self, other: str) -> str:
        require_room(wrapping_add(self._size, other._size))
        return str_concat(self, other)

    def __mod__[A](self, arguments: A) -> str:
        return percent_format(self, arguments, str)

    @inline
    def __eq__(self, other: str) -> bool:
        if is_known_character(self) and is_known_character(other):
            return known_character(self) == known_character(other)
        # The first bytes settle most comparisons, and all of those with one character.
        if self._size != other._size or self._byte(0) != other._byte(0):
            return False
        return other._size <= 1 or str_equal(self, other)

    @inline
    def _compare(self, other: str) -> int:
        if is_known_character(self) and is_known_character(other):
            return wrapping_sub(known_character(self), known_character(other))
        difference = wrapping_sub(self._byte(0), other._byte(0))
        if difference != 0:
            return difference
        return span_compare(self._raw(), self._size, other._raw(), other._size)

    @inline
    def __lt__(self, other: str) -> bool:
        return self._compare(other) < 0

    @inline
    def __le__(self, other: str) -> bool:
        return self._compare(other) <= 0

    @inline
    def __gt__(self, other: str) -> bool:
        return self._compare(other) > 0

    @inline
    def __ge__(self, other: str) -> bool:
        return self._compare(other) >= 0

    @inline
    def __hash__(self) -> int:
        known = self._hash
        return known if known != 0 else str_hash(self)

    @inline
    def __str__(self) -> str:
        return self

    def __repr__(self) -> str:
        return str_repr(self)

    def __format__(self, spec: str) -> str:
        return formatted(format_str(self, spec), self, spec) if spec else self

    # Formatting and encoding.

    def format[Ts, Ks](self, /, *values: Ts, **names: Ks) -> str:
        return format_template(self, values, names)

    def format_map[M](self, mapping: M, /) -> str:
        return format_template(self, None, mapping)

    @overload
    def encode(self) -> bytes:
        return encode_utf8(self)

    @overload
    def encode(self, encoding: Literal["utf-8", "utf8", "UTF-8"]) -> bytes:
        return encode_utf8(self)

    @overload
    def encode(self, encoding: str = "utf-8", errors: str = "strict") -> bytes:
        return encode(self, encoding, errors)

    @overload
    @staticmethod
    def maketrans[K, V](table: Mapping[K, V], /) -> dict[int, V]:
        result = dict[int, V]()
        for key in table:
            result[_translation_key(key)] = table[key]
        return result

    @overload
    @staticmethod
    def maketrans(source: str, target: str, /) -> dict[int, int]:
        if len(source) != len(target):
            raise_value_error("the first two maketrans arguments must have equal length")
        result = dict[int, int]()
        for index in range(len(source)):
            result[ord(source[index])] = ord(target[index])
        return result

    @overload
    @staticmethod
    def maketrans(source: str, target: str, dropped: str, /) -> dict[int, int | None]:
        result = dict[int, int | None]()
        for key, value in str.maketrans(source, target).items():
            result[key] = value
        for character in dropped:
            result[ord(character)] = None
        return result

    def translate[M](self, table: M, /) -> str:
        text = StrBuilder()
        for code in self._codes():
            point = raw_convert(code, int)
            if (
                has_attribute(table, "keys")
                and not is_class(table)
                and not has_attribute(table, "default_factory")
                and not has_attribute(table, "most_common")
            ):
                # A plain dict can be asked first, which is far cheaper than catching KeyError.
                if point not in table:
                    text.add_point(point)
                    continue
            try:
                _add_translation(text, table[point])
            except LookupError:
                text.add_point(point)
        return text.finish()

    # Case and character classes.

    def lower(self) -> str:
        return str_lower(self)

    def upper(self) -> str:
        return str_upper(self)

    def casefold(self) -> str:
        return str_casefold(self)

    def swapcase(self) -> str:
        return str_swapcase(self)

    def capitalize(self) -> str:
        return str_capitalize(self)

    def title(self) -> str:
        return str_title(self)

    @inline
    def isalpha(self) -> bool:
        return self._is_all(_is_alpha)

    @inline
    def isalnum(self) -> bool:
        return self._is_all(_is_alphanumeric)

    @inline
    def isdecimal(self) -> bool:
        return self._is_all(_is_decimal)

    @inline
    def isdigit(self) -> bool:
        return self._is_all(_is_digit)

    @inline
    def isnumeric(self) -> bool:
        return self._is_all(_is_numeric)

    @inline
    def isspace(self) -> bool:
        if is_known_character(self):
            return self._is_space(known_character(self))
        return self._size != 0 and self._skip_back(0, self._size, None) == 0

    @inline
    def _is_all[F](self, test: F) -> bool:
        if is_known_character(self):
            return test(raw_convert(known_character(self), UInt32))
        return self._has_only(test)

    def _has_only[F](self, test: F) -> bool:
        for code in self._codes():
            if not test(code):
                return False
        return self._size != 0

    def isprintable(self) -> bool:
        for code in self._codes():
            if not unicode_is_printable(code):
                return False
        return True

    def isidentifier(self) -> bool:
        for code in self._codes():
            if not unicode_is_identifier_part(code):
                return False
        return unicode_is_identifier_start(raw_convert(self._point(0), UInt32))

    def islower(self) -> bool:
        cased = False
        for code in self._codes():
            if unicode_is_upper(code) or unicode_is_title(code):
                return False
            cased = cased or unicode_is_lower(code)
        return cased

    def isupper(self) -> bool:
        cased = False
        for code in self._codes():
            if unicode_is_lower(code) or unicode_is_title(code):
                return False
            cased = cased or unicode_is_upper(code)
        return cased

    def istitle(self) -> bool:
        cased = False
        in_word = False
        for code in self._codes():
            capital = unicode_is_upper(code) or unicode_is_title(code)
            letter = capital or unicode_is_lower(code)
            if letter and capital == in_word:
                return False
            in_word = letter
            cased = cased or letter
        return cased


@inline
def _is_alpha(code: UInt32) -> bool:
    return 0x61 <= code | 0x20 <= 0x7A if code < 0x80 else unicode_is_alpha(code)


@inline
def _is_decimal(code: UInt32) -> bool:
    return 0x30 <= code <= 0x39 if code < 0x80 else unicode_is_decimal(code)


@inline
def _is_digit(code: UInt32) -> bool:
    return 0x30 <= code <= 0x39 if code < 0x80 else unicode_is_digit(code)


@inline
def _is_numeric(code: UInt32) -> bool:
    return 0x30 <= code <= 0x39 if code < 0x80 else unicode_is_numeric(code)


@inline
def _is_alphanumeric(code: UInt32) -> bool:
    return _is_alpha(code) or _is_numeric(code)


def _translation_key[K](key: K) -> int:
    if isinstance(key, str):
        if len(key) != 1:
            raise_value_error("string keys in translate table must be of length 1")
        return ord(key)
    else:
        return key


def _add_translation[V](text: StrBuilder, value: V) -> None:
    if isinstance(value, str):
        text.add(value)
    elif value is not None:
        if not unsigned_less(int(value), 0x110000):
            raise_value_error("character mapping must be in range(0x110000)")
        text.add_point(int(value))


class CodeIterator(IteratorMethods):
    """The code points of a str."""

    _text: str
    _offset: Word

    @inline
    def __init__(self, text: str) -> None:
        self._text = text
        self._offset = 0

    @inline
    def __advance__(self) -> bool:
        return self._offset < self._text._size

    @inline
    def __current__(self) -> UInt32:
        offset = self._offset
        self._offset = self._text._after(offset)
        return raw_convert(self._text._point(offset), UInt32)


@named("str_iterator")
class StrIterator(IteratorMethods):
    _text: str
    _start: Word
    _end: Word

    @inline
    def __init__(self, text: str) -> None:
        self._text = text
        self._start = 0
        self._end = 0

    @inline
    def __advance__(self) -> bool:
        if self._end >= self._text._size:
            return False
        self._start = self._end
        self._end = self._text._after(self._start)
        return True

    @inline
    def __current__(self) -> str:
        return str_from_point(self._text._point(self._start))
