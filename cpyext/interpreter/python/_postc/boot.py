"""Runs first: it completes `sys`, `_imp` and `builtins`, and has importlib find embedded files."""

from __future__ import annotations

import _frozen_importlib as bootstrap
import _imp
import builtins
import sys
from typing import Any

# The folder that the embedded files appear to be in. `posix` lets a program read it.
ROOT = "/<postc>"
# The modules of CPython's C that are in `python/` here.
_STAND_FOR_C = (
    "_ast _codecs _io _signal _string _typing _warnings atexit errno gc itertools marshal time"
)
_STAND_FOR_C += " nt" if sys.platform == "win32" else " posix"


def is_inside(path: Any) -> bool:
    return isinstance(path, str) and (path + "/").startswith(ROOT + "/")


def _relative(path: str) -> str:
    return path[len(ROOT) + 1 :]


class EmbeddedLoader:
    def __init__(self, name: str, path: str) -> None:
        self.name = name
        self.path = path

    def create_module(self, spec: Any) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        exec(self.get_code(), module.__dict__)

    def get_code(self, name: str | None = None) -> Any:
        return _imp._unmarshal(_imp._read_embedded(_relative(self.path)))

    def get_source(self, name: str) -> None:
        return None

    def get_filename(self, name: str | None = None) -> str:
        return self.path

    def is_package(self, name: str) -> bool:
        return self.path.endswith("/__init__.py")

    def get_data(self, path: str) -> bytes:
        with open(path, "rb") as file:
            return file.read()

    def get_resource_reader(self, name: str) -> Any:
        return __import__("importlib.resources.readers").resources.readers.FileReader(self)


class EmbeddedFinder:
    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> Any:
        stem = name.rpartition(".")[2]
        for folder in [ROOT] if path is None else filter(is_inside, path):
            for file in (f"{folder}/{stem}/__init__.py", f"{folder}/{stem}.py"):
                if _imp._is_embedded(_relative(file)):
                    loader = EmbeddedLoader(name, file)
                    spec = bootstrap.ModuleSpec(name, loader, origin=file)  # type: ignore[arg-type]
                    spec.has_location = True
                    # Otherwise it would ask where a cached file is.
                    spec._cached = file
                    if loader.is_package(name):
                        spec.submodule_search_locations = [f"{folder}/{stem}"]
                    return spec
        return None


def _machinery() -> Any:
    """What CPython imports files with. Few programs need it."""
    return __import__("importlib.machinery").machinery


def _finder_for(folder: str) -> Any:
    machinery = _machinery()
    loaders = [(machinery.SourceFileLoader, [".py"]), (machinery.SourcelessFileLoader, [".pyc"])]
    chosen = [(EmbeddedLoader, [".py"])] if is_inside(folder) else loaders
    return machinery.FileFinder.path_hook(*chosen)(folder)


class PathFinder:
    """For the folders that a program adds to `sys.path`."""

    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> Any:
        folders = [each for each in (sys.path if path is None else path) if not is_inside(each)]
        if not folders or not _imp._is_embedded("importlib/machinery.py"):
            return None
        if "importlib.machinery" not in sys.modules or "importlib" not in sys.modules:
            sys.meta_path.remove(PathFinder)
            try:
                _machinery()
            finally:
                sys.meta_path.append(PathFinder)
        return _machinery().PathFinder.find_spec(name, folders, target)

    @staticmethod
    def invalidate_caches() -> None:
        _machinery().PathFinder.invalidate_caches()

    @staticmethod
    def find_distributions(*args: Any, **names: Any) -> Any:
        return _machinery().PathFinder.find_distributions(*args, **names)


def _forward(module: str, name: str) -> Any:
    """A function that imports its module when it is first called."""

    def function(*args: Any, **names: Any) -> Any:
        return getattr(bootstrap._gcd_import(module), name)(*args, **names)

    function.__code__ = function.__code__.replace(co_flags=function.__code__.co_flags | _UNBOUND)
    made = type(function)(function.__code__, function.__globals__, name, None, function.__closure__)  # type: ignore[misc]
    made.__qualname__ = name
    made.__module__ = module.removeprefix("_postc.")
    return made


_UNBOUND = 0x20000000


def _missing_from_sys(name: str) -> Any:
    if name.startswith("__") and name not in ("__stdin__", "__displayhook__", "__breakpointhook__"):
        raise AttributeError(f"module 'sys' has no attribute '{name}'")
    return bootstrap._gcd_import("_postc.system").attribute(name)


