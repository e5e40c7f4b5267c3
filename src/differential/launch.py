"""Run a program under CPython as postc would start it.

The arguments are a JSON object (`extensions`, from import name to library, and `search_paths`),
the entry file, and the program's own arguments.
"""

import sys

# Until the program's folder takes its place, the working folder must not shadow these imports.
sys.path = [folder for folder in sys.path if folder]

import ast
import json
import runpy
from collections.abc import Sequence
from importlib.machinery import ExtensionFileLoader, ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from pathlib import Path


class ExtensionFinder:
    """Finds the built extensions, and stands in for their packages unless the program has them."""

    def __init__(self, libraries: dict[str, str], folders: list[str]) -> None:
        self.libraries = libraries
        self.folders = folders

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if name in self.libraries:
            library = self.libraries[name]
            return spec_from_file_location(name, library, loader=ExtensionFileLoader(name, library))
        if any(extension.startswith(f"{name}.") for extension in self.libraries):
            own = PathFinder.find_spec(name, self.folders if path is None else path)
            return own or ModuleSpec(name, None, is_package=True)
        return None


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
    folders = [str(Path(folder).absolute()) for folder in (entry.parent, *setup["search_paths"])]
    sys.path[:0] = folders
    sys.meta_path.insert(0, ExtensionFinder(setup["extensions"], folders))
    calls_main = not starts_itself(entry)
    main = runpy.run_path(sys.argv[0], run_name="__main__").get("main")
    if calls_main and callable(main):
        sys.exit(main())


launch()
