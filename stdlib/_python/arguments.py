"""The arguments that Python code passes to a native function, and their pairing with parameters."""

from __future__ import annotations

from typing import NoReturn

from _builtins.calling import check_missing, raise_too_many
from _intrinsics import Word, cold, inline, outlined
from _runtime import python

from _python.objects import PyObject
from _python.errors import required


class Arguments:
    """The compiler calls these methods; see `call_from_python` among the intrinsics."""

    _values: PyObject  # a tuple
    _first: Word  # how many of those are not counted, being the object of a method
    _count: Word
    _names: PyObject | None  # a dict
    _paired: list[PyObject | None] | None  # one for each parameter, unless `_values` has that

    def __init__(self, values: PyObject, first: int, names: PyObject | None) -> None:
        self._values = values
        self._first = first
        self._count = len(values) - first
        self._names = names if names is not None and len(names) != 0 else None
        self._paired = None

    def receiver(self) -> PyObject:
        if self._count < 0:
            self.refuse()
        return required(python.tuple_item(self._values, 0))

    @outlined
    def values(self) -> tuple[PyObject, ...]:
        return tuple([self.get(index) for index in range(self._count)])

    @outlined
    def names(self) -> dict[str, PyObject]:
        found, names = dict[str, PyObject](), self._names
        if names is not None:
            for key in names.__iter__():
                found[str(key)] = names.__getitem__(key)
        return found

    def are(self, count: int) -> bool:
        return self._count == count and self._names is None

    @outlined
    def are_texts(self, count: int) -> bool:
        return self.are(count) and all(
            python.exact_kind(self.get(index)) == python.KIND_STR for index in range(count)
        )

    def has(self, index: int) -> bool:
        paired = self._paired
        return paired is None or paired[index] is not None

    @outlined
    def get(self, index: int) -> PyObject:
        paired = self._paired
        if paired is None:
            return required(python.tuple_item(self._values, self._first + index))
        return required(paired[index])

    @cold
    def refuse(self) -> NoReturn:
        raise TypeError("the compiled function cannot take these arguments from an extension")

    @inline
    def bind(
        self, function: str, params: str, unnamed: int, positional: int, total: int, implicit: int
    ) -> None:
        """`params` has the names, each with `=` if it has a default. The first `unnamed` are
        positional-only. Messages count `implicit` more, for `self`."""
        if positional != total or not self.are(total):
            self._pair(function + "()", params.split(), unnamed, positional, implicit)

    @outlined
    def _pair(
        self, function: str, params: list[str], unnamed: int, positional: int, implicit: int
    ) -> None:
        paired = list[PyObject | None]()
        for index in range(len(params)):
            paired.append(self.get(index) if index < min(self._count, positional) else None)
        names = self._names
        if names is not None:
            bare = [param.removesuffix("=") for param in params]
            for key in names.__iter__():
                name = str(key)
                if name not in bare[unnamed:]:
                    raise TypeError(f"{function} got an unexpected keyword argument {name!r}")
                if paired[bare.index(name)] is not None:
                    raise TypeError(f"{function} got multiple values for argument {name!r}")
                paired[bare.index(name)] = names.__getitem__(key)
        if self._count > positional:
            shown = ["self"] * implicit + params[:positional]
            raise_too_many(function, shown, self._count + implicit, 0)
        absent = [index for index in range(len(params)) if paired[index] is None]
        check_missing(function, "positional", [params[at] for at in absent if at < positional])
        check_missing(function, "keyword-only", [params[at] for at in absent if at >= positional])
        self._paired = paired
