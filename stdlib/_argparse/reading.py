"""One pass over a command line."""

from __future__ import annotations

from _argparse.actions import (
    ONE_OR_MORE,
    OPTIONAL,
    PARSER,
    REMAINDER,
    SUPPRESS,
    Action,
    ArgumentError,
    Namespace,
    Subcommands,
    is_suppressed,
)
from _argparse.groups import Registry
from _argparse.parser import ArgumentParser
from _intrinsics import compact

# An option: its action if it is known, its name, and the value that is joined to it.
type Option = tuple[Action | None, str, str | None]


def _is_negative_number(text: str) -> bool:
    whole, point, fraction = text[1:].partition(".")
    return text[:1] == "-" and (
        fraction.isdecimal() and (whole + "0").isdecimal() if point else whole.isdecimal()
    )


def _sizes(action: Action, kinds: str) -> list[int]:
    """How many of these words it could take, most first. A kind is O, A, or - for `--`."""
    nargs, is_option = action.nargs, len(action.option_strings) > 0
    least, most = (
        (nargs, nargs)
        if isinstance(nargs, int)
        else (1, 1)
        if nargs is None
        else (0, 0)
        if nargs == SUPPRESS
        else (int(nargs in (ONE_OR_MORE, PARSER)), 1 if nargs == OPTIONAL else len(kinds))
    )
    sizes, count = [0] if least == 0 else [], 0
    for at, kind in enumerate(kinds):
        takes_options = nargs == REMAINDER or nargs == PARSER and count > 0
        count += kind != "-"
        if count > most or kind == "O" and not takes_options or kind == "-" and is_option:
            break
        if count >= least:
            sizes.append(at + 1)
    return sizes[::-1]


def _shares(actions: list[Action], kinds: str) -> list[int] | None:
    if not actions:
        return []
    for size in _sizes(actions[0], kinds):
        rest = _shares(actions[1:], kinds[size:])
        if rest is not None:
            return [size] + rest
    return None


def _size_for_option(action: Action, kinds: str) -> int:
    sizes, nargs = _sizes(action, kinds), action.nargs
    if sizes:
        return sizes[0]
    count = "one" if nargs is None else "at least one" if nargs == ONE_OR_MORE else str(nargs)
    raise ArgumentError(
        action, f"expected {count} argument" + "s" * (isinstance(nargs, int) and nargs != 1)
    )


