"""The methods that the abstract containers give a program's class."""

from typing import Self, overload

from _intrinsics import Auto, each, element_type, has_attribute, mixin


@mixin
class SequenceMethods:
    """What a program's class gains by deriving from `Sequence`."""

    def __iter__(self) -> Auto:
        index = 0
        while index < len(self):
            yield self[index]
            index += 1

    def __contains__[V](self, value: V) -> bool:
        return any(item == value for item in self)

    def index[V](self, value: V) -> int:
        for at, item in enumerate(self):
            if item == value:
                return at
        raise ValueError

    def count[V](self, value: V) -> int:
        return sum(1 for item in self if item == value)

    def __reversed__(self) -> Auto:
        for index in reversed(range(len(self))):
            yield self[index]


@mixin
class MutableSequenceMethods:
    def append[V](self, value: V) -> None:
        self.insert(len(self), value)

    def extend[I](self, values: I) -> None:
        for value in list(values):
            self.append(value)

    def __iadd__[I](self, values: I) -> Self:
        self.extend(values)
        return self

    def pop(self, index: int = -1) -> Auto:
        value = self[index]
        del self[index]
        return value

    def remove[V](self, value: V) -> None:
        del self[self.index(value)]

    def clear(self) -> None:
        while len(self) > 0:
            self.pop()

    def reverse(self) -> None:
        last = len(self) - 1
        for low in range(len(self) // 2):
            self[low], self[last - low] = self[last - low], self[low]


@mixin
class MappingMethods:
    """What a program's class gains by deriving from `Mapping`. The views are copies."""

    def __contains__(self, key: element_type(Self)) -> bool:
        try:
            self[key]
        except KeyError:
            return False
        return True

    def get[D](self, key: element_type(Self), default: D = None) -> Auto:
        try:
            return self[key]
        except KeyError:
            return default

    def keys(self) -> Auto:
        return {key: None for key in self}.keys()

    def values(self) -> Auto:
        return {key: self[key] for key in self}.values()

    def items(self) -> Auto:
        return {key: self[key] for key in self}.items()

    def __eq__[M](self, other: M) -> Auto:
        if isinstance(other, dict) or has_attribute(other, "_is_mapping"):
            return dict(self.items()) == dict(other.items())
        else:
            return NotImplemented

    _is_mapping = True


@mixin
class MutableMappingMethods:
    @overload
    def pop(self, key: element_type(Self)) -> Auto:
        value = self[key]
        del self[key]
        return value

    @overload
    def pop[D](self, key: element_type(Self), default: D) -> Auto:
        try:
            value = self[key]
        except KeyError:
            return default
        del self[key]
        return value

    def popitem(self) -> Auto:
        for key in self:
            return key, self.pop(key)
        raise KeyError

    def clear(self) -> None:
        while len(self) > 0:
            self.popitem()

    def setdefault[D](self, key: element_type(Self), default: D = None) -> Auto:
        try:
            return self[key]
        except KeyError:
            self[key] = default
        return default

    def update[M, Ks](self, other: M = None, /, **names: Ks) -> None:
        if has_attribute(other, "keys"):
            for key in other.keys():
                self[key] = other[key]
        elif other is not None:
            for key, value in other:
                self[key] = value
        for name, value in each(names):
            self[name] = value


@mixin
class ContextManagerMethods:
    def __enter__(self) -> Self:
        return self


@mixin
class AsyncContextManagerMethods:
    async def __aenter__(self) -> Self:
        return self
