"""The values of one call from Python, on their way in and out.

Containers and dataclasses are copied. Each copy stays linked to its original until the call ends,
so that an object that is passed twice is one object, a change reaches the caller, and one that is
returned is the caller's own again.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, MutableMapping, MutableSequence, Sequence
from typing import NoReturn, overload

from _array.buffers import array_from_python, array_to_python
from _array.strided import Strided
from _intrinsics import (
    Auto,
    address,
    bit_cast,
    blank,
    cold,
    each,
    field_names,
    field_values,
    fits,
    inline,
    is_array,
    is_complex,
    is_dataclass,
    is_enum,
    is_fixed_tuple,
    is_float,
    is_integer,
    is_named_tuple,
    is_reference,
    is_union,
    map_each,
    members,
    raw_convert,
    same_type,
    set_fields,
    subclasses,
    type_of,
    visit,
    zero,
)
from _python.objects import PyObject, PyIterator
from _python.errors import checked, required
from _python.importing import import_extension
from _python.unwrapping import from_python, unwrap_float
from _python.wrapping import to_python
from _runtime import host, python

from _export.classes import python_class
from _export.slots import field_kinds


class Link:
    original: PyObject

    def send_changes(self, crossing: Crossing) -> None:
        pass


class LinkTo[T, S](Link):
    copy: T
    before: S  # the copy's parts as they arrived

    def send_changes(self, crossing: Crossing) -> None:
        _send_changes(self.copy, self.before, self.original, crossing)


class Crossing:
    _links: list[Link]
    _by_original: dict[int, Link]
    _by_copy: dict[int, Link]

    def __init__(self) -> None:
        self._links = list[Link]()
        self._by_original = dict[int, Link]()
        self._by_copy = dict[int, Link]()

    def link[T, S](self, original: PyObject, copy: T, before: type[S]) -> LinkTo[T, S]:
        """Its `before` is for the caller to set."""
        link = blank(LinkTo[T, S])
        link.original = original
        link.copy = copy
        self._by_original[original._python_identity()] = link
        self._by_copy[address(copy)] = link
        return link

    def remember(self, original: PyObject, a: Strided) -> None:
        """An array shares its elements, so no change needs sending."""
        link = blank(LinkTo[Strided, bool])
        link.original = original
        link.copy = a
        self._by_copy[address(a)] = link

    def watch[T, S](self, link: LinkTo[T, S], before: S) -> T:
        link.before = before
        self._links.append(link)
        return link.copy

    def copy_of[T, S](self, original: PyObject, kind: type[LinkTo[T, S]]) -> T | None:
        link = self._by_original.get(original._python_identity())
        return link.copy if isinstance(link, kind) else None

    def original_of[T](self, copy: T) -> PyObject | None:
        link = self._by_copy.get(address(copy))
        return None if link is None else link.original

    def send_changes(self) -> None:
        for link in self._links:
            link.send_changes(self)


def set_field(target: PyObject, name: str, value: PyObject) -> None:
    checked(host.set_field(target, required(python.from_name(name)), value))


@cold
def _refuse(value: PyObject, expected: str) -> NoReturn:
    raise TypeError("expected " + expected + ", not " + required(python.type_name(value)))


def _require(value: PyObject, kind: int, name: str) -> None:
    if not python.has_kind(value, kind):
        _refuse(value, name)


def number_from[T](value: PyObject, kind: type[T]) -> T:
    """Takes what Python's own functions take for a number, NumPy's scalars among them."""
    if same_type(kind, bool):
        if not python.has_kind(value, python.KIND_BOOL):
            if value._type()._class_name() not in ("numpy.bool", "numpy.bool_"):
                _refuse(value, "bool")
        return bool(value)
    elif is_integer(kind):
        is_int = python.has_kind(value, python.KIND_INT)
        return from_python(value if is_int else _builtin("operator", "index")(value), kind)
    elif is_float(kind):
        return raw_convert(unwrap_float(value), kind)
    else:
        if python.has_kind(value, python.KIND_STR):
            _refuse(value, "complex")
        return kind(from_python(_builtin("builtins", "complex")(value), complex))


def _builtin(module: str, name: str) -> PyObject:
    return import_extension(module)._getattr(name)


def inward[T](kind: type[T], value: PyObject, crossing: Crossing) -> T:
    if is_integer(kind) or is_float(kind) or same_type(kind, bool) or is_complex(kind):
        return number_from(value, kind)
    elif is_array(kind):
        made = array_from_python(value, kind)
        crossing.remember(value, made)
        return made
    elif is_union(kind):
        return _member_from(kind, value, crossing)
    elif is_fixed_tuple(kind):
        return _items_from(members(kind), value, crossing)
    elif is_named_tuple(kind):
        return kind(*_items_from(field_kinds(kind), value, crossing))
    elif is_enum(kind):
        if not _is_counterpart(value, kind):
            _refuse(value, kind.__name__)
        return kind(inward(type_of(zero(kind).value), value._getattr("value"), crossing))
    elif is_dataclass(kind) and not fits(kind, BaseException):
        record = _dataclass_from(kind, value, crossing)
        if record is None:
            _refuse(value, kind.__name__)
        return record
    else:
        return _container_from(kind, value, crossing)


def _member_from[T](kind: type[T], value: PyObject, crossing: Crossing) -> T:
    """Prefers the member for the object's own class, so that True stays a bool and 1 an int."""
    name = required(python.type_name(value))
    for member in each(members(kind)):
        if name == member.__name__:
            return inward(member, value, crossing)
    expected = ""
    for member in each(members(kind)):
        try:
            return inward(member, value, crossing)
        except TypeError:
            if not same_type(member, type(None)):
                expected += (" or " if expected else "") + member.__name__
    _refuse(value, expected + (" or None" if fits(type(None), kind) else ""))


