"""What a path can do without the file system. A path is its text, with no empty or "." steps."""

from __future__ import annotations

from fnmatch import fnmatchcase
from os.path import _steps, join, splitroot
from typing import Self

from _builtins.checks import raise_value_error
from _builtins.text import StrBuilder
from _intrinsics import mixin, named, type_name
from _os.names import fsencode


def _normal(text: str) -> str:
    _, root, rest = splitroot(text)
    return root + "/".join(_steps(rest)) or "."


@mixin
class Derived:
    """The methods that give a path of the same class."""

    def with_segments[Ps](self, *segments: Ps) -> Self:
        return Self(*segments)

    def joinpath[Ps](self, *segments: Ps) -> Self:
        return Self(self._text, *segments)

    def __truediv__(self, other: str | PurePath) -> Self:
        return Self(self._text, other)

    def __rtruediv__(self, other: str) -> Self:
        return Self(other, self._text)

    @property
    def parent(self) -> Self:
        return Self(self.root + "/".join(self._tail()[:-1]))

    @property
    def parents(self) -> tuple[Self]:
        tail = self._tail()
        return tuple([Self(self.root + "/".join(tail[:n])) for n in reversed(range(len(tail)))])

    def with_name(self, name: str) -> Self:
        self._require_name()
        if name == "" or name == "." or "/" in name:
            raise_value_error(f"Invalid name {name!r}")
        return Self(self._text.removesuffix(self.name) + name)

    def with_stem(self, stem: str) -> Self:
        return self.with_name(stem + self.suffix)

    def with_suffix(self, suffix: str) -> Self:
        if "/" in suffix or suffix == "." or (suffix != "" and suffix[0] != "."):
            raise_value_error(f"Invalid suffix {suffix!r}")
        self._require_name()
        renamed = Self()
        renamed._text = self._text.removesuffix(self.suffix) + suffix
        return renamed

    def relative_to[P](self, other: P, /, *, walk_up: bool = False) -> Self:
        base = PurePath(other)
        steps = base._tail()
        climbed: list[str] = []
        while not self._starts_with(base.root, steps):
            if not walk_up:
                raise_value_error(f"{self._text!r} is not in the subpath of {base._text!r}")
            if not steps:
                raise_value_error(f"{self._text!r} and {base._text!r} have different anchors")
            if steps.pop() == "..":
                raise_value_error(f"'..' segment in {base._text!r} cannot be walked")
            climbed.append("..")
        return Self("/".join(climbed + self._tail()[len(steps) :]))


@named("PurePosixPath")
class PurePath(Derived):
    _text: str

    def __init__[Ps](self, *segments: Ps) -> None:
        self._text = _normal(join("", *segments))

    def _tail(self) -> list[str]:
        return _steps(self._text)

    def _require_name(self) -> None:
        if not self.name:
            raise_value_error(f"{self!r} has an empty name")

    def _starts_with(self, root: str, steps: list[str]) -> bool:
        return self.root == root and self._tail()[: len(steps)] == steps

    def __str__(self) -> str:
        return self._text

    def __fspath__(self) -> str:
        return self._text

    def __bytes__(self) -> bytes:
        return fsencode(self._text)

    def __repr__(self) -> str:
        return f"{type_name(self)}({self._text!r})"

    def __hash__(self) -> int:
        return hash(self._text)

    def __eq__(self, other: PurePath) -> bool:
        return self._text == other._text

    def __lt__(self, other: PurePath) -> bool:
        return self._text.split("/") < other._text.split("/")

    def __le__(self, other: PurePath) -> bool:
        return not other.__lt__(self)

    def __gt__(self, other: PurePath) -> bool:
        return other.__lt__(self)

    def __ge__(self, other: PurePath) -> bool:
        return not self.__lt__(other)

    @property
    def drive(self) -> str:
        return ""

    @property
    def root(self) -> str:
        return splitroot(self._text)[1]

    @property
    def anchor(self) -> str:
        return self.root

    @property
    def parts(self) -> tuple[str]:
        return tuple([self.root] + self._tail() if self.root else self._tail())

    @property
    def name(self) -> str:
        return "" if self._text == "." else self._text.rpartition("/")[2]

    @property
    def suffix(self) -> str:
        stem, dot, ending = self.name.rpartition(".")
        return dot + ending if stem and ending else ""

    @property
    def suffixes(self) -> list[str]:
        if self.name.endswith("."):
            return []
        return ["." + ending for ending in self.name.lstrip(".").split(".")[1:]]

    @property
    def stem(self) -> str:
        return self.name.removesuffix(self.suffix)

    def as_posix(self) -> str:
        return self._text

    def as_uri(self) -> str:
        if not self.is_absolute():
            raise_value_error("relative path can't be expressed as a file URI")
        uri = StrBuilder()
        uri.add("file://")
        for byte in fsencode(self._text):
            plain = byte < 0x80 and (chr(byte).isalnum() or chr(byte) in "/_.-~")
            uri.add(chr(byte) if plain else f"%{byte:02X}")
        return uri.finish()

    def is_absolute(self) -> bool:
        return self._text.startswith("/")

    def is_reserved(self) -> bool:
        return False

    def is_relative_to[P](self, other: P, /) -> bool:
        base = PurePath(other)
        return self._starts_with(base.root, base._tail())

    def match[P](self, path_pattern: P, *, case_sensitive: bool | None = None) -> bool:
        pattern = PurePath(path_pattern)
        if not pattern.parts:
            raise_value_error("empty pattern")
        wanted = pattern._tail()
        steps = self._tail()
        if pattern.root:
            if pattern.root != self.root or len(steps) != len(wanted):
                return False
        elif self.root:
            steps.insert(0, "")
        if len(steps) < len(wanted):
            return False
        pairs = zip(reversed(steps), reversed(wanted))
        return all(step_matches(step, wildcard, case_sensitive) for step, wildcard in pairs)


def step_matches(step: str, pattern: str, case_sensitive: bool | None) -> bool:
    if case_sensitive is None or case_sensitive:
        return fnmatchcase(step, pattern) and step != ""
    return fnmatchcase(step.lower(), pattern.lower()) and step != ""
