"""What `operator.attrgetter` gives for names that are not constants, and `methodcaller`."""

from _intrinsics import Auto, is_fixed_tuple, map_each, named, reflect, static_error


@named("operator.attrgetter")
class ComputedGetter[Ns]:
    _names: Ns

    def __init__(self, *names: Ns) -> None:
        self._names = names

    def __call__[T](self, value: T, /) -> Auto:
        if not is_fixed_tuple(self._names):
            static_error("postc cannot compile `attrgetter` with a varying number of names")
        elif len(self._names) == 1:
            return _attribute(self._names[0], value)
        else:
            return map_each(_attribute, self._names, value)


def _attribute[T](name: str, value: T) -> Auto:
    if "." in name:
        raise NotImplementedError("postc's attrgetter takes a dotted name only as a constant")
    return reflect("require", value, name)


@named("operator.methodcaller")
class MethodCaller[G, Ts, Ks]:
    _getter: G
    _args: Ts
    _names: Ks

    def __init__(self, getter: G, /, *args: Ts, **names: Ks) -> None:
        self._getter = getter
        self._args = args
        self._names = names

    def __call__[T](self, value: T, /) -> Auto:
        return self._getter(value)(*self._args, **self._names)
