"""Declaring arguments, on a parser or on one of its groups."""

from __future__ import annotations

from typing import Any

from _argparse.actions import OPTIONAL, ZERO_OR_MORE, Action, ArgumentError, Named
from _intrinsics import Auto, compact, exposed, is_fixed_tuple, mixin, named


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
    sections: list[Group]  # the two that every parser has
    exclusions: list[Group]

    def __init__(self, prefixes: str, resolves_conflicts: bool, usual_default: Any) -> None:
        self.prefixes, self.resolves_conflicts, self.usual_default = (
            prefixes,
            resolves_conflicts,
            usual_default,
        )
        self.actions, self.options, self.defaults, self.exclusions = [], {}, {}, []
        self.sections = [Group(self, "positional arguments", None), Group(self, "options", None)]
        self.groups = self.sections.copy()

    def take_dest(self, names: list[str], given: str | None) -> str:
        """Leaves no name for a positional argument."""
        if len(names) == 1 and names[0][:1] not in list(self.prefixes):
            if given is not None:
                raise ValueError("dest supplied twice for positional argument")
            return names.pop()
        for name in names:
            if not name or name[0] not in self.prefixes:
                raise ValueError(
                    f"invalid option string {name!r}: must start with a character {self.prefixes!r}"
                )
        long = [name for name in names if len(name) > 1 and name[1] in self.prefixes]
        return (
            (long or names)[0].lstrip(self.prefixes).replace("-", "_") if given is None else given
        )

    def complete(self, action: Action, has_default: bool) -> None:
        action._check()
        if not action.option_strings:
            action.required = action.nargs != OPTIONAL and not (
                action.nargs == ZERO_OR_MORE and has_default
            )
        if has_default:
            pass
        elif action.dest in self.defaults:
            action.default = self.defaults[action.dest]
        elif self.usual_default is not None:
            action.default = self.usual_default
        elif isinstance(action, Named):
            action.default = action._usual_default()

    def add(self, action: Action, section: Group | None) -> None:
        taken = [name for name in action.option_strings if name in self.options]
        if taken and not self.resolves_conflicts:
            raise ArgumentError(
                action, f"conflicting option string{'s' * (len(taken) > 1)}: {', '.join(taken)}"
            )
        for name in taken:
            old = self.options.pop(name)
            old.option_strings.remove(name)
            for members in [self.actions] + [group._group_actions for group in self.groups]:
                if not old.option_strings and old in members:
                    members.remove(old)
        self.actions.append(action)
        for name in action.option_strings:
            self.options[name] = action
        (section or self.sections[len(action.option_strings) > 0])._group_actions.append(action)

    def add_group(self, title: str | None, description: str | None) -> Group:
        self.groups.append(Group(self, title, description))
        return self.groups[-1]

    def inherit(self, parent: Registry) -> None:
        sections = list[Group]()
        for group in parent.groups:
            same = [own for own in self.groups if own.title == group.title]
            sections.append(same[0] if same else self.add_group(group.title, group.description))
        for action in parent.actions:
            own = [at for at, group in enumerate(parent.groups) if action in group._group_actions]
            self.add(action, sections[own[0]] if own else None)
        self.exclusions += parent.exclusions
        self.defaults.update(parent.defaults)

    def action_of[A, D, Ks](
        self,
        flags: list[str],
        *,
        action: A = "store",
        dest: str | None = None,
        default: D = Unset(),
        version: str = "",
        **options: Ks,
    ) -> Auto:
        dest = self.take_dest(flags, dest)
        if isinstance(action, str):
            made = Named(flags, dest, **options)
            made._become(action, version)
            if not isinstance(default, Unset):
                made.default = default
        elif isinstance(default, Unset):
            made = action(option_strings=flags, dest=dest, **options)
        else:
            made = action(option_strings=flags, dest=dest, default=default, **options)
        self.complete(made, not isinstance(default, Unset))
        return made

    def action_of_table(self, flags: list[str], given: dict[str, Any]) -> Action:
        """For options that come from a dict, so that only the run time knows their names."""
        kind, has_default = given.pop("action", "store"), "default" in given
        dest = self.take_dest(flags, given.pop("dest", None))
        if isinstance(kind, str):
            named = Named(
                flags,
                dest,
                given.pop("nargs", None),
                given.pop("const", None),
                given.pop("default", None),
                given.pop("type", None),
                given.pop("choices", None),
                given.pop("required", False),
                given.pop("help", None),
                given.pop("metavar", None),
            )
            named._become(kind, given.pop("version", ""))
            for name in given:
                raise TypeError(
                    f"{named._class_name()}.__init__() got an unexpected keyword argument {name!r}"
                )
            made: Action = named
        else:
            made = kind(option_strings=flags, dest=dest, **given)
        self.complete(made, has_default)
        return made


@mixin
class Declaring:
    @compact
    def add_argument[Ts, Ks](self, *names: Ts, **options: Ks) -> Action:
        if is_fixed_tuple(options):
            made: Action = self._registry.action_of(list[str](names), **options)
        else:
            made = self._registry.action_of_table(list[str](names), dict[str, Any](options))
        self._add(made)
        return made

    def add_argument_group(self, title: str | None = None, description: str | None = None) -> Group:
        return self._registry.add_group(title, description)

    def add_mutually_exclusive_group(self, *, required: bool = False) -> Group:
        made = _MutuallyExclusiveGroup(self._registry, None, None)
        made.required, made._outer = required, self._section()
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


@exposed
@named("_ArgumentGroup")
class Group(Declaring):
    title: str | None
    description: str | None
    required: bool
    _registry: Registry
    _group_actions: list[Action]

    def __init__(self, registry: Registry, title: str | None, description: str | None) -> None:
        self._registry, self.title, self.description, self._group_actions = (
            registry,
            title,
            description,
            [],
        )

    def _section(self) -> Group | None:
        return self

    def _add(self, action: Action) -> None:
        self._registry.add(action, self)


@exposed
class _MutuallyExclusiveGroup(Group):
    _outer: Group | None

    def _section(self) -> Group | None:
        return self._outer

    def _add(self, action: Action) -> None:
        if action.required:
            raise ValueError("mutually exclusive arguments must be optional")
        self._registry.add(action, self._outer)
        self._group_actions.append(action)
