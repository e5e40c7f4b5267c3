"""Primitives for Ctrl-C: runtime/include/post_interrupts.h."""

from _intrinsics import primitive


@primitive("post_take_interrupt")
def take_interrupt() -> bool: ...


@primitive("post_defer_interrupts")
def defer_interrupts(patiently: bool) -> None: ...


@primitive("post_note_uncaught_interrupt")
def note_uncaught_interrupt() -> None: ...
