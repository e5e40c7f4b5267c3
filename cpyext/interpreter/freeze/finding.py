"""Where each module comes from."""

from __future__ import annotations

import os
import re
import sys
from configparser import ConfigParser, Error
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

import unicode_tables

OWN_FOLDER = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "python")
WINDOWS_FOLDER = os.path.join(OWN_FOLDER, "_windows")
LIB_FOLDER = os.path.dirname(os.__file__)

# Who wrote a module. A package's is its index among the request's sites.
NATIVE, OWN, LIB, PROGRAM = "native", "postc", "cpython", "program"

# The interpreter makes these as it starts, and `os` the last.
_PRESENT = {"__main__", "_imp", "_warnings", "builtins", "sys"}
_OTHER_NAMES = {"_frozen_importlib": "importlib._bootstrap", "os.path": "os"}
_NO_DATA = (
    *".py .pyc .pyi .pyx .pxd .pxi .c .h .cc .cpp .cxx .hpp .so .pyd .o .a".split(),
    *("py.typed", "__pycache__"),
)


class Found(NamedTuple):
    owner: str | int
    # Empty for a native module, a table that is made here, or a package that is only a folder.
    file: str
    is_package: bool


def is_data(name: str) -> bool:
    """Of an entry in a package's folder."""
    return not name.startswith(".") and not name.endswith(_NO_DATA)


class Finder:
    def __init__(self, request: dict[str, Any]) -> None:
        self.sites: list[dict[str, Any]] = request["sites"]
        self.refused: dict[str, str] = request["refused"]
        self._own = [WINDOWS_FOLDER] * (request["platform"] == "win32") + [OWN_FOLDER]
        self._natives = {*request["natives"], *_PRESENT}
        self._roots: list[str] = request["folders"]
        self._interpreted: list[str] = request["interpreted"]
        self._found: dict[str, Found | None] = {}
        # What was looked at in the program's folders. The rest never changes under one request.
        self.consulted: set[str] = set()

    @staticmethod
    def true_name(name: str) -> str:
        return _OTHER_NAMES.get(name, name)

    def find(self, name: str) -> Found | None:
        if name not in self._found:
            self._found[name] = self._search(name)
        return self._found[name]

    def consult(self, path: str, owner: str | int) -> str:
        if owner == PROGRAM:
            self.consulted.add(path)
        return path

    def _find_in(self, folder: str, name: str, owner: str | int) -> Found | None:
        stem = os.path.join(folder, *name.split("."))
        for file, is_package in (os.path.join(stem, "__init__.py"), True), (stem + ".py", False):
            if os.path.isfile(self.consult(file, owner)):
                return Found(owner, file, is_package)
        return None

    def is_compiled(self, name: str) -> bool:
        """Whether it is one of the program's modules that is not interpreted."""
        return any(self._find_in(folder, name, PROGRAM) for folder in self._roots)

    def _is_listed(self, name: str) -> bool:
        return any(fnmatchcase(name, pattern) for pattern in self._interpreted)

    def places(self, name: str) -> list[tuple[str, str | int]]:
        top = name.partition(".")[0]
        places: list[tuple[str, str | int]] = []
        if self._is_listed(name):
            places += [(folder, PROGRAM) for folder in self._roots]
        places += [(folder, OWN) for folder in self._own]
        if top in sys.stdlib_module_names:
            return [*places, (LIB_FOLDER, LIB)]
        for index, site in enumerate(self.sites):
            if top.lower() in site["top_level"]:
                places += [(folder, index) for folder in site["folders"]]
        return places

    def _search(self, name: str) -> Found | None:
        if name in self._natives:
            return Found(NATIVE, "", False)
        if name in unicode_tables.MODULES:
            return Found(LIB, "", False)
        if name in self.refused:
            return None
        places = self.places(name)
        for folder, owner in places:
            if found := self._find_in(folder, name, owner):
                return found
        for folder, owner in places:
            path = self.consult(os.path.join(folder, *name.split(".")), owner)
            if owner != OWN and os.path.isdir(path):
                return Found(owner, "", True)
        inner = name + "."
        if self.is_compiled(name):
            return Found(PROGRAM, "", True)
        if any(other.startswith(inner) for other in [*self._natives, *self._interpreted]):
            return Found(PROGRAM, "", True)
        return None

    def data_packages(self, name: str, found: Found) -> list[str]:
        """The packages inside this one that have no module but their `__init__.py`."""
        names = []
        for entry in os.scandir(self.consult(os.path.dirname(found.file), found.owner)):
            if entry.name.isidentifier() and entry.is_dir():
                files = os.listdir(self.consult(entry.path, found.owner))
                if [file for file in files if file.endswith(".py")] == ["__init__.py"]:
                    names += [f"{name}.{entry.name}"] * any(map(is_data, files))
        return sorted(names)

    def plug_ins(self) -> list[str]:
        """The modules that the packages' entry points name, but for their commands."""
        parser = ConfigParser(delimiters="=", interpolation=None, strict=False)
        names = []
        for site in self.sites:
            parser.clear()
            with suppress(Error, UnicodeError):
                file = os.path.join(os.path.dirname(site["metadata"]), "entry_points.txt")
                parser.read(file, "utf-8")
            groups = [
                parser[group] for group in parser.sections() if not group.endswith("_scripts")
            ]
            names += [
                re.split(r"[:\s\[]", value)[0] for group in groups for value in group.values()
            ]
        return names

    def matching(self, pattern: str) -> list[str]:
        """The modules that a name with `*` in it stands for."""
        package = pattern.partition("*")[0].rpartition(".")[0]
        names = []
        for root, owner in self.places(package + ".*") if package else []:
            top = self.consult(os.path.join(root, *package.split(".")), owner)
            for folder, _, files in os.walk(top):
                parent = os.path.relpath(self.consult(folder, owner), root).replace(os.sep, ".")
                stems = [file[:-3] for file in files if file.endswith(".py")]
                names += [f"{parent}.{stem}".removesuffix(".__init__") for stem in stems]
        return sorted(name for name in names if fnmatchcase(name, pattern))
