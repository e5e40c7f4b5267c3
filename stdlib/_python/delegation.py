"""Generators and coroutines across the boundary, in both directions."""

from __future__ import annotations

from _intrinsics import has_attribute, propagate
from _runtime import python

from _python.objects import PyObject
from _python.arguments import Arguments
from _python.errors import exception_from_python, exception_to_python
from _python.wrapping import to_python

# What a proxy offers of a native one.
METHODS = "send throw __await__ __aiter__ __anext__ asend athrow aclose"


def offers[T](value: type[T], name: str) -> bool:
    if name in ("send", "throw"):
        return has_attribute(value, "send")
    return (
        has_attribute(value, "__await__") if name == "__await__" else has_attribute(value, "asend")
    )


def resume_from_python[T](value: T, name: str, given: Arguments) -> PyObject:
    if has_attribute(value, "send") and name == "send":
        sent = given.get(0)
        return to_python(value.send(None) if sent._is(None) else value.send(sent))
    if has_attribute(value, "throw") and name == "throw":
        return to_python(value.throw(_thrown(given.get(0))))
    if has_attribute(value, "__await__") and name == "__await__":
        return to_python(value.__await__())
    if has_attribute(value, "asend"):
        return _turn_of(value, name, given)
    given.refuse()


def _turn_of[G](generator: G, name: str, given: Arguments) -> PyObject:
    if name == "__aiter__":
        return to_python(generator)
    if name == "aclose":
        return to_python(generator.aclose())
    if name == "athrow":
        return to_python(generator.athrow(_thrown(given.get(0))))
    if name == "__anext__" or given.get(0)._is(None):
        return to_python(generator.__anext__())
    return to_python(generator.asend(given.get(0)))


def _thrown(error: PyObject) -> BaseException:
    return exception_from_python(error() if python.is_exception_class(error) else error)


class Delegated:
    """A Python iterator, with the methods that `ClassDelegate` passes on."""

    _source: PyObject

    def __init__(self, source: PyObject) -> None:
        self._source = source

    def __next__(self) -> PyObject:
        # The C API's own step drops the value of a `StopIteration`.
        return self._source._getattr("__next__")()

    def send[V](self, value: V) -> PyObject:
        return self._source._getattr("send")(value)

    def throw(self, error: BaseException) -> PyObject:
        method = self._optional("throw")
        if method is None:
            propagate(error)
        return method(error)

    def close(self) -> None:
        method = self._optional("close")
        if method is not None:
            method()

    def _optional(self, name: str) -> PyObject | None:
        try:
            return self._source._getattr(name)
        except AttributeError:
            return None

    def _stop_value(self, stop: StopIteration) -> PyObject:
        return exception_to_python(stop)._getattr("value")
