"""Checking and building."""

import contextlib
import dataclasses
import functools
import json
import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from postc import _binary
from postc._binary import BuildError, Diagnostic, StrPath


def check_source(
    source: str, filename: str = "source.py", *, standard: bool = False
) -> list[Diagnostic]:
    """The errors in a program that is one text. They are reported as being in `filename`."""
    with saved(source, filename) as path:
        ran = _binary.run("check", "--output-format=json", *["--standard"] * standard, path)
    if not ran.stdout:
        raise _binary.failure(ran)
    return renamed(_binary.read_diagnostics(ran.stdout), path, filename)


def build_file(
    path: StrPath,
    *,
    output: StrPath | None = None,
    target: StrPath | None = None,
    backend: str | None = None,
    standard: bool = False,
    flags: Sequence[str] = (),
) -> Path:
    """Run `postc build` on a file or folder, with any more `flags`. Returns the artifact's path."""
    if isinstance(flags, str):
        raise TypeError("`flags` is a list of words, not one string")
    named = {"output": output, "target": target, "backend": backend}
    words = [f"--{name}={os.fspath(value)}" for name, value in named.items() if value is not None]
    words += ["--standard"] * standard
    # With `./`, a name that starts with `-` is no flag.
    entry = os.path.join(".", path) if os.fspath(path).startswith("-") else path
    printed = _binary.output_of("build", entry, "--output-format=json", *words, *flags)
    return Path(printed.splitlines()[0]).resolve()


def build_source(
    source: str,
    *,
    filename: str = "source.py",
    output: StrPath | None = None,
    target: StrPath | None = None,
    backend: str | None = None,
    standard: bool = False,
    flags: Sequence[str] = (),
) -> Path:
    """The same for a text. With no `output`, it goes to a new folder that is the caller's."""
    build = functools.partial(
        build_file, target=target, backend=backend, standard=standard, flags=flags
    )
    with saved(source, filename) as path:
        try:
            if output is not None:
                return build(path, output=output)
            # As a project's, so that postc names the artifact and puts none in the working folder.
            entry = json.dumps(path.name, ensure_ascii=False)
            settings = f"[tool.postc]\nentry = {entry}\nout-dir = 'out'\n"
            path.with_name("pyproject.toml").write_text(settings, encoding="utf-8")
            artifact = build(path.parent)
        except BuildError as error:
            if not error.diagnostics:
                raise
            raise BuildError._of(renamed(error.diagnostics, path, filename)) from None
        if not artifact.is_relative_to(path.parent):
            return artifact
        folder = tempfile.mkdtemp(prefix="postc-")
        shutil.copytree(artifact.parent, folder, dirs_exist_ok=True)
        return Path(folder, artifact.name)


def available_backends() -> list[str]:
    """The names of the backends that can be used on this machine."""
    backends = json.loads(_binary.output_of("backends", "--output-format=json"))
    return [backend["name"] for backend in backends if backend["unavailable"] is None]


@contextlib.contextmanager
def saved(source: str, filename: str) -> Iterator[Path]:
    """The text as a file, in a project of its own so that no other's settings apply."""
    with tempfile.TemporaryDirectory(prefix="postc-") as folder:
        name = Path(filename).name
        path = Path(folder, name if name.endswith(".py") else "source.py").resolve()
        path.write_text(source, encoding="utf-8", newline="")
        path.with_name("pyproject.toml").touch()
        yield path


def renamed(diagnostics: list[Diagnostic], path: Path, filename: str) -> list[Diagnostic]:
    return [
        dataclasses.replace(it, file=filename) if Path(it.file).resolve() == path else it
        for it in diagnostics
    ]
