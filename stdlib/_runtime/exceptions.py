"""Primitives for tracebacks and the exception being handled: runtime/exceptions.c."""

from _intrinsics import primitive


@primitive("post_traceback_text")
def traceback_text(error: BaseException) -> str:
    """The `File` lines, outermost first, each ending in a newline."""


@primitive("post_swap_handled")
def swap_handled(error: BaseException | None) -> BaseException | None:
    """Makes `error` the exception being handled and returns the one before."""


@primitive("post_current_handled")
def current_handled() -> BaseException | None: ...
