"""The parser."""

from __future__ import annotations

import sys
from os.path import basename
from typing import Any, Callable, Iterable

from _argparse.actions import (
    SUPPRESS,
    Action,
    ArgumentError,
    Namespace,
    Subcommands,
    _SubParsersAction,
    is_suppressed,
)
from _argparse.groups import Declaring, Group, Registry
from _argparse.help import HelpFormatter
from _argparse.reading import Reading, expand_files, parse_intermixed
from _intrinsics import (
    Auto,
    blank,
    compact,
    defines,
    exposed,
    overridable,
    static_error,
    type_of,
    visit,
)


@overridable
class ArgumentParser(Declaring):
    prog: str
    usage: str | None
    description: str | None
    epilog: str | None
    allow_abbrev: bool
    exit_on_error: bool
    add_help: bool
    prefix_chars: str
    _registry: Registry
    _make_formatter: Callable[[str], HelpFormatter]
    _expand_files: Callable[[ArgumentParser, list[str]], list[str]] | None

    @compact
    def __init__[P, F, X](
        self,
        prog: str | None = None,
        usage: str | None = None,
        description: str | None = None,
        epilog: str | None = None,
        parents: P = (),
        formatter_class: F = HelpFormatter,
        prefix_chars: str = "-",
        fromfile_prefix_chars: X = None,
        argument_default: Any = None,
        conflict_handler: str = "error",
        add_help: bool = True,
        allow_abbrev: bool = True,
        exit_on_error: bool = True,
    ) -> None:
        self.prog = basename(sys.argv[0]) if prog is None else prog
        self.usage, self.description, self.epilog = usage, description, epilog
        self.allow_abbrev, self.exit_on_error = allow_abbrev, exit_on_error
        self.add_help, self.prefix_chars = add_help, prefix_chars
        self._make_formatter = lambda name: formatter_class(prog=name)
        if fromfile_prefix_chars is not None:
            self._expand_files = lambda parser, words: expand_files(
                parser, words, fromfile_prefix_chars
            )
        visit(self, type(None), _refuse_replaced)
        if conflict_handler not in ("error", "resolve"):
            raise ValueError(f"invalid conflict_resolution value: {conflict_handler!r}")
        self._registry = Registry(prefix_chars, conflict_handler == "resolve", argument_default)
        if add_help:
            dash, text = (
                "-" if "-" in prefix_chars else prefix_chars[0],
                "show this help message and exit",
            )
            self.add_argument(
                dash + "h", 2 * dash + "help", action="help", default=SUPPRESS, help=text
            )
        for parent in list[ArgumentParser](parents):
            self._registry.inherit(parent._registry)

    def _section(self) -> Group | None:
        return None

    def _add(self, action: Action) -> None:
        self._registry.add(action, None)

    @exposed
    @property
    def _actions(self) -> list[Action]:
        return self._registry.actions

    @exposed
    @property
    def _option_string_actions(self) -> dict[str, Action]:
        return self._registry.options

    @exposed
    @property
    def _defaults(self) -> dict[str, Any]:
        return self._registry.defaults

    @exposed
    @property
    def _action_groups(self) -> list[Group]:
        return self._registry.groups

    @exposed
    @property
    def _mutually_exclusive_groups(self) -> list[Group]:
        return self._registry.exclusions

    @exposed
    @property
    def _positionals(self) -> Group:
        return self._registry.sections[0]

    @exposed
    @property
    def _optionals(self) -> Group:
        return self._registry.sections[1]

    @exposed
    def _get_formatter(self) -> HelpFormatter:
        return self._make_formatter(self.prog)

    @compact
    def add_subparsers[C](
        self,
        *,
        title: str | None = None,
        description: str | None = None,
        prog: str | None = None,
        dest: str = SUPPRESS,
        required: bool = False,
        help: str | None = None,
        metavar: str | None = None,
        parser_class: C = None,
    ) -> Auto:
        lead = self._lead_of_subcommands() if prog is None else prog
        if parser_class is None:
            made = _SubParsersAction[ArgumentParser](lead, dest, required, help, metavar)
            made._model = self
        else:
            made = _SubParsersAction[type_of(blank(parser_class))](
                lead, dest, required, help, metavar
            )
        self._add_subcommands(made, title, description)
        return made

    def _lead_of_subcommands(self) -> str:
        formatter, before = (
            self._get_formatter(),
            [it for it in self._actions if not it.option_strings],
        )
        formatter.add_usage(self.usage, before, self._mutually_exclusive_groups, "")
        return formatter.format_help().strip()

    def _add_subcommands(
        self, made: Subcommands, title: str | None, description: str | None
    ) -> None:
        registry = self._registry
        if any(isinstance(action, Subcommands) for action in registry.actions):
            self.error("cannot have multiple subparser arguments")
        has_own = title is not None or description is not None
        registry.add(
            made, registry.add_group(title or "subcommands", description) if has_own else None
        )

    @compact
    def _parse(self, words: list[str], namespace: Namespace) -> list[str]:
        for action in self._registry.actions:
            if (
                action.dest != SUPPRESS
                and not namespace._knows(action.dest)
                and not is_suppressed(action.default)
            ):
                namespace._set(action.dest, action.default)
        for name, value in self._registry.defaults.items():
            if not namespace._knows(name):
                namespace._set(name, value)
        try:
            expand = self._expand_files
            return Reading(self, words if expand is None else expand(self, words), namespace).run()
        except ArgumentError as problem:
            if not self.exit_on_error:
                raise
            self.error(str(problem))
            return []

    def parse_known_args[A, N](self, args: A = None, namespace: N = None) -> Auto:
        found = Namespace() if namespace is None else namespace
        return found, self._parse(sys.argv[1:] if args is None else list[str](args), found)

    def parse_args[A, N](self, args: A = None, namespace: N = None) -> Auto:
        found, unknown = self.parse_known_args(args, namespace)
        self._refuse(unknown)
        return found

    def parse_known_intermixed_args[A, N](self, args: A = None, namespace: N = None) -> Auto:
        found = Namespace() if namespace is None else namespace
        return found, parse_intermixed(
            self, sys.argv[1:] if args is None else list[str](args), found
        )

    def parse_intermixed_args[A, N](self, args: A = None, namespace: N = None) -> Auto:
        found, unknown = self.parse_known_intermixed_args(args, namespace)
        self._refuse(unknown)
        return found

    def _refuse(self, unknown: list[str]) -> None:
        if unknown:
            self.error("unrecognized arguments: " + " ".join(unknown))

    def convert_arg_line_to_args(self, arg_line: str) -> Iterable[str]:
        return [arg_line]

    @compact
    def format_usage(self) -> str:
        formatter = self._get_formatter()
        formatter.add_usage(self.usage, self._actions, self._mutually_exclusive_groups)
        return formatter.format_help()

    @compact
    def format_help(self) -> str:
        formatter = self._get_formatter()
        formatter.add_usage(self.usage, self._actions, self._mutually_exclusive_groups)
        formatter.add_text(self.description)
        for group in self._action_groups:
            formatter.start_section(group.title)
            formatter.add_text(group.description)
            formatter.add_arguments(group._group_actions)
            formatter.end_section()
        formatter.add_text(self.epilog)
        return formatter.format_help()

    @exposed
    def _print_message[F](self, message: str, file: F = None) -> None:
        (sys.stderr if file is None else file).write(message)

    def print_usage[F](self, file: F = None) -> None:
        self._print_message(self.format_usage(), sys.stdout if file is None else file)

    def print_help[F](self, file: F = None) -> None:
        self._print_message(self.format_help(), sys.stdout if file is None else file)

    def exit(self, status: int = 0, message: str | None = None) -> None:
        if message:
            self._print_message(message, sys.stderr)
        sys.exit(status)

    def error(self, message: str) -> None:
        self.print_usage(sys.stderr)
        self.exit(2, f"{self.prog}: error: {message}\n")


def _refuse_replaced[P](parser: P) -> None:
    if (
        defines(P, "_parse_known_args")
        or defines(P, "_parse_optional")
        or defines(P, "_get_option_tuples")
        or defines(P, "_match_argument")
        or defines(P, "_get_values")
        or defines(P, "_get_value")
        or defines(P, "_check_value")
        or defines(P, "_add_action")
        or defines(P, "_read_args_from_files")
    ):
        static_error("{} replaces a private step of parsing, which postc's parser does not call", P)
