"""The attributes of `sys` that few programs ask for."""

from __future__ import annotations

import _imp
import builtins
import sys
from typing import Any

from _postc.boot import ROOT, _record


def displayhook(value: Any) -> None:
    if value is not None:
        builtins._ = None
        sys.stdout.write(repr(value) + "\n")
        builtins._ = value


def getsizeof(value: Any, default: Any = None) -> int:
    return int(type(value).__sizeof__(value))  # type: ignore[call-arg]


def gettrace() -> None:
    return None


def settrace(function: Any) -> None:
    if function is not None:
        raise NotImplementedError("a program built by postc cannot trace or profile its code")


def addaudithook(hook: Any) -> None:
    raise NotImplementedError("a program built by postc raises no audit events")


def set_coroutine_origin_tracking_depth(depth: int) -> None:
    """It only adds to a warning."""


def setswitchinterval(interval: float) -> None:
    if interval <= 0:
        raise ValueError("switch interval must be strictly positive")
    sys.getswitchinterval = lambda: interval


def breakpointhook(*args: Any, **names: Any) -> Any:
    """The module that it names is there only if the program includes it."""
    settings = getattr(sys.modules.get("os"), "environ", {})
    module, _, name = (settings.get("PYTHONBREAKPOINT") or "pdb.set_trace").rpartition(".")
    if (module, name) == ("", "0"):
        return None
    return getattr(__import__(module or "builtins", fromlist=[name]), name)(*args, **names)


def _executable() -> str:
    try:
        return str(__import__("posix").readlink("/proc/self/exe"))
    except OSError:
        return ""


def _hash_info() -> Any:
    width = sys.maxsize.bit_length() + 1
    return _record(
        "sys.hash_info",
        width=width,
        modulus=2 ** (61 if width == 64 else 31) - 1,
        inf=314159,
        nan=0,
        imag=1000003,
        algorithm="postc",
        hash_bits=64,
        seed_bits=0,
        cutoff=0,
    )


_MAKERS: dict[str, Any] = {
    "executable": _executable,
    "_base_executable": _executable,
    "hash_info": _hash_info,
    "orig_argv": lambda: list(sys.argv),
    "stdlib_module_names": lambda: frozenset(
        _imp._read_embedded("_postc/standard").decode().split()
    ),
    "thread_info": lambda: _record(
        "sys.thread_info", name="pthread", lock="semaphore", version=None
    ),
}
_VALUES: dict[str, Any] = {
    **dict.fromkeys(["prefix", "base_prefix", "exec_prefix", "base_exec_prefix"], ROOT),
    "__breakpointhook__": breakpointhook,
    "__displayhook__": displayhook,
    "_clear_type_cache": lambda: None,
    "_framework": "",
    "_git": ("postc", "", ""),
    "_home": None,
    "abiflags": "",
    "addaudithook": addaudithook,
    "api_version": 1013,
    "breakpointhook": breakpointhook,
    "copyright": "",
    "displayhook": displayhook,
    "float_repr_style": "short",
    "get_coroutine_origin_tracking_depth": lambda: 0,
    "getprofile": gettrace,
    "getsizeof": getsizeof,
    "getswitchinterval": lambda: 0.005,
    "gettrace": gettrace,
    "platlibdir": "lib",
    "set_coroutine_origin_tracking_depth": set_coroutine_origin_tracking_depth,
    "setprofile": settrace,
    "setswitchinterval": setswitchinterval,
    "settrace": settrace,
}


def attribute(name: str) -> Any:
    if name not in _MAKERS and name not in _VALUES:
        raise AttributeError(f"module 'sys' has no attribute '{name}'")
    value = _MAKERS[name]() if name in _MAKERS else _VALUES[name]
    setattr(sys, name, value)
    return value
