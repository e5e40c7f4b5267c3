"""Names for the interpreter's own types."""

from _builtins.objects import EllipsisType as EllipsisType
from _builtins.objects import NoneType as NoneType
from _builtins.support import TracebackType as TracebackType
from _intrinsics import NotImplementedType as NotImplementedType
from _intrinsics import named
from _types.namespace import SimpleNamespace as SimpleNamespace

coroutine = __intrinsic__("coroutine")


@named("frame")
class FrameType:
    """What a signal's handler is given. It has nothing to look at."""
