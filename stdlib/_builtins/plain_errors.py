"""Exceptions in a program that can catch none. All that is left of one is its report.

A function that asks `errors_are_plain()` promises that, when it is true, it raises only from here.
"""

from typing import NoReturn

from _intrinsics import blank, cold


class PlainError(BaseException):
    summary: str  # the report's last line; with none, the program ends in silence
    status: int


@cold
def raise_plain(summary: str, status: int = 1) -> NoReturn:
    error = blank(PlainError)
    error.summary = summary
    error.status = status
    raise error
