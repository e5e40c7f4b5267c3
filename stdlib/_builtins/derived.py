"""What `str`, `int` and `float` give a class that derives from them. It holds such a value.

`enum.py` explains `__mixed_in__`.
"""

from _intrinsics import Auto, inline, mixin


@mixin
class MixedInStr:
    __mixed_in__ = True

    @inline
    def _plain(self) -> str:
        return self

    def __hash__(self) -> int:
        return hash(self._plain())

    def __len__(self) -> int:
        return len(self._plain())

    def __iter__(self) -> Auto:
        return iter(self._plain())

    def __getitem__(self, index: int) -> str:
        return self._plain()[index]

    def __contains__(self, part: str) -> bool:
        return part in self._plain()


@mixin
class MixedInInt:
    __mixed_in__ = True

    @inline
    def _plain(self) -> int:
        return self

    def __hash__(self) -> int:
        return hash(self._plain())

    def __int__(self) -> int:
        return self._plain()

    def __abs__(self) -> Auto:
        return abs(self._plain())

    def __index__(self) -> int:
        return self._plain()

    def __float__(self) -> float:
        return self._plain()


@mixin
class MixedInFloat:
    __mixed_in__ = True

    @inline
    def _plain(self) -> float:
        return self

    def __hash__(self) -> int:
        return hash(self._plain())

    def __abs__(self) -> Auto:
        return abs(self._plain())

    def __int__(self) -> int:
        return int(self._plain())

    def __float__(self) -> float:
        return self._plain()


@mixin
class DerivedStr:
    """An enum has its own of these."""

    def __repr__(self) -> str:
        return repr(self._plain())

    def __str__(self) -> str:
        return self._plain()

    def __format__(self, spec: str) -> str:
        return format(self._plain(), spec) if spec else self.__str__()


@mixin
class DerivedNumber:
    def __repr__(self) -> str:
        return repr(self._plain())

    def __format__(self, spec: str) -> str:
        return format(self._plain(), spec) if spec else self.__str__()

    def __round__[Ts](self, *digits: Ts) -> Auto:
        return round(self._plain(), *digits)
