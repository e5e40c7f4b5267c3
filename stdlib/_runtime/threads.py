"""Primitives for threads. runtime/include/post_threads.h describes each."""

from _builtins.shutdown import Step
from _intrinsics import Word, primitive
from postyp import UInt32


class Waiter:
    """One wait of one thread."""

    _is_woken: UInt32  # only C uses it


class Running:
    """What a thread keeps of itself."""

    _at_end: list[Step] | None  # None unless the program started it


@primitive("post_lock_yield", effect="switches", uses="lock")
def let_others_run() -> None: ...


@primitive("post_waiter_wait", effect="switches", uses="lock")
def waiter_wait(waiter: Waiter, nanoseconds: Word) -> bool: ...


@primitive("post_waiter_wake", uses="lock")
def waiter_wake(waiter: Waiter) -> None: ...


@primitive("post_thread_ident", uses="lock")
def thread_ident() -> Word: ...


@primitive("post_thread_serial", uses="lock")
def thread_serial() -> Word: ...


@primitive("post_thread_native_id", uses="lock")
def thread_native_id() -> Word: ...


@primitive("post_thread_is_main", uses="lock")
def thread_is_main() -> bool: ...


@primitive("post_thread_object", uses="lock")
def thread_object() -> Running | None: ...


@primitive("post_thread_set_object", uses="lock")
def thread_set_object(running: Running | None) -> None: ...


@primitive("post_thread_start", uses="threads")
def thread_start(run: Word, running: Running, stack_size: Word) -> Word: ...


@primitive("post_thread_stop_others", effect="switches", uses="threads")
def thread_stop_others() -> None: ...
