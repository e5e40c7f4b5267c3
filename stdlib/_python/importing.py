"""Importing extension modules and their names."""

from _runtime import python

from _python.any import Any
from _python.errors import required


def import_extension(name: str) -> Any:
    return required(python.import_module(name))


def import_from(module: Any, name: str) -> Any:
    try:
        return module._getattr(name)
    except AttributeError:
        pass
    module_name = str(module._getattr("__name__"))
    message = "cannot import name '" + name + "' from '" + module_name + "' (unknown location)"
    raise ImportError(message, name=module_name)
