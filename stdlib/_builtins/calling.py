"""Calls whose arguments are known only at run time: `f(*items, **names)`."""

from typing import NoReturn, cast

from _intrinsics import Auto, cold, each, inline

from _builtins.checks import raise_type_error


def join_arguments[T, Ps](kind: type[T], parts: Ps) -> tuple[T, ...]:
    items = list[T]()
    for part in each(parts):
        for item in part:
            items.append(cast(T, item))
    return tuple[T, ...](items)


def join_keywords[V, Ps](kind: type[V], parts: Ps, function: str | None) -> dict[str, V]:
    """Without a function to blame, the last of two values for a name is kept."""
    joined = dict[str, V]()
    for part in each(parts):
        for name in part:
            if function is not None and name in joined:
                _raise_repeated(function, name)
            joined[name] = cast(V, part[name])
    return joined


def keyword_pairs[V](names: dict[str, V]) -> Auto:
    """What the library's `**names` takes."""
    return tuple(names.items())


def map_items[F, T, Xs](function: F, items: tuple[T, ...], *extra: Xs) -> Auto:
    """`map_each` for a pack that has no fixed length."""
    return tuple([function(item, *extra) for item in items])


@inline
def has_only[D, Fs](names: D, found: Fs) -> bool:
    count = 0
    for is_found in each(found):
        count += is_found
    return count == len(names)


@cold
def raise_bad_call[Ns](module: str, function: str, shape: str, given: int, parts: Ns) -> NoReturn:
    """`shape` lists the parameters: `=` ends one that has a default, `/` and `*` stand as in a
    `def`, and `*+` and `**` take the rest. `parts` are collections of the keywords."""
    names = list[str]()
    for part in each(parts):
        for name in part:
            if name in names:
                _raise_repeated(module + "." + function, name)
            names.append(name)
    _explain(function + "()", shape.split(), given, names)


@cold
def _raise_repeated(function: str, name: str) -> NoReturn:
    raise_type_error(function + "() got multiple values for keyword argument '" + name + "'")


@cold
def _explain(function: str, shape: list[str], given: int, names: list[str]) -> NoReturn:
    positional = list[str]()
    named = list[str]()
    params = positional
    for param in shape:
        if param == "*" or param == "*+":
            params = named
        elif param != "/" and param != "**":
            params.append(param)
    unnamed = shape.index("/") if "/" in shape else 0
    bare = [param.removesuffix("=") for param in positional + named]
    for name in names:
        if name in bare[unnamed:]:
            if bare.index(name) < min(given, len(positional)):
                raise_type_error(function + " got multiple values for argument '" + name + "'")
        elif "**" not in shape:
            misplaced = ", ".join([param for param in bare[:unnamed] if param in names])
            if misplaced:
                what = " got some positional-only arguments passed as keyword arguments: '"
                raise_type_error(function + what + misplaced + "'")
            raise_type_error(function + " got an unexpected keyword argument '" + name + "'")
    if given > len(positional) and "*+" not in shape:
        keyword_only = len([name for name in names if name in bare[len(positional) :]])
        raise_too_many(function, positional, given, keyword_only)
    passed = [name for name in names if name in bare[unnamed:]]
    check_missing(
        function, "positional", [name for name in positional[given:] if name not in passed]
    )
    check_missing(function, "keyword-only", [name for name in named if name not in passed])
    raise_type_error(function + " cannot take arguments of these types")


@cold
def raise_too_many(function: str, params: list[str], given: int, keyword_only: int) -> NoReturn:
    least = len([param for param in params if not param.endswith("=")])
    taken = _counted(least, "positional argument")
    if least != len(params):
        taken = "from " + str(least) + " to " + str(len(params)) + " positional arguments"
    count = str(given)
    if keyword_only:
        others = _counted(keyword_only, "keyword-only argument")
        count = _counted(given, "positional argument") + " (and " + others + ")"
    verb = " was given" if given == 1 and not keyword_only else " were given"
    raise_type_error(function + " takes " + taken + " but " + count + verb)


def check_missing(function: str, kind: str, absent: list[str]) -> None:
    names = ["'" + name + "'" for name in absent if not name.endswith("=")]
    if names:
        listing = " and ".join(names)
        if len(names) > 2:
            listing = ", ".join(names[:-1]) + ", and " + names[-1]
        what = _counted(len(names), "required " + kind + " argument")
        raise_type_error(function + " missing " + what + ": " + listing)


def _counted(count: int, noun: str) -> str:
    return str(count) + " " + noun + ("" if count == 1 else "s")
