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
    _SubParsersAction,
)
from _argparse.files import FileType
from _argparse.groups import Group as _ArgumentGroup
from _argparse.groups import _MutuallyExclusiveGroup
from _argparse.help import (
    ArgumentDefaultsHelpFormatter,
    HelpFormatter,
    MetavarTypeHelpFormatter,
    RawDescriptionHelpFormatter,
    RawTextHelpFormatter,
)
from _argparse.parser import ArgumentParser
