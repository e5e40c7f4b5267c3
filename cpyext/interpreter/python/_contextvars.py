"""`_contextvars`."""

from _postc_contextvars import Context, ContextVar, Token, copy_context  # noqa: F401
