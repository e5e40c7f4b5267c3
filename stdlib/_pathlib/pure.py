"""What a path can do without the file system. A path is its text, with no empty or "." steps."""

from __future__ import annotations

from fnmatch import fnmatchcase
from os.path import _steps, join, sep, splitdrive, splitroot
from typing import Self

from _builtins.checks import raise_value_error
from _builtins.text import StrBuilder
from _intrinsics import Auto, map_each, mixin, named, type_name
from _os.names import fsencode, fspath
from _system import PURE_PATH_CLASS, WINDOWS


_DEVICES = ("CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$")


def _written(anchor: str, steps: list[str]) -> str:
    if WINDOWS and not anchor and steps and splitdrive(steps[0])[0]:
        return ".\\" + sep.join(steps)  # or the first step would be read as a drive
    return anchor + sep.join(steps) or "."


def _backslashed[P](path: P) -> str:
    return fspath(path).replace("/", sep)


def _normal(text: str) -> str:
    drive, root, rest = splitroot(text)
    if WINDOWS and drive.startswith(sep) and not drive.endswith(sep):
        # A share has a root whether or not it is written.
        parts = drive.split(sep)
        root = sep if len(parts) == 6 or (len(parts) == 4 and parts[2] not in "?.") else root
    return _written(drive + root, _steps(rest))


def _folded(text: str) -> str:
    """As paths are compared."""
    return text.lower() if WINDOWS else text


def _has_separator(text: str) -> bool:
    return "/" in text or sep in text


def _quoted(text: str) -> str:
    quoted = StrBuilder()
    for byte in fsencode(text):
        plain = byte < 0x80 and (chr(byte).isalnum() or chr(byte) in "/_.-~")
        quoted.add(chr(byte) if plain else f"%{byte:02X}")
    return quoted.finish()


@mixin
class Derived:
    """The methods that give a path of the same class."""

    def _with_steps(self, steps: list[str]) -> Self:
        path = Self()
        path._text = _written(self.anchor, steps)
        return path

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
        return self._with_steps(self._tail()[:-1])

    @property
    def parents(self) -> _PathParents[Self]:
        tail = self._tail()
        paths = tuple([self._with_steps(tail[:n]) for n in reversed(range(len(tail)))])
        return _PathParents[Self](paths, type_name(self))

    def with_name(self, name: str) -> Self:
        self._require_name()
        if name == "" or name == "." or _has_separator(name):
            raise_value_error(f"Invalid name {name!r}")
        return self._with_steps(self._tail()[:-1] + [name])

    def with_stem(self, stem: str) -> Self:
        return self.with_name(stem + self.suffix)

    def with_suffix(self, suffix: str) -> Self:
        if _has_separator(suffix) or suffix == "." or (suffix != "" and suffix[0] != "."):
            raise_value_error(f"Invalid suffix {suffix!r}")
        self._require_name()
        return self._with_steps(self._tail()[:-1] + [self.stem + suffix])

    def relative_to[P](self, other: P, /, *, walk_up: bool = False) -> Self:
        base = PurePath(other)
        steps = base._tail()
        climbed: list[str] = []
        while not self._starts_with(base.anchor, steps):
            if not walk_up:
                raise_value_error(f"{self._text!r} is not in the subpath of {base._text!r}")
            if not steps:
                raise_value_error(f"{self._text!r} and {base._text!r} have different anchors")
            if steps.pop() == "..":
                raise_value_error(f"'..' segment in {base._text!r} cannot be walked")
            climbed.append("..")
        return Self(sep.join(climbed + self._tail()[len(steps) :]))


