"""`_functools`. `Lib`'s own `partial` unwraps whatever has a `func`, as every mock has."""

from __future__ import annotations

from _thread import get_ident as _get_ident
from typing import Any

_ABSENT: Any = object()
_SHOWING: set[tuple[int, int]] = set()


def reduce(function: Any, iterable: Any, initial: Any = _ABSENT, /) -> Any:
    try:
        items = iter(iterable)
    except TypeError:
        raise TypeError("reduce() arg 2 must support iteration") from None
    if initial is _ABSENT and (initial := next(items, _ABSENT)) is _ABSENT:
        raise TypeError("reduce() of empty iterable with no initial value")
    for item in items:
        initial = function(initial, item)
    return initial


class KeyWrapper:
    __module__ = "functools"
    __slots__ = ("_compare", "obj")
    __hash__ = None  # type: ignore[assignment]

    def __init__(self, compare: Any, obj: Any) -> None:
        self._compare, self.obj = compare, obj

    def __call__(self, obj: Any) -> KeyWrapper:
        return KeyWrapper(self._compare, obj)

    def _against(self, other: Any) -> Any:
        if type(other) is not KeyWrapper:
            raise TypeError("other argument must be K instance")
        return self._compare(self.obj, other.obj)

    def __lt__(self, other: Any) -> Any:
        return self._against(other) < 0

    def __le__(self, other: Any) -> Any:
        return self._against(other) <= 0

    def __eq__(self, other: Any) -> Any:
        return self._against(other) == 0

    def __ge__(self, other: Any) -> Any:
        return self._against(other) >= 0

    def __gt__(self, other: Any) -> Any:
        return self._against(other) > 0


def cmp_to_key(mycmp: Any) -> KeyWrapper:
    return KeyWrapper(mycmp, None)


class partial:
    __module__ = "functools"
    __slots__ = ("__dict__", "__keywords", "__leading", "__target", "__weakref__")
    __class_getitem__: Any = classmethod(type(list[int]))
    func = property(lambda self: self.__target)
    args = property(lambda self: self.__leading)
    keywords = property(lambda self: self.__keywords)

    def __new__(cls, func: Any, /, *args: Any, **keywords: Any) -> Any:
        if not callable(func):
            raise TypeError("the first argument must be callable")
        if type(func).__call__ is partial.__call__ and not vars(func):
            func, args, keywords = func.func, func.args + args, func.keywords | keywords
        self = object.__new__(cls)
        self.__target, self.__leading, self.__keywords = func, args, keywords
        return self

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        if self.__keywords:
            keywords = self.__keywords | keywords
        return self.__target(*self.__leading, *args, **keywords)

    def __repr__(self) -> str:
        if (mark := (id(self), _get_ident())) in _SHOWING:
            return "..."
        _SHOWING.add(mark)
        try:
            named = [f"{name}={value!r}" for name, value in [*self.__keywords.items()]]
            shown = ", ".join([*map(repr, (self.__target, *self.__leading)), *named])
        finally:
            _SHOWING.remove(mark)
        return f"{'functools.' * (type(self) is partial)}{type(self).__name__}({shown})"

    def __reduce__(self) -> Any:
        state = self.__target, self.__leading, self.__keywords, vars(self) or None
        return type(self), (self.__target,), state

    def __setstate__(self, state: Any, /) -> None:
        kinds = (object, tuple, dict | None, dict | None)
        is_whole = isinstance(state, tuple) and len(state) == len(kinds)
        if not (is_whole and all(map(isinstance, state, kinds)) and callable(state[0])):
            raise TypeError("invalid partial state")
        self.__target, self.__leading = state[0], tuple(state[1])
        self.__keywords = state[2] if type(state[2]) is dict else dict(state[2] or ())
        self.__dict__ = {} if state[3] is None else state[3]
