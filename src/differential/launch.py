"""Run a program under CPython as postc would start it.

The arguments are a JSON object (`extensions`, from import name to library or Python source;
`sites`, the folders that hold the packages' Python; `c_libraries`, from name to library;
`search_paths`; `ufuncs`, the source of what programs import from `postc`; and perhaps a `script` to
run in the program's place), the entry file, and the program's own arguments.
"""

import sys

# Until the program's folder takes its place, the working folder must not shadow these imports.
sys.path = [folder for folder in sys.path if folder]

import ast
import json
import runpy
from collections.abc import Sequence
from importlib.abc import Loader
from importlib.machinery import ExtensionFileLoader, ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any


class ExtensionFinder:
    """Finds the built extensions. A package of theirs that no folder has is empty, as in postc."""

    def __init__(self, files: dict[str, str], folders: list[str]) -> None:
        self.files = files
        self.folders = folders

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if file := self.files.get(name):
            loader = None if file.endswith(".py") else ExtensionFileLoader(name, file)
            return spec_from_file_location(name, file, loader=loader)
        if not any(extension.startswith(f"{name}.") for extension in self.files):
            return None
        found = PathFinder.find_spec(name, self.folders if path is None else path)
        return found or ModuleSpec(name, None, is_package=True)


class SourceFinder(Loader):
    """Supplies one module from its text."""

    def __init__(self, name: str, source: str) -> None:
        self.name = name
        self.source = source

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name == self.name else None

    def exec_module(self, module: ModuleType) -> None:
        exec(compile(self.source, f"<{self.name}>", "exec"), vars(module))


def supply_c_libraries(libraries: dict[str, str]) -> None:
    """Has `ctypes` find the project's libraries by their names, in whatever folder is asked for."""
    import ctypes.util

    load, find = ctypes.CDLL.__init__, ctypes.util.find_library

    def load_own(self: ctypes.CDLL, name: Any, *args: Any, **options: Any) -> None:
        file = f"{Path(name or '').name}."
        stems = (file, file.removeprefix("lib"))
        own = [path for key, path in libraries.items() for it in stems if it.startswith(f"{key}.")]
        load(self, own[0] if own else name, *args, **options)

    def find_own(name: str) -> str | None:
        return f"lib{name}.so" if name in libraries else find(name)

    vars(ctypes.util).update(find_library=find_own)
    setattr(ctypes.CDLL, "__init__", load_own)  # noqa: B010


def starts_itself(entry: Path) -> bool:
    """Whether the top level has a `__main__` guard, or uses `main` in another way."""
    body = ast.parse(entry.read_bytes()).body
    return any(
        (isinstance(node, ast.Name) and node.id == "main")
        or (isinstance(node, ast.If) and "'__main__'" in ast.unparse(node.test))
        for statement in body
        if not isinstance(statement, ast.FunctionDef | ast.ClassDef)
        for node in ast.walk(statement)
    )


def launch() -> None:
    setup = json.loads(sys.argv[1])
    sys.argv = sys.argv[2:]
    entry = Path(sys.argv[0])
    folders = [
        str(Path(folder).absolute()) for folder in (entry.resolve().parent, *setup["search_paths"])
    ]
    sys.path[:0] = folders
    sys.meta_path.insert(0, ExtensionFinder(setup["extensions"], folders + setup["sites"]))
    sys.meta_path.insert(0, SourceFinder("postc", setup["ufuncs"]))
    # After the standard library, and before whatever this CPython has installed.
    installed = [folder for folder in sys.path[len(folders) :] if folder.endswith("-packages")]
    place = sys.path.index(installed[0], len(folders)) if installed else len(sys.path)
    sys.path[place:place] = setup["sites"]
    if setup["c_libraries"]:
        supply_c_libraries(setup["c_libraries"])
    if setup["script"]:
        exec(setup["script"], {})
        return
    calls_main = not starts_itself(entry)
    main = runpy.run_path(str(entry.absolute()), run_name="__main__").get("main")
    if calls_main and callable(main):
        sys.exit(main())


launch()
