"""Context managers that are made from generators, and a few small ones."""

from __future__ import annotations

import os
import sys
from functools import partial, wraps
from typing import Callable

from _contextlib.stacks import AsyncExitStack as AsyncExitStack
from _contextlib.stacks import ExitStack as ExitStack
from _builtins.checks import raise_runtime_error, raise_unset_attribute
from _builtins.protocols import AsyncContextManager as AbstractAsyncContextManager  # noqa: F401
from _builtins.protocols import ContextManager as AbstractContextManager  # noqa: F401
from _intrinsics import Auto, mixin, named


def contextmanager[F](function: F) -> Auto:
    @wraps(function)
    def helper[Ts, Ks](*args: Ts, **names: Ks) -> Auto:
        return _Manager(function(*args, **names), partial(function, *args, **names))

    return helper


def asynccontextmanager[F](function: F) -> Auto:
    @wraps(function)
    def helper[Ts, Ks](*args: Ts, **names: Ks) -> Auto:
        return _AsyncManager(function(*args, **names), partial(function, *args, **names))

    return helper


@mixin
class _Renewable:
    """As a decorator, a manager makes a new generator for each call, until it is entered."""

    def _take_maker(self) -> Auto:
        make = self._make
        if make is None:
            raise_unset_attribute(self, "args")
        return make

    def _enter(self) -> None:
        self._take_maker()
        self._make = None


def _is_passed_on(error: BaseException, raised: BaseException) -> bool:
    """Whether a generator that was thrown `error` has only let it out again."""
    is_stop = isinstance(error, StopIteration | StopAsyncIteration)
    return (
        raised is error
        or is_stop
        and isinstance(raised, RuntimeError)
        and raised.__cause__ is error
    )


@named("_GeneratorContextManager")
class _Manager[G, M](_Renewable):
    gen: G
    _make: M | None

    def __init__(self, generator: G, make: M) -> None:
        self.gen = generator
        self._make = make

    def __enter__(self) -> Auto:
        self._enter()
        try:
            return next(self.gen)
        except StopIteration:
            raise RuntimeError("generator didn't yield") from None

    def __exit__[K, E, T](self, kind: K, error: E, trace: T) -> bool:
        if error is None:
            if self.gen.__advance__():
                self._refuse("generator didn't stop")
            return False
        frames = error._trace
        try:
            self.gen.throw(error)
        except BaseException as raised:
            if _is_passed_on(error, raised):
                error._trace = frames
                return False
            if isinstance(raised, StopIteration):
                return True
            raise
        self._refuse("generator didn't stop after throw()")
        return False

    def _refuse(self, message: str) -> None:
        try:
            raise_runtime_error(message)
        finally:
            self.gen.close()

    def __call__[F](self, function: F) -> Auto:
        @wraps(function)
        def inner[Ts, Ks](*args: Ts, **names: Ks) -> Auto:
            make = self._take_maker()
            with _Manager(make(), make):
                return function(*args, **names)

        return inner


@named("_AsyncGeneratorContextManager")
class _AsyncManager[G, M](_Renewable):
    gen: G
    _make: M | None

    def __init__(self, generator: G, make: M) -> None:
        self.gen = generator
        self._make = make

    async def __aenter__(self) -> Auto:
        self._enter()
        try:
            return await self.gen.__anext__()
        except StopAsyncIteration:
            raise RuntimeError("generator didn't yield") from None

    async def __aexit__[K, E, T](self, kind: K, error: E, trace: T) -> bool:
        if error is None:
            try:
                await self.gen.__anext__()
            except StopAsyncIteration:
                return False
            await self._refuse("generator didn't stop")
            return False
        frames = error._trace
        try:
            await self.gen.athrow(error)
        except BaseException as raised:
            if _is_passed_on(error, raised):
                error._trace = frames
                return False
            if isinstance(raised, StopAsyncIteration):
                return True
            raise
        await self._refuse("generator didn't stop after athrow()")
        return False

    async def _refuse(self, message: str) -> None:
        try:
            raise_runtime_error(message)
        finally:
            await self.gen.aclose()

    def __call__[F](self, function: F) -> Auto:
        @wraps(function)
        async def inner[Ts, Ks](*args: Ts, **names: Ks) -> Auto:
            make = self._take_maker()
            async with _AsyncManager(make(), make):
                return await function(*args, **names)

        return inner


@mixin
class ContextDecorator:
    def __call__[F](self, function: F) -> Auto:
        @wraps(function)
        def inner[Ts, Ks](*args: Ts, **names: Ks) -> Auto:
            with self:
                return function(*args, **names)

        return inner


@mixin
class AsyncContextDecorator:
    def __call__[F](self, function: F) -> Auto:
        @wraps(function)
        async def inner[Ts, Ks](*args: Ts, **names: Ks) -> Auto:
            async with self:
                return await function(*args, **names)

        return inner


class _Redirection[T]:
    _target: T
    _restorers: list[Callable[[], None]]

    def __exit__[K, E, B](self, kind: K, error: E, trace: B) -> None:
        self._restorers.pop()()


class redirect_stdout[T](_Redirection[T]):
    def __init__(self, new_target: T) -> None:
        self._target, self._restorers = new_target, []

    def __enter__(self) -> T:
        previous = sys.stdout

        def restore() -> None:
            sys.stdout = previous

        self._restorers.append(restore)
        sys.stdout = self._target
        return self._target


class redirect_stderr[T](_Redirection[T]):
    def __init__(self, new_target: T) -> None:
        self._target, self._restorers = new_target, []

    def __enter__(self) -> T:
        previous = sys.stderr

        def restore() -> None:
            sys.stderr = previous

        self._restorers.append(restore)
        sys.stderr = self._target
        return self._target


class chdir[P]:
    path: P
    _previous: list[str]

    def __init__(self, path: P) -> None:
        self.path, self._previous = path, []

    def __enter__(self) -> None:
        self._previous.append(os.getcwd())
        os.chdir(self.path)

    def __exit__[K, E, T](self, kind: K, error: E, trace: T) -> None:
        os.chdir(self._previous.pop())


class closing[C]:
    thing: C

    def __init__(self, thing: C) -> None:
        self.thing = thing

    def __enter__(self) -> C:
        return self.thing

    def __exit__[K, E, T](self, kind: K, error: E, trace: T) -> None:
        self.thing.close()


class aclosing[C]:
    thing: C

    def __init__(self, thing: C) -> None:
        self.thing = thing

    async def __aenter__(self) -> C:
        return self.thing

    async def __aexit__[K, E, T](self, kind: K, error: E, trace: T) -> None:
        await self.thing.aclose()


class nullcontext[R]:
    enter_result: R

    def __init__(self, enter_result: R = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> R:
        return self.enter_result

    def __exit__[K, E, T](self, kind: K, error: E, trace: T) -> None:
        pass

    async def __aenter__(self) -> R:
        return self.enter_result

    async def __aexit__[K, E, T](self, kind: K, error: E, trace: T) -> None:
        pass


class suppress[Ts]:
    _classes: Ts

    def __init__(self, *exceptions: Ts) -> None:
        self._classes = exceptions

    def __enter__(self) -> None:
        pass

    def __exit__[K, E, T](self, kind: K, error: E, trace: T) -> bool:
        if error is None:
            return False
        if bool(isinstance(error, self._classes)):
            return True
        if not isinstance(error, BaseExceptionGroup):
            return False
        rest = error.split(self._classes)[1]
        if rest is not None:
            raise rest
        return True
