"""What an argument is, and what it does to the namespace."""

from __future__ import annotations

import sys
from typing import Any, Callable

from _argparse.parser import ArgumentParser
from _builtins.any import Any as NativeAny
from _intrinsics import (
    compact,
    exposed,
    is_class,
    is_class_value,
    is_function,
    overridable,
    same_type,
    type_name,
    visit,
)
from _types.open_record import OpenRecord

SUPPRESS = "==SUPPRESS=="
OPTIONAL = "?"
ZERO_OR_MORE = "*"
ONE_OR_MORE = "+"
PARSER = "A..."
REMAINDER = "..."
_NO_ZERO_TO_STORE = (
    "nargs for store actions must be != 0; if you have nothing to store, "
    "actions such as store true or store const may be more appropriate"
)
_NO_ZERO_TO_APPEND = (
    "nargs for append actions must be != 0; if arg strings are not supplying "
    "the value to append, the append const action may be more appropriate"
)


class Namespace(OpenRecord):
    def __contains__(self, key: str) -> bool:
        return self._has(key)

    def _knows(self, name: str) -> bool:
        return self._has(name) or visit(self, bool, _has_from_class, name)


def _has_from_class[N](namespace: N, name: str) -> bool:
    return is_class(N) and hasattr(namespace, name)


def is_suppressed(value: Any) -> bool:
    return isinstance(value, str) and value == SUPPRESS


