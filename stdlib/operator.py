"""The operators as functions."""

from __future__ import annotations

import builtins
from typing import Literal, overload

from _builtins.checks import raise_index_error, raise_value_error
from _builtins.sequences import same_item
from _intrinsics import Auto, each, has_attribute, is_class, is_fixed_tuple, map_each, static_error

attrgetter = __intrinsic__("attrgetter")
methodcaller = __intrinsic__("methodcaller")


def length_hint[T](obj: T, default: int = 0, /) -> int:
    if is_fixed_tuple(obj) or has_attribute(obj, "__len__"):
        return len(obj)
    elif has_attribute(obj, "__length_hint__"):
        hint = obj.__length_hint__()
        if hint < 0:
            raise_value_error("__length_hint__() should return >= 0")
        return hint
    elif is_class(obj) or not has_attribute(obj, "__advance__"):
        return default
    else:
        static_error("postc does not know how many items a {} has left", obj)


def lt[A, B](a: A, b: B, /) -> Auto:
    return a < b


def le[A, B](a: A, b: B, /) -> Auto:
    return a <= b


def eq[A, B](a: A, b: B, /) -> Auto:
    return a == b


def ne[A, B](a: A, b: B, /) -> Auto:
    return a != b


def ge[A, B](a: A, b: B, /) -> Auto:
    return a >= b


def gt[A, B](a: A, b: B, /) -> Auto:
    return a > b


def is_[A, B](a: A, b: B, /) -> Auto:
    return a is b


def is_not[A, B](a: A, b: B, /) -> Auto:
    return a is not b


def add[A, B](a: A, b: B, /) -> Auto:
    return a + b


def sub[A, B](a: A, b: B, /) -> Auto:
    return a - b


def mul[A, B](a: A, b: B, /) -> Auto:
    return a * b


def truediv[A, B](a: A, b: B, /) -> Auto:
    return a / b


def floordiv[A, B](a: A, b: B, /) -> Auto:
    return a // b


def mod[A, B](a: A, b: B, /) -> Auto:
    return a % b


def pow[A, B](a: A, b: B, /) -> Auto:
    return builtins.pow(a, b)


def matmul[A, B](a: A, b: B, /) -> Auto:
    return a @ b


def lshift[A, B](a: A, b: B, /) -> Auto:
    return a << b


def rshift[A, B](a: A, b: B, /) -> Auto:
    return a >> b


def and_[A, B](a: A, b: B, /) -> Auto:
    return a & b


def or_[A, B](a: A, b: B, /) -> Auto:
    return a | b


def xor[A, B](a: A, b: B, /) -> Auto:
    return a ^ b


def concat[A, B](a: A, b: B, /) -> Auto:
    return a + b


def iadd[A, B](a: A, b: B, /) -> Auto:
    result = a
    result += b
    return result


def isub[A, B](a: A, b: B, /) -> Auto:
    result = a
    result -= b
    return result


def imul[A, B](a: A, b: B, /) -> Auto:
    result = a
    result *= b
    return result


def itruediv[A, B](a: A, b: B, /) -> Auto:
    result = a
    result /= b
    return result


def ifloordiv[A, B](a: A, b: B, /) -> Auto:
    result = a
    result //= b
    return result


def imod[A, B](a: A, b: B, /) -> Auto:
    result = a
    result %= b
    return result


def ipow[A, B](a: A, b: B, /) -> Auto:
    result = a
    result **= b
    return result


def imatmul[A, B](a: A, b: B, /) -> Auto:
    result = a
    result @= b
    return result


def ilshift[A, B](a: A, b: B, /) -> Auto:
    result = a
    result <<= b
    return result


def irshift[A, B](a: A, b: B, /) -> Auto:
    result = a
    result >>= b
    return result


def iand[A, B](a: A, b: B, /) -> Auto:
    result = a
    result &= b
    return result


def ior[A, B](a: A, b: B, /) -> Auto:
    result = a
    result |= b
    return result


def ixor[A, B](a: A, b: B, /) -> Auto:
    result = a
    result ^= b
    return result


def iconcat[A, B](a: A, b: B, /) -> Auto:
    result = a
    result += b
    return result


def neg[A](a: A, /) -> Auto:
    return -a


def pos[A](a: A, /) -> Auto:
    return +a


