"""Parsing a command line. The values in a `Namespace` are `Any`."""

# ruff: noqa: F401

from _argparse.actions import (
    ONE_OR_MORE,
    OPTIONAL,
    PARSER,
    REMAINDER,
    SUPPRESS,
    ZERO_OR_MORE,
    Action,
    ArgumentError,
    ArgumentTypeError,
    BooleanOptionalAction,
    Namespace,
)
from _argparse.help import (
    ArgumentDefaultsHelpFormatter,
    HelpFormatter,
    RawDescriptionHelpFormatter,
    RawTextHelpFormatter,
)
from _argparse.parser import ArgumentParser

FileType = __intrinsic__("unsupported")
