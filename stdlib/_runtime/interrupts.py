"""Primitives for Ctrl-C and the reserve of memory: runtime/include/post_interrupts.h."""

from _intrinsics import Word, primitive


@primitive("post_has_interrupt", effect="polls")
def has_interrupt() -> bool: ...


@primitive("post_take_interrupt")
def take_interrupt() -> bool: ...


@primitive("post_is_short_of_memory")
def is_short_of_memory() -> bool: ...


@primitive("post_defer_interrupts")
def defer_interrupts() -> None: ...


@primitive("post_stop_deferring_interrupts")
def stop_deferring_interrupts() -> None: ...


@primitive("post_note_uncaught_interrupt")
def note_uncaught_interrupt() -> None: ...


@primitive("post_keep_reserve")
def keep_reserve() -> None: ...


@primitive("post_release_reserve")
def release_reserve() -> None: ...


@primitive("post_stop_keeping_reserve")
def stop_keeping_reserve() -> None: ...


@primitive("post_has_room")
def has_room(size: Word) -> bool: ...
