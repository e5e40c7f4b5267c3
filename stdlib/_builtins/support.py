"""What generated code calls, beyond the methods of the built-in types."""

from typing import NamedTuple, NoReturn, overload

from _intrinsics import (
    Auto,
    NotImplementedType,
    ask,
    attributes,
    cold,
    defines,
    inline,
    mixin,
    named,
    outlined,
    raw_convert,
    raw_shift_left,
    static_error,
    visit,
    wrapping_mul,
)
from postyp import UInt64

from _builtins.checks import raise_type_error, raise_value_error


@overload
@inline
def fill_display[T](items: list[T], item: T) -> None:
    items.append(item)


@overload
@inline
def fill_display[T](items: set[T], item: T) -> None:
    items.add(item)


@overload
@inline
def fill_display[K, V](items: dict[K, V], key: K, value: V) -> None:
    items[key] = value


@outlined
def fill_long_display[C, Ts](items: C, *parts: Ts) -> None:
    fill_display(items, *parts)


def without_keys[M, Ts](mapping: M, keys: Ts) -> Auto:
    """What `**rest` binds in a mapping pattern."""
    return {key: mapping[key] for key in mapping if key not in keys}


@inline
def wrapping_shift_left(value: int, count: int) -> int:
    if count < 0:
        raise_value_error("negative shift count")
    return raw_shift_left(value, count) if count < 64 else 0


def wrapping_power(base: int, exponent: int) -> int:
    if exponent < 0:
        return base**exponent
    result = 1
    while exponent != 0:
        if exponent & 1:
            result = wrapping_mul(result, base)
        base = wrapping_mul(base, base)
        exponent >>= 1
    return result


@inline
def compare_unsigned_signed(unsigned: UInt64, signed: int) -> int:
    if signed < 0 or unsigned > raw_convert(signed, UInt64):
        return 1
    return 0 if unsigned == raw_convert(signed, UInt64) else -1


def is_instance_of[T, C](value: T, kind: C) -> bool:
    """`isinstance` for a boxed value and a base, such as `Enum`, that is a mixin to us."""
    return visit(value, bool, _is_instance, kind)


def is_instance_of_any[T, Cs](value: T, kinds: Cs) -> bool:
    return any(isinstance(value, kind) for kind in kinds)


def _is_instance[T, C](value: T, kind: C) -> bool:
    return isinstance(value, kind)


@cold
def raise_unexpected_type(wanted: str, found: str) -> NoReturn:
    raise_type_error(f"expected {wanted}, not {found}")


@cold
def raise_unbound_free(name: str) -> NoReturn:
    raise NameError(
        f"cannot access free variable '{name}' where it is not associated with a value"
        " in enclosing scope"
    )


@cold
def raise_unset_class_attribute(owner: str, name: str) -> NoReturn:
    raise AttributeError(f"type object '{owner}' has no attribute '{name}'", name=name)


@cold
def raise_not_compiled(problem: str) -> NoReturn:
    raise NotImplementedError("postc could not compile this for the types that it has: " + problem)


@cold
def raise_defined_again(name: str) -> NoReturn:
    raise NotImplementedError(
        f"class '{name}' has state or outlives its function, so its statement can run only once;"
        " move it to the top level"
    )


@cold
def raise_no_inherited(name: str) -> NoReturn:
    raise AttributeError(f"'super' object has no attribute '{name}'", name=name)


@cold
def raise_no_module(name: str) -> NoReturn:
    if name:
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)
    raise ImportError("attempted relative import with no known parent package")


class FrozenInstanceError(AttributeError):
    pass


@cold
def raise_read_only(message: str, is_frozen: bool) -> NoReturn:
    raise FrozenInstanceError(message) if is_frozen else AttributeError(message)


@named("operator.attrgetter")
class AttributeGetter[Ks]:
    """`Ks` holds the names, which the compiler has taken from the constants that it was given."""

    def __call__[T](self, value: T) -> Auto:
        return attributes(value, Ks)


class CacheInfo(NamedTuple):
    hits: int
    misses: int
    maxsize: int | None
    currsize: int


def is_its_own_key[T](value: T) -> bool:
    """CPython keys such a lone argument by itself, so that `f(1)` and `f(1.0)` are two entries."""
    return type(value) is int or type(value) is str


class CallCache[K, V]:
    """The results of a `functools.cache` or `lru_cache` function, least recently used first."""

    _results: dict[K, V]
    _limit: int | None
    _hits: int
    _misses: int

    def __init__(self, limit: int | None) -> None:
        self._results = {}
        self._limit = limit

    def has(self, key: K) -> bool:
        found = key in self._results
        self._hits += found
        self._misses += not found
        return found

    def cache_info(self) -> CacheInfo:
        return CacheInfo(self._hits, self._misses, self._limit, len(self._results))

    def cache_clear(self) -> None:
        self._results.clear()
        self._hits = self._misses = 0

    def fetch(self, key: K) -> V:
        if self._limit is None:
            return self._results[key]
        result = self._results.pop(key)
        self._results[key] = result
        return result

    def store(self, key: K, result: V) -> None:
        self._results[key] = result
        limit = self._limit
        if limit is not None and len(self._results) > max(limit, 0):
            self._results.pop(next(iter(self._results)))


@inline
def _root_answer[A, B](left: A, right: B) -> Auto:
    """What the one comparison that a class defines says, and from which the rest follow."""
    if defines(left, "__lt__"):
        return ask(left, "__lt__", right)
    elif defines(left, "__le__"):
        return ask(left, "__le__", right)
    elif defines(left, "__gt__"):
        return ask(left, "__gt__", right)
    elif defines(left, "__ge__"):
        return ask(left, "__ge__", right)
    else:
        static_error("{} must define one of <, >, <= and >=", left)


@inline
def _derived[A, B](left: A, right: B, is_less: bool, or_equal: bool) -> Auto:
    answer = _root_answer(left, right)
    if answer is NotImplemented:
        return answer
    root_is_less = defines(left, "__lt__") or defines(left, "__le__")
    root_is_strict = defines(left, "__lt__") or not root_is_less and defines(left, "__gt__")
    if is_less == root_is_less:
        if or_equal:
            return bool(answer) or bool(left == right)
        return bool(answer) and bool(left != right)
    elif or_equal == root_is_strict:
        return not answer
    elif or_equal:
        return not answer or bool(left == right)
    return not answer and bool(left != right)


@mixin
class TotalOrdering:
    """The comparisons that a class neither defines nor inherits."""

    def __lt__[U](self, other: U) -> bool | NotImplementedType:
        return _derived(self, other, True, False)

    def __le__[U](self, other: U) -> bool | NotImplementedType:
        return _derived(self, other, True, True)

    def __gt__[U](self, other: U) -> bool | NotImplementedType:
        return _derived(self, other, False, False)

    def __ge__[U](self, other: U) -> bool | NotImplementedType:
        return _derived(self, other, False, True)


@cold
def refuse_aliases[E](members: tuple[E, ...]) -> None:
    """For an enum with computed values. Which members are aliases must be known when compiling."""
    for at, later in enumerate(members):
        for earlier in members[:at]:
            if earlier.value == later.value:
                raise NotImplementedError(
                    f"{later.name} has the value of {earlier.name}, and an alias needs a constant"
                )
