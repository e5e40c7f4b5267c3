"""`_signal`. A handler runs at the interpreter's next poll."""

from __future__ import annotations

import _thread
import posix
import sys
from typing import Any

import _postc_linux as _linux
import _postc_unix as _unix
from _postc import calls as _calls
from _postc.calls import checked as _checked
from _postc.calls import declare as _declare
from _postc.calls import words as _words

SIG_DFL, SIG_IGN, _NOTE = range(3)
ITIMER_REAL, ITIMER_VIRTUAL, ITIMER_PROF = range(3)
SIG_BLOCK, SIG_UNBLOCK, SIG_SETMASK = range(3)
NSIG = 65
_declare(
    sys.modules[__name__].__dict__,
    "SIG",
    "HUP=1 INT=2 QUIT=3 ILL=4 TRAP=5 ABRT=6 IOT=6 BUS=7 FPE=8 KILL=9 USR1=10 SEGV=11 USR2=12 "
    "PIPE=13 ALRM=14 TERM=15 STKFLT=16 CHLD=17 CLD=17 CONT=18 STOP=19 TSTP=20 TTIN=21 TTOU=22 "
    "URG=23 XCPU=24 XFSZ=25 VTALRM=26 PROF=27 WINCH=28 IO=29 POLL=29 PWR=30 SYS=31 RTMIN=34 "
    "RTMAX=64 ",
)
_INTERRUPT = 2
_HANDLERS: dict[int, Any] = {}
alarm, pause, _take = _linux.alarm, _linux.pause, _linux.take_signal


class ItimerError(OSError):
    pass


def default_int_handler(signalnum: int, frame: Any, /) -> None:
    raise KeyboardInterrupt


if _linux.action(_INTERRUPT) == _NOTE:
    _HANDLERS[_INTERRUPT] = default_int_handler


def _require_main(what: str) -> None:
    if _thread.get_native_id() != posix.getpid():
        raise ValueError(f"{what} only works in main thread of the main interpreter")


def getsignal(signalnum: int, /) -> Any:
    if not 0 < signalnum < NSIG:
        raise ValueError("signal number out of range")
    action = _linux.action(signalnum)
    return _HANDLERS.get(signalnum, action if action in (SIG_DFL, SIG_IGN) else None)


def signal(signalnum: int, handler: Any, /) -> Any:
    _require_main("signal")
    before = getsignal(signalnum)
    if not callable(handler) and not (isinstance(handler, int) and handler in (SIG_DFL, SIG_IGN)):
        raise TypeError(
            "signal handler must be signal.SIG_IGN, signal.SIG_DFL, or a callable object"
        )
    _checked(_linux.set_action(signalnum, _NOTE if callable(handler) else handler))
    _HANDLERS[signalnum] = handler
    return before


def _handle(number: int) -> None:
    if callable(handler := _HANDLERS.get(number)):
        try:
            frame = sys._getframe()
        except ValueError:
            frame = None
        handler(number, frame)


def set_wakeup_fd(fd: int, /, *, warn_on_full_buffer: bool = True) -> int:
    _require_main("set_wakeup_fd")
    if fd != -1 and posix.get_blocking(fd):
        raise ValueError(f"the fd {fd} must be in non-blocking mode")
    return int(_linux.set_wakeup(fd))


def siginterrupt(signalnum: int, flag: int, /) -> None:
    """Every call that a signal cuts short is tried again, either way."""
    getsignal(signalnum)


def raise_signal(signalnum: int, /) -> None:
    pthread_kill(_thread.get_ident(), signalnum)


def pthread_kill(thread_id: int, signalnum: int, /) -> None:
    _checked(_unix.kill_thread(thread_id, _calls.c_int(signalnum)))


def strsignal(signalnum: int, /) -> str | None:
    getsignal(signalnum)
    text: str = _unix.signal_text(signalnum)
    return None if "Unknown signal" in text else text


def _bits_of(signals: Any) -> int:
    """As a signed word."""
    bits = 0
    for number in map(_calls.index, signals):
        if not 0 < number < NSIG:
            raise ValueError(f"signal number {number} out of range [1; {NSIG - 1}]")
        bits |= 1 << number - 1
    return bits - (bits >> 63 << 64)


def _signals_in(bits: int) -> set[int]:
    return {number for number in range(1, NSIG) if bits >> number - 1 & 1}


def pthread_sigmask(how: int, mask: Any, /) -> set[int]:
    if _calls.c_int(how) not in (SIG_BLOCK, SIG_UNBLOCK, SIG_SETMASK):
        raise _calls.failure(22)
    return _signals_in(_linux.sigmask(how, _bits_of(mask)))


def sigpending() -> set[int]:
    return _signals_in(_linux.sigpending())


def sigwait(sigset: Any, /) -> int:
    return _checked(_calls.retried(_linux.sigwait, _bits_of(sigset)))


def valid_signals() -> set[int]:
    return set(range(1, NSIG)) - {32, 33}


def setitimer(which: int, seconds: float, interval: float = 0.0, /) -> tuple[float, float]:
    block, fields = _words(*[-int(-each * 10**6 // 1) for each in (seconds, interval)])
    if (result := _linux.setitimer(which, block)) < 0:
        raise ItimerError(-result, posix.strerror(-result))
    return fields[0] / 10**6, fields[1] / 10**6


def getitimer(which: int, /) -> tuple[float, float]:
    state = setitimer(which, 0)
    setitimer(which, *state)
    return state
