"""Enumerations. The compiler gives each class the fields `name` and `value`, and its members."""

from typing import Iterator, Self, overload

from _intrinsics import (
    Auto,
    blank,
    enum_members,
    has_attribute,
    inline,
    mixin,
    same_type,
    static_error,
    type_name,
)

_cache = __intrinsic__("cache")
auto = __intrinsic__("auto")
unique = __intrinsic__("no_effect")


@mixin
class Enum:
    def __new__[V](value: V) -> Self:
        if same_type(value, Self):
            return value
        else:
            for member in enum_members(Self):
                if member.value == value:
                    return member
            if has_attribute(Self, "_missing_"):
                found = Self._missing_(value)
                if found is not None:
                    return found
            raise ValueError(f"{value!r} is not a valid {Self.__qualname__}")

    @staticmethod
    def __class_getitem__(name: str) -> Self:
        return Self.__class_members__()[name]

    @staticmethod
    def __class_contains__[V](value: V) -> bool:
        return any(member == value or member.value == value for member in enum_members(Self))

    @staticmethod
    def __class_members__() -> dict[str, Self]:
        return {name: member for name, member in enum_members(Self, "with aliases")}

    def __repr__(self) -> str:
        return f"<{type_name(self)}.{self.name}: {self.value!r}>"

    def __str__(self) -> str:
        return f"{type_name(self)}.{self.name}"

    def __format__(self, spec: str) -> str:
        return format(self.__str__(), spec)


@mixin
class _UsedAsValue(Enum):
    """`__mixed_in__` tells the compiler that a member can be used wherever its value can."""

    __mixed_in__ = True

    def __str__(self) -> str:
        return str(self.value)

    def __format__(self, spec: str) -> str:
        return format(self.value, spec)

    @inline
    def __hash__(self) -> int:
        return hash(self.value)


@mixin
class IntEnum(_UsedAsValue):
    @inline
    def __int__(self) -> int:
        return self.value

    @inline
    def __index__(self) -> int:
        return self.value

    def __abs__(self) -> int:
        return abs(self.value)

    def __float__(self) -> float:
        return self.value


@mixin
class StrEnum(_UsedAsValue):
    __named_values__ = True

    def __len__(self) -> int:
        return len(self.value)

    def __iter__(self) -> Auto:
        return iter(self.value)

    def __getitem__(self, index: int) -> str:
        return self.value[index]


@mixin
class Flag(Enum):
    """`__counts_bits__` tells the compiler that `auto()` gives powers of two."""

    __counts_bits__ = True

    @overload
    def __new__(value: Self) -> Self:
        return value

    @overload
    def __new__(value: int) -> Self:
        if has_attribute(Self, "_missing_"):
            static_error("postc cannot compile a flag that defines `_missing_`")
        return Self._combined(value)

    @staticmethod
    def _all_bits() -> int:
        bits = 0
        for _, member in enum_members(Self, "with aliases"):
            bits |= member.value
        return bits

    @staticmethod
    @_cache(maxsize=None)
    def _combined(value: int) -> Self:
        """There is one object for each value, as `is` expects."""
        for _, member in enum_members(Self, "with aliases"):
            if member.value == value:
                return member
        unknown = value & ~Self._all_bits()
        if value < 0:
            return Self._combined(value & ((1 << Self._all_bits().bit_length()) - 1))
        if unknown != 0 and not has_attribute(Self, "__mixed_in__"):
            raise ValueError(f"<flag {Self.__name__!r}> invalid value {value}")
        made = blank(Self)
        object.__setattr__(made, "value", value)
        names = [member.name for member in made]
        name = "|".join(names + [str(unknown)] if names and unknown else names)
        object.__setattr__(made, "name", name)
        return made

    def __iter__(self) -> Iterator[Self]:
        for member in enum_members(Self):
            if member.value & self.value:
                yield member

    def __len__(self) -> int:
        return self.value.bit_count()

    def __bool__(self) -> bool:
        return self.value != 0

    def __contains__(self, other: Self) -> bool:
        return other.value & self.value == other.value

    def __or__(self, other: Self) -> Self:
        return Self._combined(self.value | other.value)

    def __and__(self, other: Self) -> Self:
        return Self._combined(self.value & other.value)

    def __xor__(self, other: Self) -> Self:
        return Self._combined(self.value ^ other.value)

    def __invert__(self) -> Self:
        return Self._combined(Self._all_bits() & ~self.value)

    def __repr__(self) -> str:
        return f"<{type_name(self)}{'.' if self.name else ''}{self.name}: {self.value}>"

    def __str__(self) -> str:
        if self.name:
            return f"{type_name(self)}.{self.name}"
        return f"{type_name(self)}({self.value})"


@mixin
class IntFlag(Flag):
    __mixed_in__ = True

    def __abs__(self) -> int:
        return abs(self.value)

    def __or__(self, other: int) -> Self:
        return Self._combined(self.value | other)

    def __and__(self, other: int) -> Self:
        return Self._combined(self.value & other)

    def __xor__(self, other: int) -> Self:
        return Self._combined(self.value ^ other)

    def __ror__(self, other: int) -> Self:
        return self | other

    def __rand__(self, other: int) -> Self:
        return self & other

    def __rxor__(self, other: int) -> Self:
        return self ^ other

    def __int__(self) -> int:
        return self.value

    def __index__(self) -> int:
        return self.value

    def __str__(self) -> str:
        return str(self.value)

    def __format__(self, spec: str) -> str:
        return format(self.value, spec)

    def __hash__(self) -> int:
        return hash(self.value)
