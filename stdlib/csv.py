"""Reading and writing tables of separated values."""

# ruff: noqa: F401

from __future__ import annotations

from typing import Any, Iterator, Literal, overload

from _builtins.checks import raise_value_error
from _builtins.iteration import iterate
from _builtins.mixins import IteratorMethods
from _csv.dialects import (
    NAMED,
    QUOTE_ALL,
    QUOTE_MINIMAL,
    QUOTE_NONE,
    QUOTE_NONNUMERIC,
    QUOTE_NOTNULL,
    QUOTE_STRINGS,
    Dialect,
    Error,
    Unchanged,
    excel,
    excel_tab,
    format_of,
    get_dialect,
    unix_dialect,
)
from _csv.reading import LIMITS, Reader
from _csv.sniffing import Sniffer
from _csv.writing import Writer
from _intrinsics import Auto, same_type


@overload
def reader[L, D, Ks](lines: L, /, dialect: D = None, *, quoting: Literal[2], **options: Ks) -> Auto:
    return Reader(iterate(lines), format_of(dialect, quoting=quoting, **options), str | float)


@overload
def reader[L, D, Ks](lines: L, /, dialect: D = None, **options: Ks) -> Auto:
    return Reader(iterate(lines), format_of(dialect, **options), str)


def writer[F, D, Ks](file: F, /, dialect: D = None, **options: Ks) -> Writer[F]:
    return Writer(file, format_of(dialect, **options))


def register_dialect[D, Ks](name: str, dialect: D = None, **options: Ks) -> None:
    NAMED[name] = format_of(dialect, **options)


def unregister_dialect(name: str) -> None:
    get_dialect(name)
    del NAMED[name]


def list_dialects() -> list[str]:
    return list(NAMED)


def field_size_limit(new_limit: int | None = None) -> int:
    old = LIMITS.field_size
    LIMITS.field_size = old if new_limit is None else new_limit
    return old


def _title(field: str | float) -> str:
    if isinstance(field, float):
        raise NotImplementedError("postc needs the titles of a table to be text; pass `fieldnames`")
    return field


class DictReader(IteratorMethods):
    """A record may be short or long, so neither its keys nor its values are all text."""

    restkey: Any
    restval: Any
    _names: list[str] | None
    _row: dict[Any, Any]
    reader: Reader[Iterator[str], str | float]

    def __init__[L, N, D, Ks](
        self,
        f: L,
        fieldnames: N = None,
        restkey: Any = None,
        restval: Any = None,
        dialect: D = "excel",
        **options: Ks,
    ) -> None:
        self._names = None if fieldnames is None else list(fieldnames)
        self.reader = Reader[Iterator[str], str | float](
            iterate(f), format_of(dialect, **options), str | float
        )
        self.restkey, self.restval, self._row = restkey, restval, {}

    @property
    def line_num(self) -> int:
        return self.reader.line_num

    @property
    def fieldnames(self) -> list[str] | None:
        if self._names is None and self.reader.__advance__():
            self._names = [_title(field) for field in self.reader.__current__()]
        return self._names

    @fieldnames.setter
    def fieldnames(self, names: list[str] | None) -> None:
        self._names = names

    def __advance__(self) -> bool:
        names = self.fieldnames or []
        while self.reader.__advance__():
            if fields := self.reader.__current__():
                row = self._row = dict[Any, Any]()
                row._expect(len(names))
                for at, name in enumerate(names):
                    row[name] = fields[at] if at < len(fields) else self.restval
                if len(fields) > len(names):
                    row[self.restkey] = fields[len(names) :]
                row._expect_no_more()
                return True
        return False

    def __current__(self) -> dict[Any, Any]:
        return self._row


_ABSENT = Unchanged()


def _has_just[K](keys: K, names: list[str]) -> bool:
    """Whether they are the same, in the same order, as they mostly are."""
    at = 0
    for key in keys:
        if at == len(names) or key != names[at]:
            return False
        at += 1
    return True


class DictWriter[F]:
    fieldnames: list[str]
    restval: Any
    extrasaction: str
    writer: Writer[F]

    def __init__[N, D, Ks](
        self,
        f: F,
        fieldnames: N,
        restval: Any = "",
        extrasaction: str = "raise",
        dialect: D = "excel",
        **options: Ks,
    ) -> None:
        self.fieldnames = fieldnames if same_type(fieldnames, list[str]) else list[str](fieldnames)
        self.restval, self.extrasaction = restval, extrasaction.lower()
        if self.extrasaction not in ("raise", "ignore"):
            raise_value_error(f"extrasaction ({self.extrasaction}) must be 'raise' or 'ignore'")
        self.writer = Writer(f, format_of(dialect, **options))

    def writeheader(self) -> Auto:
        return self.writer.writerow(self.fieldnames)

    def writerow[R](self, rowdict: R) -> Auto:
        if self.extrasaction == "raise" and not _has_just(rowdict.keys(), self.fieldnames):
            if extra := [repr(key) for key in rowdict.keys() if key not in self.fieldnames]:
                raise_value_error("dict contains fields not in fieldnames: " + ", ".join(extra))
        line = self.writer._begin()
        for name in self.fieldnames:
            value = rowdict.get(name, _ABSENT)
            if isinstance(value, Unchanged):
                line.field(self.restval)
            else:
                line.field(value)
        return self.writer._end()

    def writerows[R](self, rowdicts: R) -> None:
        for rowdict in rowdicts:
            self.writerow(rowdict)
