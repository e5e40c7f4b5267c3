"""`template % arguments`. A bytes template arrives as Latin-1 text, with `kind` set to bytes."""

from typing import NoReturn

from _builtins.any import Any
from _builtins.big_ints import big_digits
from _builtins.checks import raise_type_error, raise_value_error
from _builtins.codecs import decode_latin1
from _builtins.int import magnitude, radix_digits, widened
from _builtins.str_builder import StrBuilder
from _intrinsics import (
    cold,
    each,
    element_type,
    fits,
    has_attribute,
    inline,
    is_dynamic,
    is_fixed_tuple,
    is_float,
    is_integer,
    is_small,
    is_union,
    raw_abs,
    same_type,
    type_name,
    visit,
)
from _runtime import libm
from _runtime.numbers import FLOAT_ALTERNATE, float_text


class Conversion:
    """The state of the `%` being read."""

    template: str
    offset: int
    used: int  # arguments taken so far
    key: str | None
    code: str  # empty while a width or precision is being taken
    starred: int
    width: int
    precision: int  # -1 if there is none
    sign: str
    left: bool
    zero: bool
    alternate: bool

    def __init__(self, template: str) -> None:
        self.template = template
        self.offset = 0
        self.used = 0
        self.key = None
        self.code = ""
        self.starred = 0
        self.width = 0
        self.precision = -1
        self.sign = ""
        self.left = False
        self.zero = False
        self.alternate = False

    def take(self, character: str) -> bool:
        if self.template._byte(self.offset) != character._byte(0):
            return False
        self.offset += 1
        return True

    def read_key(self) -> str:
        start = self.offset
        depth = 1
        while depth > 0:
            if self.offset >= self.template._size:
                raise_value_error("incomplete format key")
            byte = self.template._byte(self.offset)
            depth += 1 if byte == ord("(") else -1 if byte == ord(")") else 0
            self.offset += 1
        return self.template._slice(start, self.offset - 1)

    def read_flags(self) -> None:
        self.sign = ""
        self.left = False
        self.zero = False
        self.alternate = False
        while True:
            if self.take("-"):
                self.left = True
            elif self.take("+"):
                self.sign = "+"
            elif self.take(" "):
                self.sign = self.sign or " "
            elif self.take("0"):
                self.zero = True
            elif self.take("#"):
                self.alternate = True
            else:
                return

    def read_number(self, limit: int, too_big: str) -> int:
        value = 0
        while ord("0") <= self.template._byte(self.offset) <= ord("9"):
            digit = self.template._byte(self.offset) - ord("0")
            if value > (limit - digit) // 10:
                raise_value_error(too_big)
            value = value * 10 + digit
            self.offset += 1
        return value

    def read_code(self) -> None:
        _ = self.take("h") or self.take("l") or self.take("L")
        if self.offset >= self.template._size:
            raise_value_error("incomplete format")
        self.code = chr(self.template._point(self.offset))
        self.offset = self.template._after(self.offset)

    def pad(self, text: str) -> str:
        if self.width <= len(text):
            return text
        return text.ljust(self.width) if self.left else text.rjust(self.width)

    def pad_text(self, text: str) -> str:
        return self.pad(text if self.precision < 0 else text[: self.precision])

    def pad_number(self, negative: bool, base: str, digits: str) -> str:
        prefix = ("-" if negative else self.sign) + base
        if self.zero and not self.left:
            return prefix + digits.rjust(self.width - len(prefix), "0")
        return self.pad(prefix + digits)


def percent_format[A, K](template: str, arguments: A, kind: type[K]) -> str:
    if same_type(arguments, Any):
        return _format_any(arguments, template, kind)
    elif is_union(arguments) or is_dynamic(arguments):
        return visit(arguments, str, _format_exact, template, kind)
    else:
        return _format_exact(arguments, template, kind)


def _format_any[K](arguments: Any, template: str, kind: type[K]) -> str:
    """An `Any` may hold many types, which share one copy of this code."""
    if isinstance(arguments, tuple):
        return _format_exact(tuple[Any, ...](arguments), template, kind)
    return _format_exact(arguments, template, kind)


