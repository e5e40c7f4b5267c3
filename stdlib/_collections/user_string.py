"""UserString: a text in a field, whose subclasses may replace any method."""

from __future__ import annotations

from typing import Iterator, Self

from _intrinsics import Auto, overridable


def _plain[T](value: T) -> Auto:
    return value.data if isinstance(value, UserString) else value


@overridable
class UserString:
    data: str

    def __init__[T](self, seq: T) -> None:
        self.data = str(_plain(seq))

    def _like(self, text: str) -> Self:
        return type(self)(text)

    def __str__(self) -> str:
        return self.data

    def __repr__(self) -> str:
        return repr(self.data)

    def __int__(self) -> int:
        return int(self.data)

    def __float__(self) -> float:
        return float(self.data)

    def __complex__(self) -> complex:
        return complex(self.data)

    def __hash__(self) -> int:
        return hash(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __eq__(self, other: str | UserString) -> bool:
        return self.data == _plain(other)

    def __lt__(self, other: str | UserString) -> bool:
        return self.data < _plain(other)

    def __le__(self, other: str | UserString) -> bool:
        return self.data <= _plain(other)

    def __gt__(self, other: str | UserString) -> bool:
        return self.data > _plain(other)

    def __ge__(self, other: str | UserString) -> bool:
        return self.data >= _plain(other)

    def __contains__(self, char: str | UserString) -> bool:
        return _plain(char) in self.data

    def __getitem__(self, index: int) -> Self:
        return self._like(self.data[index])

    def __getslice__(self, start: int | None, stop: int | None, step: int | None) -> Self:
        return self._like(self.data[start:stop:step])

    def __iter__(self) -> Iterator[Self]:
        return (self._like(it) for it in self.data)

    def __add__[T](self, other: T) -> Self:
        return self._like(self.data + str(_plain(other)))

    def __radd__[T](self, other: T) -> Self:
        return self._like(str(other) + self.data)

    def __mul__(self, n: int) -> Self:
        return self._like(self.data * n)

    def __rmul__(self, n: int) -> Self:
        return self._like(self.data * n)

    def __mod__[T](self, args: T) -> Self:
        return self._like(self.data % args)

    def capitalize(self) -> Self:
        return self._like(self.data.capitalize())

    def casefold(self) -> Self:
        return self._like(self.data.casefold())

    def lower(self) -> Self:
        return self._like(self.data.lower())

    def upper(self) -> Self:
        return self._like(self.data.upper())

    def swapcase(self) -> Self:
        return self._like(self.data.swapcase())

    def title(self) -> Self:
        return self._like(self.data.title())

    def center[Ts](self, *args: Ts) -> Self:
        return self._like(self.data.center(*args))

    def ljust[Ts](self, *args: Ts) -> Self:
        return self._like(self.data.ljust(*args))

    def rjust[Ts](self, *args: Ts) -> Self:
        return self._like(self.data.rjust(*args))

    def zfill[Ts](self, *args: Ts) -> Self:
        return self._like(self.data.zfill(*args))

    def expandtabs[Ts](self, *args: Ts) -> Self:
        return self._like(self.data.expandtabs(*args))

    def strip[Ts](self, *args: Ts) -> Self:
        return self._like(self.data.strip(*args))

    def lstrip[Ts](self, *args: Ts) -> Self:
        return self._like(self.data.lstrip(*args))

    def rstrip[Ts](self, *args: Ts) -> Self:
        return self._like(self.data.rstrip(*args))

    def translate[Ts](self, *args: Ts) -> Self:
        return self._like(self.data.translate(*args))

    def removeprefix(self, affix: str | UserString, /) -> Self:
        return self._like(self.data.removeprefix(_plain(affix)))

    def removesuffix(self, affix: str | UserString, /) -> Self:
        return self._like(self.data.removesuffix(_plain(affix)))

    def replace(self, old: str | UserString, new: str | UserString, maxsplit: int = -1) -> Self:
        return self._like(self.data.replace(_plain(old), _plain(new), maxsplit))

    def count[Ts](self, sub: str | UserString, *args: Ts) -> int:
        return self.data.count(_plain(sub), *args)

    def find[Ts](self, sub: str | UserString, *args: Ts) -> int:
        return self.data.find(_plain(sub), *args)

    def rfind[Ts](self, sub: str | UserString, *args: Ts) -> int:
        return self.data.rfind(_plain(sub), *args)

    def index[Ts](self, *args: Ts) -> Auto:
        return self.data.index(*args)

    def rindex[Ts](self, *args: Ts) -> Auto:
        return self.data.rindex(*args)

    def startswith[Ts](self, *args: Ts) -> Auto:
        return self.data.startswith(*args)

    def endswith[Ts](self, *args: Ts) -> Auto:
        return self.data.endswith(*args)

    def partition[Ts](self, *args: Ts) -> Auto:
        return self.data.partition(*args)

    def rpartition[Ts](self, *args: Ts) -> Auto:
        return self.data.rpartition(*args)

    def join[Ts](self, *args: Ts) -> Auto:
        return self.data.join(*args)

    def format_map[Ts](self, *args: Ts) -> Auto:
        return self.data.format_map(*args)

    def split[Ts, Ks](self, *args: Ts, **names: Ks) -> Auto:
        return self.data.split(*args, **names)

    def rsplit[Ts, Ks](self, *args: Ts, **names: Ks) -> Auto:
        return self.data.rsplit(*args, **names)

    def splitlines[Ts, Ks](self, *args: Ts, **names: Ks) -> Auto:
        return self.data.splitlines(*args, **names)

    def encode[Ts, Ks](self, *args: Ts, **names: Ks) -> Auto:
        return self.data.encode(*args, **names)

    def format[Ts, Ks](self, *args: Ts, **names: Ks) -> Auto:
        return self.data.format(*args, **names)

    def isalpha(self) -> bool:
        return self.data.isalpha()

    def isalnum(self) -> bool:
        return self.data.isalnum()

    def isascii(self) -> bool:
        return self.data.isascii()

    def isdecimal(self) -> bool:
        return self.data.isdecimal()

    def isdigit(self) -> bool:
        return self.data.isdigit()

    def isidentifier(self) -> bool:
        return self.data.isidentifier()

    def islower(self) -> bool:
        return self.data.islower()

    def isnumeric(self) -> bool:
        return self.data.isnumeric()

    def isprintable(self) -> bool:
        return self.data.isprintable()

    def isspace(self) -> bool:
        return self.data.isspace()

    def istitle(self) -> bool:
        return self.data.istitle()

    def isupper(self) -> bool:
        return self.data.isupper()
