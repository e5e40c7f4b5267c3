"""What an argument is, and what it does to the namespace."""

from __future__ import annotations

import sys
from typing import Any, Callable

from _argparse.parser import ArgumentParser
from _intrinsics import compact, is_function, is_type, overridable
from _types.open_record import OpenRecord

SUPPRESS = "==SUPPRESS=="
OPTIONAL = "?"
ZERO_OR_MORE = "*"
ONE_OR_MORE = "+"
PARSER = "A..."
REMAINDER = "..."


class Namespace(OpenRecord):
    def __contains__(self, key: str) -> bool:
        return self._has(key)


def is_suppressed(value: Any) -> bool:
    return isinstance(value, str) and value == SUPPRESS


class ArgumentTypeError(Exception):
    pass


class ArgumentError(Exception):
    argument_name: str | None
    message: str

    def __init__(self, argument: Action | None, message: str) -> None:
        self.argument_name = None if argument is None else argument._name()
        self.message = message

    def __str__(self) -> str:
        name = self.argument_name
        return self.message if name is None else f"argument {name}: {self.message}"


@overridable
class Action:
    option_strings: list[str]
    dest: str
    nargs: int | str | None
    const: Any
    default: Any
    required: bool
    help: str | None
    _convert: Callable[[str], Any] | None
    _type_name: str
    _choices: list[Any] | None
    _metavars: list[str]

    def __init__[T, C, M](
        self,
        option_strings: list[str],
        dest: str,
        nargs: int | str | None = None,
        const: Any = None,
        default: Any = None,
        type: T = None,
        choices: C = None,
        required: bool = False,
        help: str | None = None,
        metavar: M = None,
    ) -> None:
        self.option_strings, self.dest, self.nargs = option_strings, dest, nargs
        self.const, self.default, self.required, self.help = const, default, required, help
        if type is not None:
            self._convert = lambda text: type(text)
        self._type_name = type.__name__ if is_type(type) or is_function(type) else repr(type)
        if choices is not None:
            self._choices = list[Any]([choice for choice in choices])
        self._metavars = (
            [] if metavar is None else [metavar] if isinstance(metavar, str) else list(metavar)
        )

    def __call__(
        self,
        parser: ArgumentParser,
        namespace: Namespace,
        values: Any,
        option_string: str | None = None,
    ) -> None:
        raise NotImplementedError(".__call__() not defined")

    def format_usage(self) -> str:
        return self.option_strings[0]

    def _listed_choices(self, separator: str) -> str:
        return separator.join([str(choice) for choice in self._choices or []])

    def _name(self) -> str | None:
        if self.option_strings:
            return "/".join(self.option_strings)
        for name in self._metavars[:1] + [self.dest]:
            if name != SUPPRESS:
                return name
        return "{" + self._listed_choices(",") + "}" if self._choices else None

    def _value_of(self, text: str) -> Any:
        convert = self._convert
        try:
            return text if convert is None else convert(text)
        except ArgumentTypeError as error:
            raise ArgumentError(self, str(error)) from error
        except (TypeError, ValueError) as error:
            raise ArgumentError(self, f"invalid {self._type_name} value: {text!r}") from error

    def _chosen(self, value: Any) -> Any:
        choices = self._choices
        if choices is not None and value not in choices:
            listed = ", ".join([repr(choice) for choice in choices])
            raise ArgumentError(self, f"invalid choice: {value!r} (choose from {listed})")
        return value

    def _values_of(self, texts: list[str]) -> Any:
        nargs = self.nargs
        if nargs != PARSER and nargs != REMAINDER and "--" in texts:
            texts.remove("--")
        if not texts and nargs == OPTIONAL:
            value = self.const if self.option_strings else self.default
            return (
                self._chosen(self._value_of(value))
                if isinstance(value, str) and value != SUPPRESS
                else value
            )
        if not texts and nargs == ZERO_OR_MORE and not self.option_strings:
            return list[Any]() if self.default is None else self._chosen(self.default)
        if len(texts) == 1 and (nargs is None or nargs == OPTIONAL):
            return self._chosen(self._value_of(texts[0]))
        values = list[Any]([self._value_of(text) for text in texts])
        for value in values[: 0 if nargs == REMAINDER else 1 if nargs == PARSER else None]:
            self._chosen(value)
        return values


