"""Backends that are Python classes. `docs/backends.md` says how to write one."""

import importlib.metadata
import json
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Protocol

from postc import _binary

__all__ = [
    "Backend",
    "BackendUnsupportedError",
    "Capabilities",
    "Module",
    "RuntimeUnit",
    "Toolchain",
    "emit_module",
    "get_backend",
]

_GROUP = "postc.backends"
_BUILT_IN = ("c", "llvm", "qbe")
_MEMBERS = (
    "name",
    "source_extension",
    "capabilities",
    "emit",
    "compile_object",
    "runtime_sources",
    "is_available",
)


class BackendUnsupportedError(Exception):
    """A backend cannot do a job. With an instruction's `location`, the user is shown that line."""

    def __init__(self, message: str, location: Mapping[str, int] | None = None) -> None:
        super().__init__(message)
        self.location = location


@dataclass(frozen=True, kw_only=True)
class Capabilities:
    """What a backend can compile. postc asks before it builds."""

    complex: bool = True
    ext_module: bool = True
    float16: bool = True
    vectors: bool = False
    targets: Sequence[str] | None = None
    """Names of targets, or of architectures. None for all."""


@dataclass(frozen=True)
class RuntimeUnit:
    """A C file that the emitted code needs. Its name has no suffix."""

    name: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Module:
    """The part of a program that becomes one object file."""

    name: str
    index: int
    """The `unit` of its functions. Unit 0 also defines the data that must exist once."""
    program: Mapping[str, Any] = field(repr=False)
    """The whole program, as `docs/ir.md` describes it. Changing it has no effect."""
    _c_text: str = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Toolchain:
    """The C compiler, set up for the target and the kind of artifact."""

    arch: str
    c_compiler: Sequence[str]

    def compile(self, source: Path, output: Path, flags: Sequence[str] = ()) -> None:
        """Compile C, assembly or LLVM's IR, going by the file's suffix."""
        command = [*self.c_compiler, *flags, "-c", str(source), "-o", str(output)]
        ran = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if ran.returncode != 0:
            raise _binary.BuildError(ran.stderr or f"the C compiler's status was {ran.returncode}")


class Backend(Protocol):
    """The contract. A backend need not inherit from this."""

    @property
    def name(self) -> str: ...
    @property
    def source_extension(self) -> str: ...
    @property
    def capabilities(self) -> Capabilities: ...
    def emit(self, module: Module) -> str: ...
    def compile_object(self, source: Path, output: Path, toolchain: Toolchain) -> None: ...
    def runtime_sources(self, modules: Sequence[Module]) -> Sequence[RuntimeUnit]: ...
    def is_available(self) -> bool: ...


def emit_module(module: Module) -> str:
    """What the C backend emits for a module."""
    return module._c_text


def get_backend(name: str) -> Backend:
    """The backend of this name. Raises `BuildError` if there is none."""
    if name == "c":
        return _Native("c", "c", Capabilities(vectors=True), is_usable=True)
    entry_points = importlib.metadata.entry_points(group=_GROUP)
    if name in entry_points.names and name not in _BUILT_IN:
        return _load(entry_points[name])
    facts = json.loads(_binary.output_of("backend-info", "--output-format=json", "--", name))
    known = {member.name: facts["capabilities"][member.name] for member in fields(Capabilities)}
    is_usable = facts["unavailable"] is None
    return _Native(name, facts["source_extension"], Capabilities(**known), is_usable)


def _load(entry_point: importlib.metadata.EntryPoint) -> Backend:
    found = entry_point.load()
    backend: Backend = found() if callable(found) else found
    if missing := [member for member in _MEMBERS if not hasattr(backend, member)]:
        raise _binary.BuildError(f"the backend {entry_point.value} lacks {', '.join(missing)}")
    return backend


@dataclass(frozen=True)
class _Native:
    """A backend that is not a Python class."""

    name: str
    source_extension: str
    capabilities: Capabilities
    is_usable: bool

    def emit(self, module: Module) -> str:
        if self.name != "c":
            raise BackendUnsupportedError(f"Python can delegate to `c`, but not to `{self.name}`")
        return emit_module(module)

    def compile_object(self, source: Path, output: Path, toolchain: Toolchain) -> None:
        toolchain.compile(source, output)

    def runtime_sources(self, modules: Sequence[Module]) -> Sequence[RuntimeUnit]:
        return []

    def is_available(self) -> bool:
        return self.is_usable
