"""The standard exceptions that are not built in, such as `JSONDecodeError`. Each tier has a class
of that name, and an instance crosses as one of the other's."""

from __future__ import annotations

from _intrinsics import (
    blank,
    each,
    is_builtin_class,
    is_class,
    restore_fields,
    stored_names,
    subclasses,
    visit_attribute,
)
from _runtime import python

from _python.objects import PyObject
from _python.importing import python_class
from _python.wrapping import to_python


def twin_class[E](kind: type[E]) -> PyObject | None:
    """None if the interpreter lacks its module."""
    try:
        return python_class(kind.__module__, kind.__name__)
    except AttributeError:
        return None


def native_twin[E](error: PyObject, ancestor: PyObject, base: type[E]) -> BaseException | None:
    """`ancestor` is one of the error's classes, and is sought among those below `base`."""
    for kind in each(subclasses(base)):
        if not is_class(kind):
            if not is_builtin_class(kind) and _is_twin(ancestor, kind):
                return _restored(error, kind)
            if (found := native_twin(error, ancestor, kind)) is not None:
                return found
    return None


def _is_twin[E](ancestor: PyObject, kind: type[E]) -> bool:
    if str(ancestor._field("__name__")) != kind.__name__:
        return False
    twin = twin_class(kind)
    return twin is not None and twin._is(ancestor)


def _restored[E](error: PyObject, kind: type[E]) -> BaseException | None:
    made, state = blank(kind), error._field("__dict__")
    try:
        restore_fields(made, state)
    except (KeyError, TypeError):
        return None
    return made


def python_twin[E](error: E) -> PyObject | None:
    kind = twin_class(E)
    if kind is None:
        return None
    made = kind._getattr("__new__")(kind)
    made._setattr("args", error.args)
    for name in stored_names(E).split():
        value = visit_attribute(error, name, to_python)
        made._setattr(name, python.none() if value is None else value)
    return made
