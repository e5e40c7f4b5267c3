"""An exception that leaves a library."""

from __future__ import annotations

from _intrinsics import (
    cold,
    each,
    field_names,
    field_values,
    is_class,
    is_reference,
    same_type,
    visit,
)
from _python.objects import PyObject
from _python.errors import exception_to_python
from _python.wrapping import to_python
from _runtime import library, python

from _export.classes import python_class
from _export.crossing import set_field

# How many causes of one exception are converted: a program can make them a cycle.
CAUSES_MAX = 64


@cold
def describe_error(error: BaseException) -> None:
    try:
        message = str(error)
    except BaseException:
        message = "<exception str() failed>"
    library.set_error(error._type_name(), message)


def _of_own_class[T](error: T) -> PyObject:
    """The program's exception keeps its class and its plain fields. No `__init__` runs again."""
    if is_class(error):
        kind = python_class(T)
        made = kind._getattr("__new__")(kind)
        made._setattr("args", error.args)
        for name, value in each(field_names(error, "stored"), field_values(error, "stored")):
            if not is_reference(value) or same_type(value, str) or same_type(value, bytes):
                set_field(made, name, to_python(value))
        if str(made) != str(error):
            made._setattr("args", (str(error),))
        return made
    else:
        return exception_to_python(error)


def _converted(error: BaseException, causes_left: int) -> PyObject:
    made = visit(error, PyObject, _of_own_class)
    cause = error.__cause__
    if cause is not None and error._python is None and causes_left > 0:
        made._setattr("__cause__", _converted(cause, causes_left - 1))
    return made


@cold
def raise_in_python(error: BaseException) -> None:
    python.set_error(_converted(error, CAUSES_MAX))
