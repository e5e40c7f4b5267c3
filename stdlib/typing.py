"""The forms of annotations."""

# ruff: noqa: F401
from collections import Counter, OrderedDict
from collections import defaultdict as DefaultDict
from collections import deque as Deque

from _builtins.coroutines import AsyncGenerator, AsyncIterable, AsyncIterator, Awaitable, Coroutine
from _builtins.dict import dict as Dict
from _builtins.files import BinaryIO
from _builtins.text_files import TextIO
from _builtins.list import list as List
from _builtins.protocols import (
    AbstractSet,
    AsyncContextManager,
    Collection,
    Container,
    ContextManager,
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
from _builtins.set import frozenset as FrozenSet
from _builtins.set import set as Set
from _builtins.text import str as LiteralString
from _re.match import Match
from _re.pattern import Pattern
from _builtins.text import str as Text
from _builtins.tuple import tuple as Tuple
from _builtins.any import Any

TYPE_CHECKING = False

Annotated = __intrinsic__("Annotated")
Callable = __intrinsic__("Callable")
ClassVar = __intrinsic__("ClassVar")
Concatenate = __intrinsic__("Concatenate")
Final = __intrinsic__("Final")
Generic = __intrinsic__("Generic")
IO = __intrinsic__("IO")
Literal = __intrinsic__("Literal")
NamedTuple = __intrinsic__("NamedTuple")
Never = __intrinsic__("Never")
NewType = __intrinsic__("NewType")
NoReturn = __intrinsic__("Never")
NotRequired = __intrinsic__("Annotated")
Optional = __intrinsic__("Optional")
ParamSpec = __intrinsic__("TypeVar")
Protocol = __intrinsic__("Protocol")
Required = __intrinsic__("Annotated")
Self = __intrinsic__("Self")
Type = __intrinsic__("type")
TypeAlias = __intrinsic__("TypeAlias")
TypedDict = __intrinsic__("TypedDict")
TypeGuard = __intrinsic__("TypeGuard")
TypeVar = __intrinsic__("TypeVar")
TypeVarTuple = __intrinsic__("TypeVar")
Union = __intrinsic__("Union")
Unpack = __intrinsic__("Unpack")

cast = __intrinsic__("cast")
overload = __intrinsic__("overload")
final = __intrinsic__("no_effect")
override = __intrinsic__("no_effect")
runtime_checkable = __intrinsic__("no_effect")


def assert_never[T](value: T, /) -> NoReturn:
    raise AssertionError(f"Expected code to be unreachable, but got: {value!r}")
