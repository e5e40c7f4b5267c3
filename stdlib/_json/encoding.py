"""Writing JSON. Each type that a program passes gets code of its own."""

from __future__ import annotations

from typing import Any, NoReturn

from _builtins.any import Any as NativeAny
from _builtins.checks import raise_type_error
from _builtins.reflection import InstanceDict
from _intrinsics import (
    Auto,
    cold,
    each,
    element_type,
    field_values,
    has_attribute,
    has_order,
    inline,
    is_dynamic,
    is_fixed_tuple,
    is_named_tuple,
    is_never,
    is_union,
    outlined,
    same_type,
    type_name,
    unlikely,
    visit,
)
from _json.output import Output


@cold
def refuse(name: str) -> NoReturn:
    raise_type_error(f"Object of type {name} is not JSON serializable")


def _add_scalar[T](value: T, out: Output) -> bool:
    """Whether it is one of the things, other than text, that a key may be."""
    if is_dynamic(value) or is_union(value):
        return visit(value, bool, _add_scalar, out)
    elif value is None:
        out.add("null")
    elif isinstance(value, bool):
        out.add("true" if value else "false")
    elif isinstance(value, float):
        out.number(float(value))
    elif isinstance(value, int) and not has_attribute(value, "_from_number"):
        out.add_int(int(value))
    else:
        return False
    return True


def write[T, D](value: T, out: Output, default: D) -> None:
    if is_never(T):
        pass
    elif is_dynamic(value) or is_union(value) or same_type(value, NativeAny):
        visit(value, type(None), write, out, default)
    elif same_type(value, str):
        out.string(value)
    elif isinstance(value, str):
        out.string(value[:])
    elif is_named_tuple(value):
        write(field_values(value, "all"), out, default)
    elif isinstance(value, (list, tuple)):
        _write_items(value, out, default)
    elif isinstance(value, dict):
        _write_members(value, out, default)
    elif has_attribute(value, "_owner") and isinstance(value, InstanceDict):
        _write_members(value.copy(), out, default)
    elif _add_scalar(value, out):
        out.settle()
    elif default is None:
        out.settle()
        refuse(type_name(value))
    else:
        _write_stand_in(value, out, default)


def _write_stand_in[D](value: Any, out: Output, default: D) -> None:
    out.enter(value)
    stand_in: Any = default(value)
    write(stand_in, out, default)
    out.leave(value)


@outlined
def _write_items[S, D](items: S, out: Output, default: D) -> None:
    if len(items) == 0:
        out.settle()
        out.word("[]")
    else:
        out.enter(items)
        out.open(0x5B)
        out.new_line()
        is_first = True
        if is_fixed_tuple(items):
            for item in each(items):
                is_first = _write_item(item, is_first, out, default)
        else:
            for item in items:
                is_first = _write_item(item, is_first, out, default)
        out.close(0x5D)
        out.leave(items)


@inline
def _write_item[T, D](item: T, is_first: bool, out: Output, default: D) -> bool:
    if not is_first:
        out.separate()
    write(item, out, default)
    return False


@outlined
def _write_members[M, D](members: M, out: Output, default: D) -> None:
    if is_never(element_type(M)) or len(members) == 0:
        out.settle()
        out.word("{}")
        return
    out.enter(members)
    out.open(0x7B)
    out.settle()
    out.new_line()
    out.settle()
    is_first = True
    if unlikely(out.sorts_keys):
        for key, value in _in_order(members):
            is_first = _write_member(key, value, is_first, out, default)
    else:
        for key, value in members.items():
            is_first = _write_member(key, value, is_first, out, default)
    out.close(0x7D)
    out.leave(members)


def _in_order[M](members: M) -> Auto:
    if has_order(element_type(members), element_type(members)):
        return _sorted_pairs(members.items())
    else:
        if len(members) > 1:
            raise_type_error("the keys cannot be sorted")
        return members.items()


@outlined
def _sorted_pairs[P](pairs: P) -> Auto:
    return sorted(pairs, key=lambda pair: pair[0])


def _key_text[K](key: K, out: Output) -> str | None:
    if is_dynamic(key) or is_union(key):
        return visit(key, str | None, _key_text, out)
    elif isinstance(key, str):
        return key[:]
    else:
        start = out._size
        if _add_scalar(key, out):
            return out.take_from(start)
        if not out.skips_keys:
            raise_type_error("keys must be str, int, float, bool or None, not " + type_name(key))
        return None


@outlined
def _write_member[K, V, D](key: K, value: V, is_first: bool, out: Output, default: D) -> bool:
    """Gives whether the next is the first."""
    text = key if same_type(key, str) else _key_text(key, out)
    if text is None:
        return is_first
    if not is_first:
        out.separate()
        out.settle()
    out.string(text)
    out.add_short(out.colon)
    out.settle()
    write(value, out, default)
    return False
