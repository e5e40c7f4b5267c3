"""How each kind of value is copied, for `copy` and `dataclasses`."""

from collections import defaultdict, deque
from typing import cast

from _builtins.objects import PlainObject
from _intrinsics import (
    Auto,
    address,
    blank,
    copy_fields,
    defines,
    fits,
    has_attribute,
    is_array,
    is_class,
    is_dynamic,
    is_enum,
    is_fixed_tuple,
    is_function,
    is_reference,
    map_each,
    same_type,
    type_name,
    unchecked_cast,
    visit,
)
from _python.errors import required
from _python.importing import import_extension
from _python.objects import PyObject
from _runtime import python
from _runtime.objects import clone


class Copies:
    """Each original, by its address, with its copy. It is kept, so no other gets that address."""

    made: dict[int, tuple[PlainObject, PlainObject]]
    memo: PlainObject | None  # what `__deepcopy__` is given, while one runs

    def __init__(self) -> None:
        self.made = {}

    def add[T](self, original: T, made: T) -> T:
        pair = unchecked_cast(original, PlainObject), unchecked_cast(made, PlainObject)
        self.made[address(original)] = pair
        return made


def resumed[M](memo: M) -> Copies:
    """No object has the address 0, so that is where a memo keeps the rest."""
    if 0 not in memo:
        memo[0] = Copies()
    return cast(Copies, memo[0])


def _as_it_is[T](value: T) -> T:
    return value


def _is_atom[T](x: T) -> bool:
    is_marked = has_attribute(x, "__fspath__") or has_attribute(x, "_is_immutable")
    return is_marked or isinstance(x, (str, bytes, range, complex))


def _emptied[T](x: T) -> T:
    """An instance of a program's class with none of its items, if it is a container."""
    pickles = defines(x, "__reduce__") or defines(x, "__reduce_ex__")
    has_state = defines(x, "__getstate__") or defines(x, "__setstate__")
    if pickles or has_state or isinstance(x, (defaultdict, deque)):
        raise NotImplementedError(
            f"cannot copy a {type_name(x)}; give it `__copy__` and `__deepcopy__`"
        )
    elif isinstance(x, (list, dict, set)):
        made = blank(T)
        if isinstance(x, list):
            made._data = x._data.allocate(4)
        return made
    else:
        return _cloned(x)


def _cloned[T](x: T) -> T:
    made = unchecked_cast(clone(unchecked_cast(x, PlainObject)), T)
    if has_attribute(made, "_detach"):
        made._detach()
    return made


def _fill[T, F, Ts](made: T, x: T, copier: F, *extra: Ts) -> None:
    if isinstance(x, dict):
        for key, value in x.items():
            made[copier(key, *extra)] = copier(value, *extra)
    elif isinstance(x, set):
        for item in x:
            made.add(copier(item, *extra))
    elif isinstance(x, (list, deque)):
        for item in x:
            made.append(copier(item, *extra))


def shallow[T](x: T) -> T:
    return visit(x, T, _shallow)


def _shallow[T](x: T) -> Auto:
    if same_type(x, PyObject):
        return import_extension("copy")._getattr("copy")(x)
    elif has_attribute(x, "__copy__") and (defines(x, "__copy__") or not is_class(x)):
        return x.__copy__()
    elif not is_reference(x) or is_fixed_tuple(x) or is_enum(x) or is_function(x):
        return x
    elif is_class(x):
        made = _emptied(x)
        copy_fields(made, x, _as_it_is)
        _fill(made, x, _as_it_is)
        return made
    elif isinstance(x, (list, dict, set, bytearray)):
        return x.copy()
    elif isinstance(x, (tuple, frozenset)):
        return x
    else:
        return _other(x)


def _other[T](x: T) -> T:
    if fits(x, BaseException) or has_attribute(x, "_detach"):
        return _cloned(x)
    if not _is_atom(x):
        raise NotImplementedError(f"cannot copy a '{type_name(x)}' object")
    return x


def deep[T](x: T, copies: Copies) -> T:
    return visit(x, T, _deep, copies)


def _deep[T](x: T, copies: Copies) -> T:
    if not is_reference(x) or is_dynamic(x) or is_enum(x) or is_function(x):
        return x
    elif same_type(x, PyObject):
        return _deep_in_python(x, copies)
    elif is_fixed_tuple(x):
        return map_each(deep, x, copies)
    elif address(x) in copies.made:
        return unchecked_cast(copies.made[address(x)][1], T)
    elif defines(x, "__deepcopy__"):
        return _by_its_own_method(x, copies)
    elif is_class(x):
        made = copies.add(x, _emptied(x))
        copy_fields(made, x, deep, copies)
        _fill(made, x, deep, copies)
        return made
    elif is_array(x):
        return copies.add(x, x.__copy__())
    elif isinstance(x, (tuple, frozenset)):
        return T([deep(item, copies) for item in x])
    elif isinstance(x, bytearray):
        return copies.add(x, x.copy())
    elif isinstance(x, (list, deque, dict, set)):
        made = copies.add(x, x.copy())
        made.clear()
        _fill(made, x, deep, copies)
        return made
    else:
        return _other(x)


def _deep_in_python(x: PyObject, copies: Copies) -> PyObject:
    """Python's own memo is kept under 1, which is no address either."""
    kind = python.exact_kind(x)
    if python.KIND_BOOL <= kind <= python.KIND_BYTES or kind == python.KIND_NONE:
        return x
    if 1 not in copies.made:
        fresh = unchecked_cast(required(python.new_dict()), PlainObject)
        copies.made[1] = fresh, fresh
    memo = unchecked_cast(copies.made[1][0], PyObject)
    return import_extension("copy")._getattr("deepcopy")(x, memo)


def _by_its_own_method[T](x: T, copies: Copies) -> T:
    outer = copies.memo
    memo = dict[int, object]() if outer is None else unchecked_cast(outer, dict[int, object])
    if address(x) in memo:
        return cast(T, memo[address(x)])
    memo[0], copies.memo = copies, unchecked_cast(memo, PlainObject)
    try:
        return copies.add(x, cast(T, x.__deepcopy__(memo)))
    finally:
        copies.memo = outer
