"""What the program is running on."""

from os import getenv
from sys import version_info
from typing import NamedTuple

from _intrinsics import for_linux, static_error
from _runtime import linux
from _runtime.numbers import pointer_size
from _system import SYSTEM_NAME, WINDOWS


class uname_result(NamedTuple):
    system: str
    node: str
    release: str
    version: str
    machine: str


def system() -> str:
    return SYSTEM_NAME


def node() -> str:
    return linux.uname(1)


def release() -> str:
    return linux.uname(2)


def version() -> str:
    return linux.uname(3)


def machine() -> str:
    if WINDOWS:
        return getenv("PROCESSOR_ARCHITEW6432", "") or getenv("PROCESSOR_ARCHITECTURE", "")
    else:
        return linux.uname(4)


def processor() -> str:
    if WINDOWS:
        return getenv("PROCESSOR_IDENTIFIER", machine())
    elif for_linux():
        return ""
    else:
        static_error("postc can compile this for Linux and Windows only")


def uname() -> uname_result:
    return uname_result(system(), node(), release(), version(), machine())


def libc_ver() -> tuple[str, str]:
    name, _, number = linux.libc_version().partition(" ")
    return name, number


def platform(aliased: bool = False, terse: bool = False) -> str:
    name, number = libc_ver()
    text = "-".join([system(), release(), machine()] + ["with", name + number] * bool(name))
    return text.replace(" ", "_")


def architecture() -> tuple[str, str]:
    return f"{8 * pointer_size()}bit", "WindowsPE" if WINDOWS else "ELF" if for_linux() else ""


def python_implementation() -> str:
    return "CPython"


def python_version_tuple() -> tuple[str, str, str]:
    return str(version_info.major), str(version_info.minor), str(version_info.micro)


def python_version() -> str:
    return ".".join(python_version_tuple())


def _unquoted(value: str) -> str:
    if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'":
        value = value[1:-1]
    pieces = value.split("\\\\")
    for special in "$\"'`":
        pieces = [piece.replace("\\" + special, special) for piece in pieces]
    return "\\".join(pieces)


def freedesktop_os_release() -> dict[str, str]:
    code = 0
    for path in ("/etc/os-release", "/usr/lib/os-release"):
        try:
            with open(path, encoding="utf-8") as file:
                fields = {"NAME": "Linux", "ID": "linux", "PRETTY_NAME": "Linux"}
                for line in file:
                    name, sign, value = line.removesuffix("\n").partition("=")
                    if sign and name.isascii() and name.replace("_", "a").isalnum():
                        fields[name] = _unquoted(value)
                return fields
        except OSError as error:
            code = error.errno or 0
    raise OSError(code, "Unable to read files /etc/os-release, /usr/lib/os-release")
