"""The modules that a program may import.

An import inside a standard module's function is followed only if some code that can run mentions
that function, or else every program would hold most of the library. All of a package's imports are
followed, but for those that a module's `__getattr__` makes for a name that nothing mentions.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from encodings.aliases import aliases
from typing import Any

from finding import LIB, NATIVE, OWN, PROGRAM, Finder, Found
from store import COMPUTES_IMPORT, NAMED_ESCAPE, Compiled, Store

# The interpreter's C imports these.
_ALWAYS = """
importlib._bootstrap _postc.aliases _postc.boot _postc.compiled _postc.likenesses _postc.reports
_postc.statements _postc.streams _postc.system _postc.warning _codecs _thread _weakref copyreg
encodings.ascii encodings.latin_1 encodings.utf_8
"""
# Their strings name every encoding.
_TABLES = ("encodings", "locale", "email.charset", "_codecs", "_postc")
# The first does without the second, where there are no source files and the locale is UTF-8.
_SPARED = {("_pyio", "locale"), ("warnings", "linecache")}
# These are imported for them by a computed name, or by the loader of embedded modules.
_HELPERS = {
    "encodings.idna": ["encodings.punycode"],
    "sysconfig": ["_sysconfigdata__linux_"],
    "urllib.request": ["ftplib", "mimetypes"],
    "importlib.metadata": ["importlib.machinery"],
    "importlib.resources": ["importlib.resources.readers"],
}
# The C of each calls this function, if some code mentions that attribute.
_CALLED = {"_datetime": (".strptime", "_strptime", "_strptime_datetime")}
# These look a character's name up only for that escape, and the table of names is large.
_ESCAPING, _LOOKUP = ("re._parser", "_postc.compiler.strings"), "unicodedata.lookup"
# It runs alone, and its package is much larger.
_WITHOUT_PARENT = "importlib._bootstrap"


class Closure:
    def __init__(self, request: dict[str, Any], finder: Finder, store: Store) -> None:
        self.modules: dict[str, Found] = {}
        # The top-level names that were looked for in vain.
        self.absent: set[str] = set()
        self._finder, self._store = finder, store
        self._compiled: dict[str, Compiled] = {}
        self._failures: dict[str, str] = {}
        self._words: set[str] = set()
        self._stars: dict[str, list[str]] = {}
        self._waiting: dict[str, list[tuple[str, tuple[Any, ...]]]] = {}
        self._due: list[tuple[str, tuple[Any, ...]]] = []
        paths = ["ntpath", "posixpath"]
        self._path, other_path = paths if request["platform"] == "win32" else paths[::-1]
        self._spared = {*_SPARED, ("os", other_path)}
        self._program_words: list[str] = request["words"]
        self._program_tops = {name.partition(".")[0] for name in request["roots"]}
        self._native_imports: dict[str, list[str]] = request["natives"]

        listed = [
            name
            for pattern in request["include"]
            for name in (finder.matching(pattern) if "*" in pattern else [pattern])
        ]
        needed = [*request["roots"], *[name for name in request["include"] if "*" not in name]]
        self.failures = {name: why for name in needed if (why := self._failure(name))}
        for name in [*_ALWAYS.split(), *needed, *listed, *request["possible"]]:
            self._add(name)
        for name in self.modules.keys() & listed:
            self._mention_all(name)
        self._mention([NAMED_ESCAPE for word in self._program_words if NAMED_ESCAPE in word])
        self._mention(["." + word for word in self._program_words])
        self._add_encodings(self._program_words)
        for word in self._program_words:
            self._add_if_foreign(word)
        self._run_all()
        if "inspect" in self.modules or "typing.get_type_hints" in self._words:
            for name in request["annotating"]:
                self._add(name)
            self._run_all()

    def _run_all(self) -> None:
        while self._due:
            self._run(*self._due.pop())

    def compiled(self, name: str) -> Compiled:
        if name not in self._compiled:
            found = self._finder.find(name)
            is_python = found is not None and found.owner != NATIVE
            self._compiled[name] = (
                self._store.compiled(name, found)
                if found and is_python
                else Compiled([], [], [], 0, b"")
            )
        return self._compiled[name]

    def offers(self, name: str, seen: tuple[str, ...] = ()) -> list[str]:
        """The names that `from name import *` appears to bring."""
        compiled = self.compiled(name)
        others = [star for star in compiled.stars if star not in seen]
        return compiled.public + [
            each for star in others for each in self.offers(star, (*seen, name))
        ]

    def wanted_of_compiled(self) -> dict[str, list[str]]:
        """The program's compiled modules that are imported here, with the names that are used."""
        empty = [name for name, it in self.modules.items() if it.owner == PROGRAM and not it.file]
        wanted: dict[str, list[str]] = {
            name: [] for name in empty if self._finder.is_compiled(name)
        }
        for module, _, name in (word.rpartition(".") for word in self._words):
            wanted.get(module, []).append(name)
        return wanted

    def _failure(self, name: str) -> str:
        """Why importing it must fail, or nothing."""
        name = self._finder.true_name(name)
        if name not in self._failures:
            self._failures[name] = ""
            self._failures[name] = self._find_failure(name)
        return self._failures[name]

    def _find_failure(self, name: str) -> str:
        parent = name.rpartition(".")[0]
        if parent and name != _WITHOUT_PARENT and (why := self._failure(parent)):
            return why
        if name in self._finder.refused:
            return self._finder.refused[name]
        if self._maker_of(name):
            return ""
        if self._finder.find(name) is None:
            self.absent.add(name.partition(".")[0])
            return f"there is no module `{name}`"
        compiled = self.compiled(name)
        for module in self._sure_imports(compiled):
            if (why := self._failure(module)) and not self._may_be_made(module):
                return why if " imports `" in why else f"`{name}` imports `{module}`, and {why}"
        return compiled.error

    def _sure_imports(self, compiled: Compiled) -> Iterator[str]:
        """A name in a `from` import counts if it is a module of a package with no code."""
        for module, names, is_sure in compiled.parts[0][3] if compiled.parts else []:
            if not is_sure:
                continue
            yield module
            package = self.compiled(module)
            for each in names if len(package.parts) == 1 and not package.parts[0][3] else []:
                inner = f"{module}.{each}"
                if inner not in package.parts[0][1] and self._finder.find(inner) is not None:
                    yield inner

    def _maker_of(self, name: str) -> str:
        """A package's single file that this name is below, which alone can make such a module."""
        parent = name.rpartition(".")[0]
        found = self._finder.find(parent) if parent else None
        if found is None:
            return parent and self._maker_of(parent)
        return parent if isinstance(found.owner, int) and not found.is_package else ""

    def _may_be_made(self, name: str) -> bool:
        """A module may put others below its name in `sys.modules`, as `six.moves` is."""
        parent = name.rpartition(".")[0]
        if not parent or self._finder.find(name) is not None:
            return False
        found = self._finder.find(parent)
        return self._may_be_made(parent) if found is None else not self._failure(parent)

    def _add(self, name: str) -> None:
        name = self._finder.true_name(name)
        parent = name.rpartition(".")[0]
        if name in self.modules or not name:
            return
        if parent and name != _WITHOUT_PARENT:
            self._add(parent)
        found = self._finder.find(name)
        if found is None and self._maker_of(name):
            # Such a name mostly ends in that of the module that it stands for.
            for start in [at + 1 for at, letter in enumerate(name) if letter == "."]:
                self._add_if_there(name[start:])
                self._add_if_there(name[start:].replace("_", ".").strip("."))
        if self._failure(name) or found is None:
            return
        self.modules[name] = found
        compiled = self.compiled(name)
        for other in self._native_imports.get(name) or _HELPERS.get(name, []):
            self._add(other)
        if found.is_package and found.file and found.owner not in (LIB, OWN):
            for other in self._finder.data_packages(name, found):
                self._add(other)
            if self._computes_import(name):
                self._offer_lazily(name)
        for other in self._finder.plug_ins() if name == "importlib.metadata" else []:
            self._add(other)
        if name in _CALLED:
            word, module, function = _CALLED[name]
            self._schedule(name, ((word,), [], [], [(module, (function,), False)]))
        self._stars[name] = compiled.stars
        self._mention([name + ".__getattr__"])
        if compiled.stars:
            # Only its own names: a submodule's would double in number with each star.
            parted = [word.rpartition(".") for word in self._words]
            used = [last for module, _, last in parted if module == name]
            self._mention([f"{star}.{last}" for star in compiled.stars for last in used])
        if name.partition(".")[0] in self._program_tops:
            self._mention([f"{name}.{word}" for word in self._program_words])
        for part in compiled.parts:
            may_wait = found.owner in (LIB, OWN) or name + ".__getattr__" in part[0]
            self._schedule(name, part if may_wait else ((), *part[1:]))

    def _schedule(self, name: str, part: tuple[Any, ...]) -> None:
        lacking = [word for word in part[0] if word not in self._words]
        (self._waiting.setdefault(lacking[0], []) if lacking else self._due).append((name, part))

    def _mention(self, words: list[str]) -> None:
        for word in words:
            if word not in self._words:
                self._words.add(word)
                for name, part in self._waiting.pop(word, []):
                    self._schedule(name, part)
                module, _, last = word.rpartition(".")
                if module in self._stars or module == "os.path":
                    sources = self._stars.get(module, [self._path])
                    self._mention([f"{star}.{last}" for star in sources])

    def _mention_all(self, module: str) -> None:
        self._mention([need for part in self.compiled(module).parts for need in part[0]])

    def _run(self, name: str, part: tuple[Any, ...]) -> None:
        _, words, texts, imports = part
        if name in _ESCAPING and _LOOKUP in words and NAMED_ESCAPE not in self._words:
            words = [word for word in words if word != _LOOKUP]
            self._schedule(name, ((NAMED_ESCAPE,), [_LOOKUP], [], []))
        owner = self.modules[name].owner
        self._mention([word for word in words if word != NAMED_ESCAPE or owner not in (LIB, OWN)])
        for module, names, _ in imports:
            if name in (_WITHOUT_PARENT, "_postc.boot") or (name, module) in self._spared:
                continue
            self._add(module)
            for each in names if self._maker_of(module) else ():
                self._add(f"{module}.{each}")
            found = self.modules.get(module)
            if found is not None and found.is_package:
                for each in self.offers(module) if "*" in "".join(names) else names:
                    self._add_if_there(f"{module}.{each}")
            if found is not None and names != ("**",):
                # What a package takes from its modules, it offers to all.
                self._mention([f"{module}.{each}" for each in names])
            elif found is not None:
                self._mention_all(module)
        if owner not in (LIB, OWN):
            computes = self._computes_import(name)
            for text in texts:
                self._add_if_named(name, text, computes)
        for text in texts:
            self._add_if_foreign(text)
        if not name.startswith(_TABLES):
            self._add_encodings(texts)

    def _add_if_there(self, name: str) -> None:
        if self._finder.find(name) is not None:
            self._add(name)

    def _computes_import(self, name: str) -> bool:
        return any(COMPUTES_IMPORT in part[1] for part in self.compiled(name).parts)

    def _offer_lazily(self, package: str) -> None:
        """Its `__getattr__` may import each of its modules when that is asked for."""
        for other in self._finder.matching(package + ".*"):
            parent, _, stem = other.rpartition(".")
            if parent == package:
                self._schedule(package, (("." + stem,), [], [], [(other, (), False)]))

    def _add_if_foreign(self, text: str) -> None:
        """A dotted text may name another package's module, as one that only holds data."""
        top, dot, _ = text.partition(".")
        if dot and top.isidentifier() and top not in sys.stdlib_module_names:
            if not any(top.lower() in site["top_level"] for site in self._finder.sites):
                self.absent.add(top)
            elif all(text.split(".")):
                self._add_if_there(text)

    def _add_if_named(self, user: str, text: str, computes: bool) -> None:
        """A package may import its own modules by their names, or by those of what they hold.

        Where it computes a name, the text may be only the start, such as its folder of plug-ins.
        """
        top = user.partition(".")[0]
        name = text.partition(":")[0]
        if name.startswith(".") and name != ".":
            name = (user if self.modules[user].is_package else user.rpartition(".")[0]) + name
        if not name.startswith(top + ".") or ".." in name:
            return
        self._add_if_there(name.removesuffix("."))
        self._add_if_there(name.rpartition(".")[0])
        if computes:
            start = name if name.endswith((".", "_")) else name + "."
            for other in self._finder.matching(start + "*"):
                if "." not in other[len(start) :] and not other.endswith("__main__"):
                    self._add(other)

    def _add_encodings(self, texts: list[str]) -> None:
        for text in texts:
            name = re.sub(r"[-_ ]+", "_", text.lower())
            name = aliases.get(name, name)
            if name in _ENCODINGS or name.startswith(_FAMILIES) and name.isidentifier():
                self._add_if_there("encodings." + name)


_ENCODINGS = {*aliases.values(), "idna", "punycode", "raw_unicode_escape", "unicode_escape"}
_FAMILIES = ("cp", "iso8859", "koi8", "mac_", "utf_")
