"""Help. Programs replace a formatter's private methods, so these have CPython's names and roles."""

from __future__ import annotations

from os import getenv, isatty
from textwrap import wrap
from typing import Any, Callable, Iterable

from _argparse.actions import (
    ONE_OR_MORE,
    OPTIONAL,
    PARSER,
    REMAINDER,
    SUPPRESS,
    ZERO_OR_MORE,
    Action,
    Subcommands,
    is_suppressed,
    name_of,
)
from _argparse.groups import Group
from _argparse.usage import synopsis, wrapped
from _intrinsics import (
    Auto,
    compact,
    exposed,
    for_linux,
    overridable,
)
from _os.descriptors import get_terminal_size


def _columns() -> int:
    given = getenv("COLUMNS", "").strip()
    if given.isdecimal() and int(given) > 0:
        return int(given)
    if for_linux():
        if isatty(1):
            return get_terminal_size().columns or 80
    return 80


def _squeezed(text: str) -> str:
    for space in "\t\n\r\v\f":
        text = text.replace(space, " ")
    return " ".join([word for word in text.split(" ") if word]).strip()


def _shown(value: Any) -> Any:
    return name_of(value) or value


type _Part = Callable[[], str]


@exposed
@overridable
class HelpFormatter:
    _prog: str
    _indent_increment: int
    _max_help_position: int
    _width: int
    _current_indent: int
    _action_max_length: int
    # The parts of the whole, and of each section that is open. They become text last, once the
    # longest action is known.
    _open_sections: list[list[_Part]]

    @compact
    def __init__(
        self,
        prog: str,
        indent_increment: int = 2,
        max_help_position: int = 24,
        width: int | None = None,
    ) -> None:
        self._prog, self._indent_increment = prog, indent_increment
        self._width = _columns() - 2 if width is None else width
        self._max_help_position = min(
            max_help_position, max(self._width - 20, 2 * indent_increment)
        )
        self._open_sections = [list[_Part]()]

    def _indent(self) -> None:
        self._current_indent += self._indent_increment

    def _dedent(self) -> None:
        self._current_indent -= self._indent_increment

    def start_section(self, heading: str | None) -> None:
        parts = list[_Part]()

        def section() -> str:
            self._indent()
            body = self._join_parts([part() for part in parts])
            self._dedent()
            title = (
                ""
                if heading is None or heading == SUPPRESS
                else " " * self._current_indent + heading + ":\n"
            )
            return body and "\n" + title + body + "\n"

        self._open_sections[-1].append(section)
        self._open_sections.append(parts)
        self._indent()

    def end_section(self) -> None:
        self._open_sections.pop()
        self._dedent()

    def add_text(self, text: str | None) -> None:
        if text is not None and text != SUPPRESS:
            self._open_sections[-1].append(lambda: self._format_text(text))

    def add_usage(
        self,
        usage: str | None,
        actions: list[Action],
        groups: list[Group],
        prefix: str | None = None,
    ) -> None:
        if usage != SUPPRESS:
            self._open_sections[-1].append(
                lambda: self._format_usage(usage, actions, groups, prefix)
            )

    def add_argument(self, action: Action) -> None:
        if action.help != SUPPRESS:
            for each in [action] + _entries(action):
                length = len(self._format_action_invocation(each)) + self._current_indent
                self._action_max_length = max(self._action_max_length, length)
            self._open_sections[-1].append(lambda: self._format_action(action))

    def add_arguments(self, actions: Iterable[Action]) -> None:
        for action in actions:
            self.add_argument(action)

    @compact
    def format_help(self) -> str:
        text = self._join_parts([part() for part in self._open_sections[0]])
        while "\n\n\n" in text:
            text = text.replace("\n\n\n", "\n\n")
        return text.strip("\n") + "\n" if text else ""

    def _join_parts(self, part_strings: list[str]) -> str:
        return "".join([part for part in part_strings if part != SUPPRESS])

    def _format_usage(
        self, usage: str | None, actions: list[Action], groups: list[Group], prefix: str | None
    ) -> str:
        lead = "usage: " if prefix is None else prefix
        if usage is None:
            return wrapped(self, actions, groups, lead)
        return lead + _filled(usage, dict[str, Any](prog=self._prog)) + "\n\n"

    def _format_actions_usage(self, actions: list[Action], groups: list[Group]) -> str:
        return synopsis(self, actions, groups)

    def _format_text(self, text: str) -> str:
        text = _filled(text, dict[str, Any](prog=self._prog)) if "%(prog)" in text else text
        width = max(self._width - self._current_indent, 11)
        return self._fill_text(text, width, " " * self._current_indent) + "\n\n"

    def _format_action(self, action: Action) -> str:
        column = min(self._action_max_length + 2, self._max_help_position)
        head, lines = (
            " " * self._current_indent + self._format_action_invocation(action),
            list[str](),
        )
        if (action.help or "").strip():
            lines += self._split_lines(self._expand_help(action), max(self._width - column, 11))
        if action.help and len(head) + 2 <= column:
            head = head.ljust(column) + (lines.pop(0) if lines else "")
        parts = [head + "\n"] + [" " * column + line + "\n" for line in lines]
        self._indent()
        parts += [self._format_action(entry) for entry in _entries(action)]
        self._dedent()
        return self._join_parts(parts)

    def _format_action_invocation(self, action: Action) -> str:
        if not action.option_strings:
            return action._metavar(self._get_default_metavar_for_positional(action), 0)
        if action.nargs == 0:
            return ", ".join(action.option_strings)
        operands = self._format_args(action, self._get_default_metavar_for_optional(action))
        return ", ".join([name + " " + operands for name in action.option_strings])

    def _metavar_formatter(self, action: Action, default_metavar: str) -> Auto:
        return lambda count: tuple([action._metavar(default_metavar, at) for at in range(count)])

    def _format_args(self, action: Action, default_metavar: str) -> str:
        nargs, names = action.nargs, self._metavar_formatter(action, default_metavar)
        if not isinstance(nargs, str):
            return " ".join(names(1 if nargs is None else nargs))
        if nargs == ONE_OR_MORE or nargs == ZERO_OR_MORE and len(action._metavars) == 2:
            several = " [".join(names(2)) + " ...]"
            return several if nargs == ONE_OR_MORE else f"[{several}]"
        if nargs == REMAINDER or nargs == SUPPRESS:
            return "..." if nargs == REMAINDER else ""
        first = names(1)[0]
        return (
            first + " ..."
            if nargs == PARSER
            else f"[{first}]"
            if nargs == OPTIONAL
            else f"[{first} ...]"
        )

    def _expand_help(self, action: Action) -> str:
        text = self._get_help_string(action) or ""
        if "%" not in text:
            return text
        values = dict[str, Any](
            prog=self._prog,
            dest=action.dest,
            nargs=action.nargs,
            const=_shown(action.const),
            required=action.required,
            type=action._type_name,
            choices=action._listed_choices(", ") if action._has_choices() else None,
            metavar=action._metavars[0] if action._metavars else None,
        )
        if not is_suppressed(action.default):
            values["default"] = _shown(action.default)
        return _filled(text, values)

    def _split_lines(self, text: str, width: int) -> list[str]:
        return wrap(_squeezed(text), width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "\n".join(
            wrap(_squeezed(text), width, initial_indent=indent, subsequent_indent=indent)
        )

    def _get_help_string(self, action: Action) -> str | None:
        return action.help

    def _get_default_metavar_for_optional(self, action: Action) -> str:
        return action.dest.upper()

    def _get_default_metavar_for_positional(self, action: Action) -> str:
        return action.dest


def _filled(template: str, values: dict[str, Any]) -> str:
    return template % values


def _entries(action: Action) -> list[Action]:
    return action._entries if isinstance(action, Subcommands) else []


@overridable
class RawDescriptionHelpFormatter(HelpFormatter):
    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "".join([indent + line for line in text.splitlines(True)])


@overridable
class RawTextHelpFormatter(RawDescriptionHelpFormatter):
    def _split_lines(self, text: str, width: int) -> list[str]:
        return text.splitlines()


@overridable
class ArgumentDefaultsHelpFormatter(HelpFormatter):
    def _get_help_string(self, action: Action) -> str | None:
        text = action.help or ""
        may_be_absent = action.option_strings or action.nargs in (OPTIONAL, ZERO_OR_MORE)
        if may_be_absent and "%(default)" not in text and not is_suppressed(action.default):
            return text + " (default: %(default)s)"
        return text


@overridable
class MetavarTypeHelpFormatter(HelpFormatter):
    def _get_default_metavar_for_optional(self, action: Action) -> str:
        return _type_name_of(action)

    def _get_default_metavar_for_positional(self, action: Action) -> str:
        return _type_name_of(action)


def _type_name_of(action: Action) -> str:
    if action._convert is None:
        raise AttributeError("'NoneType' object has no attribute '__name__'")
    return action._type_name
