"""The differential oracle, for pytest."""

import ast
import dataclasses
import importlib
import json
import math
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from postc import _binary
from postc._api import check_source
from postc._binary import BuildError, StrPath

__all__ = ["Raised", "differential"]


@dataclass(frozen=True)
class Raised:
    """The result of a call that raised. Two are equal if the exception's class has one name."""

    name: str
    message: str = field(default="", compare=False)


def differential(
    source: str,
    name: str,
    args: Sequence[object],
    tmp_path: StrPath,
    backends: Sequence[str] | None = None,
) -> dict[str, Any]:
    """Call one of a source's functions under CPython and as each backend compiles it.

    Returns the results by name: "cpython", and each backend's. With no `backends`, they are all
    that are available. The source is saved in a new folder under `tmp_path`.
    """
    path = Path(tempfile.mkdtemp(dir=tmp_path), "source.py")
    path.write_text(source, encoding="utf-8", newline="")
    call = f"{name}({', '.join(map(_expression, args))})"
    chosen = [f"--backend={backend}" for backend in backends or ()]
    ran = _binary.run("diff", path, "--output-format=json", f"--call={call}", *chosen)
    if not ran.stdout:
        diagnostics = check_source(source, str(path)) if "error[PP" in ran.stderr else []
        raise BuildError(str(_binary.failure(ran)), diagnostics)
    results = json.loads(ran.stdout)["calls"][0]["results"]
    order = sorted(results, key=lambda who: who != "cpython")
    return {who: _result(who, results[who]) for who in order}


def _expression(value: Any) -> str:
    """An argument as `--call` takes it. `repr` would shorten an array, and drop a zero's sign."""
    if hasattr(value, "dtype") and value.shape != ():
        order = "F" if value.flags.fnc else "C"
        items = _expression(value.ravel().tolist())
        return f"np.array({items}, '{value.dtype}').reshape({value.shape}).copy('{order}')"
    if hasattr(value, "dtype"):
        return _expression(value.item())
    if isinstance(value, complex):
        return f"complex({value.real!r}, {value.imag!r})"
    if dataclasses.is_dataclass(value):
        members = (getattr(value, member.name) for member in dataclasses.fields(value))
        return f"{type(value).__name__}({', '.join(map(_expression, members))})"
    if isinstance(value, list | tuple):
        items = "".join(f"{_expression(item)}, " for item in value)
        kind = type(value).__name__ if hasattr(value, "_fields") else ""
        return f"[{items}]" if isinstance(value, list) else f"{kind}({items})"
    return repr(value)


def _result(who: str, outcome: dict[str, str]) -> Any:
    if "raised" in outcome:
        return Raised(outcome["raised"], outcome["message"])
    if "failed" in outcome:
        raise BuildError(f"the call failed with `{who}`: {outcome['failed']}")
    try:
        return _value(ast.parse(outcome["returned"], mode="eval").body)
    except (SyntaxError, ValueError):
        # CPython returned what the annotation cannot hold, and only its text is known.
        return outcome["returned"]


def _value(node: ast.expr) -> Any:
    """Reads what `postc diff` writes: literals, inf, nan, complex numbers, arrays, records."""
    match node:
        case ast.Name(id="inf" | "nan" as word):
            return math.inf if word == "inf" else math.nan
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_value(operand)
        case ast.List(elts=items):
            return [_value(item) for item in items]
        case ast.Tuple(elts=items):
            return tuple(map(_value, items))
        case ast.Subscript(value=array):
            return _value(array)[::-1]
        case ast.Call(func=ast.Attribute(attr="array" | "zeros" as make), args=args):
            return getattr(importlib.import_module("numpy"), make)(*map(_value, args))
        case ast.Call(func=ast.Name(id="complex"), args=args):
            return complex(*map(_value, args))
        case ast.Call(func=ast.Name(), args=args, keywords=[]):
            return tuple(map(_value, args))
    return ast.literal_eval(node)
