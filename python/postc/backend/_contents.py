"""The files of a wheel and of a source archive, by their names in it."""

import ast
import os
from collections.abc import Iterator
from pathlib import Path

from postc._api import build_file
from postc.backend._platforms import Platform
from postc.backend._project import Entry, Project

Files = dict[str, bytes]

COMPILED = "_compiled"
"""The module that holds the exports of an entry that is a package."""


def wheel(project: Project, platform: Platform, scratch: Path) -> Files:
    files: Files = {}
    for entry in project.entries:
        for path in walk(entry.top) if entry.top.is_dir() else ():
            files[path.relative_to(entry.root).as_posix()] = path.read_bytes()
    for entry in project.entries:
        add_module(files, entry, project.name, platform, scratch)
    return files


def add_module(
    files: Files, entry: Entry, name: str | None, platform: Platform, scratch: Path
) -> None:
    place = entry.path.relative_to(entry.root).with_suffix("")
    source = entry.path
    if entry.path.is_dir():
        place /= COMPILED
        source /= "__post__.py" if (source / "__post__.py").is_file() else "__init__.py"
    if name:
        place = place.with_name(name.rpartition(".")[2])
    binary = build_file(
        source,
        output=scratch / f"{place}{platform.suffix}",
        target=platform.target,
        flags=["--ext-module", f"--module-name={'.'.join(place.parts)}"],
    )
    stub = binary.with_name(f"{place.name}.pyi").read_bytes()
    files[f"{place}{platform.suffix}"] = binary.read_bytes()
    if f"{place}.py" not in files:
        files.setdefault(f"{place}.pyi", stub)
    if entry.path.is_dir():
        init = f"{place.with_name('__init__.py')}"
        files[init] = redirect(
            files[init], place, defined_names(stub), source.name == "__init__.py"
        )


def defined_names(stub: bytes) -> set[str]:
    names = set()
    for statement in ast.parse(stub).body:
        match statement:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names.add(name)
            case ast.AnnAssign(target=ast.Name(id=name)) | ast.Assign(targets=[ast.Name(id=name)]):
                names.add(name)
    return names


def redirect(init: bytes, module: Path, exports: set[str], is_entry: bool) -> bytes:
    """A package's `__init__.py`, with the imports of its own modules' exports led to `module`.

    A statement is replaced within its own lines, so that tracebacks keep their numbers.
    """
    lines = init.splitlines(keepends=True)
    for statement in reversed(ast.parse(init).body):
        if not isinstance(statement, ast.ImportFrom):
            continue
        if statement.level == 0 and (statement.module or "").split(".")[0] != module.parts[0]:
            continue
        kept, moved = [], []
        for alias in statement.names:
            bound = alias.asname or alias.name
            export = bound if is_entry else alias.name
            if export not in exports:
                kept.append(alias)
            if export in exports or export == "*":
                moved.append(ast.alias(export, alias.asname))
        if not moved:
            continue
        parts = [ast.ImportFrom(statement.module, kept, statement.level)] if kept else []
        text = "; ".join(map(ast.unparse, [*parts, ast.ImportFrom(module.name, moved, 1)]))
        first, last = statement.lineno - 1, (statement.end_lineno or statement.lineno) - 1
        mark = b"\xef\xbb\xbf" if lines[first].startswith(b"\xef\xbb\xbf") else b""
        before = lines[first][: len(mark) + statement.col_offset]
        after = lines[last].removeprefix(mark)[statement.end_col_offset :]
        lines[first : last + 1] = [before + text.encode() + after, *[b"\n"] * (last - first)]
    return b"".join(lines)


def sdist(project: Project) -> Files:
    """Only what a build can need, so that nothing private is published by accident."""
    readme = project.metadata.readme.file if project.metadata.readme else None
    paths = [Path("pyproject.toml"), *project.licences, *([readme] if readme else [])]
    paths += [path for path in walk(Path()) if path.suffix in (".py", ".pyi")]
    paths += [path for entry in project.entries for path in walk(entry.top)]
    return {path.as_posix(): path.read_bytes() for path in paths}


def walk(top: Path) -> Iterator[Path]:
    """The files under a folder, but for hidden ones, environments and what builds leave."""
    for folder, folders, names in os.walk(top, followlinks=True):
        outputs = ["build", "dist"] if folder == "." else []
        folders[:] = [
            name
            for name in folders
            if not name.startswith(".")
            and name not in ("__pycache__", *outputs)
            and not Path(folder, name, "pyvenv.cfg").exists()
        ]
        for path in (Path(folder, name) for name in names if not name.startswith(".")):
            if path.suffix not in (".so", ".pyd", ".pyc") and path.is_file():
                yield path
