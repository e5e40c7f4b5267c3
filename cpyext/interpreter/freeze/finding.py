"""Where each module comes from."""

from __future__ import annotations

import os
import sys
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

OWN_FOLDER = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "python")
LIB_FOLDER = os.path.dirname(os.__file__)

# Who wrote a module. A package's is its index among the request's sites.
NATIVE, OWN, LIB, PROGRAM = "native", "postc", "cpython", "program"

# The interpreter makes these as it starts, and `os` the last.
_PRESENT = {"__main__", "_imp", "_warnings", "builtins", "sys"}
_OTHER_NAMES = {"_frozen_importlib": "importlib._bootstrap", "os.path": "os"}


class Found(NamedTuple):
    owner: str | int
    # Empty for a native module, and for a package that is only a folder.
    file: str
    is_package: bool


def _find_in(folder: str, name: str, owner: str | int) -> Found | None:
    stem = os.path.join(folder, *name.split("."))
    if os.path.isfile(file := os.path.join(stem, "__init__.py")):
        return Found(owner, file, True)
    return Found(owner, stem + ".py", False) if os.path.isfile(stem + ".py") else None


class Finder:
    def __init__(self, request: dict[str, Any]) -> None:
        self.sites: list[dict[str, Any]] = request["sites"]
        self.refused: dict[str, str] = request["refused"]
        self._natives = {*request["natives"], *_PRESENT}
        self._roots: list[str] = request["folders"]
        self._interpreted: list[str] = request["interpreted"]
        self._found: dict[str, Found | None] = {}

    @staticmethod
    def true_name(name: str) -> str:
        return _OTHER_NAMES.get(name, name)

    def find(self, name: str) -> Found | None:
        if name not in self._found:
            self._found[name] = self._search(name)
        return self._found[name]

    def is_compiled(self, name: str) -> bool:
        """Whether it is one of the program's modules that is not interpreted."""
        return any(_find_in(folder, name, PROGRAM) for folder in self._roots)

    def _is_listed(self, name: str) -> bool:
        return any(fnmatchcase(name, pattern) for pattern in self._interpreted)

    def places(self, name: str) -> list[tuple[str, str | int]]:
        top = name.partition(".")[0]
        places: list[tuple[str, str | int]] = []
        if self._is_listed(name):
            places += [(folder, PROGRAM) for folder in self._roots]
        places.append((OWN_FOLDER, OWN))
        if top in sys.stdlib_module_names:
            return [*places, (LIB_FOLDER, LIB)]
        for index, site in enumerate(self.sites):
            if top.lower() in site["top_level"]:
                places += [(folder, index) for folder in site["folders"]]
        return places

    def _search(self, name: str) -> Found | None:
        if name in self._natives:
            return Found(NATIVE, "", False)
        if name in self.refused:
            return None
        places = self.places(name)
        for folder, owner in places:
            if found := _find_in(folder, name, owner):
                return found
        for folder, owner in places:
            if owner != OWN and os.path.isdir(os.path.join(folder, *name.split("."))):
                return Found(owner, "", True)
        inner = name + "."
        if any(other.startswith(inner) for other in [*self._natives, *self._interpreted]):
            return Found(PROGRAM, "", True)
        return None

    def matching(self, pattern: str) -> list[str]:
        """The modules that a name with `*` in it stands for."""
        package = pattern.partition("*")[0].rpartition(".")[0]
        names = []
        for root, _ in self.places(package + ".*") if package else []:
            for folder, _, files in os.walk(os.path.join(root, *package.split("."))):
                parent = os.path.relpath(folder, root).replace(os.sep, ".")
                stems = [file[:-3] for file in files if file.endswith(".py")]
                names += [f"{parent}.{stem}".removesuffix(".__init__") for stem in stems]
        return sorted(name for name in names if fnmatchcase(name, pattern))
