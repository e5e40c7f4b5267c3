"""Coroutines and asynchronous generators.

What an `await` passes up to the loop that drives it has one type in the whole program, `Signal`.
So has the reply.
"""

from __future__ import annotations

from typing import Protocol, Self, cast, overload

from _intrinsics import (
    Auto,
    Signal,
    cold,
    element_type,
    generator_state,
    has_attribute,
    inline,
    is_dynamic,
    mixin,
    named,
    note_signal,
    put_port,
    result_type,
    take_port,
    type_of,
    unchecked_cast,
    unlikely,
    visit,
    zero,
)

from _builtins.checks import raise_runtime_error
from _builtins.delegation import Delegated, delegate
from _builtins.generators import (
    FINISHED,
    NEW,
    RUNNING,
    FrameMethods,
    GeneratorMethods,
    Resumable,
    as_exception,
    in_place_of,
)
from _builtins.mixins import IteratorMethods
from _builtins.protocols import Generator


class Awaitable[R](Protocol):
    def __await__(self) -> Generator[Signal, None, R]: ...


class Coroutine[R](Protocol):
    def __await__(self) -> Generator[Signal, None, R]: ...
    def send[V](self, value: V, /) -> Signal: ...
    def throw[E](self, error: E, /) -> Signal: ...
    def close(self) -> None: ...


class AsyncIterable[T](Protocol):
    def __aiter__(self) -> AsyncIterator[T]: ...


class AsyncIterator[T](Protocol):
    def __aiter__(self) -> AsyncIterator[T]: ...
    def __anext__(self) -> Awaitable[T]: ...


class AsyncGenerator[Y, S](Protocol):
    def __aiter__(self) -> AsyncIterator[Y]: ...
    def __anext__(self) -> Coroutine[Y]: ...
    def asend[V](self, value: V, /) -> Coroutine[Y]: ...
    def athrow[E](self, error: E, /) -> Coroutine[Y]: ...
    def aclose(self) -> Coroutine[None]: ...


@inline
def begin_await[A](awaitable: A) -> Auto:
    """What `await` passes its turns on to."""
    if has_attribute(awaitable, "_begin_await"):
        awaitable._begin_await()
        return awaitable
    elif is_dynamic(awaitable):
        kind = Delegated[Signal, type_of(awaited(awaitable))]
        return visit(awaitable, kind, _await_as, kind)
    else:
        return await_iterator(awaitable.__await__())


@inline
def await_iterator[I](iterator: I) -> Auto:
    """The same, for what `__await__` has returned."""
    note_signal(element_type(iterator))
    return delegate(iterator)


def _await_as[A, D](awaitable: A, kind: type[D]) -> D:
    return unchecked_cast(begin_await(awaitable), kind)


def awaited[A](awaitable: A) -> Auto:
    """Is never called: its type is that of `await awaitable`."""
    if has_attribute(awaitable, "_outcome"):
        return awaitable._outcome()
    elif is_dynamic(awaitable):
        return zero(result_type(awaitable.__await__()))
    else:
        return await_iterator(awaitable.__await__())._outcome()


def async_item[A](items: A) -> Auto:
    """Is never called: its type is that of the target of an `async for`."""
    return awaited(items.__aiter__().__anext__())


def ends_async_loop(error: BaseException) -> bool:
    return isinstance(error, StopAsyncIteration)


@mixin
class AwaitableGeneratorMethods(GeneratorMethods):
    @inline
    def __await__(self) -> Self:
        return self

    @inline
    def _begin_await(self) -> None:
        note_signal(element_type(self))


@mixin
class CoroutineMethods(FrameMethods, Resumable):
    def __await__(self) -> Auto:
        return CoroutineWrapper[Self](self)

    def close(self) -> None:
        self._close()

    @property
    def cr_running(self) -> bool:
        return generator_state(self) == RUNNING

    @property
    def cr_suspended(self) -> bool:
        return generator_state(self) > NEW

    @inline
    def _begin_await(self) -> None:
        if unlikely(generator_state(self) > NEW):
            raise_runtime_error("coroutine is being awaited already")

    @inline
    def _take_turn(self) -> bool:
        if unlikely(generator_state(self) == FINISHED):
            raise_runtime_error("cannot reuse already awaited coroutine")
        return self._resume()

    @inline
    def _item(self) -> Signal:
        return take_port(self, "signal")

    @inline
    def _offer[V](self, value: V) -> None:
        if value is not None and self._is_waiting_for_value():
            put_port(self, "reply", value)

    def _inject(self, error: BaseException) -> None:
        if generator_state(self) >= NEW:
            put_port(self, "thrown", error)

    @inline
    def _outcome(self) -> Auto:
        return unchecked_cast(self._result(), result_type(self))


@mixin
class SignalIteratorMethods(Resumable, IteratorMethods):
    """Makes an iterator of something that is awaited."""

    def __advance__(self) -> bool:
        return self._take_turn()

    def __current__(self) -> Signal:
        return self._item()

    def __next__(self) -> Signal:
        return self._turn()


@named("coroutine_wrapper")
class CoroutineWrapper[C](SignalIteratorMethods):
    _coroutine: C

    def __init__(self, coroutine: C) -> None:
        self._coroutine = coroutine

    def close(self) -> None:
        self._coroutine.close()

    def _take_turn(self) -> bool:
        return self._coroutine._take_turn()

    def _item(self) -> Signal:
        return self._coroutine._item()

    def _offer[V](self, value: V) -> None:
        self._coroutine._offer(value)

    def _inject(self, error: BaseException) -> None:
        self._coroutine._inject(error)

    def _result(self) -> Auto:
        return self._coroutine._result()

    def _outcome(self) -> Auto:
        return self._coroutine._outcome()


