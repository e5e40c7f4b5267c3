"""Importing extension modules and their names."""

from _runtime import python

from _python.objects import PyObject
from _python.errors import checked, required
from _python.wrapping import to_python


def import_extension(name: str) -> PyObject:
    return required(python.import_module(name))


def python_class(module: str, name: str) -> PyObject | None:
    """None if no extension of the program uses the module."""
    try:
        return import_extension(module)._field(name)
    except ImportError:
        return None


def is_instance_of(value: PyObject, module: str, name: str) -> bool:
    kind = python_class(module, name)
    return kind is not None and checked(python.is_instance(value, kind)) != 0


def import_from(module: PyObject, name: str) -> PyObject:
    try:
        return _module_attribute(module, name)
    except AttributeError:
        pass
    module_name = str(module._field("__name__"))
    message = "cannot import name '" + name + "' from '" + module_name + "' (unknown location)"
    raise ImportError(message, name=module_name)


def _module_attribute(module: PyObject, name: str) -> PyObject:
    try:
        return module._field(name)
    except AttributeError:
        return module._field("__getattr__")._call((to_python(name),), ())
