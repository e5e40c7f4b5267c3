"""Clocks, sleeping and calendar times."""

# ruff: noqa: F401

from math import ceil

from _builtins.checks import raise_value_error
from _builtins.interrupts import raise_if_waiting
from _builtins.os_errors import checked
from _intrinsics import has_module, for_linux, static_error
from _runtime.clock import clock_read, clock_sleep
from _system import WINDOWS
from _time.calendar import (
    altzone,
    daylight,
    gmtime,
    localtime,
    mktime,
    require_number,
    struct_time,
    timezone,
    tzname,
)
from _time.formatting import asctime, ctime, strftime
from _time.parsing import strptime

CLOCK_REALTIME = 0
CLOCK_MONOTONIC = 1
CLOCK_PROCESS_CPUTIME_ID = 2
CLOCK_THREAD_CPUTIME_ID = 3
CLOCK_MONOTONIC_RAW = 4
CLOCK_BOOTTIME = 7

tzset = __intrinsic__("unsupported")


def clock_gettime_ns(clock: int, /) -> int:
    if WINDOWS:
        static_error("Windows has no `clock_gettime`; use `time`, `monotonic` or `process_time`")
    else:
        return checked(clock_read(clock))


def clock_gettime(clock: int, /) -> float:
    return clock_gettime_ns(clock) / 1e9


def time_ns() -> int:
    return clock_read(CLOCK_REALTIME)


def time() -> float:
    return time_ns() / 1e9


def monotonic_ns() -> int:
    return clock_read(CLOCK_MONOTONIC)


def monotonic() -> float:
    return monotonic_ns() / 1e9


def perf_counter_ns() -> int:
    return clock_read(CLOCK_MONOTONIC)


def perf_counter() -> float:
    return perf_counter_ns() / 1e9


def process_time_ns() -> int:
    return clock_read(CLOCK_PROCESS_CPUTIME_ID)


def process_time() -> float:
    return process_time_ns() / 1e9


def thread_time_ns() -> int:
    return clock_read(CLOCK_THREAD_CPUTIME_ID)


def thread_time() -> float:
    return thread_time_ns() / 1e9


def sleep(seconds: float, /) -> None:
    require_number(seconds)
    if abs(seconds) * 1e9 >= 9223372036854775808.0:
        raise OverflowError("timestamp out of range for platform time_t")
    if seconds < 0.0:
        raise_value_error("sleep length must be non-negative")
    raise_if_waiting()
    end = monotonic() + seconds if for_linux() and has_module("signal") else 0.0
    clock_sleep(ceil(seconds * 1e9))
    raise_if_waiting()
    while for_linux() and has_module("signal") and (left := end - monotonic()) > 0.0:
        clock_sleep(ceil(left * 1e9))
        raise_if_waiting()