class Named(Action):
    """One of those that a text names."""

    _kind: str
    _version: str

    def __init__[Ks](
        self, kind: str, option_strings: list[str], dest: str, *, version: str = "", **options: Ks
    ) -> None:
        super().__init__(option_strings, dest, **options)
        self._kind, self._version = kind, version
        if kind in ("store_true", "store_false"):
            self.const = kind == "store_true"
        if kind in (
            "store_const",
            "store_true",
            "store_false",
            "append_const",
            "count",
            "help",
            "version",
        ):
            self.nargs = 0
        elif kind not in ("store", "append", "extend"):
            raise ValueError(f'unknown action "{kind}"')
        elif self.const is not None and self.nargs != OPTIONAL:
            raise ValueError("nargs must be '?' to supply const")
        if kind == "version" and self.help is None:
            self.help = "show program's version number and exit"

    def _usual_default(self) -> Any:
        if self._kind in ("help", "version"):
            return SUPPRESS
        return self._kind == "store_false" if self._kind in ("store_true", "store_false") else None

    def __call__(
        self,
        parser: ArgumentParser,
        namespace: Namespace,
        values: Any,
        option_string: str | None = None,
    ) -> None:
        kind, old = self._kind, namespace._get(self.dest)
        value = self.const if self.nargs == 0 else values
        if kind == "help":
            parser.print_help()
            parser.exit()
        elif kind == "version":
            sys.stdout.write(parser._formatter()._paragraph(self._version, 0).strip("\n") + "\n")
            parser.exit()
        elif kind == "count":
            count: int = 0 if old is None else old
            value = count + 1
        elif not kind.startswith("store"):
            items = list[Any]() if old is None else list[Any]([item for item in old])
            items += [item for item in value] if kind == "extend" else [value]
            value = items
        namespace._set(self.dest, value)


class BooleanOptionalAction(Action):
    def __init__[Ks](self, option_strings: list[str], dest: str, **options: Ks) -> None:
        both = list[str]()
        for name in option_strings:
            both += [name, "--no-" + name[2:]] if name.startswith("--") else [name]
        super().__init__(both, dest, 0, **options)

    def __call__(
        self,
        parser: ArgumentParser,
        namespace: Namespace,
        values: Any,
        option_string: str | None = None,
    ) -> None:
        namespace._set(self.dest, not (option_string or "").startswith("--no-"))

    def format_usage(self) -> str:
        return " | ".join(self.option_strings)


class Subcommands(Action):
    choices: dict[str, ArgumentParser]
    _prog: str
    # How help lists each, and what it says.
    _entries: list[Action]
    _unknown: list[str]

    def __init__(
        self, prog: str, dest: str, required: bool, help: str | None, metavar: str | None
    ) -> None:
        super().__init__([], dest, PARSER, required=required, help=help)
        self._metavars = [] if metavar is None else [metavar]
        self.choices, self._prog, self._choices, self._entries, self._unknown = {}, prog, [], [], []

    @compact
    def add_parser[A, Ks](
        self,
        name: str,
        *,
        prog: str | None = None,
        aliases: A = (),
        help: str | None = None,
        **options: Ks,
    ) -> ArgumentParser:
        parser, others = (
            ArgumentParser(prog or f"{self._prog} {name}", **options),
            list[str](aliases),
        )
        for each in [name] + others:
            if each in self.choices:
                raise ArgumentError(
                    self, f"conflicting subparser{'' if each == name else ' alias'}: {each}"
                )
            self.choices[each] = parser
        self._choices = list[Any]([each for each in self.choices])
        if help is not None:
            shown = f"{name} ({', '.join(others)})" if others else name
            self._entries.append(Action([], name, help=help, metavar=shown))
        return parser

    def __call__(
        self,
        parser: ArgumentParser,
        namespace: Namespace,
        values: Any,
        option_string: str | None = None,
    ) -> None:
        texts = [str(value) for value in values]
        if self.dest != SUPPRESS:
            namespace._set(self.dest, texts[0])
        found, self._unknown = self.choices[texts[0]].parse_known_args(texts[1:])
        for name in found._names():
            namespace._set(name, found._get(name))
