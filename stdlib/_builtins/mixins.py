"""The methods that types get without defining them."""

from typing import Self, cast

from _intrinsics import (
    Auto,
    address,
    each,
    element_type,
    field_names,
    field_values,
    has_attribute,
    inline,
    is_class,
    is_dynamic,
    is_union,
    map_each,
    members,
    mixin,
    qualified_name,
    same_type,
    type_name,
    type_of,
    visit,
    zero,
)

from _builtins.checks import raise_stop_iteration, raise_type_error
from _builtins.sequences import show_once
from _builtins.text import StrBuilder


def qualified_class_name[T](value: T) -> str:
    """The module and name of the value's run-time class."""
    return visit(value, str, _static_name)


def _static_name[T](value: T) -> str:
    return qualified_name(value)


def hex_digits(value: int, least: int) -> str:
    """A value that is not negative, in `least` or more digits. Needs no number formatting."""
    text = ""
    while value != 0 or len(text) < least:
        text = "0123456789abcdef"[value & 15] + text
        value >>= 4
    return text


@mixin
class DefaultMethods:
    def __repr__(self) -> str:
        name = qualified_class_name(self) if is_class(self) else type_name(self)
        return "<" + name + " object at 0x" + hex_digits(address(self), 1) + ">"

    def __str__(self) -> str:
        return self.__repr__()

    def __format__(self, spec: str) -> str:
        if spec:
            raise_type_error(
                "unsupported format string passed to " + type_name(self) + ".__format__"
            )
        return self.__str__()

    @inline
    def __hash__(self) -> int:
        return address(self) >> 4

    @inline
    def __bool__(self) -> bool:
        if has_attribute(self, "__len__"):
            return len(self) != 0
        else:
            return True


@mixin
class Unhashable:
    # Not a static error: an `object` may hold the value without ever hashing it.
    def __hash__(self) -> int:
        raise_type_error("unhashable type: '" + type_name(self) + "'")


@mixin
class IteratorMethods:
    """Completes a class that has `__advance__` and `__current__`."""

    @inline
    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Auto:
        if not self.__advance__():
            raise_stop_iteration()
        return self.__current__()


@mixin
class TypeMethods:
    """The compiler gives a class value its `__name__` and `__module__`."""

    def __repr__(self) -> str:
        if self.__module__ == "builtins":
            return "<class '" + self.__name__ + "'>"
        return "<class '" + self.__module__ + "." + self.__qualname__ + "'>"

    def __hash__(self) -> int:
        return hash(self.__name__)


@mixin
class NotImplementedMethods:
    def __repr__(self) -> str:
        return "NotImplemented"


def _show_fields[T](record: T, name: str) -> str:
    text = StrBuilder()
    text.add(name)
    text.add("(")
    separator = ""
    for field, value in each(field_names(record, "repr"), field_values(record, "repr")):
        text.add(separator)
        text.add(field)
        text.add("=")
        text.add(repr(value))
        separator = ", "
    text.add(")")
    return text.finish()


@mixin
class DataclassRepr:
    def __repr__(self) -> str:
        return show_once(self, type_of(field_values(self, "repr")), "...")

    def _show(self) -> str:
        return _show_fields(self, type(self).__qualname__)


@mixin
class DataclassEq:
    """The compiler also calls it, and those of `DataclassOrder`, with other type arguments."""

    def __eq__(self, other: Self) -> Auto:
        if type(self) is not type(other):
            return NotImplemented
        return field_values(self, "compare") == field_values(other, "compare")


@mixin
class DataclassOrder:
    def __lt__(self, other: Self) -> Auto:
        if type(self) is not type(other):
            return NotImplemented
        return field_values(self, "compare") < field_values(other, "compare")

    def __le__(self, other: Self) -> Auto:
        if type(self) is not type(other):
            return NotImplemented
        return field_values(self, "compare") <= field_values(other, "compare")

    def __gt__(self, other: Self) -> Auto:
        if type(self) is not type(other):
            return NotImplemented
        return field_values(self, "compare") > field_values(other, "compare")

    def __ge__(self, other: Self) -> Auto:
        if type(self) is not type(other):
            return NotImplemented
        return field_values(self, "compare") >= field_values(other, "compare")


@mixin
class DataclassHash:
    def __hash__(self) -> int:
        return hash(field_values(self, "hash"))


def _next_as[T, I](kind: type[T], items: I) -> Auto:
    """A field of a `namedtuple` may have no type yet, or one that the item is to widen."""
    item = next(items)
    if (is_union(item) or is_dynamic(item)) and not same_type(T, element_type([])):
        return cast(T, item)
    else:
        return item


@mixin
class NamedTupleMethods:
    """What a NamedTuple adds to a fixed tuple."""

    def __repr__(self) -> str:
        return _show_fields(self, type_name(self))

    @property
    def _fields(self) -> Auto:
        return field_names(self, "init")

    @classmethod
    def _make[I](cls, items: I) -> Self:
        taken = list(items)
        wanted = len(field_names(Self, "init"))
        if len(taken) != wanted:
            raise_type_error(f"Expected {wanted} arguments, got {len(taken)}")
        return cls(
            *map_each(_next_as, members(type_of(field_values(zero(Self), "init"))), iter(taken))
        )

    def _asdict(self) -> Auto:
        return dict(zip(field_names(self, "init"), field_values(self, "init")))
