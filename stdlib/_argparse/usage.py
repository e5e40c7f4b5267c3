"""The line of usage, and how it is wrapped."""

from __future__ import annotations

from _argparse.actions import SUPPRESS, Action
from _argparse.groups import Group
from _argparse.help import HelpFormatter


def _bare(formatter: HelpFormatter, action: Action) -> str:
    if not action.option_strings:
        return formatter._format_args(action, formatter._get_default_metavar_for_positional(action))
    if action.nargs == 0:
        return action.format_usage()
    operands = formatter._format_args(action, formatter._get_default_metavar_for_optional(action))
    return f"{action.option_strings[0]} {operands}"


def synopsis(formatter: HelpFormatter, actions: list[Action], exclusions: list[Group]) -> str:
    parts, at = list[str](), 0
    while at < len(actions):
        whole = [
            it
            for it in exclusions
            if it._group_actions and it._group_actions == actions[at : at + len(it._group_actions)]
        ]
        members = whole[0]._group_actions if whole else [actions[at]]
        at += len(members)
        shown = [_bare(formatter, it) for it in members if it.help != SUPPRESS]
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


def wrapped(
    formatter: HelpFormatter, actions: list[Action], exclusions: list[Group], lead: str
) -> str:
    prog, width = formatter._prog, formatter._width - formatter._current_indent
    options = [action for action in actions if action.option_strings]
    others = [action for action in actions if not action.option_strings]
    line = f"{prog} {formatter._format_actions_usage(options + others, exclusions)}".strip()
    if len(lead) + len(line) <= width:
        return lead + line + "\n\n"
    first, last = (
        _pieces(formatter._format_actions_usage(options, exclusions)),
        _pieces(formatter._format_actions_usage(others, exclusions)),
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
        lead + ("\n" + " " * margin).join(["\n".join(block) for block in blocks if block]) + "\n\n"
    )