@mixin
class AsyncGeneratorMethods(FrameMethods):
    @inline
    def __aiter__(self) -> Self:
        return self

    def __anext__(self) -> Auto:
        return AsyncSend[Self, None](self, None)

    def asend[V](self, value: V, /) -> Auto:
        return AsyncSend[Self, V](self, value)

    def athrow[E, V, T](self, error: E, value: V = None, trace: T = None, /) -> Auto:
        return AsyncThrow[Self](self, as_exception(error, value))

    def aclose(self) -> Auto:
        return AsyncClose[Self](self)

    @property
    def ag_running(self) -> bool:
        state = generator_state(self)
        return state == RUNNING or state > NEW and not take_port(self, "at yield")


@mixin
class AsyncTurn(SignalIteratorMethods):
    """Runs an asynchronous generator to its next `yield`. A class adds `_start` and `_finish`."""

    def __await__(self) -> Self:
        return self

    def close(self) -> None:
        self._is_over = True

    @inline
    def _begin_await(self) -> None:
        pass

    def _take_turn(self) -> bool:
        if self._is_over:
            raise_runtime_error("cannot reuse already awaited " + self._methods())
        # So it is, whichever way this ends, unless the generator waits.
        self._is_over = True
        if not self._has_started:
            self._has_started = True
            if not self._start():
                return False
        if self._run() and not take_port(self._generator, "at yield"):
            self._is_over = False
            return True
        self._finish()
        return False

    def _run(self) -> bool:
        return self._generator._resume()

    def _item(self) -> Signal:
        return take_port(self._generator, "signal")

    def _offer[V](self, value: V) -> None:
        if value is not None and not self._is_over and self._generator._is_waiting_for_value():
            if self._has_started:
                put_port(self._generator, "reply", value)
            else:
                raise_runtime_error("can't send non-None value to a just-started coroutine")

    def _inject(self, error: BaseException) -> None:
        if not self._is_over:
            self._has_started = True
            self._generator._inject(error)

    def _require_idle(self, prefix: str) -> None:
        if self._generator.ag_running:
            raise_runtime_error(prefix + "asynchronous generator is already running")

    def _finish(self) -> None:
        if generator_state(self._generator) == FINISHED:
            raise StopAsyncIteration

    def _methods(self) -> str:
        return "aclose()/athrow()"


@named("async_generator_asend")
class AsyncSend[G, V](AsyncTurn):
    _generator: G
    _value: V
    _has_started: bool
    _is_over: bool

    def __init__(self, generator: G, value: V) -> None:
        self._generator = generator
        self._value = value

    def _start(self) -> bool:
        self._require_idle("anext(): ")
        value = self._value
        if value is not None and self._generator._is_waiting_for_value():
            put_port(self._generator, "sent", value)
        return True

    def _methods(self) -> str:
        return "__anext__()/asend()"

    def _result(self) -> Auto:
        return take_port(self._generator, "yielded")

    def _outcome(self) -> Auto:
        return self._result()


@named("async_generator_athrow")
class AsyncThrow[G](AsyncTurn):
    _generator: G
    _error: BaseException
    _has_started: bool
    _is_over: bool

    def __init__(self, generator: G, error: BaseException) -> None:
        self._generator = generator
        self._error = error

    def _start(self) -> bool:
        if generator_state(self._generator) == FINISHED:
            return False
        self._require_idle("athrow(): ")
        self._generator._inject(self._error)
        return True

    def _result(self) -> Auto:
        if generator_state(self._generator) == FINISHED:
            return None
        return take_port(self._generator, "yielded")

    def _outcome(self) -> Auto:
        kind = type_of(take_port(self._generator, "yielded"))
        return cast(kind, self._result())


@named("async_generator_athrow")
class AsyncClose[G](AsyncTurn):
    _generator: G
    _has_started: bool
    _is_over: bool

    def __init__(self, generator: G) -> None:
        self._generator = generator

    def _start(self) -> bool:
        if generator_state(self._generator) == FINISHED:
            return False
        self._require_idle("aclose(): ")
        self._generator._inject(GeneratorExit())
        return True

    def _run(self) -> bool:
        try:
            return self._generator._resume()
        except GeneratorExit:
            return False

    def _finish(self) -> None:
        if generator_state(self._generator) != FINISHED:
            raise_runtime_error("async generator ignored GeneratorExit")

    def _result(self) -> None:
        pass

    def _outcome(self) -> None:
        pass


def aiter[A](items: A, /) -> Auto:
    return items.__aiter__()


@overload
def anext[A](iterator: A, /) -> Auto:
    return iterator.__anext__()


@overload
def anext[A, D](iterator: A, default: D, /) -> Auto:
    return _or_default(iterator.__anext__(), default)


async def _or_default[A, D](awaitable: A, default: D) -> Auto:
    try:
        return await awaitable
    except StopAsyncIteration:
        return default


@cold
def leave_coroutine(error: BaseException) -> BaseException:
    if isinstance(error, StopIteration):
        return in_place_of(error, "coroutine raised StopIteration")
    return error


@cold
def leave_async_generator(error: BaseException) -> BaseException:
    if isinstance(error, StopIteration):
        return in_place_of(error, "async generator raised StopIteration")
    if isinstance(error, StopAsyncIteration):
        return in_place_of(error, "async generator raised StopAsyncIteration")
    return error
