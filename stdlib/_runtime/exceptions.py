"""Primitives for tracebacks and the exception being handled: post_exceptions.h."""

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


@primitive("post_trace_size")
def trace_size(error: BaseException) -> Word: ...


@primitive("post_trace_site")
def trace_site(error: BaseException, index: Word) -> Word: ...


@primitive("post_calling_site", uses="caller")
def calling_site() -> Word: ...


@primitive("post_site_above", uses="callers")
def site_above(level: Word) -> Word: ...


@primitive("post_site_file", effect="allocates")
def site_file(site: Word) -> str: ...


@primitive("post_site_function", effect="allocates")
def site_function(site: Word) -> str: ...


@primitive("post_site_line", effect="pure")
def site_line(site: Word) -> Word: ...
