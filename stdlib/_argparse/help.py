"""Usage and help. The classes have `__new__`, so that no program's subclass is silently ignored."""

from __future__ import annotations

from os import getenv, isatty
from textwrap import wrap
from typing import Any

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
)
from _argparse.groups import Group
from _intrinsics import blank, for_linux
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


def _metavar(action: Action, at: int) -> str:
    if action._metavars:
        return action._metavars[min(at, len(action._metavars) - 1)]
    if action._choices is not None:
        return "{" + action._listed_choices(",") + "}"
    return action.dest.upper() if action.option_strings else action.dest


def _operands(action: Action) -> str:
    nargs, first, second = action.nargs, _metavar(action, 0), _metavar(action, 1)
    if not isinstance(nargs, str):
        return " ".join([_metavar(action, at) for at in range(1 if nargs is None else nargs)])
    several = f"{first} [{second} ...]"
    forms = {
        OPTIONAL: f"[{first}]",
        ZERO_OR_MORE: f"[{several}]" if len(action._metavars) == 2 else f"[{first} ...]",
        ONE_OR_MORE: several,
        REMAINDER: "...",
        PARSER: first + " ...",
    }
    return forms[nargs]


def _invocation(action: Action) -> str:
    operands = "" if action.nargs == 0 else " " + _operands(action)
    return ", ".join([name + operands for name in action.option_strings]) or _metavar(action, 0)


def _bare(action: Action) -> str:
    if not action.option_strings:
        return _operands(action)
    return (
        action.format_usage()
        if action.nargs == 0
        else f"{action.option_strings[0]} {_operands(action)}"
    )


def _synopsis(actions: list[Action], exclusions: list[Group]) -> str:
    parts, at = list[str](), 0
    while at < len(actions):
        whole = [
            it
            for it in exclusions
            if it._members and it._members == actions[at : at + len(it._members)]
        ]
        members = whole[0]._members if whole else [actions[at]]
        at += len(members)
        shown = [_bare(it) for it in members if it.help != SUPPRESS]
        if whole and shown:
            text = " | ".join([it[1:-1] if it[:1] + it[-1:] == "[]" else it for it in shown])
            parts.append(
                f"[{text}]" if not whole[0].required else f"({text})" if len(shown) > 1 else text
            )
        elif shown:
            parts.append(
                f"[{shown[0]}]"
                if members[0].option_strings and not members[0].required
                else shown[0]
            )
    return " ".join(parts)


def _pieces(synopsis: str) -> list[str]:
    """What stays on one line: from an opening bracket to the first word that closes one."""
    words, pieces = synopsis.split(), list[str]()
    while words:
        closing = {"(": ")", "[": "]"}.get(words[0][0], "")
        ends = [at for at, word in enumerate(words) if word.endswith(closing)]
        count = ends[0] + 1 if ends else 1
        pieces.append(" ".join(words[:count]))
        del words[:count]
    return pieces


def _flowed(pieces: list[str], margin: int, width: int, first_margin: int) -> list[str]:
    """The first line lacks its margin."""
    lines, used = list[str](), first_margin - 1
    for piece in pieces:
        if lines and used + 1 + len(piece) <= width:
            lines[-1] += " " + piece
        else:
            used = margin - 1 if lines else used
            lines.append(" " * margin + piece if lines else piece)
        used += 1 + len(piece)
    return lines


def _formatter[F](
    kind: type[F],
    prog: str,
    indent_increment: int = 2,
    max_help_position: int = 24,
    width: int | None = None,
) -> F:
    made = blank(kind)
    made._prog, made._step, made._width = (
        prog,
        indent_increment,
        _columns() - 2 if width is None else width,
    )
    made._last_column = min(max_help_position, max(made._width - 20, 2 * indent_increment))
    return made