def _next_from[T](kind: type[T], items: PyIterator, crossing: Crossing) -> T:
    return inward(kind, items.__next__(), crossing)


def _items_from[Ks](kinds: Ks, value: PyObject, crossing: Crossing) -> Auto:
    _require(value, python.KIND_TUPLE, "tuple")
    if len(value) != len(kinds):
        raise TypeError(f"expected a tuple of length {len(kinds)}, not {len(value)}")
    return map_each(_next_from, kinds, value.__iter__(), crossing)


def _is_counterpart[T](value: PyObject, kind: type[T]) -> bool:
    """Going by name also lets in the class of the same source under CPython."""
    for ancestor in value._type()._getattr("__mro__").__iter__():
        if str(ancestor._getattr("__name__")) == kind.__name__:
            return True
    return False


def _dataclass_from[T](kind: type[T], value: PyObject, crossing: Crossing) -> T | None:
    if not _is_counterpart(value, kind):
        return None
    for subclass in each(subclasses(kind)):
        found = _dataclass_from(subclass, value, crossing)
        if found is not None:
            return found
    stored = type_of(field_values(zero(kind), "stored"))
    known = crossing.copy_of(value, LinkTo[T, type_of(zero(stored))])
    if known is not None:
        return known
    link = crossing.link(value, blank(kind), stored)
    parts = to_python([value._getattr(name) for name in field_names(kind, "stored")])
    fields = map_each(_next_from, field_kinds(kind), parts.__iter__(), crossing)
    set_fields(link.copy, fields)
    return crossing.watch(link, fields)


def _list_from[T](kind: type[T], value: PyObject, crossing: Crossing) -> list[T]:
    return [inward(kind, item, crossing) for item in value.__iter__()]


@overload
def _container_from[T](kind: type[list[T]], value: PyObject, crossing: Crossing) -> list[T]:
    _require(value, python.KIND_LIST, "list")
    known = crossing.copy_of(value, LinkTo[list[T], list[T]])
    if known is not None:
        return known
    link = crossing.link(value, list[T](), list[T])
    items = _list_from(T, value, crossing)
    link.copy.extend(items)
    return crossing.watch(link, items)


@overload
def _container_from[T](kind: type[set[T]], value: PyObject, crossing: Crossing) -> set[T]:
    _require(value, python.KIND_SET, "set")
    known = crossing.copy_of(value, LinkTo[set[T], set[T]])
    if known is not None:
        return known
    items = set[T](_list_from(T, value, crossing))
    return crossing.watch(crossing.link(value, items, set[T]), items.copy())


