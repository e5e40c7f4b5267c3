"""Calls that a pool of threads makes, and their results."""

from __future__ import annotations

from collections import deque
from os import cpu_count
from threading import Thread
from typing import Callable, Generator, Iterable, NamedTuple, Self

from _builtins.checks import raise_runtime_error, raise_value_error
from _builtins.handling import write_report
from _builtins.os_errors import TimeoutError as TimeoutError
from _builtins.printing import write_error
from _builtins.shutdown import Step
from _intrinsics import Auto, overridable, type_name, type_of
from _threading.locks import shown_address
from _threading.threads import before_joining
from _threading.waiting import NEVER, Line, deadline_after

ProcessPoolExecutor = __intrinsic__("unsupported")

FIRST_COMPLETED = "FIRST_COMPLETED"
FIRST_EXCEPTION = "FIRST_EXCEPTION"
ALL_COMPLETED = "ALL_COMPLETED"


class CancelledError(Exception):
    pass


class InvalidStateError(Exception):
    pass


class BrokenExecutor(RuntimeError):
    pass


class BrokenThreadPool(BrokenExecutor):
    pass


class _Outcome:
    """What does not depend on the type of the result."""

    _state: str
    _error: BaseException | None
    _line: Line
    _watchers: list[Callable[[], None]]  # told before any callback

    def cancelled(self) -> bool:
        return self._state == "cancelled"

    def running(self) -> bool:
        return self._state == "running"

    def done(self) -> bool:
        return self._state == "cancelled" or self._state == "finished"

    def exception(self, timeout: float | None = None) -> BaseException | None:
        return self._error_by(deadline_after(timeout))

    def _error_by(self, deadline: int) -> BaseException | None:
        if not self.done() and not self._line.wait(deadline):
            raise TimeoutError
        if self.cancelled():
            raise CancelledError
        return self._error

    def set_running_or_notify_cancel(self) -> bool:
        if self._state == "pending":
            self._state = "running"
        elif not self.cancelled():
            raise_runtime_error("Future in unexpected state")
        return self.running()


class Future[T](_Outcome):
    _results: list[T]  # none, or the one
    _callbacks: list[Callable[[Future[T]], None]]

    def __init__(self) -> None:
        self._state, self._line = "pending", Line()
        self._watchers, self._results, self._callbacks = [], [], []

    def _settle(self, state: str) -> None:
        self._state = state
        self._line.wake_all()
        while self._watchers:
            self._watchers.pop()()
        while self._callbacks:
            self._call(self._callbacks.pop(0))

    def _call(self, callback: Callable[[Future[T]], None]) -> None:
        try:
            callback(self)
        except Exception as error:
            write_error(f"exception calling callback for {self!r}\n")
            write_report(error)

    def add_done_callback[F](self, fn: F) -> None:
        def callback(future: Future[T]) -> None:
            fn(future)

        if self.done():
            self._call(callback)
        else:
            self._callbacks.append(callback)

    def cancel(self) -> bool:
        if self._state == "pending":
            self._settle("cancelled")
        return self.cancelled()

    def result(self, timeout: float | None = None) -> T:
        return self._result_by(deadline_after(timeout))

    def _result_by(self, deadline: int) -> T:
        if (error := self._error_by(deadline)) is not None:
            raise error
        return self._results[0]

    def _require_open(self) -> None:
        if self.done():
            raise InvalidStateError(f"{self._state.upper()}: {self!r}")

    def set_result(self, result: T) -> None:
        self._require_open()
        self._results.append(result)
        self._settle("finished")

    def set_exception(self, exception: BaseException) -> None:
        self._require_open()
        self._error = exception
        self._settle("finished")

    def __repr__(self) -> str:
        text = f"<Future at {shown_address(self)} state={self._state}"
        if (error := self._error) is not None:
            return f"{text} raised {type_name(error)}>"
        return f"{text} returned {type_name(self._results[0])}>" if self._results else text + ">"


class _Job(Step):
    def abandon(self, error: BaseException | None) -> None:
        pass


class _Call[T, F](_Job):
    future: Future[T]
    call: F

    def __init__(self, future: Future[T], call: F) -> None:
        self.future, self.call = future, call

    def run(self) -> None:
        if self.future.set_running_or_notify_cancel():
            try:
                result = self.call()
            except BaseException as error:
                self.future.set_exception(error)
            else:
                self.future.set_result(result)

    def abandon(self, error: BaseException | None) -> None:
        if error is None:
            self.future.cancel()
        elif not self.future.done():
            self.future.set_exception(error)


class _Pool(Step):
    """What the workers share. They do not keep the executor alive."""

    jobs: deque[_Job]
    idle: Line
    is_closed: bool
    is_broken: bool
    prepare: Callable[[], None] | None

    def __init__(self) -> None:
        self.jobs, self.idle = deque[_Job](), Line()

    def run(self) -> None:
        self.is_closed = True
        self.idle.wake_all()

    def work(self) -> None:
        try:
            if (prepare := self.prepare) is not None:
                prepare()
        except BaseException as error:
            write_error("Exception in initializer:\n")
            write_report(error)
            self.is_broken = True
            self.abandon(_broken())
            return
        while self.jobs or not self.is_closed:
            if self.jobs:
                self.jobs.popleft().run()
            else:
                self.idle.wait(NEVER)

    def abandon(self, error: BaseException | None) -> None:
        while self.jobs:
            self.jobs.popleft().abandon(error)


