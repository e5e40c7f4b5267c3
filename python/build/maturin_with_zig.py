"""Builds postc's own wheel: maturin, with zig as the C compiler on a machine that has no `cc`."""

import importlib.util
import os
import shlex
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import maturin
from maturin import (  # noqa: F401
    build_editable,
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    prepare_metadata_for_build_wheel,
)

Settings = Mapping[str, Any] | None


def get_requires_for_build_wheel(config_settings: Settings = None) -> list[str]:
    linker = [] if shutil.which("cc") else ["ziglang==0.15.2"]
    return [*maturin.get_requires_for_build_wheel(config_settings), *linker]


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    ziglang = importlib.util.find_spec("ziglang")
    with tempfile.TemporaryDirectory() as folder:
        if not shutil.which("cc") and ziglang and ziglang.origin:
            zig = shlex.quote(str(Path(ziglang.origin).with_name("zig")))
            # With no target named, zig would look for the system's C library through a C compiler.
            is_glibc = "CS_GNU_LIBC_VERSION" in os.confstr_names
            libc = os.confstr("CS_GNU_LIBC_VERSION") if is_glibc else None
            abi = f"gnu.{libc.split()[-1]}" if libc else "musl"
            target = f"{os.uname().machine}-linux-{abi}"
            # It comes last, to win over the name that Rust's `cc` crate gives.
            for tool, last in (("cc", f"--target={target}"), ("ar", "")):
                Path(folder, tool).write_text(f'#!/bin/sh\nexec {zig} {tool} "$@" {last}\n')
                Path(folder, tool).chmod(0o755)
            os.environ["PATH"] += os.pathsep + folder
        return str(maturin.build_wheel(wheel_directory, config_settings, metadata_directory))
