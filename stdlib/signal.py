"""Handlers for signals, on Linux. They run at the program's next poll: see docs/modules.md."""

from __future__ import annotations

from enum import IntEnum
from errno import EINVAL
from math import ceil
from os import get_blocking, getpid, kill
from types import FrameType
from typing import Callable, NoReturn

from _builtins.buffer import Buffer
from _builtins.checks import raise_value_error
from _builtins.interrupts import SIGNALS, Dispatcher, raise_if_waiting, retried
from _builtins.os_errors import checked, raise_os_error
from _intrinsics import Word, has_threads, polls
from _os.calls import c_int
from _runtime import linux
from _runtime.threads import thread_is_main
from _signals.numbers import Signals as Signals
from postyp import UInt64

type _Function = Callable[[int, FrameType | None], object]


class Handlers(IntEnum):
    SIG_DFL = 0
    SIG_IGN = 1


class Sigmasks(IntEnum):
    SIG_BLOCK = 0
    SIG_UNBLOCK = 1
    SIG_SETMASK = 2


SIG_BLOCK = Sigmasks.SIG_BLOCK
SIG_UNBLOCK = Sigmasks.SIG_UNBLOCK
SIG_SETMASK = Sigmasks.SIG_SETMASK
SIG_DFL = Handlers.SIG_DFL
SIG_IGN = Handlers.SIG_IGN
NSIG = 65
ITIMER_REAL = 0
ITIMER_VIRTUAL = 1
ITIMER_PROF = 2

SIGHUP = Signals.SIGHUP
SIGINT = Signals.SIGINT
SIGQUIT = Signals.SIGQUIT
SIGILL = Signals.SIGILL
SIGTRAP = Signals.SIGTRAP
SIGABRT = Signals.SIGABRT
SIGIOT = Signals.SIGIOT
SIGBUS = Signals.SIGBUS
SIGFPE = Signals.SIGFPE
SIGKILL = Signals.SIGKILL
SIGUSR1 = Signals.SIGUSR1
SIGSEGV = Signals.SIGSEGV
SIGUSR2 = Signals.SIGUSR2
SIGPIPE = Signals.SIGPIPE
SIGALRM = Signals.SIGALRM
SIGTERM = Signals.SIGTERM
SIGSTKFLT = Signals.SIGSTKFLT
SIGCHLD = Signals.SIGCHLD
SIGCLD = Signals.SIGCLD
SIGCONT = Signals.SIGCONT
SIGSTOP = Signals.SIGSTOP
SIGTSTP = Signals.SIGTSTP
SIGTTIN = Signals.SIGTTIN
SIGTTOU = Signals.SIGTTOU
SIGURG = Signals.SIGURG
SIGXCPU = Signals.SIGXCPU
SIGXFSZ = Signals.SIGXFSZ
SIGVTALRM = Signals.SIGVTALRM
SIGPROF = Signals.SIGPROF
SIGWINCH = Signals.SIGWINCH
SIGIO = Signals.SIGIO
SIGPOLL = Signals.SIGPOLL
SIGPWR = Signals.SIGPWR
SIGSYS = Signals.SIGSYS
SIGRTMIN = Signals.SIGRTMIN
SIGRTMAX = Signals.SIGRTMAX


class _Table(Dispatcher):
    functions: dict[int, _Function]

    def __init__(self) -> None:
        self.functions = {}
        if linux.action(SIGINT) == linux.SIGNAL_NOTE:
            self.functions[2] = default_int_handler
        SIGNALS.dispatcher = self

    def run(self) -> None:
        while number := linux.take_signal():
            function = self.functions.get(number)
            if function is not None:
                function(number, FrameType())


_TABLE = _Table()


def default_int_handler(signalnum: int, frame: FrameType | None, /) -> NoReturn:
    raise KeyboardInterrupt


def getsignal(signalnum: int, /) -> _Function | Handlers:
    if not 0 < signalnum < NSIG:
        raise_value_error("signal number out of range")
    function = _TABLE.functions.get(+signalnum)
    if function is not None:
        return function
    return SIG_IGN if linux.action(signalnum) == linux.SIGNAL_IGNORE else SIG_DFL


def signal(signalnum: int, handler: _Function | Handlers, /) -> _Function | Handlers:
    if not polls() or has_threads() and not thread_is_main():
        raise_value_error("signal only works in main thread of the main interpreter")
    previous = getsignal(signalnum)
    raise_if_waiting()
    if isinstance(handler, Handlers):
        checked(linux.set_action(signalnum, handler.value))
        _TABLE.functions.pop(+signalnum, None)
    else:
        checked(linux.set_action(signalnum, linux.SIGNAL_NOTE))
        _TABLE.functions[+signalnum] = handler
    return previous


def set_wakeup_fd(fd: int, /, *, warn_on_full_buffer: bool = True) -> int:
    if has_threads() and not thread_is_main():
        raise_value_error("set_wakeup_fd only works in main thread of the main interpreter")
    if fd != -1 and get_blocking(fd):
        raise_value_error(f"the fd {fd} must be in non-blocking mode")
    return linux.set_wakeup(fd)


def _bits_of[S](numbers: S) -> UInt64:
    bits: UInt64 = 0
    for number in numbers:
        if not 0 < number < NSIG:
            raise_value_error(f"signal number {+number} out of range [1; {NSIG - 1}]")
        bits |= UInt64(1) << UInt64(number - 1)
    return bits


def _named(number: int) -> Signals | int:
    return Signals(number) if any(number == known for known in Signals) else number


def _set_of(bits: UInt64) -> set[Signals | int]:
    return {_named(at + 1) for at in range(NSIG - 1) if bits >> UInt64(at) & 1}


def pthread_sigmask[S](how: int, mask: S, /) -> set[Signals | int]:
    bits = _bits_of(mask)
    if not SIG_BLOCK <= how <= SIG_SETMASK:
        raise_os_error(EINVAL)
    previous = linux.sigmask(how, bits)
    raise_if_waiting()
    return _set_of(previous)


def sigpending() -> set[Signals | int]:
    return _set_of(linux.sigpending())


def sigwait[S](sigset: S, /) -> Signals | int:
    bits = _bits_of(sigset)
    return _named(checked(retried(lambda: linux.sigwait(bits))))


def raise_signal(signalnum: int, /) -> None:
    kill(getpid(), signalnum)


def pause() -> None:
    linux.pause()
    raise_if_waiting()


def alarm(seconds: int, /) -> int:
    return linux.alarm(c_int(seconds))


def setitimer(which: int, seconds: float, interval: float = 0.0, /) -> tuple[float, float]:
    fields = Buffer[Word].allocate(2)
    fields.set(0, ceil(seconds * 1e6))
    fields.set(1, ceil(interval * 1e6))
    checked(linux.setitimer(c_int(which), fields))
    return fields.get(0) / 1e6, fields.get(1) / 1e6