def _format_exact[A, K](arguments: A, template: str, kind: type[K]) -> str:
    state = Conversion(template)
    text = StrBuilder()
    while True:
        found = template._search("%", state.offset, template._size)
        text.add_span(template._raw(), state.offset, template._size if found < 0 else found)
        if found < 0:
            break
        state.offset = found + 1
        text.add("%" if state.take("%") else _convert_next(state, arguments, kind))
    if state.used < _count(arguments) and not _is_mapping(arguments, kind):
        what = "string" if same_type(K, str) else "bytes"
        raise_type_error("not all arguments converted during " + what + " formatting")
    return text.finish()


def _count[A](arguments: A) -> int:
    if not same_type(A, Any) and (is_fixed_tuple(arguments) or isinstance(arguments, tuple)):
        return len(arguments)
    else:
        return 1


def _is_mapping[A, K](arguments: A, kind: type[K]) -> bool:
    if same_type(A, Any):
        return visit(arguments, bool, _is_mapping, kind)
    elif is_fixed_tuple(arguments) or isinstance(arguments, (tuple, str)):
        return False
    elif same_type(K, bytes) and isinstance(arguments, (bytes, bytearray)):
        return False
    else:
        return has_attribute(arguments, "__getitem__")


def _convert_next[A, K](state: Conversion, arguments: A, kind: type[K]) -> str:
    state.key = None
    if state.take("("):
        if not _is_mapping(arguments, kind):
            raise_type_error("format requires a mapping")
        state.key = state.read_key()
        state.used = 0
    state.read_flags()
    state.code = ""
    if state.take("*"):
        _take_argument(state, arguments, kind)
        state.left = state.left or state.starred < 0
        state.width = abs(state.starred)
    else:
        state.width = state.read_number(0x7FFFFFFFFFFFFFFF, "width too big")
    state.precision = -1
    if state.take("."):
        if state.take("*"):
            _take_argument(state, arguments, kind)
            state.precision = max(state.starred, 0)
        else:
            state.precision = state.read_number(0x7FFFFFFF, "precision too big")
    state.read_code()
    return _take_argument(state, arguments, kind)


def _take_argument[A, K](state: Conversion, arguments: A, kind: type[K]) -> str:
    index = state.used
    state.used += 1
    if is_fixed_tuple(arguments):
        for value in each(arguments):
            if index == 0:
                return _convert(value, state, kind)
            index -= 1
    elif not same_type(A, Any) and isinstance(arguments, tuple):
        if index < len(arguments):
            return _convert(arguments[index], state, kind)
    elif index == 0:
        key = state.key
        if key is None:
            return _convert(arguments, state, kind)
        return _convert_item(arguments, key, state, kind)
    raise_type_error("not enough arguments for format string")


def _convert_item[A, K](mapping: A, key: str, state: Conversion, kind: type[K]) -> str:
    if same_type(A, Any):
        return _convert(mapping[key if same_type(K, str) else key.encode("latin-1")], state, kind)
    elif not has_attribute(mapping, "keys"):
        raise_type_error(type_name(mapping) + " indices must be integers or slices, not str")
    elif not fits(K, element_type(A)):
        raise KeyError(key)
    elif same_type(K, str):
        return _convert(mapping[key], state, kind)
    else:
        return _convert(mapping[key.encode("latin-1")], state, kind)


def _convert[T, K](value: T, state: Conversion, kind: type[K]) -> str:
    if same_type(value, Any) and same_type(K, str):
        return _convert_any(value, state)
    elif is_union(value) or is_dynamic(value) or same_type(value, Any):
        return visit(value, str, _convert_exact, state, kind)
    else:
        return _convert_exact(value, state, kind)


def _convert_any(value: Any, state: Conversion) -> str:
    """Only the types that can be numbers or characters get code of their own."""
    if state.code and state.code in "sra":
        return state.pad_text(_as_text(value, state.code, str))
    shown = visit(value, str | None, _convert_if_special, state)
    return _convert_exact(Opaque(type_name(value)), state, str) if shown is None else shown


@inline
def _convert_if_special[T](value: T, state: Conversion) -> str | None:
    if (
        has_attribute(value, "__index__")
        or has_attribute(value, "__float__")
        or has_attribute(value, "__int__")
        or isinstance(value, str)
    ):
        return _convert_exact(value, state, str)
    else:
        return None