class Reading:
    parser: ArgumentParser
    registry: Registry
    words: list[str]
    namespace: Namespace
    kinds: str
    options: dict[int, Option]
    waiting: list[Action]
    seen: set[Action]
    given: set[Action]
    unknown: list[str]
    unknown_below: list[str]

    def __init__(self, parser: ArgumentParser, words: list[str], namespace: Namespace) -> None:
        self.parser, self.registry, self.words, self.namespace = (
            parser,
            parser._registry,
            words,
            namespace,
        )
        self.waiting = [action for action in self.registry.actions if not action.option_strings]
        self.seen, self.given, self.unknown, self.unknown_below, self.options = (
            set[Action](),
            set[Action](),
            [],
            [],
            {},
        )
        end = words.index("--") if "--" in words else len(words)
        for at, word in enumerate(words[:end]):
            if (option := self._as_option(word)) is not None:
                self.options[at] = option
        self.kinds = "".join(
            ["O" if at in self.options else "-" if at == end else "A" for at in range(len(words))]
        )

    def _as_option(self, word: str) -> Option | None:
        known, prefixes = self.registry.options, self.registry.prefixes
        name, equals, value = word.partition("=")
        if word in known:
            return known[word], word, None
        if len(word) < 2 or word[0] not in prefixes:
            return None
        if name in known:
            return known[name], name, value
        found = list[Option]()
        for other, action in known.items():
            if word[1] in prefixes:
                if self.parser.allow_abbrev and other.startswith(name):
                    found.append((action, other, value if equals else None))
            elif other == word[:2] or other.startswith(word):
                found.append((action, other, word[2:] if other == word[:2] else None))
        if len(found) > 1:
            self.parser.error(
                f"ambiguous option: {word} could match {', '.join([it[1] for it in found])}"
            )
        if found:
            return found[0]
        is_number = _is_negative_number(word) and not any(_is_negative_number(it) for it in known)
        return None if is_number or " " in word else (None, word, None)

    def _act(self, action: Action, words: list[str], name: str | None) -> None:
        self.seen.add(action)
        values = action._values_of(words)
        # CPython asks whether it is the default itself, which a small number or a constant can be.
        default = action.default
        if not (
            values is default
            or type(values) is int
            and type(default) is int
            and -5 <= values <= 256
            and values == default
        ):
            self.given.add(action)
            for group in self.registry.exclusions:
                for other in group._group_actions if action in group._group_actions else []:
                    if other is not action and other in self.given:
                        raise ArgumentError(action, f"not allowed with argument {other._name()}")
        if not is_suppressed(values):
            action(self.parser, self.namespace, values, name)
        if isinstance(action, Subcommands):
            self.unknown_below += action._unknown

    def _take_option(self, at: int) -> int:
        action, name, joined = self.options[at]
        if action is None:
            self.unknown.append(name)
            return at + 1
        # The flags that run into it, as in -xvf, act only if the whole is right.
        flags = list[tuple[Action, str]]()
        while (
            joined and _size_for_option(action, "A") == 0 and name[1] not in self.registry.prefixes
        ):
            flags.append((action, name))
            name = name[0] + joined[0]
            if name not in self.registry.options:
                raise ArgumentError(action, f"ignored explicit argument {joined!r}")
            action, joined = self.registry.options[name], joined[1:] or None
        if joined is not None and _size_for_option(action, "A") == 0:
            raise ArgumentError(action, f"ignored explicit argument {joined!r}")
        end = at + 1 + (_size_for_option(action, self.kinds[at + 1 :]) if joined is None else 0)
        for flag, flag_name in flags:
            self._act(flag, [], flag_name)
        self._act(action, self.words[at + 1 : end] if joined is None else [joined], name)
        return end

    def _take_positionals(self, at: int) -> int:
        for count in range(len(self.waiting), 0, -1):
            if (sizes := _shares(self.waiting[:count], self.kinds[at:])) is not None:
                for size in sizes:
                    self._act(self.waiting.pop(0), self.words[at : at + size], None)
                    at += size
                break
        return at

    def run(self) -> list[str]:
        """Gives the words that nothing took."""
        at = 0
        while (option := self.kinds.find("O", at)) >= 0:
            if option != at and (after := self._take_positionals(at)) > at:
                at = after
            else:
                self.unknown += self.words[at:option]
                at = self._take_option(option)
        at = self._take_positionals(at)
        self._finish()
        return self.unknown + self.words[at:] + self.unknown_below

    def _finish(self) -> None:
        absent = [action for action in self.registry.actions if action not in self.seen]
        for action in absent:
            default = action.default
            if (
                not action.required
                and isinstance(default, str)
                and self.namespace._get(action.dest) is default
            ):
                self.namespace._set(action.dest, action._value_of(default))
        if missing := [str(action._name()) for action in absent if action.required]:
            self.parser.error("the following arguments are required: " + ", ".join(missing))
        for group in self.registry.exclusions:
            if group.required and self.given.isdisjoint(group._group_actions):
                names = [str(it._name()) for it in group._group_actions if it.help != SUPPRESS]
                self.parser.error(f"one of the arguments {' '.join(names)} is required")


def expand_files(parser: ArgumentParser, words: list[str], prefixes: str) -> list[str]:
    expanded = list[str]()
    for word in words:
        if not word or word[0] not in prefixes:
            expanded.append(word)
            continue
        try:
            with open(word[1:], errors="surrogateescape") as file:
                lines = file.read().splitlines()
        except OSError as error:
            parser.error(str(error))
            continue
        inside = [word for line in lines for word in parser.convert_arg_line_to_args(line)]
        expanded += expand_files(parser, inside, prefixes)
    return expanded


@compact
def parse_intermixed(parser: ArgumentParser, words: list[str], namespace: Namespace) -> list[str]:
    """Reads the options, with no positional argument to take anything, and then the rest."""
    actions, exclusions, usage = parser._actions, parser._mutually_exclusive_groups, parser.usage
    positionals = [action for action in actions if not action.option_strings]
    for action in positionals:
        if action.nargs == PARSER or action.nargs == REMAINDER:
            raise TypeError(f"parse_intermixed_args: positional arg with nargs={action.nargs}")
    if any(action in positionals for group in exclusions for action in group._group_actions):
        raise TypeError("parse_intermixed_args: positional in mutuallyExclusiveGroup")
    shapes = [(action, action.nargs, action.default) for action in positionals]
    required = [action for action in actions if action.option_strings and action.required]
    required_groups = [group for group in exclusions if group.required]

    def prepare(reads_options: bool, reads_positionals: bool) -> None:
        for action, nargs, default in shapes:
            action.nargs = nargs if reads_positionals else SUPPRESS
            action.default = default if reads_positionals else SUPPRESS
        for action in required:
            action.required = reads_options
        for group in required_groups:
            group.required = reads_options

    parser.usage = parser.format_usage()[len("usage: ") :] if usage is None else usage
    try:
        prepare(True, False)
        rest = parser.parse_known_args(words, namespace)[1]
        prepare(False, True)
        return parser.parse_known_args(rest, namespace)[1]
    finally:
        prepare(True, True)
        parser.usage = usage
