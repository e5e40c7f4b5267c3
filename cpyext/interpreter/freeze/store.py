"""Compiled modules, kept between builds."""

from __future__ import annotations

import hashlib
import marshal
import os
import sys
import warnings
import zlib
from typing import Any, NamedTuple

import unicode_tables
from finding import OWN, Found

# Among the words of code that imports a module by a computed name, or has such an escape in a text.
COMPUTES_IMPORT, NAMED_ESCAPE = "import", "\\N{"


class Compiled(NamedTuple):
    parts: list[tuple[Any, ...]]
    stars: list[str]
    public: list[str]
    size: int
    stored: bytes
    # Why it does not compile.
    error: str = ""


def deflated(data: bytes) -> bytes:
    return zlib.compress(data, 9, -15)


def embedded_path(name: str, found: Found) -> str:
    return name.replace(".", "/") + ("/__init__.py" if found.is_package else ".py")


class Store:
    def __init__(self, request: dict[str, Any]) -> None:
        self._folder, self._platform = request["cache"], request["platform"]
        self._optimize: int = request["optimize"]
        self._key = repr((request["key"], sys.version, self._platform, self._optimize))

    def compiled(self, name: str, found: Found) -> Compiled:
        source = b""
        if found.file:
            with open(found.file, "rb") as file:
                source = file.read()
        key = f"{self._key} {name} {found.is_package} {found.owner == OWN}".encode()
        entry = os.path.join(self._folder, hashlib.sha256(key + source).hexdigest()[:32])
        try:
            with open(entry, "rb") as file:
                return Compiled(*marshal.loads(zlib.decompress(file.read())))
        except (OSError, zlib.error):
            pass
        made = self._compile(name, found, source)
        os.makedirs(self._folder, exist_ok=True)
        with open(staged := f"{entry}-{os.getpid()}", "wb") as file:
            # For its checksum.
            file.write(zlib.compress(marshal.dumps(tuple(made)), 0))
        os.replace(staged, entry)
        return made

    def _compile(self, name: str, found: Found, source: bytes) -> Compiled:
        import bytecode
        from summary import Summary

        source = unicode_tables.source_of(name) if name in unicode_tables.MODULES else source
        path, is_own = embedded_path(name, found), found.owner == OWN
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = bytecode.parse(source, path, is_own)
                data = marshal.dumps(bytecode.translate(tree, path, is_own, self._optimize))
            summary = Summary(tree, name, found.is_package, self._platform).plain()
        except (SyntaxError, ValueError, RecursionError) as error:
            return Compiled([], [], [], 0, b"", f"`{path}` is not valid Python: {error}")
        return Compiled(summary[0], summary[1], summary[2], len(data), deflated(data))
