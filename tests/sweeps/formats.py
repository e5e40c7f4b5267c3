"""Mutated input to each parser of postc's own. Every sample is first shown to be accepted."""

import json
import os
import sys
from dataclasses import dataclass, field
from random import Random

from common import execute
from mutation import mutate_bytes, mutate_text

HELLO = "print(1)\n"
TOML_WORDS = "[ ] [[ ]] { } = , . true 1.5 [] {} [[]] '..' '/' '*' '**' '[' 1979-05-27".split()
JSON_WORDS = '[ ] { } : , null true 1.5 [] {} "" "../x" "\\u0000" "\\ud800"'.split()
PROJECT = """[tool.postc]
format = 1
entry = ["main.py"]
targets = ["x86_64-linux-musl"]
kind = "executable"
name = "app"
out-dir = "out"
static = true
backend = "c"
opt = "size"
numerics = "python"
search-paths = ["."]
cflags = ["-DA"]
"""
MANIFEST = """[[tool.postc.ext-modules]]
name = "native"
sources = ["*.c"]
stub = "native.pyi"
include-dirs = ["."]
define-macros = [["A", "1"], ["B"]]
language = "c"
package-dir = "."
cython-directives = { boundscheck = false }
"""
TARGET = """format = 1
name = "board"
base = "aarch64-linux-musl"
system = "linux"
arch = "aarch64"
elf-machine = 183
pointer-bytes = 8
byte-order = "little"
linkage = "static"
cpu = "cortex_a53"
cflags = ["-I{folder}"]

[runner]
command = ["qemu-aarch64"]
"""
STUB = """import sys
from typing import Any, Callable, Final, Generic, TypeVar, overload
T = TypeVar("T")
Pair = tuple[int, str]
LIMIT: Final[int]
class Error(ValueError): ...
class Box(Generic[T]):
    size: int
    def __init__(self, item: T, /, *more: int, **named: str) -> None: ...
    @property
    def item(self) -> T: ...
    def __len__(self) -> int: ...
@overload
def pick(x: int) -> Pair: ...
@overload
def pick(x: str, y: bytes | None = ...) -> list["Box[int]"]: ...
if sys.version_info >= (3, 12):
    def each(f: Callable[[int], Any], *, n: int = 3) -> dict[str, float]: ...
"""
STUB_USER = """import native
from native import LIMIT, Box
try:
    print(native.pick(1), native.pick("a"), LIMIT + 1, Box(1).item, len(Box("a")))
    print(native.each(abs, n=2))
except native.Error as error:
    print(error)
"""
KERNEL = """from postpyc import guvectorize
from postyp import Array, Float64

@guvectorize([], {!r})
def apply(a: Array[Float64], b: Array[Float64], out: Array[Float64]) -> None:
    out[0] = b[0]
"""
DESCRIPTION = {
    "protocol": 1,
    "source_extension": "c",
    "capabilities": {"targets": [os.uname().machine], "complex": True},
    "wants_c": False,
    "version": "1",
}
EMITTED = {"protocol": 1, "units": [{"name": "a", "text": "int a;"}], "runtime_sources": []}
REFUSAL = {"protocol": 1, "error": {"message": "no", "location": {"file": 0, "line": 1}}}
PLUGIN = """#!/bin/sh
if grep -q '"request":"describe"'; then cat describe.json; else cat emit.json; fi
"""


@dataclass
class Format:
    file: str
    sample: str
    words: list[str]
    arguments: str = "main.py"
    others: dict[str, str] = field(default_factory=dict)
    # The sample goes into this program as a string.
    template: str | None = None
    status: int = 0


def plugin(file, answer, status=0):
    others = {"describe.json": json.dumps(DESCRIPTION), "emit.json": json.dumps(EMITTED)}
    others["postc-backend-made"] = PLUGIN
    arguments = "main.py --backend made"
    return Format(file, json.dumps(answer), JSON_WORDS, arguments, others, status=status)


def literal(sample, words, template):
    return Format("main.py", sample, list(words), template=template)


