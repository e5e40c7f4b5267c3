"""Under CPython, whose containers cannot share: the mutable ones among a call's arguments.

Each becomes one Python object, however often it is passed, and takes over what the call does to it.
"""

from __future__ import annotations

from typing import overload

from _builtins.printing import write_error
from _intrinsics import address, cold, debug_build, is_reference, outlined, same_type
from _runtime import python

from _python.objects import PyObject
from _python.errors import required
from _python.unwrapping import from_python
from _python.wrapping import wrap

MOST_SEARCHED = 8


class Loan:
    earlier: Loan | None
    place: int  # the address of the native container
    converted: PyObject
    before: PyObject | None  # a snapshot
    is_argument: bool

    def write_back(self) -> None:
        pass


class ContainerLoan[C](Loan):
    original: C

    def __init__(self, original: C, converted: PyObject) -> None:
        self.original = original
        self.converted = converted

    def write_back(self) -> None:
        before = self.before
        if before is not None:  # or else its conversion failed
            _write_back(self.original, self.converted, Origins(before))


class BytesLoan(Loan):
    original: bytearray

    def __init__(self, original: bytearray) -> None:
        self.original = original
        self.converted = required(python.new_bytearray(original._data, len(original)))

    def write_back(self) -> None:
        if debug_build() and python.is_kept(self.converted):
            _warn_of_copy("bytearray")
        self.original[:] = required(python.to_bytes(self.converted))


class Loans:
    _latest: Loan | None
    _count: int
    _by_place: dict[int, Loan] | None  # once there are too many to search

    def __init__(self) -> None:
        self._latest = None
        self._by_place = None

    def lend[T](self, value: T) -> PyObject:
        converted = wrap(value, self)
        if debug_build() and is_reference(value) and not same_type(value, bytearray):
            loan = self.find(value)
            if loan is not None:
                loan.is_argument = True
        return converted

    def find[C](self, original: C) -> Loan | None:
        by_place = self._by_place
        if by_place is not None:
            return by_place.get(address(original))
        loan = self._latest
        while loan is not None and loan.place != address(original):
            loan = loan.earlier
        return loan

    def _add(self, loan: Loan, place: int) -> None:
        loan.place = place
        loan.earlier = self._latest
        self._latest = loan
        self._count += 1
        if self._count > MOST_SEARCHED:
            self._index()

    @outlined
    def _index(self) -> None:
        by_place = self._by_place
        if by_place is None:
            by_place = dict[int, Loan]()
            self._by_place = by_place
        loan = self._latest
        while loan is not None and len(by_place) < self._count:
            by_place[loan.place] = loan
            loan = loan.earlier

    def begin[C](self, original: C, converted: PyObject) -> Loan:
        """Before the items are converted, which may include the container itself."""
        loan = ContainerLoan[C](original, converted)
        self._add(loan, address(original))
        return loan

    def share(self, original: bytearray) -> Loan:
        loan = BytesLoan(original)
        self._add(loan, address(original))
        return loan

    def settle(self) -> None:
        """After the call, failed or not."""
        loan = self._latest
        while loan is not None:
            before = loan.before
            if before is None or python.has_changed(loan.converted, before):
                loan.write_back()
            loan = loan.earlier
        if debug_build():
            self._warn_of_copies()

    def _warn_of_copies(self) -> None:
        arguments = list[PyObject]()
        self._by_place = None
        while (loan := self._latest) is not None:
            if loan.is_argument:
                arguments.append(loan.converted)
            self._latest = loan.earlier
        for argument in arguments:
            if python.is_kept(argument):
                _warn_of_copy(required(python.type_name(argument)))


WARNED = set[str]()


@cold
def _warn_of_copy(name: str) -> None:
    if name not in WARNED:
        WARNED.add(name)
        write_error(
            "postc: warning: Python code kept a " + name + " that it was passed. That is a copy "
            "from now on; make the variable `Any` to share it.\n"
        )


class Origins:
    """Where each Python item was before the call, so that it comes back as the same value."""

    places: dict[int, int]
    count: int

    def __init__(self, before: PyObject) -> None:
        self.places = {}
        self.count = 0
        for item in before.__iter__():
            self.places[python.address(item)] = self.count
            self.count += 1

    def check(self, count: int) -> None:
        if count != self.count:
            raise RuntimeError("both an extension and a callback changed the call's argument")

    def reclaim[T](self, item: PyObject, originals: list[T], step: int = 1, first: int = 0) -> T:
        place = self.places.get(python.address(item), -1)
        if place >= 0 and place % step == first:
            return originals[place // step]
        return from_python(item, T)


@overload
def _write_back[T](original: list[T], converted: PyObject, origins: Origins) -> None:
    origins.check(len(original))
    original[:] = [origins.reclaim(item, original) for item in converted.__iter__()]


@overload
def _write_back[T](original: set[T], converted: PyObject, origins: Origins) -> None:
    origins.check(len(original))
    items = [from_python(item, T) for item in converted.__iter__()]
    original.clear()
    original.update(items)


@overload
def _write_back[K, V](original: dict[K, V], converted: PyObject, origins: Origins) -> None:
    origins.check(2 * len(original))
    keys = list(original.keys())
    values = list(original.values())
    items = [
        (
            origins.reclaim(key, keys, 2, 0),
            origins.reclaim(converted.__getitem__(key), values, 2, 1),
        )
        for key in converted.__iter__()
    ]
    original.clear()
    original.update(items)
