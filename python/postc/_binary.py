"""Finds and runs the `postc` binary, and reads its errors."""

import functools
import importlib.metadata
import importlib.util
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path

StrPath = str | os.PathLike[str]


@dataclass(frozen=True, kw_only=True)
class Diagnostic:
    """One error in a program. Lines and columns count from 1, and the end is exclusive."""

    code: str
    message: str
    hint: str | None
    file: str
    line: int
    column: int
    end_line: int
    end_column: int

    def __str__(self) -> str:
        hint = f"\n  hint: {self.hint}" if self.hint else ""
        return f"{self.file}:{self.line}:{self.column}: {self.code} {self.message}{hint}"


class BuildError(RuntimeError):
    """postc could not do what was asked. `diagnostics` is empty unless the program is the cause."""

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics)

    @staticmethod
    def _of(diagnostics: Sequence[Diagnostic]) -> "BuildError":
        return BuildError("\n".join(map(str, diagnostics)), diagnostics)


@functools.cache
def find() -> Path:
    """The binary that was installed with this package, since no other need have its version."""
    # `pip install --target` moves the binary here, and leaves its record behind.
    places = [Path(__file__).parent.parent / "bin" / "postc"]
    for distribution in importlib.metadata.distributions(name="postc"):
        files = distribution.files or []
        places += [Path(file.locate()) for file in files if file.parts[-2:] == ("bin", "postc")]
    for place in places:
        if place.is_file():
            return place.resolve()
    raise BuildError("the `postc` binary is not installed with its package; install postc again")


def environment() -> dict[str, str]:
    """This process's, with what makes the binary use this Python and its packages."""
    variables = dict(os.environ)
    ziglang = importlib.util.find_spec("ziglang")
    if not variables.get("POSTC_ZIG") and ziglang and ziglang.origin:
        variables["POSTC_ZIG"] = str(Path(ziglang.origin).with_name("zig"))
    if not variables.get("POSTC_PYTHON"):
        variables["POSTC_PYTHON"] = sys.executable
    return variables


def run(*arguments: StrPath) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [find(), "--quiet", *arguments],
        env=environment(),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
    )


def output_of(*arguments: StrPath) -> str:
    ran = run(*arguments)
    if ran.returncode != 0:
        raise failure(ran)
    return ran.stdout


def read_diagnostics(text: str) -> list[Diagnostic]:
    names = [field.name for field in fields(Diagnostic)]
    return [Diagnostic(**{name: item[name] for name in names}) for item in json.loads(text)]


def failure(ran: subprocess.CompletedProcess[str]) -> BuildError:
    # Diagnostics are last, after any warning; a tool's own output is indented.
    _, start, rest = f"\n{ran.stderr}".partition("\n[\n")
    if start:
        return BuildError._of(read_diagnostics(start + rest))
    message = ran.stderr.strip().removeprefix("error: ")
    return BuildError(message or f"postc ended with status {ran.returncode}")
