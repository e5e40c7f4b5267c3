"""Names for the interpreter's own types."""

from _builtins.objects import EllipsisType as EllipsisType
from _builtins.objects import NoneType as NoneType
from _builtins.tracebacks import CodeType as CodeType
from _builtins.tracebacks import FrameType as FrameType
from _builtins.tracebacks import TracebackType as TracebackType
from _intrinsics import NotImplementedType as NotImplementedType
from _types.namespace import SimpleNamespace as SimpleNamespace

coroutine = __intrinsic__("coroutine")
