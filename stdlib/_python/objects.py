"""`PyObject`: a Python object, on which every operation is decided at run time."""

from __future__ import annotations

from _builtins.checks import raise_stop_iteration, raise_type_error
from _builtins.mixins import IteratorMethods
from _intrinsics import (
    each,
    external,
    inline,
    map_each,
    named,
    observe,
    resource,
    same_type,
    unlikely,
)
from _runtime import buffers, python

from _python.delegation import Delegated
from _python.errors import checked, exception_to_python, raise_if_failed, required
from _python.unwrapping import unwrap_float, unwrap_int
from _python.wrapping import to_python


@inline
def _binary[A, B](a: A, op: int, b: B) -> PyObject:
    return required(python.binary(to_python(a), op, to_python(b)))


@inline
def _in_place[B](a: PyObject, op: int, b: B) -> PyObject:
    return required(python.in_place(a, op, to_python(b)))


def _unary(op: int, a: PyObject) -> PyObject:
    return required(python.unary(op, a))


@inline
def _compared[B](a: PyObject, op: int, b: B) -> PyObject:
    return required(python.rich_compare(a, op, to_python(b)))


def _slice[A, B, C](start: A, stop: B, step: C) -> PyObject:
    return required(python.new_slice(to_python(start), to_python(stop), to_python(step)))


def _keyword_names[Ns](names: Ns) -> PyObject:
    keywords = required(python.new_tuple(len(names)))
    index = 0
    for name in each(names):
        python.fill(keywords, index, required(python.from_name(name)))
        index += 1
    return keywords