def _broken() -> BrokenThreadPool:
    return BrokenThreadPool("A thread initializer failed, the thread pool is not usable anymore")


class _Pools(Step):
    count: int
    open: list[_Pool]

    def __init__(self) -> None:
        self.open = []
        before_joining(self)

    def run(self) -> None:
        for pool in self.open:
            pool.run()


_POOLS = _Pools()


@overridable
class ThreadPoolExecutor:
    _pool: _Pool
    _workers: list[Thread]
    _most: int
    _prefix: str

    def __init__[F, A](
        self,
        max_workers: int | None = None,
        thread_name_prefix: str = "",
        initializer: F = None,
        initargs: A = (),
    ) -> None:
        self._pool, self._workers = _Pool(), []
        self._most = min(32, (cpu_count() or 1) + 4) if max_workers is None else max_workers
        if self._most <= 0:
            raise_value_error("max_workers must be greater than 0")
        self._prefix = thread_name_prefix or f"ThreadPoolExecutor-{_POOLS.count}"
        _POOLS.count += not thread_name_prefix
        _POOLS.open = [it for it in _POOLS.open if not it.is_closed] + [self._pool]
        if initializer is not None:

            def prepare() -> None:
                initializer(*initargs)

            self._pool.prepare = prepare

    def submit[F, Ts, Ks](self, fn: F, /, *args: Ts, **names: Ks) -> Auto:
        call = lambda: fn(*args, **names)  # noqa: E731
        future = Future[type_of(call())]()
        self._add(_Call(future, call))
        return future

    def _add(self, job: _Job) -> None:
        pool = self._pool
        if pool.is_broken:
            raise _broken()
        if pool.is_closed:
            raise_runtime_error("cannot schedule new futures after shutdown")
        pool.jobs.append(job)
        if len(pool.idle) > 0:
            pool.idle.wake(1)
        elif len(self._workers) < self._most:
            name = f"{self._prefix}_{len(self._workers)}"
            worker = Thread(target=pool.work, name=name, daemon=False)
            self._workers.append(worker)
            worker.start()

    def map[F, Ts](
        self, fn: F, *iterables: Ts, timeout: float | None = None, chunksize: int = 1
    ) -> Auto:
        deadline = deadline_after(timeout)
        return _results([self.submit(fn, *args) for args in zip(*iterables)], deadline)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._pool.run()
        if cancel_futures:
            self._pool.abandon(None)
        for worker in self._workers if wait else list[Thread]():
            worker.join()

    def __enter__(self) -> Self:
        return self

    def __exit__[K, E, T](self, kind: K, error: E, trace: T) -> None:
        self.shutdown()

    def __del__(self) -> None:
        self._pool.run()


Executor = ThreadPoolExecutor


def _results[T](futures: list[Future[T]], deadline: int) -> Generator[T, None, None]:
    futures.reverse()
    try:
        while futures:
            result = futures[-1]._result_by(deadline)
            futures.pop()
            yield result
    finally:
        for future in futures:
            future.cancel()


def as_completed[F](fs: Iterable[F], timeout: float | None = None) -> Generator[F, None, None]:
    deadline, futures = deadline_after(timeout), list(dict.fromkeys(fs))
    ready, line = deque([it for it in futures if it.done()]), Line()
    for future in futures:
        if not future.done():
            future._watchers.append(_teller(future, ready, line))
    total = len(futures)
    futures.clear()
    for left in range(total, 0, -1):
        if not ready and not line.wait(deadline):
            raise TimeoutError(f"{left} (of {total}) futures unfinished")
        yield ready.popleft()


def _teller[F](future: F, ready: deque[F], line: Line) -> Callable[[], None]:
    def tell() -> None:
        ready.append(future)
        line.wake(1)

    return tell


class DoneAndNotDoneFutures[F](NamedTuple):
    done: set[F]
    not_done: set[F]


def wait[F](
    fs: Iterable[F], timeout: float | None = None, return_when: str = ALL_COMPLETED
) -> DoneAndNotDoneFutures[F]:
    deadline, futures, line = deadline_after(timeout), set(fs), Line()
    ready, done = deque([it for it in futures if it.done()]), set[F]()
    tellers = [(it, _teller(it, ready, line)) for it in futures if not it.done()]
    if tellers and return_when not in (FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED):
        raise_value_error(f"Invalid return condition: {return_when!r}")
    for future, teller in tellers:
        future._watchers.append(teller)
    is_over = False
    while ready or not is_over and len(done) < len(futures) and line.wait(deadline):
        done.add(future := ready.popleft())
        has_failed = future._error is not None and return_when == FIRST_EXCEPTION
        is_over = is_over or has_failed or return_when == FIRST_COMPLETED
    for future, teller in tellers:
        future._watchers = [it for it in future._watchers if it is not teller]
    return DoneAndNotDoneFutures(done, futures - done)
