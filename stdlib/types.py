"""Names for the interpreter's own types."""

from _builtins.objects import NoneType as NoneType
from _builtins.support import TracebackType as TracebackType
from _intrinsics import NotImplementedType as NotImplementedType

coroutine = __intrinsic__("coroutine")