def _from_warning(name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(f"module '_warnings' has no attribute '{name}'")
    return getattr(bootstrap._gcd_import("_postc.warning"), name)


def _complete_imp() -> None:
    linked = _imp._linked_names()
    sys.builtin_module_names = tuple(
        sorted([*linked, *_STAND_FOR_C.split(), "_imp", "builtins", "sys"])
    )
    _imp.is_builtin = lambda name: int(name in linked or name in ("_imp", "builtins", "sys"))
    _imp.is_frozen = lambda name: False
    _imp.find_frozen = lambda name, withdata=False: None  # type: ignore[misc]
    _imp.extension_suffixes = list
    _imp.check_hash_based_pycs = "never"
    _imp._override_frozen_modules_for_tests = lambda override: None
    _imp._fix_co_filename = lambda code, path: None
    thread = _imp.create_builtin(bootstrap.ModuleSpec("_thread", None))
    sys.modules["_thread"] = thread
    lock = thread.RLock()
    _imp.acquire_lock, _imp.release_lock = lock.acquire, lock.release
    _imp.lock_held = lock._is_owned


def _with_default(plain: Any) -> Any:
    """`anext` as C has it takes no default."""

    async def or_default(step: Any, default: Any) -> Any:
        try:
            return await step
        except StopAsyncIteration:
            return default

    def anext(iterator: Any, /, *default: Any) -> Any:
        return or_default(plain(iterator), *default) if default else plain(iterator)

    anext.__qualname__ = "anext"
    return anext


def _record(name: str, /, **fields: Any) -> Any:
    return sys._new_record_type(name, list(fields), len(fields))(fields.values())


def _start() -> None:
    _complete_imp()
    switches = dict.fromkeys(
        "debug inspect interactive optimize dont_write_bytecode no_user_site no_site "
        "ignore_environment verbose bytes_warning quiet hash_randomization isolated".split(),
        0,
    )
    sys.flags = _record(
        "sys.flags",
        **switches,
        dev_mode=False,
        utf8_mode=0,
        warn_default_encoding=0,
        safe_path=False,
        int_max_str_digits=4300,
    )
    sys.path.append(ROOT)
    sys.implementation.version, sys.implementation.hexversion = sys.version_info, sys.hexversion
    sys.meta_path, sys.path_hooks, sys.path_importer_cache = [], [_finder_for], {}
    sys.dont_write_bytecode, sys.pycache_prefix, sys._stdlib_dir = True, None, ROOT
    sys.warnoptions = []
    sys.audit = lambda event, *args: None
    sys.getfilesystemencodeerrors = lambda: "surrogateescape"
    sys.excepthook = sys.__excepthook__ = _forward("_postc.reports", "excepthook")
    sys.unraisablehook = sys.__unraisablehook__ = _forward("_postc.reports", "unraisablehook")
    sys.__getattr__ = _missing_from_sys  # type: ignore[method-assign]
    warnings = sys.modules["_warnings"] = type(sys)("_warnings")
    warnings.__getattr__ = _from_warning  # type: ignore[method-assign]
    bootstrap._setup(sys, _imp)
    sys.meta_path += [bootstrap.BuiltinImporter, EmbeddedFinder, PathFinder]
    # The compiled program's own names are not to be had.
    sys.modules["__main__"] = type(sys)("__main__")
    builtins.open = _forward("io", "open")
    builtins.input = _forward("_postc.streams", "input")
    builtins.breakpoint = lambda *args, **names: sys.breakpointhook(*args, **names)
    builtins.anext = _with_default(anext)
    builtins.exit = builtins.quit = sys.exit  # type: ignore[assignment]
    bootstrap._gcd_import("_postc.streams")


def run_exit_tasks() -> None:
    """For the end of a program, while the compiled modules still have their variables."""
    for module, name in (("threading", "_shutdown"), ("atexit", "_run_exitfuncs")):
        if module in sys.modules:
            getattr(sys.modules[module], name)()
    sys.modules["_thread"]._stop_others()
    for stream in (sys.stdout, sys.stderr):
        if stream is not None and not getattr(stream, "closed", True):
            stream.flush()


def unload() -> None:
    """Drops what the modules' variables hold, latest first, so that files are closed."""
    sys.is_finalizing = lambda: True
    _imp._collect()
    kinds = (type, type(sys), type(_record), type(PathFinder.find_spec), str, int, tuple)
    for module in reversed([*sys.modules.values()]):
        names = getattr(module, "__dict__", {})
        if names.get("__package__") is None or _is_standard(names):
            continue
        for name, value in [*names.items()]:
            if not name.startswith("__") and not isinstance(value, kinds):
                names[name] = value = None
    _imp._collect()


def _is_standard(names: dict[str, Any]) -> bool:
    top = names["__name__"].partition(".")[0]
    return top.startswith("_") or top in sys.stdlib_module_names


_start()
