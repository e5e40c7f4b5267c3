"""Reading and writing tables of separated values."""

# ruff: noqa: F401

from __future__ import annotations

from typing import Any, Iterator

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
    excel,
    excel_tab,
    format_of,
    get_dialect,
    unix_dialect,
)
from _csv.reading import LIMITS, Reader
from _csv.writing import Writer
from _intrinsics import Auto, same_type

Sniffer = __intrinsic__("unsupported")


def reader[L, D, Ks](lines: L, /, dialect: D = None, **options: Ks) -> Auto:
    return Reader(iterate(lines), format_of(dialect, **options))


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


class DictReader(IteratorMethods):
    """A record may be short or long, so neither its keys nor its values are all text."""

    restkey: Any
    restval: Any
    _names: list[str] | None
    _row: dict[Any, Any]
    _reader: Reader[Iterator[str]]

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
        self._reader = Reader[Iterator[str]](iterate(f), format_of(dialect, **options))
        self.restkey, self.restval, self._row = restkey, restval, {}

    @property
    def line_num(self) -> int:
        return self._reader.line_num

    @property
    def fieldnames(self) -> list[str] | None:
        if self._names is None and self._reader.__advance__():
            self._names = self._reader.__current__()
        return self._names

    @fieldnames.setter
    def fieldnames(self, names: list[str] | None) -> None:
        self._names = names

    def __advance__(self) -> bool:
        names = self.fieldnames or []
        while self._reader.__advance__():
            if fields := self._reader.__current__():
                row = self._row = dict[Any, Any]()
                for at, name in enumerate(names):
                    row[name] = fields[at] if at < len(fields) else self.restval
                if len(fields) > len(names):
                    row[self.restkey] = fields[len(names) :]
                return True
        return False

    def __current__(self) -> dict[Any, Any]:
        return self._row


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
        if self.extrasaction == "raise":
            if extra := [repr(key) for key in rowdict.keys() if key not in self.fieldnames]:
                raise_value_error("dict contains fields not in fieldnames: " + ", ".join(extra))
        values: list[Any] = [
            rowdict[name] if name in rowdict else self.restval for name in self.fieldnames
        ]
        return self.writer.writerow(values)

    def writerows[R](self, rowdicts: R) -> None:
        for rowdict in rowdicts:
            self.writerow(rowdict)
