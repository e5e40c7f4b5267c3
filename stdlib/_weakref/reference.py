"""`ref`. The runtime links it to a native target; a `PyObject` has Python's own reference."""

from __future__ import annotations

from typing import overload

from _builtins.checks import raise_type_error
from _builtins.mixins import hex_digits
from _builtins.objects import PlainObject
from _intrinsics import (
    Word,
    address,
    blank,
    has_address,
    has_attribute,
    is_class,
    is_exactly,
    is_function,
    is_named_tuple,
    is_reference,
    is_type,
    named,
    observe,
    same_type,
    type_name,
    unchecked_cast,
    visit,
)
from _python import PyObject, to_python
from _python.errors import required
from _runtime import python
from _runtime.collector import attach, target_of, weak_at

# The library's classes whose instances CPython can refer to weakly.
_WEAK_CLASSES = (
    " set frozenset deque OrderedDict Counter generator memoryview ndarray partial Random StringIO"
    " BytesIO TextIOWrapper BufferedReader BufferedWriter BufferedRandom FileIO WeakSet"
    " WeakKeyDictionary WeakValueDictionary "
)


@named("ReferenceType")
class ref[T]:
    # These four are `post_weak`.
    _target: Word
    _next: Word
    _link: Word
    _notifies: bool
    _hash: int | None
    _lasting: T | None  # a target that never dies
    _foreign: _Foreign | None

    @overload
    def __new__(target: T, callback: None = None, /) -> ref[T]:
        known = visit(target, ref[T] | None, _plain_reference, ref[T])
        return _aim(blank(ref[T]), target) if known is None else known

    @overload
    def __new__[F](target: T, callback: F, /) -> ref[T]:
        if callback is None:
            return ref[T](target)
        made = blank(_Notifier[T, F])
        made._notifies = True
        made._callback = callback
        return _aim(made, target)

    def __call__(self) -> T | None:
        foreign = self._foreign
        found = target_of(_plain(self)) if foreign is None else foreign.target()
        return self._lasting if found is None else unchecked_cast(found, T)

    def __hash__(self) -> int:
        known = self._hash
        if known is None:
            target = self()
            if target is None:
                raise_type_error("weak object has gone away")
            known = self._hash = hash(target)
        return known

    def __eq__[U](self, other: ref[U]) -> bool:
        own, others = self(), other()
        if own is None or others is None:
            return address(self) == address(other)
        return bool(own == others)

    def __repr__(self) -> str:
        start, target = "<weakref at 0x" + hex_digits(address(self), 1), self()
        if target is None:
            return start + "; dead>"
        return f"{start}; to '{type_name(target)}' at 0x{hex_digits(id(target), 1)}>"


@named("ReferenceType")
class _Notifier[T, F](ref[T]):
    _callback: F | None

    def _notify(self) -> None:
        callback = self._callback
        self._callback = None
        if callback is not None:
            callback(unchecked_cast(self, ref[T]))


class _Foreign:
    """Only a program that refers weakly to a `PyObject` makes the subclass, and links its code."""

    def target(self) -> object:
        return None


class _PythonReference(_Foreign):
    _reference: PyObject

    def __init__(self, reference: PyObject) -> None:
        self._reference = reference

    def target(self) -> object:
        found = self._reference()
        return None if found is None else found


@named("function")
class _Relay[N]:
    """The callback of Python's reference, which must not keep ours alive."""

    _notifier: ref[N]

    def __init__(self, notifier: N) -> None:
        self._notifier = blank(ref[N])
        _attach(self._notifier, notifier)

    def relay(self, reference: PyObject) -> None:
        notifier = self._notifier()
        if notifier is not None:
            notifier._notify()


def _plain[T](value: T) -> PlainObject:
    return unchecked_cast(value, PlainObject)


def _aim[R, T](weak: R, target: T) -> R:
    visit(target, type(None), _aim_exactly, weak)
    return weak


def _aim_exactly[T, R](target: T, weak: R) -> None:
    if same_type(target, PyObject):
        callback = to_python(_Relay(weak).relay if has_attribute(weak, "_notify") else None)
        weak._foreign = _PythonReference(required(python.new_weak_reference(target, callback)))
    elif is_type(target) or (is_function(target) and not is_reference(target)):
        weak._lasting = target
    elif not _is_linked(target) or not _attach(weak, target):
        if type_name(target) == "method":
            raise NotImplementedError("a weak reference to a bound method")
        raise_type_error("cannot create weak reference to '" + type_name(target) + "' object")


def _is_linked[T](target: T) -> bool:
    if is_class(target):
        return not is_named_tuple(target)
    name = type_name(target)
    return name == "function" or name == "_Entries" or " " + name + " " in _WEAK_CLASSES


def _attach[R, T](weak: R, target: T) -> bool:
    if has_address(target):
        observe(weak, "weak reference")
        observe(target, "weak target")
        return attach(_plain(weak), _plain(target))
    else:
        return False


def _plain_reference[T, R](target: T, kind: type[R]) -> R | None:
    """Those with no callback are shared."""
    if has_address(target):
        index = 0
        while (found := weak_at(_plain(target), index)) is not None:
            if is_exactly(found, kind):
                return unchecked_cast(found, kind)
            index += 1
    return None


def getweakrefcount[T](target: T, /) -> int:
    return visit(target, int, _count_references)


def _count_references[T](target: T) -> int:
    count = 0
    if same_type(target, PyObject) or is_type(target) or is_function(target):
        raise NotImplementedError("getweakrefcount() of a " + type_name(target))
    elif has_address(target):
        while weak_at(_plain(target), count) is not None:
            count += 1
    return count
