"""Threads: their starts, their ends, and the end of a program that has some."""

from __future__ import annotations

from typing import Any, Callable, NamedTuple

from _builtins.checks import raise_runtime_error, raise_value_error
from _builtins.finalizers import run_waiting_finalizers
from _builtins.handling import write_report
from _builtins.opening import assignable
from _builtins.printing import write_error
from _builtins.shutdown import FORKED, SHUTDOWN, Step
from _builtins.tracebacks import TracebackType
from _intrinsics import (
    Auto,
    blank,
    function_address,
    has_finalizers,
    is_assigned,
    is_executable,
    named,
    overridable,
    static_error,
    type_name,
    type_of,
    unchecked_cast,
)
from _runtime.threads import (
    Running,
    thread_ident,
    thread_is_main,
    thread_native_id,
    thread_object,
    thread_set_object,
    thread_start,
    thread_stop_others,
)
from _system import HAS_THREADS
from _threading.events import Event
from _threading.waiting import NEVER, Line, deadline_after

_LEAST_STACK = 32768


@overridable
class Thread(Running):
    _name: str
    _work: Callable[[], None] | None
    _is_initialized: bool
    _is_daemon: bool
    _is_started: bool
    _is_over: bool
    _ident: int | None
    _native_id: int | None
    _watchers: Line  # of its start, and then of its end

    def __init__[G, F, N, A, K](
        self,
        group: G = None,
        target: F = None,
        name: N = None,
        args: A = (),
        kwargs: K = None,
        *,
        daemon: bool | None = None,
    ) -> Auto:
        if group is not None:
            raise AssertionError("group argument must be None for now")
        self._begin(str(name) if name else _THREADS.new_name("Thread") + _label_of(target))
        self._is_daemon = current_thread().daemon if daemon is None else daemon
        if target is not None:
            # Checked here too, so that an empty container in `args` learns what goes in it.
            type_of(_call(target, args, kwargs))

            def work() -> None:
                _call(target, args, kwargs)

            self._work = work

    def _begin(self, name: str) -> None:
        self._name, self._watchers, self._is_initialized = name, Line(), True

    def _become_current(self) -> None:
        self._ident, self._native_id, self._is_started = thread_ident(), thread_native_id(), True
        thread_set_object(self)

    def _require_initialized(self, message: str) -> None:
        if not self._is_initialized:
            raise_runtime_error(message)

    def start(self) -> None:
        if not HAS_THREADS:
            static_error("this system has no threads")
        elif not is_executable():
            static_error("a library cannot start a thread; its caller may call it from several")
        else:
            self._require_initialized("thread.__init__() not called")
            if self._is_started:
                raise_runtime_error("threads can only be started once")
            if _THREADS.is_ending:
                raise_runtime_error("can't create new thread at interpreter shutdown")
            if thread_start(function_address(_run, self), self, _THREADS.stack_size) == 0:
                raise_runtime_error("can't start new thread")
            self._is_started = True
            _THREADS.alive.append(self)
            if SHUTDOWN.first is None:
                SHUTDOWN.first, SHUTDOWN.last, FORKED.step = _Joining(), _Stopping(), _Forking()
            self._watchers.wait(NEVER)

    def run(self) -> None:
        work, self._work = self._work, None
        if work is not None:
            work()

    def join(self, timeout: float | None = None) -> None:
        self._require_initialized("Thread.__init__() not called")
        if not self._is_started:
            raise_runtime_error("cannot join thread before it is started")
        if self is current_thread():
            raise_runtime_error("cannot join current thread")
        self._await_end(deadline_after(timeout))

    def _await_end(self, deadline: int) -> None:
        while not self._is_over and self._watchers.wait(deadline):
            pass

    def _end(self) -> None:
        self._is_over = True
        self._watchers.wake_all()

    def is_alive(self) -> bool:
        return self._is_started and not self._is_over

    @property
    def name(self) -> str:
        return self._name if self._is_initialized else _raise_not_initialized()

    @name.setter
    def name(self, name: str) -> None:
        self._name = name if self._is_initialized else _raise_not_initialized()

    @property
    def daemon(self) -> bool:
        return self._is_daemon

    @daemon.setter
    def daemon(self, daemonic: bool) -> None:
        self._require_initialized("Thread.__init__() not called")
        if self._is_started:
            raise_runtime_error("cannot set daemon status of active thread")
        self._is_daemon = daemonic

    @property
    def ident(self) -> int | None:
        return self._ident

    @property
    def native_id(self) -> int | None:
        return self._native_id

    def getName(self) -> str:
        return self.name

    def setName(self, name: str) -> None:
        self.name = name

    def isDaemon(self) -> bool:
        return self.daemon

    def setDaemon(self, daemonic: bool) -> None:
        self.daemon = daemonic

    def __repr__(self) -> str:
        state = "stopped" if self._is_over else "started" if self._is_started else "initial"
        state += " daemon" * self._is_daemon + ("" if self._ident is None else f" {self._ident}")
        return f"<{type_name(self)}({self._name}, {state})>"


def _raise_not_initialized() -> str:
    raise AssertionError("Thread.__init__() not called")