def invert[A](a: A, /) -> Auto:
    return ~a


def inv[A](a: A, /) -> Auto:
    return ~a


def abs[A](a: A, /) -> Auto:
    return builtins.abs(a)


def not_[A](a: A, /) -> Auto:
    return not a


def truth[A](a: A, /) -> Auto:
    return bool(a)


def index[A](a: A, /) -> Auto:
    return a.__index__()


def contains[A, B](a: A, b: B, /) -> bool:
    return b in a


def countOf[A, B](a: A, b: B, /) -> int:
    return sum(1 for item in a if same_item(item, b))


def indexOf[A, B](a: A, b: B, /) -> int:
    for position, item in enumerate(a):
        if same_item(item, b):
            return position
    raise_value_error("sequence.index(x): x not in sequence")


def getitem[A, B](a: A, b: B, /) -> Auto:
    return a[b]


def delitem[A, B](a: A, b: B, /) -> None:
    del a[b]


def setitem[A, B, C](a: A, b: B, c: C, /) -> None:
    a[b] = c


def call[F, Ts](obj: F, /, *args: Ts) -> Auto:
    return obj(*args)


class _Item[K]:
    _key: K

    def __init__(self, key: K) -> None:
        self._key = key

    def __call__[C](self, container: C, /) -> Auto:
        return container[self._key]


class _Position[Ts]:
    """An index that is part of the type, as the last position in `Ts`.

    So it picks one type from a tuple of mixed types, where an index in a variable gives a union.
    """

    _reach: Ts

    def __init__(self, reach: Ts) -> None:
        self._reach = reach

    def __call__[C](self, container: C, /) -> Auto:
        if is_fixed_tuple(container):
            if len(container) < len(self._reach):
                raise_index_error("tuple index out of range")
            item = container[0]
            for later, _ in each(container, self._reach):
                item = later
            return item
        else:
            return container[len(self._reach) - 1]


class _Last:
    def __call__[C](self, container: C, /) -> Auto:
        return container[-1]


class _Several[Gs]:
    _getters: Gs

    def __init__(self, getters: Gs) -> None:
        self._getters = getters

    def __call__[C](self, container: C, /) -> Auto:
        return map_each(_apply, self._getters, container)


def _apply[G, C](getter: G, container: C) -> Auto:
    return getter(container)


def _item[K](key: K) -> _Item[K]:
    return _Item[K](key)


@overload
def itemgetter(item: Literal[0], /) -> Auto:
    return _Position((0,))


@overload
def itemgetter(item: Literal[1], /) -> Auto:
    return _Position((0, 0))


@overload
def itemgetter(item: Literal[2], /) -> Auto:
    return _Position((0, 0, 0))


@overload
def itemgetter(item: Literal[3], /) -> Auto:
    return _Position((0, 0, 0, 0))


@overload
def itemgetter(item: Literal[4], /) -> Auto:
    return _Position((0, 0, 0, 0, 0))


@overload
def itemgetter(item: Literal[5], /) -> Auto:
    return _Position((0, 0, 0, 0, 0, 0))


@overload
def itemgetter(item: Literal[-1], /) -> Auto:
    return _Last()


@overload
def itemgetter[K](item: K, /) -> Auto:
    return _Item[K](item)


@overload
def itemgetter(first: Literal[0], second: Literal[1], /) -> Auto:
    return _Several((itemgetter(0), itemgetter(1)))


@overload
def itemgetter(first: Literal[0], second: Literal[2], /) -> Auto:
    return _Several((itemgetter(0), itemgetter(2)))


@overload
def itemgetter(first: Literal[1], second: Literal[0], /) -> Auto:
    return _Several((itemgetter(1), itemgetter(0)))


@overload
def itemgetter(first: Literal[1], second: Literal[2], /) -> Auto:
    return _Several((itemgetter(1), itemgetter(2)))


@overload
def itemgetter(first: Literal[2], second: Literal[0], /) -> Auto:
    return _Several((itemgetter(2), itemgetter(0)))


@overload
def itemgetter(first: Literal[2], second: Literal[1], /) -> Auto:
    return _Several((itemgetter(2), itemgetter(1)))


@overload
def itemgetter[A, B, Ks](first: A, second: B, /, *rest: Ks) -> Auto:
    return _Several(map_each(_item, (first, second) + rest))
