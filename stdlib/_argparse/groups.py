"""Declaring arguments, on a parser or on one of its groups."""

from __future__ import annotations

from typing import Any

from _argparse.actions import OPTIONAL, ZERO_OR_MORE, Action, ArgumentError, Named
from _intrinsics import compact, mixin


class Unset:
    pass


class Registry:
    """What a parser and its groups share."""

    prefixes: str
    resolves_conflicts: bool
    usual_default: Any
    actions: list[Action]
    options: dict[str, Action]
    defaults: dict[str, Any]
    groups: list[Group]
    exclusions: list[Group]

    def __init__(self, prefixes: str, resolves_conflicts: bool, usual_default: Any) -> None:
        self.prefixes, self.resolves_conflicts, self.usual_default = (
            prefixes,
            resolves_conflicts,
            usual_default,
        )
        self.actions, self.options, self.defaults, self.exclusions = [], {}, {}, []
        self.groups = [Group(self, "positional arguments", None), Group(self, "options", None)]

    def dest_of(self, names: list[str]) -> str:
        for name in names:
            if not name or name[0] not in self.prefixes:
                raise ValueError(
                    f"invalid option string {name!r}: must start with a character {self.prefixes!r}"
                )
        long = [name for name in names if len(name) > 1 and name[1] in self.prefixes]
        return (long or names)[0].lstrip(self.prefixes).replace("-", "_")

    def add(self, action: Action, section: Group | None) -> None:
        taken = [name for name in action.option_strings if name in self.options]
        if taken and not self.resolves_conflicts:
            raise ArgumentError(
                action, f"conflicting option string{'s' * (len(taken) > 1)}: {', '.join(taken)}"
            )
        for name in taken:
            old = self.options.pop(name)
            old.option_strings.remove(name)
            for members in [self.actions] + [group._members for group in self.groups]:
                if not old.option_strings and old in members:
                    members.remove(old)
        self.actions.append(action)
        for name in action.option_strings:
            self.options[name] = action
        (section or self.groups[len(action.option_strings) > 0])._members.append(action)

    def add_group(self, title: str | None, description: str | None) -> Group:
        self.groups.append(Group(self, title, description))
        return self.groups[-1]

    def inherit(self, parent: Registry) -> None:
        sections = dict[Action, Group]()
        for group in parent.groups:
            same = [own for own in self.groups if own.title == group.title]
            section = same[0] if same else self.add_group(group.title, group.description)
            for action in group._members:
                sections[action] = section
        for action in parent.actions:
            self.add(action, sections[action])
        self.exclusions += parent.exclusions
        self.defaults.update(parent.defaults)


@mixin
class Declaring:
    @compact
    def add_argument[Ts, A, D, Ks](
        self,
        *names: Ts,
        action: A = "store",
        dest: str | None = None,
        default: D = Unset(),
        **options: Ks,
    ) -> Action:
        registry, flags = self._registry, list[str](names)
        if len(flags) == 1 and flags[0][:1] not in list(registry.prefixes):
            if dest is not None:
                raise ValueError("dest supplied twice for positional argument")
            dest = flags.pop()
        name = registry.dest_of(flags) if dest is None else dest
        made: Action = (
            Named(action, flags, name, **options)
            if isinstance(action, str)
            else action(flags, name, **options)
        )
        if not flags:
            made.required = made.nargs != OPTIONAL and (
                made.nargs != ZERO_OR_MORE or isinstance(default, Unset)
            )
        if not isinstance(default, Unset):
            made.default = default
        elif name in registry.defaults:
            made.default = registry.defaults[name]
        elif registry.usual_default is not None:
            made.default = registry.usual_default
        elif isinstance(made, Named):
            made.default = made._usual_default()
        self._add(made)
        return made

    def add_argument_group(self, title: str | None = None, description: str | None = None) -> Group:
        return self._registry.add_group(title, description)

    def add_mutually_exclusive_group(self, *, required: bool = False) -> Group:
        made = Group(self._registry, None, None)
        made.required, made._is_exclusive, made._outer = required, True, self._section()
        self._registry.exclusions.append(made)
        return made

    @compact
    def set_defaults[Ks](self, **values: Ks) -> None:
        given = dict[str, Any](**values)
        self._registry.defaults.update(given)
        for action in self._registry.actions:
            action.default = given.get(action.dest, action.default)

    def get_default(self, dest: str) -> Any:
        for action in self._registry.actions:
            if action.dest == dest and action.default is not None:
                return action.default
        return self._registry.defaults.get(dest)


class Group(Declaring):
    title: str | None
    description: str | None
    required: bool
    _registry: Registry
    _members: list[Action]
    _is_exclusive: bool
    _outer: Group | None

    def __init__(self, registry: Registry, title: str | None, description: str | None) -> None:
        self._registry, self.title, self.description, self._members = (
            registry,
            title,
            description,
            [],
        )

    def _section(self) -> Group | None:
        return self._outer if self._is_exclusive else self

    def _add(self, action: Action) -> None:
        if self._is_exclusive and action.required:
            raise ValueError("mutually exclusive arguments must be optional")
        self._registry.add(action, self._section())
        if self._is_exclusive:
            self._members.append(action)
