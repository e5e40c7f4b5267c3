"""The memory behind C objects, and what the pointers in it keep alive."""

from __future__ import annotations

from _builtins.checks import raise_no_memory
from _ctypes.intrinsics import c_size
from _ctypes.simple import c_void_p
from _intrinsics import Word, inline, new_items, resource, wrapping_add
from _runtime.ctypes import fill, items_of
from postyp import UInt8


class Loan:
    """Keeps an object whose bytes or code C has the address of."""


class LoanOf[T](Loan):
    lender: T

    def __init__(self, lender: T) -> None:
        self.lender = lender


class Targets:
    """Only a program that stores a pointer has the subclass, and its dict."""

    def find(self, place: int) -> Memory | None:
        return None

    def put(self, place: int, target: Memory | None) -> None:
        pass


class TargetTable(Targets):
    _table: dict[int, Memory | None]

    def __init__(self) -> None:
        self._table = {}

    def find(self, place: int) -> Memory | None:
        return self._table.get(place)

    def put(self, place: int, target: Memory | None) -> None:
        self._table[place] = target


@resource
class Memory:
    """C may keep an address in it, so it lives as long as CPython would have it live."""

    _count: Word
    loan: Loan | None
    # If it was made for one pointer: what that pointed to then.
    pointee: Memory | None
    # What each pointer that was stored later points to, by the pointer's own address.
    _targets: Targets | None

    @inline
    def start(self) -> int:
        """It is aligned as `malloc` would have it."""
        mask = 2 * c_size(c_void_p) - 1
        return wrapping_add(items_of(self), mask) & ~mask

    def keep(self, place: int, target: Memory | None) -> None:
        targets = self._targets
        if targets is None:
            if target is None or target is self:
                return
            targets = TargetTable()
            self._targets = targets
        targets.put(place, None if target is self else target)

    def target_of(self, place: int) -> Memory:
        """What keeps alive the target of the pointer at this place."""
        targets = self._targets
        found = None if targets is None else targets.find(place)
        if found is None:
            found = self.pointee
        return self if found is None else found


def elsewhere() -> Memory:
    """For bytes that are not ours."""
    made = new_items(Memory, UInt8, 0)
    if made is None:
        raise_no_memory()
    return made


def allocate(size: int) -> Memory:
    """All zero."""
    made = new_items(Memory, UInt8, wrapping_add(size, 2 * c_size(c_void_p)))
    if made is None:
        raise_no_memory()
    fill(made.start(), 0, size)
    return made


def lent[T](lender: T) -> Memory:
    made = elsewhere()
    made.loan = LoanOf[T](lender)
    return made
