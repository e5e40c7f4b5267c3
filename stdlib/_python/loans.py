"""The mutable containers among a call's arguments, at any depth. Each becomes one Python object,
however often it is passed, and takes over what the call does to that."""

from __future__ import annotations

from typing import overload

from _builtins.buffer import Buffer
from _builtins.bytearray import Lease
from _builtins.printing import write_error
from _intrinsics import address, cold, debug_build, inline, same_type
from _runtime import python
from postyp import UInt8

from _python.any import Any
from _python.errors import checked, required
from _python.unwrapping import from_python
from _python.wrapping import wrap


class Loan:
    converted: Any

    def settle(self) -> None:
        pass


class ContainerLoan[C](Loan):
    original: C
    before: Any

    def __init__(self, original: C, converted: Any) -> None:
        self.original = original
        self.converted = converted
        self.before = required(python.snapshot(converted))

    def settle(self) -> None:
        if python.has_changed(self.converted, self.before):
            _write_back(self.original, self.converted, Origins(self.before))


class Lender:
    data: Buffer[UInt8]
    lease: Lease | None

    def __init__(self, original: bytearray) -> None:
        self.data = original._data
        self.lease = original._lease()


class BytesLoan(Loan):
    """The two share their bytes until the Python one grows, or the call is over."""

    original: bytearray
    lender: Lender

    def __init__(self, original: bytearray) -> None:
        self.original = original
        self.lender = Lender(original)
        self.converted = required(python.lend_bytearray(self.lender, original._data, len(original)))

    def settle(self) -> None:
        state = checked(python.end_loan(self.converted))
        if state == python.LOAN_EXPORTED:
            self.original._size = len(self.converted)
            return
        self.lender.lease = None
        if debug_build() and python.is_kept(self.converted):
            _warn_of_copy("bytearray")
        if state == python.LOAN_SHARED:
            self.original._resize(len(self.converted))
        else:
            self.original[:] = required(python.to_bytes(self.converted))


class Loans:
    _all: list[Loan]
    _converted: dict[int, Any]  # by the native address
    _arguments: list[Any]  # with -g

    def __init__(self) -> None:
        self._all = []
        self._converted = {}
        self._arguments = []

    def lend[T](self, value: T) -> Any:
        converted = wrap(value, self)
        if (
            debug_build()
            and not same_type(value, bytearray)
            and self._all
            and self._all[-1].converted is converted
        ):
            self._arguments.append(converted)
        return converted

    @inline
    def find[C](self, original: C) -> Any | None:
        return self._converted.get(address(original))

    @inline
    def begin[C](self, original: C, converted: Any) -> None:
        """Before the items are converted, which may include the container itself."""
        self._converted[address(original)] = converted

    def complete[C](self, original: C, converted: Any) -> None:
        self._all.append(ContainerLoan[C](original, converted))

    def share(self, original: bytearray) -> Any:
        loan = BytesLoan(original)
        self.begin(original, loan.converted)
        self._all.append(loan)
        return loan.converted

    def settle(self) -> None:
        """After the call, failed or not."""
        for loan in self._all:
            loan.settle()
        if debug_build():
            self._all.clear()
            for argument in self._arguments:
                if python.is_kept(argument):
                    _warn_of_copy(required(python.type_name(argument)))


WARNED = set[str]()


@cold
def _warn_of_copy(name: str) -> None:
    if name not in WARNED:
        WARNED.add(name)
        write_error(
            "postc: warning: an extension kept a " + name + " that it was passed. That is a copy "
            "from now on; make the variable `Any` to share it.\n"
        )


class Origins:
    """Where each Python item was before the call, so that it comes back as the value that it was."""

    places: dict[int, int]
    count: int

    def __init__(self, before: Any) -> None:
        self.places = {}
        self.count = 0
        for item in before.__iter__():
            self.places[python.address(item)] = self.count
            self.count += 1

    def check(self, count: int) -> None:
        if count != self.count:
            raise RuntimeError("both an extension and a callback changed the call's argument")

    def reclaim[T](self, item: Any, originals: list[T], step: int = 1, first: int = 0) -> T:
        place = self.places.get(python.address(item), -1)
        if place >= 0 and place % step == first:
            return originals[place // step]
        return from_python(item, T)


@overload
def _write_back[T](original: list[T], converted: Any, origins: Origins) -> None:
    origins.check(len(original))
    original[:] = [origins.reclaim(item, original) for item in converted.__iter__()]


@overload
def _write_back[T](original: set[T], converted: Any, origins: Origins) -> None:
    origins.check(len(original))
    items = [from_python(item, T) for item in converted.__iter__()]
    original.clear()
    original.update(items)


@overload
def _write_back[K, V](original: dict[K, V], converted: Any, origins: Origins) -> None:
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
