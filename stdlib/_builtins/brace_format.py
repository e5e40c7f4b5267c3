"""`str.format` and `str.format_map`.

`values` is a fixed tuple, or None for `format_map`. `names` is a fixed tuple of (name, value)
pairs, or a mapping.
"""

from typing import NoReturn

from _builtins.any import Any
from _builtins.checks import raise_index_error, raise_type_error, raise_value_error
from _builtins.str_builder import StrBuilder
from _intrinsics import (
    cold,
    compact,
    each,
    element_type,
    fits,
    has_attribute,
    inline,
    is_class,
    is_dynamic,
    is_fixed_tuple,
    is_union,
    same_type,
    type_name,
    visit,
    visit_attribute,
)


class Numbering:
    """Fields are all numbered by the template, or none of them is."""

    automatic: int
    manual: bool

    def __init__(self) -> None:
        self.automatic = 0
        self.manual = False

    def position(self, name: str) -> int:
        """-1 for a keyword."""
        if name:
            number = _number(name)
            if number < 0:
                return -1
            if self.automatic > 0:
                raise_value_error(
                    "cannot switch from automatic field numbering to manual field specification"
                )
            self.manual = True
            return number
        if self.manual:
            raise_value_error(
                "cannot switch from manual field specification to automatic field numbering"
            )
        self.automatic += 1
        return self.automatic - 1


class Field:
    """`{name.attribute[key]!conversion:spec}`"""

    name: str
    path: str  # the attributes and keys that are still to be followed
    conversion: str
    spec: str
    end: int  # the offset after the closing brace

    def __init__(self, template: str, start: int) -> None:
        offset = _name_end(template, start)
        split = _step_end(template, start, offset)
        self.name = template._slice(start, split)
        self.path = template._slice(split, offset)
        self.conversion = ""
        self.spec = ""
        if template._byte(offset) == ord("!"):
            offset += 1
            if offset == template._size:
                raise_value_error("end of string while looking for conversion specifier")
            self.conversion = chr(template._point(offset))
            offset = template._after(offset)
            following = template._byte(offset)
            if offset < template._size and following != ord(":") and following != ord("}"):
                raise_value_error("expected ':' after conversion specifier")
        if template._byte(offset) != ord("}"):
            end = _spec_end(template, offset + 1)
            self.spec = template._slice(offset + 1, end)
            offset = end
        self.end = offset + 1

    def next_step(self) -> tuple[bool, str]:
        """Takes a step off the path: whether it is an attribute, and its name or key."""
        path = self.path
        is_attribute = path.startswith(".")
        if is_attribute:
            end = _step_end(path, 1, path._size)
            self.path = path._slice(end, path._size)
        elif path.startswith("["):
            end = path._search("]", 1, path._size)
            if end < 0:
                raise_value_error("Missing ']' in format string")
            self.path = path._slice(end + 1, path._size)
        else:
            raise_value_error("Only '.' or '[' may follow ']' in format field specifier")
        if end == 1:
            raise_value_error("Empty attribute in format string")
        step = path._slice(1, end)
        if not is_attribute:
            _number(step)
        return is_attribute, step


def _number(text: str) -> int:
    """-1 unless it is all digits."""
    number = 0
    for character in text:
        if not character.isdecimal():
            return -1
        digit = int(character)
        if number > (0x7FFFFFFFFFFFFFFF - digit) // 10:
            raise_value_error("Too many decimal digits in format string")
        number = number * 10 + digit
    return number


def _name_end(template: str, offset: int) -> int:
    in_key = False
    while offset < template._size:
        byte = template._byte(offset)
        if in_key or byte == ord("["):
            in_key = byte != ord("]")
        elif byte == ord("{"):
            raise_value_error("unexpected '{' in field name")
        elif byte == ord("}") or byte == ord(":") or byte == ord("!"):
            return offset
        offset += 1
    raise_value_error("expected '}' before end of string")


def _step_end(text: str, offset: int, end: int) -> int:
    while offset < end and text._byte(offset) != ord(".") and text._byte(offset) != ord("["):
        offset += 1
    return offset


def _spec_end(template: str, offset: int) -> int:
    depth = 1
    while offset < template._size:
        byte = template._byte(offset)
        depth += 1 if byte == ord("{") else -1 if byte == ord("}") else 0
        if depth == 0:
            return offset
        offset += 1
    raise_value_error("unmatched '{' in format spec")


def format_template[Ts, Ks](template: str, values: Ts, names: Ks) -> str:
    return _expand(template, values, names, Numbering(), 2)


