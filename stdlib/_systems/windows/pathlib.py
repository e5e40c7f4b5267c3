"""Paths as objects."""

# ruff: noqa: F401

from _pathlib.path import Path
from _pathlib.path import Path as WindowsPath
from _pathlib.pure import PurePath
from _pathlib.pure import PurePath as PureWindowsPath

PurePosixPath = __intrinsic__("unsupported")
PosixPath = __intrinsic__("unsupported")