class Opaque:
    """Stands for a value that is no number, and so suits only `%s`, `%r` and `%a`."""

    name: str

    def __init__(self, name: str) -> None:
        self.name = name


@inline
def _name_of[T](value: T) -> str:
    return value.name if same_type(T, Opaque) else type_name(value)


def _convert_exact[T, K](value: T, state: Conversion, kind: type[K]) -> str:
    code = state.code
    if not code:
        if is_integer(value) or isinstance(value, int):
            state.starred = int(value)
            return ""
        else:
            raise_type_error("* wants int")
    if code in "sra" or (code == "b" and same_type(K, bytes)):
        return state.pad_text(_as_text(value, code, kind))
    if code in "diuxXo":
        if code == "i" and same_type(K, bytes):
            state.code = "d"  # as CPython's errors name it
        return _convert_integer(value, state)
    if code in "eEfFgG":
        if has_attribute(value, "__float__") or has_attribute(value, "__index__"):
            return _convert_float(float(value), state)
        elif same_type(K, str):
            raise_type_error("must be real number, not " + _name_of(value))
        else:
            raise_type_error("float argument required, not " + type_name(value))
    if code == "c":
        return state.pad(_as_character(value, kind))
    _raise_unsupported(state)


@cold
def _raise_unsupported(state: Conversion) -> NoReturn:
    point = ord(state.code)
    shown = state.code if 31 <= point <= 126 else "?"
    index = state.template._distance(0, state.offset) - 1
    raise ValueError(f"unsupported format character '{shown}' ({hex(point)}) at index {index}")


def _as_text[T, K](value: T, code: str, kind: type[K]) -> str:
    if same_type(K, str):
        return str(value) if code == "s" else repr(value) if code == "r" else ascii(value)
    elif code == "r" or code == "a":
        return ascii(value)
    elif isinstance(value, (bytes, bytearray, memoryview)) or has_attribute(value, "__bytes__"):
        return decode_latin1(bytes(value))
    else:
        raise_type_error(
            "%b requires a bytes-like object, or an object that implements __bytes__,"
            f" not '{type_name(value)}'"
        )


def _as_character[T, K](value: T, kind: type[K]) -> str:
    if has_attribute(value, "__index__"):
        point = value.__index__()
        if not 0 <= point < (0x110000 if same_type(K, str) else 256):
            limit = "0x110000" if same_type(K, str) else "256"
            raise OverflowError(f"%c arg not in range({limit})")
        return chr(point)
    elif same_type(K, str):
        if isinstance(value, str) and len(value) == 1:
            return value
        raise_type_error("%c requires int or char")
    else:
        if isinstance(value, (bytes, bytearray)) and len(value) == 1:
            return chr(value[0])
        raise_type_error("%c requires an integer in range(256) or a single byte")


def _convert_integer[T](value: T, state: Conversion) -> str:
    code = state.code
    decimal = code in "diu"
    if is_integer(value) or same_type(value, bool):
        if not decimal:
            digits = radix_digits(value, 3 if code == "o" else 4, code == "X")
        else:
            digits = str(magnitude(value)) if is_small(value) else big_digits(value, 10, False)
        base = "0" + code if state.alternate and not decimal else ""
        return state.pad_number(widened(value) < 0, base, digits.zfill(state.precision))
    elif has_attribute(value, "__index__"):
        return _convert_integer(value.__index__(), state)
    elif not decimal:
        raise_type_error(f"%{code} format: an integer is required, not {_name_of(value)}")
    elif is_float(value):
        whole = libm.trunc(float(value))
        if whole - whole != 0.0:
            return str(int(whole))  # raises for inf and nan
        digits = float_text(raw_abs(whole), ord("f"), 0, 0)
        return state.pad_number(whole < 0.0, "", digits.zfill(state.precision))
    elif has_attribute(value, "__int__"):
        return _convert_integer(int(value), state)
    else:
        raise_type_error(f"%{code} format: a real number is required, not {_name_of(value)}")


def _convert_float(x: float, state: Conversion) -> str:
    precision = 6 if state.precision < 0 else state.precision
    flags = FLOAT_ALTERNATE if state.alternate else 0
    digits = float_text(raw_abs(x), ord(state.code), precision, flags)
    return state.pad_number(x == x and libm.copysign(1.0, x) < 0.0, "", digits)
