"""The abstract container types."""

# ruff: noqa: F401
from typing import Callable, Generator

from _builtins.protocols import AbstractSet as Set
from _builtins.protocols import (
    Collection,
    Container,
    Hashable,
    Iterable,
    Iterator,
    Mapping,
    MutableMapping,
    MutableSequence,
    Reversible,
    Sequence,
    Sized,
)
