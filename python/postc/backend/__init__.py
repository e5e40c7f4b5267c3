"""A PEP 517 build backend: a POST package as an abi3 wheel. `docs/wheels.md` describes it."""

import contextlib
import sys
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from postc._binary import BuildError
from postc.backend import _archives, _contents, _platforms
from postc.backend._project import Project

__all__ = ["build_editable", "build_sdist", "build_wheel"]

_Settings = Mapping[str, str | list[str]] | None


def build_wheel(
    wheel_directory: str, config_settings: _Settings = None, metadata_directory: str | None = None
) -> str:
    with _reporting(), tempfile.TemporaryDirectory() as scratch:
        project = Project.read()
        platform = _platforms.choose(_target(config_settings))
        files = _contents.wheel(project, platform, Path(scratch))
        return _archives.wheel(Path(wheel_directory), project, f"cp311-abi3-{platform.tag}", files)


def build_editable(
    wheel_directory: str, config_settings: _Settings = None, metadata_directory: str | None = None
) -> str:
    """Compiles nothing: the source runs under CPython, so an edit counts at once."""
    with _reporting():
        project = Project.read()
        roots = dict.fromkeys(entry.root for entry in project.entries)
        paths = "".join(f"{root.resolve()}\n" for root in (*roots, *project.search_paths))
        files = {f"{project.file_stem}.pth": paths.encode()}
        return _archives.wheel(Path(wheel_directory), project, "py3-none-any", files)


def build_sdist(sdist_directory: str, config_settings: _Settings = None) -> str:
    with _reporting():
        project = Project.read()
        return _archives.sdist(Path(sdist_directory), project, _contents.sdist(project))


def _target(settings: _Settings) -> str | None:
    if unknown := [name for name in settings or () if name != "target"]:
        raise BuildError(f"unknown setting `{unknown[0]}`; the only one is `target`")
    target = (settings or {}).get("target")
    if isinstance(target, list):
        raise BuildError("a wheel has one `target`; build each on its own")
    return target


@contextlib.contextmanager
def _reporting() -> Iterator[None]:
    """The user's mistake is shown as a message, not as a traceback."""
    try:
        yield
    except BuildError as error:
        sys.exit(f"error: {error}")