@overload
def _container_from[K, V](
    kind: type[dict[K, V]], value: PyObject, crossing: Crossing
) -> dict[K, V]:
    _require(value, python.KIND_DICT, "dict")
    known = crossing.copy_of(value, LinkTo[dict[K, V], list[tuple[K, V]]])
    if known is not None:
        return known
    link = crossing.link(value, dict[K, V](), list[tuple[K, V]])
    pairs = _list_from(tuple[K, V], value._getattr("items")(), crossing)
    link.copy.update(pairs)
    return crossing.watch(link, pairs)


@overload
def _container_from(kind: type[bytearray], value: PyObject, crossing: Crossing) -> bytearray:
    known = crossing.copy_of(value, LinkTo[bytearray, bytes])
    if known is not None:
        return known
    _require(value, python.KIND_BYTEARRAY, "bytearray")
    data = value.__bytes__()
    return crossing.watch(crossing.link(value, bytearray(data), bytes), data)


@overload
def _container_from[T](
    kind: type[tuple[T, ...]], value: PyObject, crossing: Crossing
) -> tuple[T, ...]:
    _require(value, python.KIND_TUPLE, "tuple")
    return tuple[T, ...](_list_from(T, value, crossing))


@overload
def _container_from[T](
    kind: type[frozenset[T]], value: PyObject, crossing: Crossing
) -> frozenset[T]:
    _require(value, python.KIND_FROZENSET, "frozenset")
    return frozenset[T](_list_from(T, value, crossing))


@overload
def _container_from[T](
    kind: type[MutableSequence[T]], value: PyObject, crossing: Crossing
) -> list[T]:
    return inward(list[T], value, crossing)


@overload
def _container_from[K, V](
    kind: type[MutableMapping[K, V]], value: PyObject, crossing: Crossing
) -> dict[K, V]:
    return inward(dict[K, V], value, crossing)


@overload
def _container_from[K, V](
    kind: type[Mapping[K, V]], value: PyObject, crossing: Crossing
) -> dict[K, V]:
    if checked(python.is_instance(value, _builtin("collections.abc", "Mapping"))) == 0:
        _refuse(value, "a mapping")
    return dict[K, V](_list_from(tuple[K, V], value._getattr("items")(), crossing))


@overload
def _container_from[T](kind: type[Sequence[T]], value: PyObject, crossing: Crossing) -> list[T]:
    return _list_from(T, value, crossing)


@overload
def _container_from[T](kind: type[Collection[T]], value: PyObject, crossing: Crossing) -> list[T]:
    return _list_from(T, value, crossing)


@overload
def _container_from[T](kind: type[Iterable[T]], value: PyObject, crossing: Crossing) -> list[T]:
    return _list_from(T, value, crossing)


@overload
def _container_from[T](kind: type[T], value: PyObject, crossing: Crossing) -> T:
    return from_python(value, kind)


def outward[T](value: T, crossing: Crossing) -> PyObject:
    if is_union(value):
        return visit(value, PyObject, outward, crossing)
    elif is_array(value):
        return _array_to(value, crossing)
    elif is_complex(value):
        return to_python(complex(value))
    elif is_fixed_tuple(value):
        return to_python(map_each(outward, value, crossing))
    elif is_named_tuple(value):
        return python_class(T)(*map_each(outward, field_values(value, "all"), crossing))
    elif is_enum(value):
        return python_class(T)(outward(value.value, crossing))
    elif is_dataclass(value) and not fits(value, BaseException):
        return visit(value, PyObject, _dataclass_to, crossing)
    else:
        return _container_to(value, crossing)


def _array_to[A](a: A, crossing: Crossing) -> PyObject:
    """NumPy's array of the same elements, or without NumPy a `memoryview`."""
    original = crossing.original_of(a)
    if original is not None:
        return original
    try:
        wrap = _builtin("numpy", "asarray")
    except ImportError:
        wrap = _builtin("builtins", "memoryview")
    made = wrap(array_to_python(a))
    return made.__getitem__(()) if a._ndim == 0 else made


def send_fields[T](record: T, target: PyObject, crossing: Crossing) -> None:
    for name, field in each(field_names(record, "stored"), field_values(record, "stored")):
        set_field(target, name, outward(field, crossing))


def _dataclass_to[T](record: T, crossing: Crossing) -> PyObject:
    made = crossing.original_of(record)
    if made is None:
        kind = python_class(T)
        made = crossing.link(kind._getattr("__new__")(kind), record, bool).original
        send_fields(record, made, crossing)
    return made


