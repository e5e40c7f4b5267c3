"""Primitives for tracebacks and the exception being handled: runtime/exceptions.c."""

from _intrinsics import Word, primitive


@primitive("post_traceback_text")
def traceback_text(error: BaseException) -> str:
    """The `File` lines, outermost first, each ending in a newline."""


@primitive("post_swap_handled")
def swap_handled(error: BaseException | None) -> BaseException | None:
    """Makes `error` the exception being handled and returns the one before."""


@primitive("post_current_handled")
def current_handled() -> BaseException | None: ...


@primitive("post_escape_surrogates")
def escape_surrogates(text: str) -> str: ...


@primitive("post_unwritten_summary")
def unwritten_summary(result: Word, text: str, error_class: str) -> str:
    """The last line of the report of a failed write. `error_class` is for an error number."""
