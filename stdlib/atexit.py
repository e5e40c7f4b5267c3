"""Functions that are called when the program ends, last registered first."""

from __future__ import annotations

from _builtins.finalizers import report_ignored
from _builtins.shutdown import SHUTDOWN, Step
from _intrinsics import is_executable, static_error


class _Callback(Step):
    function: object


class _Call[F, Ts, Ks](_Callback):
    _parts: tuple[F, Ts, Ks]

    def __init__(self, function: F, args: Ts, names: Ks) -> None:
        self.function, self._parts = function, (function, args, names)

    def run(self) -> None:
        function, args, names = self._parts
        try:
            function(*args, **names)
        except BaseException as error:
            report_ignored(error, f"Exception ignored in atexit callback: {function!r}")


class _Registry(Step):
    callbacks: list[_Callback]

    def __init__(self) -> None:
        self.callbacks = []
        SHUTDOWN.callbacks = self

    def run(self) -> None:
        for callback in self.callbacks[::-1]:
            if any(callback is other for other in self.callbacks):
                callback.run()
        self.callbacks.clear()


_REGISTRY = _Registry()


def register[F, Ts, Ks](func: F, /, *args: Ts, **names: Ks) -> F:
    if not is_executable():
        static_error("a library does not see its host end; export a function that cleans up")
    _REGISTRY.callbacks.append(_Call(func, args, names))
    return func


def unregister(func: object, /) -> None:
    _REGISTRY.callbacks = [it for it in _REGISTRY.callbacks if it.function != func]
