"""Makes this Python answer a package's build script as the target's would.

It is installed as `sitecustomize`, so the Pythons that a script starts are disguised too. The build
tools must go on working on this machine, so the answers that would mislead them, such as `os.name`,
go only to the package's own code, through views of the modules.
"""

import builtins
import contextlib
import functools
import io
import json
import os
import platform
import re
import shutil
import struct
import subprocess
import sys
import sysconfig
from collections import namedtuple
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

HERE = Path(__file__).parent
TARGET = json.loads((HERE / "target.json").read_text(encoding="utf-8"))
SYSTEM, ARCH, POINTER_BYTES = TARGET["system"], TARGET["arch"], TARGET["pointer_bytes"]
IS_LITTLE = TARGET["byte_order"] == "little"

# `sys.platform` and `platform.system()`.
PLATFORM, SYSTEM_NAME = {
    "linux": ("linux", "Linux"),
    "windows": ("win32", "Windows"),
    "macos": ("darwin", "Darwin"),
    "wasi": ("wasi", "wasi"),
    "none": ("unknown", ""),
}[SYSTEM]
# Where `uname -m` is not postc's name for the processor.
MACHINES = {
    "windows": {"x86_64": "AMD64", "aarch64": "ARM64"},
    "macos": {"aarch64": "arm64"},
}.get(SYSTEM) or {
    "x86": "i686",
    "arm": "armv7l" if IS_LITTLE else "armv7b",
    "aarch64": "aarch64" if IS_LITTLE else "aarch64_be",
    "powerpc": "ppc",
    "powerpc64": "ppc64le" if IS_LITTLE else "ppc64",
}
MACHINE = MACHINES.get(ARCH, ARCH)
HOST_HEADERS = re.compile(r"/(?:usr|usr/local|opt/[^/]+)/include(?:/|$)(.*)")
HOST_LIBRARIES = re.compile(
    r"(?:/usr|/usr/local|/opt/[^/]+)?/lib(?:32|64)?(?:/[^/]+-linux-[^/]+)?"
    r"(?P<file>/pkgconfig/.*|/lib[^/]+\.(?:a|so|dylib)[.\d]*)?"
)


def ask_compiler() -> tuple[dict[str, int], list[str]]:
    """The numbers that postc's `pyconfig.h` and the compiler define, and the folders of headers."""
    source = HERE / "facts.c"
    if not source.exists():
        source.write_text("#include <pyconfig.h>\n#include <limits.h>\n")
    command = [str(HERE / "bin/cc"), "-E", "-dM", "-v", str(source)]
    answer = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if answer.returncode != 0:
        raise SystemExit(answer.stderr)
    macros = dict(re.findall(r"^#define (\w+) (\w+)$", answer.stdout, re.MULTILINE))
    values = {name: macros.get(value, value) for name, value in macros.items()}
    listing = answer.stderr.partition("<...> search starts here:")[2].partition("End of search")[0]
    folders = [os.path.abspath(line.strip()) for line in listing.strip().splitlines()]
    return {name: int(value) for name, value in values.items() if value.isdigit()}, folders


NUMBERS, HEADER_FOLDERS = ask_compiler()


def platform_tag() -> str:
    if SYSTEM == "windows":
        return "win32" if ARCH == "x86" else f"win-{MACHINE.lower()}"
    return f"macosx-11.0-{MACHINE}" if SYSTEM == "macos" else f"{PLATFORM}-{MACHINE}"


def gnu_triple() -> str:
    library = "gnu" if "__GLIBC__" in NUMBERS else "musl"
    abi = "" if ARCH != "arm" else "eabihf" if "__ARM_PCS_VFP" in NUMBERS else "eabi"
    systems = {"linux": f"linux-{library}{abi}", "windows": "w64-mingw32", "macos": "apple-darwin"}
    return f"{ARCH if SYSTEM in ('windows', 'macos') else MACHINE}-{systems.get(SYSTEM, SYSTEM)}"


