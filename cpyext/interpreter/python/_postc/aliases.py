"""The type variables in `list[T]` and `T | None`."""

from __future__ import annotations

from typing import Any

GenericAlias: Any = type(list[int])


def _own_parameters(arg: Any) -> tuple[Any, ...]:
    found = () if isinstance(arg, type) else getattr(arg, "__parameters__", ())
    return found if isinstance(found, tuple) else ()


def _is_variable(arg: Any) -> bool:
    return not isinstance(arg, type) and hasattr(arg, "__typing_subst__")


def parameters(args: tuple[Any, ...]) -> tuple[Any, ...]:
    found: dict[int, Any] = {}
    for arg in args:
        for each in (arg,) if _is_variable(arg) else _own_parameters(arg):
            found[id(each)] = each
    return tuple(found.values())


def _spread(given: Any) -> tuple[Any, ...]:
    items: list[Any] = []
    for item in given if isinstance(given, tuple) else (given,):
        inner = (
            None
            if isinstance(item, type)
            else getattr(item, "__typing_unpacked_tuple_args__", None)
        )
        is_fixed = isinstance(inner, tuple) and inner[-1:] != (...,)
        items += inner if is_fixed else [item]  # type: ignore[arg-type]
    return tuple(items)


def _is_many(variable: Any) -> bool:
    return hasattr(type(variable), "__iter__")


def substitute(alias: Any, given: Any) -> Any:
    variables = parameters(alias.__args__)
    if not variables:
        raise TypeError(f"{alias!r} is not a generic class")
    items = _spread(given)
    for variable in variables:
        if hasattr(variable, "__typing_prepare_subst__"):
            items = variable.__typing_prepare_subst__(alias, items)
    if len(items) != len(variables):
        amount = "many" if len(items) > len(variables) else "few"
        raise TypeError(
            f"Too {amount} arguments for {alias!r}; actual {len(items)}, expected {len(variables)}"
        )
    value_of = {id(variable): item for variable, item in zip(variables, items)}
    args: list[Any] = []
    for arg in alias.__args__:
        is_unpacked = not isinstance(arg, type) and getattr(
            arg, "__typing_is_unpacked_typevartuple__", False
        )
        if _is_variable(arg):
            arg = arg.__typing_subst__(value_of[id(arg)])
        elif inner := _own_parameters(arg):
            values: list[Any] = []
            for each in inner:
                values += value_of[id(each)] if _is_many(each) else [value_of[id(each)]]
            arg = arg[tuple(values)]
        args += arg if is_unpacked else [arg]
    if hasattr(type(alias), "__mro_entries__"):
        made = GenericAlias(alias.__origin__, tuple(args))
        return next(iter(made)) if alias.__unpacked__ else made
    union = args[0]
    for arg in args[1:]:
        union |= arg
    return union


def reduce_starred(alias: Any) -> Any:
    # An alias's own iterator holds the starred one, so it must be made later.
    return next, (map(next, map(iter, [GenericAlias(alias.__origin__, alias.__args__)])),)


def spell(arg: Any) -> str:
    """What is no class may have a name too."""
    if hasattr(arg, "__origin__") and hasattr(arg, "__args__") or not hasattr(arg, "__qualname__"):
        return repr(arg)
    if (module := getattr(arg, "__module__", None)) is None:
        return repr(arg)
    return f"{module}.{arg.__qualname__}".removeprefix("builtins.")
