"""Importing interpreted modules, and the interpreter's part in the end of a program.

The steps that make a class of Python's take `Any` and `mentioned` from here.
"""

from _builtins.any import Any as Any
from _builtins.shutdown import SHUTDOWN, Step
from _intrinsics import cold, has_interpreter, is_executable
from _intrinsics import mentioned as mentioned

from _python.objects import PyObject
from _python.importing import import_extension
from _python.streams import connect


class _Ending(Step):
    def run(self) -> None:
        import_extension("_postc.boot")._getattr("run_exit_tasks")()


@cold
def import_interpreted(name: str) -> PyObject:
    if is_executable() and SHUTDOWN.interpreter is None:
        SHUTDOWN.interpreter = _Ending()
    if has_interpreter():
        connect()
    return import_extension(name)


@cold
def import_from_interpreted(module: PyObject, name: str) -> PyObject:
    """It may be a submodule."""
    run = import_extension("builtins")._getattr("__import__")
    run(module._getattr("__name__"), None, None, (name,))
    try:
        return module._getattr(name)
    except AttributeError:
        pass
    source = str(module._getattr("__name__"))
    raise ImportError("cannot import name '" + name + "' from '" + source + "'", name=source)