@resource
@external("post_any_type")
class PyObject:
    @inline
    def _getattr(self, name: str) -> PyObject:
        return required(python.get_attribute(self, name))

    def _field(self, name: str) -> PyObject:
        return required(python.get_field(self, name))

    @inline
    def _setattr[V](self, name: str, value: V) -> None:
        checked(python.set_attribute(self, name, to_python(value)))

    def _delattr(self, name: str) -> None:
        checked(python.set_attribute(self, name, None))

    @inline
    def _call[As, Ns](self, args: As, names: Ns) -> PyObject:
        if len(args) == 1 and same_type(args[0], str):
            observe(args[0], "address")
            return required(python.call_with_str(self, args[0]))
        elif len(args) > 4:
            return required(python.call(self, to_python(args), _keyword_names(names)))
        else:
            four = args + (None, None, None, None)
            keywords = None if len(names) == 0 else _keyword_names(names)
            return required(python.call_short(self, four[0], four[1], four[2], four[3], keywords))

    def _call_spread(self, args: tuple[PyObject, ...], names: dict[str, PyObject]) -> PyObject:
        values = to_python(args + tuple(names.values()))
        return required(python.call(self, values, to_python(tuple(names))))

    def __call__[Ts](self, *args: Ts) -> PyObject:
        return self._call(map_each(to_python, args), ())

    @inline
    def _is[U](self, other: U) -> bool:
        if other is None:
            return python.has_kind(self, python.KIND_NONE)
        else:
            return python.same(self, to_python(other))

    def _is_subclass[B](self, base: B) -> bool:
        return bool(required(python.import_module("builtins"))._getattr("issubclass")(self, base))

    def _python_identity(self) -> int:
        return python.address(self)

    def _python_callable(self) -> bool:
        return python.is_callable(self)

    def _type(self) -> PyObject:
        return _unary(python.TYPE, self)

    def _class_name(self) -> str:
        """Of a class: its name, after its module unless it is built in or has none."""
        return repr(self).removeprefix("<class '").removesuffix("'>")

    def __repr__(self) -> str:
        return required(python.repr_of(self))

    def __str__(self) -> str:
        return required(python.str_of(self))

    def __format__(self, spec: str) -> str:
        return required(python.format_of(self, to_python(spec)))

    def __hash__(self) -> int:
        value = python.hash_of(self)
        if unlikely(value == -1):
            raise_if_failed()
        return value

    def __bool__(self) -> bool:
        return checked(python.truth(self)) != 0

    def __int__(self) -> int:
        return unwrap_int(_unary(python.INT, self))

    def __index__(self) -> int:
        return unwrap_int(self)

    def __float__(self) -> float:
        return unwrap_float(_unary(python.FLOAT, self))

    def __bytes__(self) -> bytes:
        return required(python.to_bytes(_unary(python.BYTES, self)))

    def tobytes(self) -> bytes:
        """The library's way to read a bytes-like object, as `items` is to read a mapping."""
        required(buffers.acquire(self))
        return required(python.to_bytes(self))

    def _has_buffer(self) -> bool:
        return python.has_buffer(self)

    def items(self) -> list[tuple[PyObject, PyObject]]:
        table = to_python(dict)._call((self,), ())
        return [(key, table.__getitem__(key)) for key in table.__iter__()]

    def _special(self, name: str, missing: str) -> PyObject:
        """The type's method. `missing` has a `{}` for the type's name."""
        try:
            return self._type()._getattr(name)
        except AttributeError:
            pass
        raise_type_error(missing.replace("{}", required(python.type_name(self))))

    def __round__(self, digits: int | None = None) -> PyObject:
        method = self._special("__round__", "type {} doesn't define __round__ method")
        return method(self) if digits is None else method(self, digits)

    def __floor__(self) -> PyObject:
        return self._special("__floor__", "must be real number, not {}")(self)

    def __ceil__(self) -> PyObject:
        return self._special("__ceil__", "must be real number, not {}")(self)

    def __reversed__(self) -> PyIterator:
        return PyIterator(required(python.reversed_of(self)))

    def __fspath__(self) -> str:
        path = required(python.path_of(self))
        if python.has_kind(path, python.KIND_STR):
            return str(path)
        return path.tobytes().decode("utf-8", "surrogateescape")

    def __len__(self) -> int:
        return checked(python.length(self))

    def __contains__[U](self, item: U) -> bool:
        return checked(python.contains(self, to_python(item))) != 0

    def __getitem__[K](self, key: K) -> PyObject:
        return required(python.get_item(self, to_python(key)))

    def __setitem__[K, V](self, key: K, value: V) -> None:
        checked(python.set_item(self, to_python(key), to_python(value)))

    def __delitem__[K](self, key: K) -> None:
        checked(python.set_item(self, to_python(key), None))

    def __getslice__[A, B, C](self, start: A, stop: B, step: C) -> PyObject:
        return self.__getitem__(_slice(start, stop, step))

    def __setslice__[A, B, C, V](self, start: A, stop: B, step: C, value: V) -> None:
        self.__setitem__(_slice(start, stop, step), value)

    def __delslice__[A, B, C](self, start: A, stop: B, step: C) -> None:
        self.__delitem__(_slice(start, stop, step))

    def __iter__(self) -> PyIterator:
        return PyIterator(_unary(python.ITERATOR, self))

    def __next__(self) -> PyObject:
        if not python.is_iterator(self):
            raise_type_error("'" + required(python.type_name(self)) + "' object is not an iterator")
        item = python.next_item(self)
        if item is None:
            raise_if_failed()
            raise_stop_iteration()
        return item

    def __await__(self) -> PyIterator:
        method = self._special("__await__", "object {} can't be used in 'await' expression")
        return PyIterator(method(self))

    def __aiter__(self) -> PyObject:
        missing = "'async for' requires an object with __aiter__ method, got {}"
        return self._special("__aiter__", missing)(self)

    def __anext__(self) -> PyObject:
        return self._special("__anext__", "'{}' object is not an async iterator")(self)

    def __aenter__(self) -> PyObject:
        missing = "'{}' object does not support the asynchronous context manager protocol"
        enter = self._special("__aenter__", missing)
        self._special("__aexit__", missing + " (missed __aexit__ method)")
        return enter(self)

    def __aexit__[K, E, T](self, kind: K, error: E, trace: T) -> PyObject:
        leave = self._type()._getattr("__aexit__")
        if error is None:
            return leave(self, None, None, None)
        else:
            crossing = exception_to_python(error)
            return leave(self, crossing._type(), crossing, None)

    def __enter__(self) -> PyObject:
        enter = self._context_method("__enter__", "")
        self._context_method("__exit__", " (missed __exit__ method)")
        return enter._call((self,), ())

    def __exit__[K, E, T](self, kind: K, error: E, trace: T) -> bool:
        leave = self._context_method("__exit__", "")
        none = python.none()
        if error is None:
            leave._call((self, none, none, none), ())
            return False
        else:
            crossing = exception_to_python(error)
            return bool(leave._call((self, crossing._type(), crossing, none), ()))

    def _context_method(self, name: str, detail: str) -> PyObject:
        try:
            return self._type()._getattr(name)
        except AttributeError:
            pass
        shown = self._type()._class_name()
        raise_type_error(
            "'" + shown + "' object does not support the context manager protocol" + detail
        )

    @inline
    def _holds[U](self, op: int, other: U) -> bool:
        """A comparison of which only the truth is wanted."""
        return checked(python.compare(self, op, to_python(other))) != 0

    def __eq__[U](self, other: U) -> PyObject:
        return _compared(self, python.EQUAL, other)

    def __ne__[U](self, other: U) -> PyObject:
        return _compared(self, python.NOT_EQUAL, other)

    def __lt__[U](self, other: U) -> PyObject:
        return _compared(self, python.LESS, other)

    def __le__[U](self, other: U) -> PyObject:
        return _compared(self, python.LESS_OR_EQUAL, other)

    def __gt__[U](self, other: U) -> PyObject:
        return _compared(self, python.GREATER, other)

    def __ge__[U](self, other: U) -> PyObject:
        return _compared(self, python.GREATER_OR_EQUAL, other)

    def __neg__(self) -> PyObject:
        return _unary(python.NEGATIVE, self)

    def __pos__(self) -> PyObject:
        return _unary(python.POSITIVE, self)

    def __invert__(self) -> PyObject:
        return _unary(python.INVERT, self)

    def __abs__(self) -> PyObject:
        return _unary(python.ABSOLUTE, self)

    def __add__[U](self, other: U) -> PyObject:
        return _binary(self, python.ADD, other)

    def __radd__[U](self, other: U) -> PyObject:
        return _binary(other, python.ADD, self)

    def __iadd__[U](self, other: U) -> PyObject:
        return _in_place(self, python.ADD, other)

    def __sub__[U](self, other: U) -> PyObject:
        return _binary(self, python.SUBTRACT, other)

    def __rsub__[U](self, other: U) -> PyObject:
        return _binary(other, python.SUBTRACT, self)

    def __isub__[U](self, other: U) -> PyObject:
        return _in_place(self, python.SUBTRACT, other)

    def __mul__[U](self, other: U) -> PyObject:
        return _binary(self, python.MULTIPLY, other)

    def __rmul__[U](self, other: U) -> PyObject:
        return _binary(other, python.MULTIPLY, self)

    def __imul__[U](self, other: U) -> PyObject:
        return _in_place(self, python.MULTIPLY, other)

    def __matmul__[U](self, other: U) -> PyObject:
        return _binary(self, python.MATRIX_MULTIPLY, other)

    def __rmatmul__[U](self, other: U) -> PyObject:
        return _binary(other, python.MATRIX_MULTIPLY, self)

    def __imatmul__[U](self, other: U) -> PyObject:
        return _in_place(self, python.MATRIX_MULTIPLY, other)

    def __truediv__[U](self, other: U) -> PyObject:
        return _binary(self, python.TRUE_DIVIDE, other)

    def __rtruediv__[U](self, other: U) -> PyObject:
        return _binary(other, python.TRUE_DIVIDE, self)

    def __itruediv__[U](self, other: U) -> PyObject:
        return _in_place(self, python.TRUE_DIVIDE, other)

    def __floordiv__[U](self, other: U) -> PyObject:
        return _binary(self, python.FLOOR_DIVIDE, other)

    def __rfloordiv__[U](self, other: U) -> PyObject:
        return _binary(other, python.FLOOR_DIVIDE, self)

    def __ifloordiv__[U](self, other: U) -> PyObject:
        return _in_place(self, python.FLOOR_DIVIDE, other)

    def __mod__[U](self, other: U) -> PyObject:
        return _binary(self, python.MODULO, other)

    def __rmod__[U](self, other: U) -> PyObject:
        return _binary(other, python.MODULO, self)

    def __imod__[U](self, other: U) -> PyObject:
        return _in_place(self, python.MODULO, other)

    def __pow__[U](self, other: U) -> PyObject:
        return _binary(self, python.POWER, other)

    def __rpow__[U](self, other: U) -> PyObject:
        return _binary(other, python.POWER, self)

    def __ipow__[U](self, other: U) -> PyObject:
        return _in_place(self, python.POWER, other)

    def __lshift__[U](self, other: U) -> PyObject:
        return _binary(self, python.SHIFT_LEFT, other)

    def __rlshift__[U](self, other: U) -> PyObject:
        return _binary(other, python.SHIFT_LEFT, self)

    def __ilshift__[U](self, other: U) -> PyObject:
        return _in_place(self, python.SHIFT_LEFT, other)

    def __rshift__[U](self, other: U) -> PyObject:
        return _binary(self, python.SHIFT_RIGHT, other)

    def __rrshift__[U](self, other: U) -> PyObject:
        return _binary(other, python.SHIFT_RIGHT, self)

    def __irshift__[U](self, other: U) -> PyObject:
        return _in_place(self, python.SHIFT_RIGHT, other)

    def __and__[U](self, other: U) -> PyObject:
        return _binary(self, python.AND, other)

    def __rand__[U](self, other: U) -> PyObject:
        return _binary(other, python.AND, self)

    def __iand__[U](self, other: U) -> PyObject:
        return _in_place(self, python.AND, other)

    def __xor__[U](self, other: U) -> PyObject:
        return _binary(self, python.XOR, other)

    def __rxor__[U](self, other: U) -> PyObject:
        return _binary(other, python.XOR, self)

    def __ixor__[U](self, other: U) -> PyObject:
        return _in_place(self, python.XOR, other)

    def __or__[U](self, other: U) -> PyObject:
        return _binary(self, python.OR, other)

    def __ror__[U](self, other: U) -> PyObject:
        return _binary(other, python.OR, self)

    def __ior__[U](self, other: U) -> PyObject:
        return _in_place(self, python.OR, other)

    def __divmod__[U](self, other: U) -> PyObject:
        return _binary(self, python.DIVMOD, other)

    def __rdivmod__[U](self, other: U) -> PyObject:
        return _binary(other, python.DIVMOD, self)


@named("iterator")
class PyIterator(IteratorMethods):
    _source: PyObject
    _item: PyObject

    def __init__(self, source: PyObject) -> None:
        self._source = source

    def __advance__(self) -> bool:
        item = python.next_item(self._source)
        if item is None:
            raise_if_failed()
            return False
        self._item = item
        return True

    @inline
    def __current__(self) -> PyObject:
        return self._item

    def _adapted(self) -> Delegated:
        return Delegated(self._source)
