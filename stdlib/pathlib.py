"""Paths as objects."""

# ruff: noqa: F401

from _pathlib.path import Path
from _pathlib.path import Path as PosixPath
from _pathlib.pure import PurePath
from _pathlib.pure import PurePath as PurePosixPath

PureWindowsPath = __intrinsic__("unsupported")
WindowsPath = __intrinsic__("unsupported")