def _expand[Ts, Ks](template: str, values: Ts, names: Ks, numbering: Numbering, depth: int) -> str:
    if depth == 0:
        raise_value_error("Max string recursion exceeded")
    text = StrBuilder()
    start = 0
    offset = 0
    while offset < template._size:
        byte = template._byte(offset)
        offset += 1
        if byte != ord("{") and byte != ord("}"):
            continue
        if template._byte(offset) == byte:
            text.add_span(template._raw(), start, offset)
            offset += 1
        elif byte == ord("}") or offset == template._size:
            raise_value_error("Single '" + chr(byte) + "' encountered in format string")
        else:
            text.add_span(template._raw(), start, offset - 1)
            field = Field(template, offset)
            position = numbering.position(field.name)
            if "{" in field.spec:
                spec, field.spec = field.spec, ""
                try:
                    field.spec = _expand(spec, values, names, numbering, depth - 1)
                except Exception:
                    # CPython finds the value before it reads the spec, so that error comes first.
                    _field(values, names, position, field)
                    raise
            text.add(_field(values, names, position, field))
            offset = field.end
        start = offset
    text.add_span(template._raw(), start, offset)
    return text.finish()


def _field[Ts, Ks](values: Ts, names: Ks, position: int, field: Field) -> str:
    return _named(names, field) if position < 0 else _numbered(values, position, field)


def _numbered[Ts](values: Ts, position: int, field: Field) -> str:
    if values is None:
        raise_value_error("Format string contains positional fields")
    else:
        index = 0
        for value in each(values):
            if index == position:
                return _render(value, field)
            index += 1
        raise_index_error(f"Replacement index {position} out of range for positional args tuple")


def _named[Ks](names: Ks, field: Field) -> str:
    if isinstance(names, tuple):
        for pair in each(names):
            if pair[0] == field.name:
                return _render(pair[1], field)
        raise KeyError(field.name)
    else:
        return _render(names[field.name], field)


def _render[T](value: T, field: Field) -> str:
    if field.path:
        if is_union(value) or is_dynamic(value):
            return visit(value, str, _follow, field)
        else:
            return _follow(value, field)
    conversion = field.conversion
    if not conversion or conversion == "\0":
        return format(value, field.spec)
    if conversion == "r":
        return format(repr(value), field.spec)
    if conversion == "s":
        return format(str(value), field.spec)
    if conversion == "a":
        return format(ascii(value), field.spec)
    shown = conversion if 32 < ord(conversion) < 127 else "\\x" + hex(ord(conversion))[2:]
    raise_value_error("Unknown conversion specifier " + shown)


@compact
def _follow[T](value: T, field: Field) -> str:
    is_attribute, step = field.next_step()
    if same_type(value, Any):
        shown = visit(value, str | None, _step, is_attribute, step, field)
    else:
        shown = _step(value, is_attribute, step, field)
    if shown is None:
        _raise_no_step(type_name(value), is_attribute, step)
    return shown


@inline
def _step[T](value: T, is_attribute: bool, step: str, field: Field) -> str | None:
    """None for the usual failures, whose code all types share."""
    return _attribute(value, step, field) if is_attribute else _item(value, step, field)


@cold
def _raise_no_step(kind: str, is_attribute: bool, step: str) -> NoReturn:
    if not is_attribute:
        raise_type_error(f"'{kind}' object is not subscriptable")
    # Other attributes are not known by name at run time, so this cannot claim that there is none.
    raise NotImplementedError(
        f"a format template cannot read attribute '{step}' of '{kind}'; use an f-string"
    )


def _attribute[T](value: T, name: str, field: Field) -> str | None:
    if has_attribute(value, "_getattr"):
        return _render(value._getattr(name), field)
    elif is_class(value):
        shown = visit_attribute(value, name, _render, field)
        if shown is not None:
            return shown
        if not name.startswith("_"):
            raise AttributeError(f"'{type_name(value)}' object has no attribute '{name}'")
    elif same_type(value, complex) and (name == "real" or name == "imag"):
        return _render(value.real if name == "real" else value.imag, field)
    return None


def _item[T](value: T, key: str, field: Field) -> str | None:
    if has_attribute(value, "_getattr"):
        return _render(value[int(key)] if key.isdecimal() else value[key], field)
    elif has_attribute(value, "keys") and has_attribute(value, "__getitem__"):
        if not key.isdecimal():
            if fits(str, element_type(T)):
                return _render(value[key], field)
            raise KeyError(key)
        if same_type(element_type(T), int):
            return _render(value[int(key)], field)
        raise KeyError(int(key))
    elif is_fixed_tuple(value) or isinstance(value, (list, tuple, str, bytes, bytearray, range)):
        if not key.isdecimal():
            raise_type_error(type_name(value) + " indices must be integers or slices, not str")
        if is_fixed_tuple(value):
            if int(key) >= len(value):
                raise_index_error("tuple index out of range")
            return _numbered(value, int(key), field)
        else:
            return _render(value[int(key)], field)
    elif has_attribute(value, "__getitem__"):
        raise NotImplementedError(
            f"a format template cannot index '{type_name(value)}'; use an f-string"
        )
    else:
        return None
