"""The wheel's platform tag for each target."""

import platform
import re
from dataclasses import dataclass

from postc._binary import BuildError

GLIBC = 28
"""The minor version that postc's glibc targets have by default."""

LINUX_MACHINES = {"x86": "i686", "arm": "armv7l", "armv7": "armv7l", "riscv64gc": "riscv64"}
TARGET_ARCHES = {"armv7l": "armv7"}


@dataclass(frozen=True)
class Platform:
    target: str
    tag: str
    suffix: str = ".abi3.so"


def choose(target: str | None) -> Platform:
    """postc refuses a target that it lacks, so this need only tell the kinds apart."""
    target = target or host()
    arch, _, system = target.partition("-")
    machine = LINUX_MACHINES.get(arch, arch)
    if "/" in target or target.lower().endswith(".toml"):
        raise BuildError("a target file has no platform tag; name one of `postc targets`")
    if glibc := re.search(r"linux-gnu(?:\.2\.(\d+))?$", system):
        minor = int(glibc[1] or GLIBC)
        versioned = target if glibc[1] else f"{target}.2.{minor}"
        return Platform(versioned, f"manylinux_2_{minor}_{machine}")
    if "linux-musl" in system:
        return Platform(target, f"musllinux_1_2_{machine}")
    if "windows" in system:
        return Platform(target, "win_amd64" if arch == "x86_64" else "win_arm64", ".pyd")
    if "macos" in system or "darwin" in system:
        return Platform(target, f"macosx_11_0_{'x86_64' if arch == 'x86_64' else 'arm64'}")
    raise BuildError(f"no wheel is for `{target}`; name a target for Linux, macOS or Windows")


def host() -> str:
    arch = TARGET_ARCHES.get(platform.machine(), platform.machine())
    libc, version = platform.libc_ver()
    if libc != "glibc":
        return f"{arch}-linux-musl"
    return f"{arch}-linux-gnu.2.{min(GLIBC, int(version.split('.')[1]))}"
