"""Make calls of a library's functions, each in a process of its own.

Standard input has `functions`, with the form of each parameter and result; `calls`, as text; and
the `seconds` that one may take. Standard output gets a reply for each call. Values are written as
the words that `abi/harness.h` reads and writes.
"""

import ast
import copy
import importlib
import inspect
import io
import json
import math
import operator
import os
import resource
import signal
import struct
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

Form = dict[str, Any]
Reply = dict[str, Any]

PLAIN = {"bool", "int64", "float64", "complex128"}
FLOAT_CODES = {16: "e", 32: "f", 64: "d"}
TOO_SLOW = "too slow under CPython"
MOST_MEMORY = 4 << 30


class Names(dict[str, Any]):
    """What a call may mention beside the library's own names."""

    def __missing__(self, name: str) -> Any:
        if name == "np":
            return importlib.import_module("numpy")
        if name in ("inf", "nan"):
            return float(name)
        if name in vars(sys.modules["builtins"]):
            raise KeyError(name)
        for module in reversed(list(sys.modules.values())):
            if isinstance(found := getattr(module, "__dict__", {}).get(name), type):
                return found
        raise KeyError(name)


def load(entry: Path) -> dict[str, Any]:
    entry = entry.absolute()
    parts = [] if entry.name == "__init__.py" else [entry.stem]
    folder = entry.parent
    while (folder / "__init__.py").exists():
        parts.insert(0, folder.name)
        folder = folder.parent
    if folder != entry.parent:
        sys.path.insert(0, str(folder))
        return vars(importlib.import_module(".".join(parts)))
    spec = spec_from_file_location(entry.stem, entry)
    assert spec is not None and spec.loader is not None
    module = sys.modules[entry.stem] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return vars(module)


def float_word(number: Any, bits: int) -> int:
    if isinstance(number, complex | str):
        raise TypeError(f"{number!r} is not a float")
    try:
        packed = struct.pack(f"<{FLOAT_CODES[bits]}", number)
    except OverflowError:
        packed = struct.pack(f"<{FLOAT_CODES[bits]}", math.copysign(math.inf, number))
    return int.from_bytes(packed, "little")