class HelpFormatter:
    _prog: str
    _step: int
    _width: int
    _last_column: int

    def __new__[Ts, Ks](*args: Ts, **options: Ks) -> HelpFormatter:
        return _formatter(HelpFormatter, *args, **options)

    def _usage(
        self, given: str | None, actions: list[Action], exclusions: list[Group], lead: str
    ) -> str:
        prog, width = self._prog, self._width
        if given is not None:
            return "" if given == SUPPRESS else lead + given % {"prog": prog} + "\n\n"
        options = [action for action in actions if action.option_strings]
        others = [action for action in actions if not action.option_strings]
        line = f"{prog} {_synopsis(options + others, exclusions)}".strip()
        if len(lead) + len(line) <= width:
            return lead + line + "\n\n"
        first, last = (
            _pieces(_synopsis(options, exclusions)),
            _pieces(_synopsis(others, exclusions)),
        )
        is_short = len(lead) + len(prog) <= 0.75 * width
        margin = len(lead) + (len(prog) + 1 if is_short else 0)
        if is_short:
            blocks = [_flowed([prog] + (first or last), margin, width, len(lead))]
            blocks.append(_flowed(last if first else [], margin, width, margin))
        else:
            runs = (
                [first + last]
                if len(_flowed(first + last, margin, width, margin)) == 1
                else [first, last]
            )
            blocks = [[prog]] + [_flowed(run, margin, width, margin) for run in runs]
        return (
            lead
            + ("\n" + " " * margin).join(["\n".join(block) for block in blocks if block])
            + "\n\n"
        )

    def _paragraph(self, text: str | None, indent: int) -> str:
        if text is None or text == SUPPRESS:
            return ""
        text, margin = text % {"prog": self._prog} if "%(prog)" in text else text, " " * indent
        if isinstance(self, RawDescriptionHelpFormatter):
            return "".join([margin + line for line in text.splitlines(True)]) + "\n\n"
        lines = wrap(
            _squeezed(text),
            max(self._width - indent, 11),
            initial_indent=margin,
            subsequent_indent=margin,
        )
        return "\n".join(lines) + "\n\n"

    def _explanation(self, action: Action, text: str) -> str:
        may_be_absent = action.option_strings or action.nargs in (OPTIONAL, ZERO_OR_MORE)
        if isinstance(self, ArgumentDefaultsHelpFormatter) and may_be_absent:
            text += (
                ""
                if "%(default)" in text or is_suppressed(action.default)
                else " (default: %(default)s)"
            )
        if "%" not in text:
            return text
        values = dict[str, Any](
            prog=self._prog,
            dest=action.dest,
            nargs=action.nargs,
            const=action.const,
            default=action.default,
            type=action._type_name,
            choices=action._listed_choices(", "),
            metavar=_metavar(action, 0),
        )
        return text % values

    def _entry(self, action: Action, indent: int, column: int) -> str:
        head, help, width = (
            " " * indent + _invocation(action),
            action.help or "",
            max(self._width - column, 11),
        )
        lines = list[str]()
        if help.strip():
            help = self._explanation(action, help)
            lines = (
                help.splitlines()
                if isinstance(self, RawTextHelpFormatter)
                else wrap(_squeezed(help), width)
            )
        if help and len(head) + 2 <= column:
            head = head.ljust(column) + (lines.pop(0) if lines else "")
        text = head + "\n" + "".join([" " * column + line + "\n" for line in lines])
        if isinstance(action, Subcommands):
            text += "".join(
                [self._entry(it, indent + self._step, column) for it in action._entries]
            )
        return text

    def _sections(self, groups: list[Group]) -> str:
        shown = [it for group in groups for it in group._members if it.help != SUPPRESS]
        shown += [entry for it in shown if isinstance(it, Subcommands) for entry in it._entries]
        longest = max([len(_invocation(it)) + self._step for it in shown] + [0])
        text, column = "", min(longest + 2, self._last_column)
        for group in groups:
            entries = [
                self._entry(it, self._step, column) for it in group._members if it.help != SUPPRESS
            ]
            if body := self._paragraph(group.description, self._step) + "".join(entries):
                title = (
                    "" if group.title is None or group.title == SUPPRESS else group.title + ":\n"
                )
                text += "\n" + title + body + "\n"
        return text


class RawDescriptionHelpFormatter(HelpFormatter):
    def __new__[Ts, Ks](*args: Ts, **options: Ks) -> RawDescriptionHelpFormatter:
        return _formatter(RawDescriptionHelpFormatter, *args, **options)


class RawTextHelpFormatter(RawDescriptionHelpFormatter):
    def __new__[Ts, Ks](*args: Ts, **options: Ks) -> RawTextHelpFormatter:
        return _formatter(RawTextHelpFormatter, *args, **options)


class ArgumentDefaultsHelpFormatter(HelpFormatter):
    def __new__[Ts, Ks](*args: Ts, **options: Ks) -> ArgumentDefaultsHelpFormatter:
        return _formatter(ArgumentDefaultsHelpFormatter, *args, **options)


def tidied(text: str) -> str:
    while "\n\n\n" in text:
        text = text.replace("\n\n\n", "\n\n")
    return text.strip("\n") + "\n" if text else ""