def disguise_configuration() -> None:
    variables = sysconfig.get_config_vars()
    is_fact = re.compile(r"(HAVE|SIZEOF|ALIGNOF|WORDS|DOUBLE_IS)_").match
    for name in [*filter(is_fact, variables)]:
        del variables[name]
    variables.update({name: value for name, value in NUMBERS.items() if is_fact(name)})
    for name in variables:
        if re.search(r"(FLAGS|FLAGS_NODIST|LIBS|^OPT|^CCSHARED|^CONFIG_ARGS)$", name):
            variables[name] = ""
    variables.update(CC="cc", CXX="c++", LINKCC="cc", AR="ar", ARFLAGS="rcs")
    variables.update(LDSHARED="cc -shared", LDCXXSHARED="c++ -shared", MACHDEP=PLATFORM)
    triple = gnu_triple()
    abi = f"cpython-{sys.version_info.major}{sys.version_info.minor}-{triple}"
    variables.update(MULTIARCH=triple, HOST_GNU_TYPE=triple, SOABI=abi, EXT_SUFFIX=f".{abi}.so")
    variables["MACOSX_DEPLOYMENT_TARGET"] = "11.0" if SYSTEM == "macos" else ""
    os.environ["_PYTHON_HOST_PLATFORM"] = platform_tag()


def hide_host_files() -> None:
    """This machine's headers become the target's. Its libraries and its processor's features go."""
    own_python_h, stat = sysconfig.get_path("include"), os.stat

    def exists(path: str) -> bool:
        with contextlib.suppress(OSError):
            return bool(stat(path))
        return False

    def moved(path: Any) -> Any:
        if not isinstance(path, str | os.PathLike):
            return path
        name = os.path.normpath(os.fsdecode(path))
        if name == own_python_h or name.startswith(own_python_h + "/"):
            return TARGET["python_h"] + name.removeprefix(own_python_h)
        if header := HOST_HEADERS.fullmatch(name):
            places = (f"{folder}/{header[1]}" for folder in HEADER_FOLDERS)
            return next(filter(exists, places), f"{HERE}/empty/{header[1]}")
        if library := HOST_LIBRARIES.fullmatch(name):
            return f"{HERE}/empty{library['file'] or ''}"
        return os.devnull if name == "/proc/cpuinfo" else path

    def redirect(module: ModuleType, name: str) -> None:
        real = getattr(module, name)

        # A partial, like a built-in function, does not become a method when a class holds it.
        def call(*args: Any, **names: Any) -> Any:
            return real(*map(moved, args[:1]), *args[1:], **names)

        setattr(module, name, functools.partial(call))

    for name in ["stat", "lstat", "access", "listdir", "scandir"]:
        redirect(os, name)
    redirect(io, "open")
    redirect(builtins, "open")


def find_library(name: str) -> str | None:
    command = [str(HERE / "bin/cc"), "-xc", "-", f"-l{name}", "-o", str(HERE / "finds-library")]
    program = b"int main(void) { return 0; }"
    links = subprocess.run(command, input=program, capture_output=True, check=False).returncode == 0
    return f"lib{name}.so" if links else None


class View(ModuleType):
    """A module, but for some of its names."""

    def __init__(self, module: ModuleType, **own: Any) -> None:
        vars(self).update(own, _module=module)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._module, name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._module, name, value)


def struct_view() -> View:
    def standard(layout: str | bytes) -> str:
        text, order = os.fsdecode(layout), "<" if IS_LITTLE else ">"
        if text.startswith(("<", ">", "!", "=")):
            return text.replace("=", order)
        long, size = ("q" if NUMBERS[f"SIZEOF_{name}"] == 8 else "i" for name in ["LONG", "SIZE_T"])
        letters = str.maketrans("lnLNP", long + size + (long + size + size).upper())
        return order + text.removeprefix("@").translate(letters)

    def converting(function: Callable[..., Any]) -> Callable[..., Any]:
        return lambda layout, *args, **names: function(standard(layout), *args, **names)

    names = ["calcsize", "pack", "unpack", "unpack_from", "Struct"]
    return View(struct, **{name: converting(getattr(struct, name)) for name in names})


