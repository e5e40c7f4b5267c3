"""The embedded files: modules, their packages' data, and what says which package is which."""

from __future__ import annotations

import os
import sys
from typing import Any

from closure import Closure
from finding import LIB, NATIVE, OWN, Finder, is_data
from store import deflated, embedded_path

_METADATA = ("METADATA", "RECORD", "entry_points.txt", "top_level.txt")


class Archive:
    def __init__(self, closure: Closure, finder: Finder) -> None:
        self._finder = finder
        # Each has its owner, its size and its compressed bytes.
        self._files: dict[str, tuple[str | int, int, bytes]] = {}
        self._add("_postc/standard", OWN, " ".join(sorted(sys.stdlib_module_names)).encode())
        for name, found in closure.modules.items():
            if found.owner == NATIVE:
                continue
            compiled = closure.compiled(name)
            self._files[embedded_path(name, found)] = found.owner, compiled.size, compiled.stored
            if found.is_package and found.file and found.owner not in (LIB, OWN):
                self._add_data(os.path.dirname(found.file), name.replace(".", "/"), found.owner)
        if "importlib.metadata" in closure.modules:
            for index, site in enumerate(finder.sites):
                self._add_metadata(site, index)

    def _add(self, path: str, owner: str | int, data: bytes) -> None:
        self._files[path] = owner, len(data), deflated(data)

    def _add_file(self, path: str, owner: str | int, source: str) -> None:
        with open(self._finder.consult(source, owner), "rb") as file:
            self._add(path, owner, file.read())

    def _add_data(self, folder: str, place: str, owner: str | int) -> None:
        """A package inside it brings its own, if it is imported."""
        for entry in os.scandir(self._finder.consult(folder, owner)):
            path = f"{place}/{entry.name}"
            if entry.is_file() and is_data(entry.name):
                self._add_file(path, owner, entry.path)
            elif entry.is_dir(follow_symlinks=False) and is_data(entry.name):
                if "__init__.py" not in os.listdir(self._finder.consult(entry.path, owner)):
                    self._add_data(entry.path, path, owner)

    def _add_metadata(self, site: dict[str, Any], index: int) -> None:
        folder = site["requirement"].replace("-", "_").replace("==", "-") + ".dist-info"
        beside = os.path.dirname(site["metadata"])
        if beside.endswith(".dist-info"):
            folder = os.path.basename(beside)
        for name in _METADATA:
            source = site["metadata"] if name == "METADATA" else os.path.join(beside, name)
            if os.path.isfile(source):
                self._add_file(f"{folder}/{name}", index, source)

    def write(self, path: str) -> list[dict[str, Any]]:
        """Returns the table of contents, in the order of C's `strcmp`."""
        table = []
        with open(path, "wb") as file:
            for name in sorted(self._files, key=os.fsencode):
                owner, size, stored = self._files[name]
                whose = {"site": owner} if isinstance(owner, int) else owner
                table.append({"path": name, "owner": whose, "size": size, "stored": len(stored)})
                file.write(stored)
        return table
