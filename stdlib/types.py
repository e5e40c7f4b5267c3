"""Names for the interpreter's own types."""

from _builtins.objects import NoneType as NoneType
from _intrinsics import named


@named("traceback")
class TracebackType:
    """Only for annotating `__exit__`, which is always given `None`."""
