"""The abstract container types."""

# ruff: noqa: F401
from typing import Callable

from _builtins.coroutines import AsyncGenerator, AsyncIterable, AsyncIterator, Awaitable, Coroutine
from _builtins.protocols import AbstractSet as Set
from _builtins.protocols import (
    Collection,
    Container,
    Generator,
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