def ctypes_view() -> View:
    import ctypes.util

    def integer(prefix: str, name: str) -> Any:
        return getattr(ctypes, f"c_{prefix}int{8 * NUMBERS[f'SIZEOF_{name}']}")

    def sizeof(kind: Any) -> int:
        is_pointer = kind in (ctypes.c_void_p, ctypes.c_char_p)
        return int(POINTER_BYTES) if is_pointer else ctypes.sizeof(kind)

    longs = {"c_long": integer("", "LONG"), "c_ulong": integer("u", "LONG")}
    sizes = {"c_ssize_t": integer("", "SIZE_T"), "c_size_t": integer("u", "SIZE_T")}
    util = View(ctypes.util, find_library=find_library)
    return View(ctypes, sizeof=sizeof, util=util, **longs, **sizes)


def system_views() -> dict[str, View]:
    release = {"windows": "10", "macos": "20.0.0"}.get(SYSTEM, platform.release())
    uname = os.uname_result((SYSTEM_NAME, "", release, "", MACHINE))
    described = namedtuple("described", "system node release version machine processor")
    version = namedtuple("version", "major minor build platform service_pack")
    windows = version(10, 0, 10240, 2, "")
    glibc = ("glibc", f"2.{NUMBERS['__GLIBC_MINOR__']}") if "__GLIBC__" in NUMBERS else ("", "")
    return {
        "sys": View(
            sys,
            platform=PLATFORM,
            byteorder=TARGET["byte_order"],
            maxsize=2 ** (8 * POINTER_BYTES - 1) - 1,
            **({"getwindowsversion": lambda: windows} if SYSTEM == "windows" else {}),
        ),
        "os": View(os, name="nt" if SYSTEM == "windows" else "posix", uname=lambda: uname),
        "platform": View(
            platform,
            system=lambda: SYSTEM_NAME,
            release=lambda: release,
            uname=lambda: described(*uname, MACHINE),
            platform=lambda *_, **__: f"{SYSTEM_NAME}-{release}-{MACHINE}",
            architecture=lambda *_, **__: (f"{8 * POINTER_BYTES}bit", ""),
            libc_ver=lambda *_, **__: glibc,
            mac_ver=lambda *_, **__: ("11.0" if SYSTEM == "macos" else "", ("", "", ""), MACHINE),
        ),
        "struct": struct_view(),
    }


def is_packages_own(variables: dict[str, Any] | None) -> bool:
    file = (variables or {}).get("__file__")
    return isinstance(file, str) and os.path.abspath(file).startswith(TARGET["workshop"] + "/")


def disguise_modules() -> None:
    views, real_import = system_views(), builtins.__import__
    # Helpers such as pybind11's ask for these too, and they mislead no tool.
    vars(platform).update(machine=lambda: MACHINE, processor=lambda: MACHINE)

    def viewing(name: str, globals: Any = None, *args: Any, **names: Any) -> Any:
        module = real_import(name, globals, *args, **names)
        if not is_packages_own(globals or sys._getframe(1).f_globals):
            return module
        if name.partition(".")[0] == "ctypes" and "ctypes" not in views:
            views["ctypes"] = ctypes_view()
            views["ctypes.util"] = views["ctypes"].util
        return views.get(getattr(module, "__name__", ""), module)

    vars(builtins)["__import__"] = viewing


def write_uname() -> None:
    answers = {"-m": MACHINE, "-p": MACHINE, "-s": SYSTEM_NAME, '""': SYSTEM_NAME}
    answers["-a"] = answers["-sm"] = f"{SYSTEM_NAME} {MACHINE}"
    cases = "".join(f"{flag}) echo '{answer}';;\n" for flag, answer in answers.items())
    script = HERE / "bin/uname"
    script.write_text(f'#!/bin/sh\ncase "$*" in\n{cases}*) echo unknown;;\nesac\n')
    script.chmod(0o755)


if not shutil.which("uname", path=HERE / "bin"):
    write_uname()
disguise_configuration()
disguise_modules()
hide_host_files()