def _filled[C](items: C, empty: PyObject | None, crossing: Crossing) -> PyObject:
    """The object is linked before it is filled, since it may hold itself."""
    made = crossing.original_of(items)
    if made is None:
        made = crossing.link(required(empty), items, bool).original
        _send_all(items, made, crossing)
    return made


@overload
def _container_to[T](items: list[T], crossing: Crossing) -> PyObject:
    return _filled(items, python.new_list(0), crossing)


@overload
def _container_to[K, V](items: dict[K, V], crossing: Crossing) -> PyObject:
    return _filled(items, python.new_dict(), crossing)


@overload
def _container_to[T](items: set[T], crossing: Crossing) -> PyObject:
    return _filled(items, to_python(set[str]()), crossing)


@overload
def _container_to(data: bytearray, crossing: Crossing) -> PyObject:
    return _filled(data, to_python(bytearray()), crossing)


@overload
def _container_to[T](items: tuple[T, ...], crossing: Crossing) -> PyObject:
    return to_python(tuple[PyObject, ...]([outward(item, crossing) for item in items]))


@overload
def _container_to[T](items: frozenset[T], crossing: Crossing) -> PyObject:
    return required(python.new_set(_python_list(items, crossing), True))


@overload
def _container_to[T](value: T, crossing: Crossing) -> PyObject:
    return to_python(value)


def _python_list[C](items: C, crossing: Crossing) -> PyObject:
    made = required(python.new_list(len(items)))
    for index, item in enumerate(items):
        python.fill(made, index, outward(item, crossing))
    return made


@overload
def _send_all[T](items: list[T], target: PyObject, crossing: Crossing) -> None:
    target.__setslice__(None, None, None, _python_list(items, crossing))


@overload
def _send_all[T](items: set[T], target: PyObject, crossing: Crossing) -> None:
    target._getattr("clear")()
    target._getattr("update")(_python_list(items, crossing))


@overload
def _send_all[K, V](items: dict[K, V], target: PyObject, crossing: Crossing) -> None:
    target._getattr("clear")()
    for key, value in items.items():
        target.__setitem__(outward(key, crossing), outward(value, crossing))


@overload
def _send_all(data: bytearray, target: PyObject, crossing: Crossing) -> None:
    target.__setslice__(None, None, None, bytes(data))


@inline
def _is_other[B, A](second: B, first: A) -> bool:
    if same_type(first, second):
        return _differs(first, second)
    else:
        return True


@inline
def _differs_from[A, B](first: A, second: B) -> bool:
    return visit(second, bool, _is_other, first)


def _differs[T](first: T, second: T) -> bool:
    """By bits and by identity, so that nan is unchanged and -0.0 is not 0.0."""
    if is_union(first):
        return visit(first, bool, _differs_from, second)
    elif is_fixed_tuple(first):
        for one, other in each(first, second):
            if _differs(one, other):
                return True
        return False
    elif is_float(first):
        return bit_cast(float(first), int) != bit_cast(float(second), int)
    elif is_reference(first):
        return address(first) != address(second)
    else:
        return first != second


@overload
def _send_changes[T](items: list[T], before: list[T], target: PyObject, crossing: Crossing) -> None:
    if len(items) != len(before):
        _send_all(items, target, crossing)
        return
    for index in range(len(items)):
        if _differs(items[index], before[index]):
            target.__setitem__(index, outward(items[index], crossing))


@overload
def _send_changes[K, V](
    items: dict[K, V], before: list[tuple[K, V]], target: PyObject, crossing: Crossing
) -> None:
    if len(items) != len(before) or any(_differs(a, b) for a, b in zip(items.items(), before)):
        _send_all(items, target, crossing)


@overload
def _send_changes[T, S](copy: T, before: S, target: PyObject, crossing: Crossing) -> None:
    if same_type(before, bool):
        pass
    elif is_dataclass(copy):
        now = field_values(copy, "stored")
        for name, field, earlier in each(field_names(copy, "stored"), now, before):
            if _differs(field, earlier):
                set_field(target, name, outward(field, crossing))
    elif copy != before:
        _send_all(copy, target, crossing)
