"""ExitStack and AsyncExitStack: context managers that are entered one by one as a program runs."""

from __future__ import annotations

from typing import Awaitable, Callable, Self

from _builtins.tracebacks import TracebackType
from _intrinsics import Auto, defines, has_attribute, is_dynamic, mixin, propagate

# Each is given the exception that is on its way out, and says whether it ends there.
type _Exit = Callable[[BaseException | None], bool]
type _AsyncExit = Callable[[BaseException | None], Awaitable[bool]]


def _call_exit[F](function: F, error: BaseException | None) -> Auto:
    if error is None:
        return function(None, None, None)
    return function(type(error), error, TracebackType(error))


def _exit_of[C](manager: C) -> _Exit:
    def leave(error: BaseException | None) -> bool:
        if defines(manager, "__exit__") or is_dynamic(manager):
            return bool(_call_exit(manager.__exit__, error))
        elif error is None:
            return bool(manager.__exit__(None, None, None))
        else:
            # As in a `with`, the library's managers do not look at the class.
            return bool(manager.__exit__(None, error, None))

    return leave


def _async_exit_of[C](manager: C) -> _AsyncExit:
    async def leave(error: BaseException | None) -> bool:
        return bool(await _call_exit(manager.__aexit__, error))

    return leave


class _Unwinding:
    """What is on its way out, as each callback in turn may replace it or end it."""

    given: BaseException | None
    error: BaseException | None

    def __init__(self, error: BaseException | None) -> None:
        self.given = error
        self.error = error

    def replace(self, raised: BaseException) -> None:
        # Callbacks run while `given` is handled, so that is where the chain of contexts leads.
        link = raised
        while True:
            earlier = link.__context__
            if earlier is None or earlier is self.error:
                break
            if earlier is self.given:
                link.__context__ = self.error
                break
            link = earlier
        self.error = raised

    def finish(self) -> bool:
        error = self.error
        if error is not None and error is not self.given:
            propagate(error)
        return error is None and self.given is not None


@mixin
class _Stack:
    def enter_context[C](self, cm: C) -> Auto:
        entered = cm.__enter__()
        self._add(_exit_of(cm))
        return entered

    def push[C](self, exit: C) -> C:
        if has_attribute(exit, "__exit__"):
            self._add(_exit_of(exit))
        else:

            def leave(error: BaseException | None) -> bool:
                return bool(_call_exit(exit, error))

            self._add(leave)
        return exit

    def callback[F, Ts, Ks](self, callback: F, /, *args: Ts, **names: Ks) -> F:
        def leave(error: BaseException | None) -> bool:
            callback(*args, **names)
            return False

        self._add(leave)
        return callback

    def pop_all(self) -> Self:
        made = Self()
        made._exits, self._exits = self._exits, made._exits
        return made


class ExitStack(_Stack):
    _exits: list[_Exit]

    def __init__(self) -> None:
        self._exits = []

    def _add(self, leave: _Exit) -> None:
        self._exits.append(leave)

    def __enter__(self) -> Self:
        return self

    def __exit__[K, T](self, kind: K, error: BaseException | None, trace: T) -> bool:
        state = _Unwinding(error)
        while self._exits:
            leave = self._exits.pop()
            try:
                if leave(state.error):
                    state.error = None
            except BaseException as raised:
                state.replace(raised)
        return state.finish()

    def close(self) -> None:
        self.__exit__(None, None, None)


class AsyncExitStack(_Stack):
    _exits: list[_AsyncExit]

    def __init__(self) -> None:
        self._exits = []

    def _add(self, leave: _Exit) -> None:
        async def at_once(error: BaseException | None) -> bool:
            return leave(error)

        self._exits.append(at_once)

    async def enter_async_context[C](self, cm: C) -> Auto:
        entered = await cm.__aenter__()
        self._exits.append(_async_exit_of(cm))
        return entered

    def push_async_callback[F, Ts, Ks](self, callback: F, /, *args: Ts, **names: Ks) -> F:
        async def leave(error: BaseException | None) -> bool:
            await callback(*args, **names)
            return False

        self._exits.append(leave)
        return callback

    async def __aenter__(self) -> AsyncExitStack:
        return self

    async def __aexit__[K, T](self, kind: K, error: BaseException | None, trace: T) -> bool:
        state = _Unwinding(error)
        while self._exits:
            leave = self._exits.pop()
            try:
                if await leave(state.error):
                    state.error = None
            except BaseException as raised:
                state.replace(raised)
        return state.finish()

    async def aclose(self) -> None:
        await self.__aexit__(None, None, None)
