"""Functions on functions. The decorators are the compiler's."""

from __future__ import annotations

from typing import Callable, Iterable, overload

from _builtins.checks import raise_type_error
from _builtins.iteration import iterate
from _builtins.mixins import Unhashable
from _builtins.reflection import copy_attributes
from _builtins.wrappers import Wrapper as _Wrapper
from _intrinsics import Auto, each, is_fixed_tuple, named, reflect

cache = __intrinsic__("cache")
lru_cache = __intrinsic__("cache")
total_ordering = __intrinsic__("total_ordering")

cached_property = __intrinsic__("cached_property")
singledispatch = __intrinsic__("singledispatch")
singledispatchmethod = __intrinsic__("singledispatch")

WRAPPER_ASSIGNMENTS = (
    "__module__",
    "__name__",
    "__qualname__",
    "__doc__",
    "__annotations__",
    "__type_params__",
)
WRAPPER_UPDATES = ("__dict__",)


@overload
def reduce[T](function: Callable[[T, T], T], iterable: Iterable[T], /) -> T:
    source = iterate(iterable)
    if not source.__advance__():
        raise_type_error("reduce() of empty iterable with no initial value")
    total: T = source.__current__()
    while source.__advance__():
        total = function(total, source.__current__())
    return total


@overload
def reduce[T, R](function: Callable[[R, T], R], iterable: Iterable[T], initial: R, /) -> R:
    total = initial
    for item in iterable:
        total = function(total, item)
    return total


@overload
def reduce[F, T, R](function: F, iterable: Iterable[T], initial: R, /) -> Auto:
    """For a function that changes the type of the total."""
    total = initial
    if is_fixed_tuple(iterable):
        for item in each(iterable):
            total = function(total, item)
    else:
        for item in iterable:
            total = function(total, item)
    return total


class partial[F, Ts, Ks]:
    func: F
    args: Ts
    _names: Ks

    def __init__(self, func: F, /, *args: Ts, **names: Ks) -> None:
        self._names = names
        self.func = func
        self.args = args

    def __call__[Us, Ls](self, /, *args: Us, **names: Ls) -> Auto:
        return self.func(*(self.args + args), **self._names, **names)

    @property
    def keywords(self) -> dict[str, object]:
        return dict[str, object](**self._names)

    def __repr__(self) -> str:
        shown = [repr(self.func)] + [repr(arg) for arg in tuple[object, ...](self.args)]
        shown += [f"{name}={value!r}" for name, value in self.keywords.items()]
        return f"functools.partial({', '.join(shown)})"


class partialmethod[F, Ts, Ks]:
    func: F
    args: Ts
    _names: Ks

    def __init__(self, func: F, /, *args: Ts, **names: Ks) -> None:
        self._names = names
        self.func = func
        self.args = args

    def __get__[O, C](self, obj: O, cls: C = None) -> Auto:
        if obj is None:
            return lambda first, *args, **names: self.__get__(first)(*args, **names)
        else:
            return partial(self.func, *((obj,) + self.args), **self._names)


class wraps[W]:
    _wrapped: W

    def __init__(self, wrapped: W) -> None:
        self._wrapped = wrapped

    def __call__[F](self, function: F) -> _Wrapper[F, W]:
        wrapper = _Wrapper(function, self._wrapped)
        copy_attributes(function, wrapper)
        copy_attributes(self._wrapped, wrapper)
        return wrapper


def update_wrapper[F, W](wrapper: F, wrapped: W) -> F:
    _set_all(
        wrapper,
        __module__=wrapped.__module__,
        __name__=wrapped.__name__,
        __qualname__=wrapped.__qualname__,
        __doc__=wrapped.__doc__,
    )
    copy_attributes(wrapped, wrapper)
    _set_all(wrapper, __wrapped__=wrapped)
    return wrapper


def _set_all[T, Ks](target: T, /, **names: Ks) -> None:
    reflect("set all", target, names)


def cmp_to_key[F](mycmp: F) -> _Ranking[F]:
    return _Ranking(mycmp)


@named("KeyWrapper")
class _Ranking[F]:
    _compare: F

    def __init__(self, compare: F) -> None:
        self._compare = compare

    def __call__[T](self, obj: T) -> _Ranked[T, F]:
        return _Ranked[T, F](obj, self._compare)


@named("KeyWrapper")
class _Ranked[T, F](Unhashable):
    obj: T
    _compare: F

    def __init__(self, obj: T, compare: F) -> None:
        self.obj = obj
        self._compare = compare

    def __eq__(self, other: _Ranked[T, F]) -> bool:
        return self._compare(self.obj, other.obj) == 0

    def __lt__(self, other: _Ranked[T, F]) -> bool:
        return self._compare(self.obj, other.obj) < 0

    def __le__(self, other: _Ranked[T, F]) -> bool:
        return self._compare(self.obj, other.obj) <= 0

    def __gt__(self, other: _Ranked[T, F]) -> bool:
        return self._compare(self.obj, other.obj) > 0

    def __ge__(self, other: _Ranked[T, F]) -> bool:
        return self._compare(self.obj, other.obj) >= 0
