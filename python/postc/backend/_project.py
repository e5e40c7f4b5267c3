"""The project in the working folder, as its `pyproject.toml` describes it."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pyproject_metadata import ConfigurationError, StandardMetadata

from postc import _binary
from postc._binary import BuildError


def is_package(folder: Path) -> bool:
    return (folder / "__init__.py").is_file()


@dataclass(frozen=True)
class Entry:
    """What becomes one extension module: a file, or a package's folder."""

    path: Path

    @property
    def top(self) -> Path:
        """The outermost package that holds it, or else itself."""
        top = self.path
        while top.parent != Path() and is_package(top.parent):
            top = top.parent
        return top

    @property
    def root(self) -> Path:
        """The folder that imports of it start in."""
        return self.top.parent


@dataclass(frozen=True)
class Project:
    metadata: StandardMetadata
    entries: list[Entry]
    name: str | None
    search_paths: list[Path]

    @staticmethod
    def read() -> "Project":
        try:
            document = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8-sig"))
            metadata = StandardMetadata.from_pyproject(document, allow_extra_keys=False)
        except (ConfigurationError, ValueError) as error:
            raise BuildError(f"pyproject.toml is not valid: {error}") from None
        if metadata.dynamic:
            raise BuildError(f"postc computes no metadata; give `{metadata.dynamic[0]}` a value")
        # Only the binary knows [tool.postc] whole. Whichever file it checks, it reads the table
        # first, and prints no list of diagnostics if that is faulty.
        checked = _binary.run("check", "--output-format=json", "pyproject.toml")
        if not checked.stdout:
            raise _binary.failure(checked)
        table: dict[str, Any] = document.get("tool", {}).get("postc", {})
        if table.get("kind", "ext-module") != "ext-module":
            raise BuildError(f"a wheel holds extension modules, but `kind` is `{table['kind']}`")
        paths = table.get("entry") or find_entry(normalised(metadata.name))
        entries = [read_entry(path) for path in ([paths] if isinstance(paths, str) else paths)]
        search_paths = [Path(path) for path in table.get("search-paths", [])]
        return Project(metadata, entries, table.get("name"), search_paths)

    @property
    def file_stem(self) -> str:
        return f"{normalised(self.metadata.name)}-{self.metadata.version}"

    @property
    def licences(self) -> list[Path]:
        file = getattr(self.metadata.license, "file", None)
        return [*(self.metadata.license_files or []), *([file] if file else [])]


def normalised(name: str) -> str:
    return re.sub(r"[-_.]+", "_", name).lower()


def find_entry(name: str) -> str:
    for place in (name, f"src/{name}"):
        if is_package(Path(place)):
            return place
        if Path(f"{place}.py").is_file():
            return f"{place}.py"
    raise BuildError(f"there is no package or module `{name}` here or in src; set `entry`")


def read_entry(text: str) -> Entry:
    path, project = Path(text).resolve(), Path().resolve()
    if path.name in ("__init__.py", "__post__.py"):
        path = path.parent
    if project not in path.parents or not (path.is_file() or is_package(path)):
        raise BuildError(f"the entry `{text}` is not a module or package inside the project")
    return Entry(path.relative_to(project))
