"""The ways to write a table, and those that have names."""

from __future__ import annotations

from _builtins.checks import raise_type_error
from _intrinsics import (
    Auto,
    compact,
    has_attribute,
    has_subclasses,
    is_class_value,
    is_union,
    overridable,
    visit,
)

QUOTE_MINIMAL = 0
QUOTE_ALL = 1
QUOTE_NONNUMERIC = 2
QUOTE_NONE = 3
QUOTE_STRINGS = 4
QUOTE_NOTNULL = 5


class Error(Exception):
    pass


class Unchanged:
    """For an option that is not given."""


@overridable
class Dialect:
    def __init__(self) -> None:
        pass


class excel(Dialect):
    delimiter = ","
    quotechar = '"'
    doublequote = True
    skipinitialspace = False
    lineterminator = "\r\n"
    quoting = QUOTE_MINIMAL


class excel_tab(excel):
    delimiter = "\t"


class unix_dialect(excel):
    lineterminator = "\n"
    quoting = QUOTE_ALL


class Format:
    delimiter: str
    quotechar: str | None
    escapechar: str | None
    doublequote: bool
    skipinitialspace: bool
    lineterminator: str
    quoting: int
    strict: bool

    def __init__[D](self, base: D) -> None:
        self.delimiter = base.delimiter if has_attribute(base, "delimiter") else ","
        self.quotechar = base.quotechar if has_attribute(base, "quotechar") else '"'
        self.escapechar = base.escapechar if has_attribute(base, "escapechar") else None
        self.doublequote = base.doublequote if has_attribute(base, "doublequote") else True
        self.skipinitialspace = has_attribute(base, "skipinitialspace") and base.skipinitialspace
        self.lineterminator = (
            base.lineterminator if has_attribute(base, "lineterminator") else "\r\n"
        )
        self.quoting = base.quoting if has_attribute(base, "quoting") else QUOTE_MINIMAL
        self.strict = has_attribute(base, "strict") and base.strict

    def _check(self) -> None:
        for name, text in [
            ("delimiter", self.delimiter),
            ("escapechar", self.escapechar),
            ("quotechar", self.quotechar),
        ]:
            if text is not None and len(text) != 1:
                raise_type_error(f'"{name}" must be a 1-character string')
        if not QUOTE_MINIMAL <= self.quoting <= QUOTE_NOTNULL:
            raise_type_error('bad "quoting" value')
        if self.quotechar is None and self.quoting != QUOTE_NONE:
            raise_type_error("quotechar must be set if quoting enabled")


NAMED = {"excel": Format(excel()), "excel-tab": Format(excel_tab()), "unix": Format(unix_dialect())}


def get_dialect(name: str) -> Format:
    if name not in NAMED:
        raise Error("unknown dialect")
    return NAMED[name]


def _either[G, K](given: G, kept: K) -> Auto:
    return kept if isinstance(given, Unchanged) else given


def _copy_of[D](dialect: D) -> Format:
    if is_union(dialect) or has_subclasses(dialect):
        return visit(dialect, Format, _copy_of_exact)
    else:
        return _copy_of_exact(dialect)


def _copy_of_exact[D](dialect: D) -> Format:
    if isinstance(dialect, str):
        return Format(get_dialect(dialect))
    elif is_class_value(dialect):
        return _copy_of(dialect())
    else:
        return Format(dialect)


@compact
def format_of[D, Q, E](
    dialect: D = None,
    *,
    delimiter: str | None = None,
    quotechar: Q = Unchanged(),
    escapechar: E = Unchanged(),
    doublequote: bool | None = None,
    skipinitialspace: bool | None = None,
    lineterminator: str | None = None,
    quoting: int | None = None,
    strict: bool | None = None,
) -> Format:
    made = _copy_of(dialect)
    made.quotechar, made.escapechar = (
        _either(quotechar, made.quotechar),
        _either(escapechar, made.escapechar),
    )
    made.delimiter = made.delimiter if delimiter is None else delimiter
    made.doublequote = made.doublequote if doublequote is None else doublequote
    made.skipinitialspace = made.skipinitialspace if skipinitialspace is None else skipinitialspace
    made.lineterminator = made.lineterminator if lineterminator is None else lineterminator
    made.strict = made.strict if strict is None else strict
    if quoting is not None:
        made.quoting = quoting
    elif dialect is None and made.quotechar is None:
        made.quoting = QUOTE_NONE
    made._check()
    return made


def point_of(character: str | None) -> int:
    return -1 if character is None else ord(character)
