"""The methods of generators. Each has a frame with a state, and ports for what goes in and out."""

from typing import NoReturn, cast

from _intrinsics import (
    Auto,
    address,
    cold,
    generator_name,
    generator_state,
    inline,
    mixin,
    propagate,
    put_port,
    result_type,
    resume,
    take_port,
    type_name,
    unlikely,
)

from _builtins.checks import (
    raise_runtime_error,
    raise_stop_iteration,
    raise_type_error,
    raise_value_error,
)
from _builtins.handling import prepare_raise
from _builtins.mixins import IteratorMethods, hex_digits

# A frame's states. Any that is greater is a suspension.
NEW = 0
FINISHED = -1
RUNNING = -2


@mixin
class FrameIteratorMethods(IteratorMethods):
    """For a generator that can only be advanced."""

    @inline
    def __advance__(self) -> bool:
        return resume(self)

    @inline
    def __current__(self) -> Auto:
        return take_port(self, "yielded")


@mixin
class Resumable:
    """Completes a class that has the methods through which `yield from` and `await` work.

    `_offer(value)` and `_inject(error)` prepare for `_take_turn()`. After `True` there is an
    `_item()`. After `False` there is a `_result()`, which may be `None`; `_outcome()` is the same
    as its declared type.
    """

    def send[V](self, value: V, /) -> Auto:
        self._offer(value)
        return self._turn()

    def throw[E, V, T](self, error: E, value: V = None, trace: T = None, /) -> Auto:
        self._inject(as_exception(error, value))
        return self._turn()

    def _turn(self) -> Auto:
        if not self._take_turn():
            raise_stop_with(self._result())
        return self._item()

    def _interrupt(self, error: BaseException) -> None:
        """For an exception that is thrown into what is delegating to this."""
        if isinstance(error, GeneratorExit):
            self.close()
            propagate(error)
        self._inject(error)

    @inline
    def _drop_result(self) -> None:
        self._result()


@mixin
class FrameMethods:
    """What generators, coroutines and asynchronous generators share."""

    @inline
    def _resume(self) -> bool:
        if resume(self):
            return True
        if unlikely(generator_state(self) == RUNNING):
            _raise_running(type_name(self))
        return False

    @inline
    def _is_waiting_for_value(self) -> bool:
        if generator_state(self) == NEW:
            _raise_just_started(type_name(self))
        return generator_state(self) > NEW

    def _inject(self, error: BaseException) -> None:
        if generator_state(self) == FINISHED:
            propagate(error)
        if generator_state(self) != RUNNING:
            put_port(self, "thrown", error)

    @inline
    def _result(self) -> Auto:
        return take_port(self, "result")

    def _close(self) -> None:
        if generator_state(self) == FINISHED:
            return
        error = GeneratorExit()
        prepare_raise(error)
        self._inject(error)
        try:
            has_ignored = self._resume()
        except GeneratorExit:
            return
        if has_ignored:
            raise_runtime_error(_in_words(type_name(self)) + " ignored GeneratorExit")
        self._result()

    def __del__(self) -> None:
        if generator_state(self) != NEW:
            self._close()

    @property
    def __name__(self) -> str:
        return generator_name(self)

    def __repr__(self) -> str:
        name = type_name(self) + " object " + generator_name(self)
        return "<" + name + " at 0x" + hex_digits(address(self), 1) + ">"


@mixin
class GeneratorMethods(FrameMethods, Resumable, IteratorMethods):
    @inline
    def __advance__(self) -> bool:
        if self._resume():
            return True
        self._result()
        return False

    @inline
    def __current__(self) -> Auto:
        return take_port(self, "yielded")

    @inline
    def __next__(self) -> Auto:
        if not self._resume():
            raise_stop_with(self._result())
        return take_port(self, "yielded")

    def close(self) -> None:
        self._close()

    @property
    def gi_running(self) -> bool:
        return generator_state(self) == RUNNING

    @property
    def gi_suspended(self) -> bool:
        return generator_state(self) > NEW

    @inline
    def _take_turn(self) -> bool:
        return self._resume()

    @inline
    def _item(self) -> Auto:
        return take_port(self, "yielded")

    @inline
    def _offer[V](self, value: V) -> None:
        if value is not None and self._is_waiting_for_value():
            put_port(self, "sent", value)

    @inline
    def _outcome(self) -> Auto:
        kind = result_type(self)
        return cast(kind, self._result())


def as_exception[E, V](error: E, value: V = None) -> BaseException:
    if isinstance(error, BaseException):
        if value is not None:
            raise_type_error("instance exception may not have a separate value")
        return error
    elif value is None:
        return error()
    elif isinstance(value, BaseException):
        return value if isinstance(value, error) else error(value)
    elif isinstance(value, tuple):
        return error(*value)
    else:
        return error(value)


@cold
def raise_stop_with[R](result: R) -> NoReturn:
    if result is None:
        raise_stop_iteration()
    else:
        raise StopIteration(result)


def _in_words(class_name: str) -> str:
    return "async generator" if class_name == "async_generator" else class_name


@cold
def _raise_running(class_name: str) -> NoReturn:
    raise_value_error(_in_words(class_name) + " already executing")


@cold
def _raise_just_started(class_name: str) -> NoReturn:
    raise_type_error("can't send non-None value to a just-started " + _in_words(class_name))


@cold
def leave_generator(error: BaseException) -> BaseException:
    if isinstance(error, StopIteration):
        return in_place_of(error, "generator raised StopIteration")
    return error


def in_place_of(error: BaseException, message: str) -> BaseException:
    replacement = RuntimeError(message)
    replacement.__cause__ = replacement.__context__ = error
    replacement.__suppress_context__ = True
    return replacement
