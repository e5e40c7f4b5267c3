"""Enumerations. The compiler gives each such class the fields `name` and `value`, and its members."""

from typing import Self

from _intrinsics import enum_members, inline, mixin, same_type, type_name

auto = __intrinsic__("auto")
unique = __intrinsic__("no_effect")
Flag = __intrinsic__("unsupported")
IntFlag = __intrinsic__("unsupported")


@mixin
class Enum:
    def __new__[V](value: V) -> Self:
        if same_type(value, Self):
            return value
        else:
            for member in enum_members(Self):
                if member.value == value:
                    return member
            raise ValueError(f"{value!r} is not a valid {Self.__name__}")

    @staticmethod
    def __class_getitem__(name: str) -> Self:
        return Self.__class_members__()[name]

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

    def __float__(self) -> float:
        return self.value


@mixin
class StrEnum(_UsedAsValue):
    __named_values__ = True

    def __len__(self) -> int:
        return len(self.value)
