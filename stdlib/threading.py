"""Threads, which take turns under one lock as CPython's do. See docs/threads.md."""

# ruff: noqa: F401

from _runtime.threads import thread_ident, thread_native_id
from _threading.events import Barrier, BoundedSemaphore, BrokenBarrierError, Event, Semaphore
from _threading.local import local
from _threading.locks import Condition, Lock, RLock
from _threading.threads import (
    ExceptHookArgs,
    Thread,
    Timer,
    __excepthook__,
    all_threads,
    current_thread,
    excepthook,
    main_thread,
    stack_size,
)
from _threading.waiting import TIMEOUT_MAX

ThreadError = RuntimeError


def get_ident() -> int:
    return thread_ident()


def get_native_id() -> int:
    return thread_native_id()


def enumerate() -> list[Thread]:
    return all_threads()


def active_count() -> int:
    return len(all_threads())


def activeCount() -> int:
    return active_count()


def currentThread() -> Thread:
    return current_thread()