def scalar_words(value: Any, dtype: str) -> list[int]:
    kind = dtype.rstrip("0123456789")
    if kind == "bool":
        return [[False, True].index(value)]
    bits = int(dtype[len(kind) :])
    if kind == "float":
        return [float_word(value, bits)]
    if kind == "complex":
        return [float_word(value.real, bits // 2), float_word(value.imag, bits // 2)]
    number = operator.index(value.item() if hasattr(value, "dtype") else value)
    return [int.from_bytes(number.to_bytes(bits // 8, signed=kind == "int"))]


def fields_of(value: Any, form: Form) -> Iterator[tuple[str, Any, Form]]:
    names = [name for name, _ in form["fields"]]
    items = value if isinstance(value, tuple) else [getattr(value, name) for name in names]
    return ((name, item, own) for item, (name, own) in zip(items, form["fields"], strict=True))


def words(value: Any, form: Form) -> list[int]:
    match form["kind"]:
        case "scalar":
            return scalar_words(value, form["dtype"])
        case "str":
            return words(value.encode().partition(b"\0")[0], {"kind": "bytes"})
        case "bytes":
            return [len(value), *memoryview(value)]
        case "array":
            steps = [stride // value.itemsize % 2**64 for stride in value.strides]
            items = [word for item in value.flat for word in scalar_words(item, form["dtype"])]
            return [value.ndim, *value.shape, *steps, *items]
    return [word for _, item, own in fields_of(value, form) for word in words(item, own)]


def line(values: list[Any], forms: list[Form]) -> str:
    pairs = zip(values, forms, strict=True)
    return " ".join(f"{word:x}" for value, form in pairs for word in words(value, form))


def texts(*values: str) -> str:
    encoded = [value.encode(errors="replace") for value in values]
    return line(encoded, [{"kind": "bytes"}] * len(values))


def is_sized(form: Form) -> bool:
    if form["kind"] == "record":
        return any(is_sized(field) for _, field in form["fields"])
    return form["kind"] == "scalar" and form["dtype"] not in PLAIN


def needs_numpy(form: Form) -> bool:
    fields = form.get("fields", [])
    return form["kind"] == "array" or is_sized(form) or any(needs_numpy(own) for _, own in fields)


def convert(value: Any, form: Form, keeps_size: bool) -> Any:
    """The argument as the compiled function receives it."""
    match form["kind"]:
        case "array":
            return Names()["np"].asarray(value, form["dtype"])
        case "record":
            fields = {
                name: convert(item, own, keeps_size) for name, item, own in fields_of(value, form)
            }
            if isinstance(value, tuple):
                return tuple.__new__(type(value), fields.values())
            value = copy.copy(value)
            for name, item in fields.items():
                object.__setattr__(value, name, item)
        case "scalar" if is_sized(form) and (keeps_size or "int" not in form["dtype"]):
            sized = Names()["np"].dtype(form["dtype"]).type(value)
            return sized if keeps_size else sized.item()
        case "scalar" if form["dtype"] in ("float64", "complex128"):
            scalar_words(value, form["dtype"])
            return float(value) if form["dtype"] == "float64" else complex(value)
    return value


def perform(body: Callable[..., Any], arguments: list[Any], function: Form) -> str:
    """What the call printed, and a last line that says how it ended."""
    sys.stdout = printed = io.StringIO()
    parameters = list(zip(inspect.signature(body).parameters.values(), arguments, strict=True))
    keywords = {own.name: value for own, value in parameters if own.kind == own.KEYWORD_ONLY}
    try:
        result = body(*arguments[: len(arguments) - len(keywords)], **keywords)
    except (RecursionError, MemoryError):
        raise
    except BaseException as error:
        return f"\nraised {texts(type(error).__name__, str(error))}"
    try:
        returned = line([result], [function["result"]]) if function["result"] else ""
        return f"{printed.getvalue()}\nreturned {returned} {line(arguments, function['params'])}"
    except (ArithmeticError, AttributeError, TypeError, ValueError, struct.error):
        sys.set_int_max_str_digits(0)
        return f"\nunfit {texts(repr(result)[:200])}"


def answer(text: str, functions: list[Form], library: dict[str, Any]) -> Reply:
    call = ast.parse(text.strip(), mode="eval")
    names = [function["name"] for function in functions]
    name = ast.unparse(call.body.func) if isinstance(call.body, ast.Call) else ""
    if name not in names or not isinstance(call.body, ast.Call):
        return {"why": f"it is not a call of an exported function: {', '.join(names)}"}
    function = functions[names.index(name)]
    body = inspect.unwrap(library[name]) if function["is_ufunc"] else library[name]
    call.body.func = ast.copy_location(ast.Name("__bind__", ast.Load()), call.body.func)
    scope = Names(library, __bind__=inspect.signature(body).bind)

    def arguments(keeps_size: bool) -> list[Any]:
        bound = eval(compile(call, "--call", "eval"), {}, scope)
        bound.apply_defaults()
        pairs = zip(bound.arguments.values(), function["params"], strict=True)
        return [convert(value, form, keeps_size) for value, form in pairs]

    plain = arguments(keeps_size=False)
    reply: Reply = {"function": names.index(name), "words": line(plain, function["params"])}
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        reply["output"] = perform(body, plain, function)
        reply["numpy_warned"] = any(warning.category is RuntimeWarning for warning in caught)
        if any(map(is_sized, function["params"])):
            reply["sized"] = perform(body, arguments(keeps_size=True), function)
    return reply


def in_child(seconds: float, work: Callable[[], Reply]) -> Reply:
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        # A timer's signal also ends a multiplication that would never return to the interpreter.
        signal.setitimer(signal.ITIMER_PROF, seconds)
        signal.alarm(math.ceil(seconds) + 10)
        try:
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
            reply = work()
        except (RecursionError, MemoryError) as error:
            reply = {"why": f"{type(error).__name__} under CPython"}
        except Exception as error:
            reply = {"why": f"{type(error).__name__}: {error}"}
        with open(writer, "w") as pipe:
            json.dump(reply, pipe)
        os._exit(0)
    os.close(writer)
    with open(reader) as pipe:
        text = pipe.read()
    finished: Reply = json.loads(text) if os.waitpid(child, 0)[1] == 0 else {"why": TOO_SLOW}
    return finished


def has_large_int(text: str) -> bool:
    constants = (node.value for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Constant))
    return any(isinstance(value, int) and value > 30 for value in constants)


def main() -> None:
    request = json.load(sys.stdin)
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    library = load(Path(sys.argv[0]))
    # Once, and not in the time that a call may take.
    if any(needs_numpy(form) for function in request["functions"] for form in function["params"]):
        importlib.import_module("numpy")
    slow: Counter[str] = Counter()

    def reply(text: str) -> Reply:
        name = text.partition("(")[0]
        if slow[name] >= 3 and has_large_int(text):
            return {"why": TOO_SLOW}
        result = in_child(request["seconds"], lambda: answer(text, request["functions"], library))
        slow[name] += result.get("why") == TOO_SLOW
        return result

    with replies:
        json.dump([reply(text) for text in request["calls"]], replies)


main()
