"""Exception groups, and what `except*` does with them."""

from __future__ import annotations

from typing import Sequence, cast

from _intrinsics import (
    blank,
    defines,
    fits,
    has_attribute,
    is_class_value,
    same_object,
    type_name,
    unchecked_cast,
    visit,
)

from _builtins.checks import raise_type_error, raise_value_error
from _builtins.exceptions import BaseException, Exception, boxed_arguments
from _builtins.group_reports import tree_of


class BaseExceptionGroup(BaseException):
    _message: str
    _members: tuple[BaseException, ...]

    def __new__(message: str, exceptions: Sequence[BaseException], /) -> BaseExceptionGroup:
        for error in exceptions:
            if not isinstance(error, Exception):
                group = blank(BaseExceptionGroup)
                group._fill(message, exceptions)
                return group
        return ExceptionGroup(message, exceptions)

    def __init__(self, message: str, exceptions: Sequence[BaseException], /) -> None:
        self._fill(message, exceptions)

    def _set_args[Ts](self, args: Ts) -> None:
        """CPython fills it in `__new__`, whatever a subclass's `__init__` does."""
        if len(args) == 2:
            self._fill(args[0], args[1])
        else:
            raise_type_error(
                f"BaseExceptionGroup.__new__() takes exactly 2 arguments ({len(args)} given)"
            )

    def _fill(self, message: str, exceptions: Sequence[BaseException]) -> None:
        self.args = boxed_arguments((message, exceptions))
        self._message = message
        self._members = tuple[BaseException, ...](exceptions)
        if len(self._members) == 0:
            raise_value_error("second argument (exceptions) must be a non-empty sequence")
        if isinstance(self, Exception):
            self._require_exceptions()

    def _require_exceptions(self) -> None:
        for error in self._members:
            if not isinstance(error, Exception):
                name = type_name(self)
                shown = "an " + name if name == "ExceptionGroup" else "'" + name + "'"
                raise_type_error("Cannot nest BaseExceptions in " + shown)

    @property
    def message(self) -> str:
        return self._message

    @property
    def exceptions(self) -> tuple[BaseException, ...]:
        return self._members

    def __str__(self) -> str:
        count = len(self._members)
        return f"{self._message} ({count} sub-exception{'s' if count > 1 else ''})"

    def derive(self, exceptions: Sequence[BaseException], /) -> BaseExceptionGroup:
        return BaseExceptionGroup(self._message, exceptions)

    def subgroup[C](self, condition: C, /) -> BaseExceptionGroup | None:
        return _split(self, condition, BaseException, False)[0]

    def split[C](
        self, condition: C, /
    ) -> tuple[BaseExceptionGroup | None, BaseExceptionGroup | None]:
        return _split(self, condition, BaseException, True)

    def _tree(self) -> str:
        return tree_of(self)


class ExceptionGroup(BaseExceptionGroup, Exception):
    """Its methods only give narrower types."""

    @property
    def exceptions(self) -> tuple[Exception, ...]:
        return tuple([unchecked_cast(error, Exception) for error in self._members])

    def subgroup[C](self, condition: C, /) -> ExceptionGroup | None:
        return cast(ExceptionGroup | None, _split(self, condition, Exception, False)[0])

    def split[C](self, condition: C, /) -> tuple[ExceptionGroup | None, ExceptionGroup | None]:
        matching, rest = _split(self, condition, Exception, True)
        return cast(ExceptionGroup | None, matching), cast(ExceptionGroup | None, rest)


def _split[C, E](
    group: BaseExceptionGroup, condition: C, kind: type[E], keeps_rest: bool
) -> tuple[BaseExceptionGroup | None, BaseExceptionGroup | None]:
    """The group and all in it are instances of `kind`."""
    if _matches(group, condition, kind):
        return group, None
    matching = list[BaseException]()
    rest = list[BaseException]()
    for error in group._members:
        if isinstance(error, BaseExceptionGroup):
            inner_matching, inner_rest = _split(error, condition, kind, keeps_rest)
            if inner_matching is not None:
                matching.append(inner_matching)
            if inner_rest is not None:
                rest.append(inner_rest)
        elif _matches(error, condition, kind):
            matching.append(error)
        elif keeps_rest:
            rest.append(error)
    return _part_of(group, matching), _part_of(group, rest)


def _matches[C, E](error: BaseException, condition: C, kind: type[E]) -> bool:
    if is_class_value(condition) or has_attribute(condition, "__getitem__"):
        return isinstance(error, condition)
    else:
        return bool(condition(unchecked_cast(error, kind)))


def _part_of(group: BaseExceptionGroup, members: list[BaseException]) -> BaseExceptionGroup | None:
    if not members:
        return None
    part = visit(group, BaseExceptionGroup, _derive, members)
    part._trace = group._trace
    part.__context__ = group.__context__
    part.__cause__ = group.__cause__
    part.__suppress_context__ = True
    notes = group._notes
    part._notes = None if notes is None else notes.copy()
    return part


def _derive[G](group: G, members: list[BaseException]) -> BaseExceptionGroup:
    if not defines(group, "derive"):
        return BaseExceptionGroup(group._message, members)
    elif fits(group, Exception):
        return group.derive([unchecked_cast(error, Exception) for error in members])
    else:
        return group.derive(members)


class StarClauses:
    """One run of the `except*` clauses of a statement."""

    _caught: BaseException
    _rest: BaseException | None
    _raised: list[BaseException]
    _kept: list[BaseException]  # the leaves that go on as they came

    def __init__(self, caught: BaseException) -> None:
        self._caught = self._rest = caught
        self._raised = []
        self._kept = []

    def take[C](self, classes: C) -> BaseExceptionGroup | None:
        """The part of what is left that a clause handles."""
        rest = self._rest
        if isinstance(rest, BaseExceptionGroup):
            matching, self._rest = _split(rest, classes, BaseException, True)
            return matching
        if rest is None or not _matches(rest, classes, BaseException):
            return None
        self._rest = None
        return BaseExceptionGroup("", (rest,))

    def note_raised(self, error: BaseException) -> None:
        caught = self._caught
        # A part shares these with the whole until it is raised anew.
        if (
            isinstance(caught, BaseExceptionGroup)
            and same_object(error._trace, caught._trace)
            and error.__cause__ is caught.__cause__
            and error.__context__ is caught.__context__
        ):
            self._keep(error)
        else:
            self._raised.append(error)

    def _keep(self, error: BaseException) -> None:
        if isinstance(error, BaseExceptionGroup):
            for member in error._members:
                self._keep(member)
        else:
            self._kept.append(error)

    def _is_kept(self, error: BaseException) -> bool:
        return any(leaf is error for leaf in self._kept)

    def finish(self) -> BaseException | None:
        """What the clauses have raised, together with what none has handled."""
        caught, rest, errors = self._caught, self._rest, self._raised
        if isinstance(caught, BaseExceptionGroup):
            if rest is not None:
                self._keep(rest)
            rest = _split(caught, self._is_kept, BaseException, False)[0]
        if rest is not None:
            errors.append(rest)
        if len(errors) > 1:
            return BaseExceptionGroup("", errors)
        return errors[0] if errors else None