NATIVE = {"main.py": STUB_USER, "pyproject.toml": MANIFEST, "native.c": "", "native.pyi": STUB}
STUB_WORDS = "* ** / ... None Any Box Pair T Self list[Pair] Error Callable type @ | [ ]".split()
FORMATS = {
    "project": Format("pyproject.toml", PROJECT, TOML_WORDS, arguments=""),
    "manifest": Format("pyproject.toml", MANIFEST, TOML_WORDS, others=NATIVE),
    "target": Format("board.toml", TARGET, TOML_WORDS, "main.py --target board.toml"),
    "stub": Format("native.pyi", STUB, STUB_WORDS, others=NATIVE),
    "description": plugin("describe.json", DESCRIPTION),
    "units": plugin("emit.json", EMITTED),
    "refusal": plugin("emit.json", REFUSAL, status=1),
    "layout": literal("(m,n),(n)->(m)", "(),->mn?3 ", KERNEL),
    "struct": literal(
        "<2h 3s x d", "<>!@=xcbB?hiqQnefdspP2 ", "import struct\nprint(struct.unpack({!r}, b''))\n"
    ),
}

SPECS = ["*^+#012,.3f", ">10s", "_x", "=08.2e", "z.1%", "c", "n"]
FIELDS = ["{0:>{1}} {2!r:.2}", "{{{}}} {:5}", "%-+5d %.*f %%", "%s %#x %5.1r"]
SPEC_WORDS = [*"<>=^+- z#0,_.bcdeEfFgGnosxXra%{}!:*é", "1", "12"]
FORMATTER = """import sys

def show(text: str, way: int) -> str:
    if way == 0:
        return format(-1234, text)
    if way == 1:
        return format(1234.5678, text)
    if way == 2:
        return format("héllo", text)
    if way == 3:
        return format(1.5 - 2j, text)
    if way == 4:
        return text.format(65, 7, 2.5)
    return text % (65, 7, 2.5)

for line in sys.stdin:
    for way in range(6):
        try:
            print(repr(line), way, repr(show(line[:-1], way)))
        except Exception as error:
            print(repr(line), way, type(error).__name__)
"""


def attempt(sweep, folder, form, data):
    if form.template:
        data = form.template.format(data.decode(errors="replace")).encode()
    (folder / form.file).write_bytes(data)
    command = [sweep.postc, "build", *form.arguments.split(), "--emit", "source"]
    return execute(command, folder, env={"PATH": f"{folder}:{os.environ['PATH']}"})


def fuzz(sweep, name, form, count):
    folder = sweep.scratch / name
    folder.mkdir()
    for file, text in ({"main.py": HELLO} | form.others).items():
        (folder / file).write_text(text)
        (folder / file).chmod(0o755)
    ran = attempt(sweep, folder, form, form.sample.encode())
    if ran.status != form.status:
        return sweep.fault(name, f"the sample is not accepted: {ran.stderr}")
    for index in range(count):
        data = mutate_bytes(Random(f"{sweep.seed}-{index}"), form.sample, form.words)
        ran = attempt(sweep, folder, form, data)
        sweep.tally["inputs"] += 1
        sweep.tally["accepted"] += ran.status == 0
        if problem := ran.crash():
            sweep.fault(f"{name}-{sweep.seed}-{index}", problem, keep=data)


def is_modest(spec):
    """A width that fits would be printed, in gigabytes."""
    numbers = "".join(c if c.isdigit() else " " for c in spec).split()
    return all(int(number) < 2000 or int(number) >= 2**63 for number in numbers)


def fuzz_specs(sweep, count):
    """These are parsed when the program runs, so CPython can judge them."""
    random = Random(sweep.seed)
    specs = (mutate_text(random, random.choice(SPECS + FIELDS), SPEC_WORDS) for _ in range(count))
    specs = [spec for spec in specs if is_modest(spec)]
    (sweep.scratch / "specs.py").write_text(FORMATTER)
    stdin = "".join(f"{spec}\n" for spec in specs).encode()
    ours = execute([sweep.postc, "run", "-g", "specs.py"], sweep.scratch, stdin=stdin, seconds=600)
    theirs = execute([sys.executable, "specs.py"], sweep.scratch, stdin=stdin, seconds=600)
    sweep.tally["format specs"] += len(specs)
    if ours.status != 0 or "still live" in ours.stderr:
        return sweep.fault("specs", f"status {ours.status}\n{ours.stderr}")
    for got, wanted in zip(ours.stdout.split("\n"), theirs.stdout.split("\n"), strict=True):
        # docs/builtins.md lists what a template cannot read.
        if got != wanted and not got.endswith(" NotImplementedError"):
            sweep.fault("specs", f"{got[:100]}, where CPython has {wanted[:100]}")


def run(sweep):
    count = sweep.count or 1000
    for name, form in FORMATS.items():
        if sweep.wants(name):
            fuzz(sweep, name, form, count)
    if sweep.wants("specs"):
        fuzz_specs(sweep, 100 * count)