def name_of[T](value: T) -> str | None:
    """Of a function or a class."""
    if same_type(T, NativeAny):
        return visit(value, str | None, name_of)
    else:
        return value.__name__ if is_function(value) or is_class_value(value) else None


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
    # These are functions so that a program pays for each only if it is asked. There may be very
    # many choices.
    _type: Callable[[], Any]
    _choices: Callable[[], Any]
    _choice_list: Callable[[], list[Any]] | None
    _is_choice: Callable[[Any], bool]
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
        self._type_name = name_of(type) or repr(type)
        self._type = lambda: type
        self._offer(choices)
        self.metavar = metavar

    def _offer[C](self, choices: C) -> None:
        self._choices = lambda: choices
        if choices is not None:
            self._choice_list = lambda: list[Any]([choice for choice in choices])
            self._is_choice = lambda value: value in choices

    @property
    def type(self) -> Any:
        return self._type()

    @property
    def choices(self) -> Any:
        return self._choices()

    @property
    def metavar(self) -> str | tuple[str, ...] | None:
        names = self._metavars
        return tuple(names) if len(names) > 1 else names[0] if names else None

    @metavar.setter
    def metavar(self, names: str | tuple[str, ...] | None) -> None:
        self._metavars = [] if names is None else [names] if isinstance(names, str) else list(names)

    def __repr__(self) -> str:
        names = "option_strings dest nargs const default type choices required help metavar".split()
        values: list[Any] = [self.option_strings, self.dest, self.nargs, self.const, self.default]
        values += [self.type, self.choices, self.required, self.help, self.metavar]
        shown = [f"{name}={value!r}" for name, value in zip(names, values)]
        return f"{self._class_name()}({', '.join(shown)})"

    def _class_name(self) -> str:
        return type_name(self)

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
        return separator.join([str(choice) for choice in self._all_choices()])

    def _has_choices(self) -> bool:
        return self._choice_list is not None

    def _all_choices(self) -> list[Any]:
        listed = self._choice_list
        return [] if listed is None else listed()

    def _metavar(self, usual: str, at: int) -> str:
        if self._metavars:
            return self._metavars[min(at, len(self._metavars) - 1)]
        return "{" + self._listed_choices(",") + "}" if self._has_choices() else usual

    def _check(self) -> None:
        nargs, count = self.nargs, len(self._metavars)
        if isinstance(nargs, str) and nargs not in (
            OPTIONAL,
            ZERO_OR_MORE,
            ONE_OR_MORE,
            REMAINDER,
            PARSER,
            SUPPRESS,
        ):
            raise ValueError("invalid nargs value")
        wanted = (
            nargs if isinstance(nargs, int) else 2 if nargs in (ZERO_OR_MORE, ONE_OR_MORE) else 1
        )
        if count > 1 and count != wanted and nargs != REMAINDER:
            raise ValueError("length of metavar tuple does not match nargs")

    def _name(self) -> str | None:
        if self.option_strings:
            return "/".join(self.option_strings)
        for name in self._metavars[:1] + [self.dest]:
            if name != SUPPRESS:
                return name
        return "{" + self._listed_choices(",") + "}" if self._all_choices() else None

    def _value_of(self, text: str) -> Any:
        convert = self._convert
        try:
            return text if convert is None else convert(text)
        except ArgumentTypeError as error:
            raise ArgumentError(self, str(error)) from error
        except (TypeError, ValueError) as error:
            raise ArgumentError(self, f"invalid {self._type_name} value: {text!r}") from error

    def _chosen(self, value: Any) -> Any:
        if self._has_choices() and not self._is_choice(value):
            listed = ", ".join([repr(choice) for choice in self._all_choices()])
            raise ArgumentError(self, f"invalid choice: {value!r} (choose from {listed})")
        return value

    def _values_of(self, texts: list[str]) -> Any:
        nargs = self.nargs
        if nargs == SUPPRESS:
            return SUPPRESS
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

    def _become(self, kind: str, version: str) -> None:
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
        elif self.nargs == 0:
            raise ValueError(_NO_ZERO_TO_STORE if kind == "store" else _NO_ZERO_TO_APPEND)
        elif self.const is not None and self.nargs != OPTIONAL:
            raise ValueError("nargs must be '?' to supply const")
        if kind == "version" and self.help is None:
            self.help = "show program's version number and exit"

    def _class_name(self) -> str:
        return "_" + self._kind.title().replace("_", "") + "Action"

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
            formatter = parser._get_formatter()
            formatter.add_text(self._version)
            parser._print_message(formatter.format_help(), sys.stdout)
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
    _parsers: dict[str, ArgumentParser]
    _prog: str
    # How help lists each, and what it says.
    _entries: list[Action]
    _unknown: list[str]

    def __init__(
        self, prog: str, dest: str, required: bool, help: str | None, metavar: str | None
    ) -> None:
        super().__init__([], dest, PARSER, required=required, help=help, metavar=metavar)
        self._parsers, self._prog, self._entries, self._unknown = {}, prog, [], []
        self._offer(self._parsers)

    @property
    def choices(self) -> dict[str, ArgumentParser]:
        return self._parsers

    @compact
    def _add(self, parser: ArgumentParser, name: str, aliases: list[str], help: str | None) -> None:
        for each in [name] + aliases:
            if each in self._parsers:
                raise ArgumentError(
                    self, f"conflicting subparser{'' if each == name else ' alias'}: {each}"
                )
            self._parsers[each] = parser
        if help is not None:
            shown = f"{name} ({', '.join(aliases)})" if aliases else name
            self._entries.append(Action([], name, help=help, metavar=shown))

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
        found, self._unknown = self._parsers[texts[0]].parse_known_args(texts[1:])
        for name in found._names():
            namespace._set(name, found._get(name))


@exposed
class _SubParsersAction[P](Subcommands):
    # Whose class the parsers have, unless another was named.
    _model: ArgumentParser | None

    @compact
    def add_parser[A, Ks](
        self,
        name: str,
        *,
        prog: str | None = None,
        aliases: A = (),
        help: str | None = None,
        **options: Ks,
    ) -> P:
        model, prog = self._model, prog or self._prog + " " + name
        if same_type(P, ArgumentParser) and model is not None:
            parser: P = type(model)(prog=prog, **options)
        else:
            parser = P(prog=prog, **options)
        self._add(parser, name, list[str](aliases), help)
        return parser
