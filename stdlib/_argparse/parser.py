"""The parser."""

from __future__ import annotations

import sys
from os.path import basename
from typing import Any, Callable

from _argparse.actions import SUPPRESS, Action, ArgumentError, Namespace, Subcommands, is_suppressed
from _argparse.groups import Declaring, Group, Registry
from _argparse.help import HelpFormatter, tidied
from _argparse.reading import Reading
from _intrinsics import compact, overridable


@overridable
class ArgumentParser(Declaring):
    prog: str
    usage: str | None
    description: str | None
    epilog: str | None
    allow_abbrev: bool
    exit_on_error: bool
    _registry: Registry
    _make_formatter: Callable[[str], HelpFormatter]

    @compact
    def __init__[P, F](
        self,
        prog: str | None = None,
        usage: str | None = None,
        description: str | None = None,
        epilog: str | None = None,
        parents: P = (),
        formatter_class: F = HelpFormatter,
        prefix_chars: str = "-",
        *,
        argument_default: Any = None,
        conflict_handler: str = "error",
        add_help: bool = True,
        allow_abbrev: bool = True,
        exit_on_error: bool = True,
    ) -> None:
        self.prog = basename(sys.argv[0]) if prog is None else prog
        self.usage, self.description, self.epilog = usage, description, epilog
        self.allow_abbrev, self.exit_on_error = allow_abbrev, exit_on_error
        self._make_formatter = lambda name: formatter_class(prog=name)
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

    def _formatter(self) -> HelpFormatter:
        return self._make_formatter(self.prog)

    @compact
    def add_subparsers(
        self,
        *,
        title: str | None = None,
        description: str | None = None,
        prog: str | None = None,
        dest: str = SUPPRESS,
        required: bool = False,
        help: str | None = None,
        metavar: str | None = None,
    ) -> Subcommands:
        registry = self._registry
        if any(isinstance(action, Subcommands) for action in registry.actions):
            self.error("cannot have multiple subparser arguments")
        before = [action for action in registry.actions if not action.option_strings]
        lead = self._formatter()._usage(self.usage, before, registry.exclusions, "").strip()
        made = Subcommands(lead if prog is None else prog, dest, required, help, metavar)
        has_own = title is not None or description is not None
        registry.add(
            made, registry.add_group(title or "subcommands", description) if has_own else None
        )
        return made

    @compact
    def _parse(self, words: list[str], namespace: Namespace) -> list[str]:
        for action in self._registry.actions:
            if (
                action.dest != SUPPRESS
                and action.dest not in namespace
                and not is_suppressed(action.default)
            ):
                namespace._set(action.dest, action.default)
        for name, value in self._registry.defaults.items():
            if name not in namespace:
                namespace._set(name, value)
        try:
            return Reading(self, words, namespace).run()
        except ArgumentError as problem:
            if not self.exit_on_error:
                raise
            self.error(str(problem))
            return []

    def parse_known_args[A](
        self, args: A = None, namespace: Namespace | None = None
    ) -> tuple[Namespace, list[str]]:
        found = Namespace() if namespace is None else namespace
        return found, self._parse(sys.argv[1:] if args is None else list[str](args), found)

    def parse_args[A](self, args: A = None, namespace: Namespace | None = None) -> Namespace:
        found, unknown = self.parse_known_args(args, namespace)
        if unknown:
            self.error("unrecognized arguments: " + " ".join(unknown))
        return found

    @compact
    def _usage(self) -> str:
        registry = self._registry
        return self._formatter()._usage(
            self.usage, registry.actions, registry.exclusions, "usage: "
        )

    @compact
    def format_usage(self) -> str:
        return tidied(self._usage())

    @compact
    def format_help(self) -> str:
        formatter = self._formatter()
        head = self._usage() + formatter._paragraph(self.description, 0)
        return tidied(
            head + formatter._sections(self._registry.groups) + formatter._paragraph(self.epilog, 0)
        )

    def print_usage[F](self, file: F = None) -> None:
        (sys.stdout if file is None else file).write(self.format_usage())

    def print_help[F](self, file: F = None) -> None:
        (sys.stdout if file is None else file).write(self.format_help())

    def exit(self, status: int = 0, message: str | None = None) -> None:
        sys.stderr.write(message or "")
        sys.exit(status)

    def error(self, message: str) -> None:
        self.print_usage(sys.stderr)
        self.exit(2, f"{self.prog}: error: {message}\n")