def _call[F, A, K](target: F, args: A, kwargs: K) -> Auto:
    if kwargs is None:
        target(*args)
    else:
        target(*args, **kwargs)


def _label_of[F](target: F) -> str:
    name = getattr(target, "__name__", None)
    return "" if name is None else f" ({name})"


class _MainThread(Thread):
    pass


class _DummyThread(Thread):
    """One that something else has started."""


class _Parts:
    """Of a timer's call. They are put in an `Any` only for a subclass that asks."""

    def get(self, index: int) -> Any:
        return None


class _PartsOf[F, A, K](_Parts):
    parts: tuple[F, A, K]

    def __init__(self, function: F, args: A, kwargs: K) -> None:
        self.parts = function, args, kwargs

    def get(self, index: int) -> Any:
        function, args, kwargs = self.parts
        if index == 0:
            return function
        if index == 1:
            return list[Any]() if args is None else args
        return dict[str, Any]() if kwargs is None else kwargs


@overridable
class Timer(Thread):
    interval: float
    finished: Event
    _parts: _Parts

    def __init__[F, A, K](
        self, interval: float, function: F, args: A = None, kwargs: K = None
    ) -> Auto:
        name = _THREADS.new_name("Thread")
        super().__init__(None, function, name, () if args is None else args, kwargs)
        self.interval, self.finished = interval, Event()
        self._parts = _PartsOf(function, args, kwargs)

    @property
    def function(self) -> Any:
        return self._parts.get(0)

    @property
    def args(self) -> Any:
        return self._parts.get(1)

    @property
    def kwargs(self) -> Any:
        return self._parts.get(2)

    def cancel(self) -> None:
        self.finished.set()

    def run(self) -> None:
        work = self._work
        if not self.finished.wait(self.interval) and work is not None:
            work()
        self.finished.set()


class _Threads:
    main: Thread
    alive: list[Thread]
    stack_size: int
    is_ending: bool
    before_joining: Step | None
    _count: int

    def __init__(self) -> None:
        self.main = blank(_MainThread)
        self.main._begin("MainThread")
        self.main._is_started = True
        self.alive = [self.main]
        if thread_is_main():
            self.main._become_current()

    def new_name(self, kind: str) -> str:
        self._count += 1
        return f"{kind}-{self._count}"


_THREADS = _Threads()


def current_thread() -> Thread:
    main, running = _THREADS.main, thread_object()
    if running is not None:
        return unchecked_cast(running, Thread)
    found: Thread = main
    if not thread_is_main():
        found = blank(_DummyThread)
        found._begin(_THREADS.new_name("Dummy"))
        found._is_daemon = True
        _THREADS.alive.append(found)
    found._become_current()
    return found


def main_thread() -> Thread:
    return _THREADS.main


def before_joining(step: Step) -> None:
    _THREADS.before_joining = step


def all_threads() -> list[Thread]:
    return _THREADS.alive.copy()


def stack_size(size: int = 0, /) -> int:
    if size < 0:
        raise_value_error("size must be 0 or a positive value")
    if 0 < size < _LEAST_STACK:
        raise_value_error(f"size not valid: {size} bytes")
    previous, _THREADS.stack_size = _THREADS.stack_size, size
    return previous


@named("_ExceptHookArgs")
class ExceptHookArgs(NamedTuple):
    exc_type: type[BaseException]
    exc_value: BaseException
    exc_traceback: TracebackType | None
    thread: Thread


def _report(thread: Thread, error: BaseException) -> None:
    if type(error) is not SystemExit:
        write_error(f"Exception in thread {thread.name}:\n")
        write_report(error)


def __excepthook__(args: ExceptHookArgs, /) -> None:
    _report(args.thread, args.exc_value)


excepthook = assignable(__excepthook__)


def _run_and_report(thread: Thread) -> None:
    try:
        thread.run()
    except BaseException as error:
        if is_assigned("excepthook"):
            try:
                excepthook(ExceptHookArgs(type(error), error, error.__traceback__, thread))
            except BaseException as failure:
                write_error("Exception in threading.excepthook:\n")
                write_report(failure)
        else:
            _report(thread, error)


def _run(thread: Thread) -> None:
    thread._become_current()
    thread._watchers.wake_all()
    steps = thread._at_end = list[Step]()
    _run_and_report(thread)
    while steps:
        steps.pop().run()
    if has_finalizers():
        run_waiting_finalizers()
    _THREADS.alive = [other for other in _THREADS.alive if other is not thread]
    thread._end()


class _Joining(Step):
    def run(self) -> None:
        _THREADS.is_ending = True
        main = current_thread()
        if (step := _THREADS.before_joining) is not None:
            step.run()
        main._end()
        while awaited := [it for it in _THREADS.alive if it is not main and not it.daemon]:
            awaited[0]._await_end(NEVER)


class _Stopping(Step):
    def run(self) -> None:
        thread_stop_others()


class _Forking(Step):
    def run(self) -> None:
        own = current_thread()
        for thread in _THREADS.alive:
            thread._is_over = thread is not own
        own._become_current()
        _THREADS.main, _THREADS.alive = own, [own]
