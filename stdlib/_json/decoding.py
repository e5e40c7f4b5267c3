"""Values from JSON: as `Any`, or straight into the types that a program has declared."""

from __future__ import annotations

from math import inf, nan
from typing import Any

from _builtins.interrupts import poll
from _builtins.retyping import as_item
from _intrinsics import (
    blank,
    cold,
    each,
    element_type,
    inline,
    is_typed_dict,
    is_union,
    members,
    outlined,
    same_type,
    type_of,
    unlikely,
    zero,
)
from _json.scanning import Scanner

# As a value, `Any` is the native class even where annotations mean a Python object by it.
type Anything = Any

# The longest object for which room is made in advance.
_MOST_EXPECTED = 85


class Decoder[O, F, I, C, P]:
    """Each hook is a function or None."""

    on_object: O
    on_float: F
    on_int: I
    on_constant: C
    on_pairs: P

    def __init__(self, on_object: O, on_float: F, on_int: I, on_constant: C, on_pairs: P) -> None:
        self.on_object, self.on_float, self.on_int = on_object, on_float, on_int
        self.on_constant, self.on_pairs = on_constant, on_pairs

    def value(self, scanner: Scanner, first: int) -> Any:
        if first == 0x22:
            return scanner.string()
        if scanner.starts_number(first):
            return self._number(scanner)
        if first == 0x7B:
            return self._object(scanner)
        if first == 0x5B:
            return _array(self, scanner, Anything)
        if first == 0x74 and scanner.takes("true"):
            return True
        if first == 0x66 and scanner.takes("false"):
            return False
        if first == 0x6E and scanner.takes("null"):
            return None
        return self._constant(scanner)

    @cold
    def _constant(self, scanner: Scanner) -> Any:
        for name, number in [("NaN", nan), ("Infinity", inf), ("-Infinity", -inf)]:
            if scanner.takes(name):
                hook = self.on_constant
                return number if hook is None else hook(name)
        scanner.fail("Expecting value")

    @inline
    def _number(self, scanner: Scanner) -> Any:
        text, start, on_float, on_int = scanner.text, scanner.at, self.on_float, self.on_int
        number = scanner.whole_number()
        if scanner.has_fraction():
            real = scanner.fraction(start, number)
            return real if on_float is None else on_float(text._slice(start, scanner.at))
        if on_int is not None:
            return on_int(text._slice(start, scanner.at))
        return _long_number(scanner, start) if unlikely(scanner.at - start > 18) else number

    @inline
    def _object(self, scanner: Scanner) -> Any:
        on_object, on_pairs = self.on_object, self.on_pairs
        if on_pairs is not None:
            pairs, is_open = list[tuple[str, Any]](), scanner.opens(0x7D)
            while is_open:
                key = scanner.key()
                pairs.append((key, self.value(scanner, scanner.peek())))
                is_open = scanner.goes_on(0x7D)
            return on_pairs(pairs)
        found = _members(self, scanner, dict[str, Any], Anything)
        return found if on_object is None else on_object(found)


@cold
def _long_number(scanner: Scanner, start: int) -> int:
    return int(scanner.text._slice(start, scanner.at))


@outlined
def _array[D, T](decoder: D, scanner: Scanner, kind: type[T]) -> list[T]:
    poll()
    items, is_open = list[T](), scanner.opens(0x5D)
    while is_open:
        items.append(value_as(decoder, scanner, T))
        is_open = scanner.goes_on(0x5D)
    return items


@outlined
def _members[D, M, V](decoder: D, scanner: Scanner, mapping: type[M], kind: type[V]) -> M:
    made = blank(M)
    if scanner.opens(0x7D):
        table: dict[str, V] = made
        key = scanner.key()
        slot = scanner.slot
        table._expect(scanner.keys.lengths.get(slot))
        while True:
            table[key] = value_as(decoder, scanner, V)
            if not scanner.goes_on(0x7D):
                break
            key = scanner.key()
        scanner.keys.lengths.set(slot, min(len(table), _MOST_EXPECTED))
        table._expect_no_more()
    return made


@inline
def value_as[D, T](decoder: D, scanner: Scanner, kind: type[T]) -> T:
    """Whatever is not plainly a `T` is read as an `Any`, and converted as that would be."""
    first = scanner.peek()
    if same_type(T, Anything):
        return decoder.value(scanner, first)
    else:
        return _typed(decoder, scanner, first, T)


def _typed[D, T](decoder: D, scanner: Scanner, first: int, kind: type[T]) -> T:
    start = scanner.at
    for member in each(members(T) if is_union(T) else (T,)):
        if same_type(member, str):
            if first == 0x22:
                return scanner.string()
        elif same_type(member, int) or same_type(member, float):
            if scanner.starts_number(first):
                number = scanner.whole_number()
                if scanner.has_fraction():
                    if same_type(member, float):
                        return scanner.fraction(start, number)
                elif same_type(member, int) and scanner.at - start <= 18:
                    return number
                scanner.at = start
        elif isinstance(zero(member), list) and same_type(member, list[element_type(member)]):
            if first == 0x5B:
                return _array(decoder, scanner, element_type(member))
        elif isinstance(zero(member), dict):
            values = type_of(zero(member)._values.get(0))
            if is_typed_dict(member) or same_type(member, dict[str, type_of(zero(values))]):
                if first == 0x7B:
                    return _members(decoder, scanner, member, values)
    return as_item(decoder.value(scanner, first), T)