@named(PURE_PATH_CLASS)
class PurePath(Derived):
    _text: str

    def __init__[Ps](self, *segments: Ps) -> None:
        if WINDOWS:
            self._text = _normal(join("", *map_each(_backslashed, segments)))
        else:
            self._text = _normal(join("", *segments))

    def _tail(self) -> list[str]:
        return _steps(splitroot(self._text)[2])

    def _require_name(self) -> None:
        if not self.name:
            raise_value_error(f"{self!r} has an empty name")

    def _starts_with(self, anchor: str, steps: list[str]) -> bool:
        own = _written(self.anchor, self._tail()[: len(steps)])
        return _folded(own) == _folded(_written(anchor, steps))

    def __str__(self) -> str:
        return self._text

    def __fspath__(self) -> str:
        return self._text

    def __bytes__(self) -> bytes:
        return fsencode(self._text)

    def __repr__(self) -> str:
        return f"{type_name(self)}({self.as_posix()!r})"

    def __hash__(self) -> int:
        return hash(_folded(self._text))

    def __eq__(self, other: PurePath) -> bool:
        return _folded(self._text) == _folded(other._text)

    def __lt__(self, other: PurePath) -> bool:
        return _folded(self._text).split(sep) < _folded(other._text).split(sep)

    def __le__(self, other: PurePath) -> bool:
        return not other.__lt__(self)

    def __gt__(self, other: PurePath) -> bool:
        return other.__lt__(self)

    def __ge__(self, other: PurePath) -> bool:
        return not self.__lt__(other)

    @property
    def drive(self) -> str:
        return splitroot(self._text)[0]

    @property
    def root(self) -> str:
        return splitroot(self._text)[1]

    @property
    def anchor(self) -> str:
        return self.drive + self.root

    @property
    def parts(self) -> tuple[str, ...]:
        return tuple([self.anchor] + self._tail() if self.anchor else self._tail())

    @property
    def name(self) -> str:
        return "" if self._text == "." else splitroot(self._text)[2].rpartition(sep)[2]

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
        return self._text.replace(sep, "/")

    def as_uri(self) -> str:
        if not self.is_absolute():
            raise_value_error("relative path can't be expressed as a file URI")
        text = self.as_posix()
        if not self.drive:
            return "file://" + _quoted(text)
        if self.drive[1:] == ":":
            return "file:///" + self.drive + _quoted(text[2:])
        return "file:" + _quoted(text)

    def is_absolute(self) -> bool:
        return self.root != "" and (not WINDOWS or self.drive != "")

    def is_reserved(self) -> bool:
        if not WINDOWS or self.drive.startswith(sep):
            return False
        name = self.name.partition(".")[0].partition(":")[0].rstrip(" ").upper()
        is_port = len(name) == 4 and name[:3] in ("COM", "LPT") and name[3] in "123456789¹²³"
        return is_port or name in _DEVICES

    def is_relative_to[P](self, other: P, /) -> bool:
        base = PurePath(other)
        return self._starts_with(base.anchor, base._tail())

    def match[P](self, path_pattern: P, *, case_sensitive: bool | None = None) -> bool:
        pattern = PurePath(path_pattern)
        if not pattern.parts:
            raise_value_error("empty pattern")
        wanted = pattern._tail()
        steps = self._tail()
        if WINDOWS:
            # A drive is matched like any other step.
            wanted, steps = pattern._text.split(sep), self._text.split(sep)
            if pattern.anchor and len(steps) != len(wanted):
                return False
        elif pattern.root:
            if pattern.root != self.root or len(steps) != len(wanted):
                return False
        elif self.root:
            steps.insert(0, "")
        if len(steps) < len(wanted):
            return False
        pairs = zip(reversed(steps), reversed(wanted))
        return all(step_matches(step, wildcard, case_sensitive) for step, wildcard in pairs)


def step_matches(step: str, pattern: str, case_sensitive: bool | None) -> bool:
    if pattern == "":
        return step == ""
    if not WINDOWS if case_sensitive is None else case_sensitive:
        return fnmatchcase(step, pattern) and step != ""
    return fnmatchcase(step.lower(), pattern.lower()) and step != ""


class _PathParents[P]:
    _paths: tuple[P, ...]
    _owner: str

    def __init__(self, paths: tuple[P, ...], owner: str) -> None:
        self._paths = paths
        self._owner = owner

    def __len__(self) -> int:
        return len(self._paths)

    def __getitem__(self, index: int) -> P:
        if not -len(self._paths) <= index < len(self._paths):
            raise IndexError(index)
        return self._paths[index]

    def __getslice__(self, start: int | None, stop: int | None, step: int | None) -> tuple[P, ...]:
        return self._paths[start:stop:step]

    def __iter__(self) -> Auto:
        return iter(self._paths)

    def __contains__[Q](self, path: Q) -> bool:
        return path in self._paths

    def __repr__(self) -> str:
        return f"<{self._owner}.parents>"

    def count[Q](self, path: Q) -> int:
        return self._paths.count(path)

    def index[Q](self, path: Q) -> int:
        return self._paths.index(path)
