"""The compiler's time and memory on programs of one shape, at a size and at four times that."""

import os
import resource
import subprocess

from common import HANG_SECONDS

GROWTH = 4
# Linear is 4 and quadratic is 16.
MOST_RATIO = 8
# Less time than this over an empty program's is noise.
LEAST_SECONDS = 0.4


def lines(count, line):
    return "".join(line.format(n=n, before=n - 1) + "\n" for n in range(1, count + 1))


def function(body, result="x"):
    return f"def f(x: int) -> int:\n{body}    return {result}\n\nprint(f(len(input())))\n"


def imports(count):
    step = "import m{}\n\ndef f(x: int) -> int:\n    return m{}.f(x) + 1\n"
    files = {f"m{n}.py": step.format(n - 1, n - 1) for n in range(1, count + 1)}
    files["m0.py"] = "def f(x: int) -> int:\n    return x\n"
    return files | {"main.py": f"import m{count}\nprint(m{count}.f(len(input())))\n"}


SHAPES = {
    "statements": lambda n: function(lines(n, "    x = (x * 3 + {n}) % 1009")),
    "prints": lambda n: lines(n, "print('line {n}', {n})"),
    "branches": lambda n: function(lines(n, "    if x % 7 == {n} % 5:\n        x += {n}")),
    "elif": lambda n: function(
        "    if x < 0:\n        x = 0\n" + lines(n, "    elif x == {n}:\n        x = {n} * x")
    ),
    "match": lambda n: function(
        "    match x:\n" + lines(n, "        case {n}:\n            return {before}")
    ),
    "loops": lambda n: function(lines(n // 4, "    for i in range(x % 5):\n        x += i + {n}")),
    "try": lambda n: function(
        lines(n // 4, "    try:\n        x //= x - {n}\n    except ValueError:\n        x = {n}")
    ),
    "locals": lambda n: function(
        "    v0 = x\n" + lines(n, "    v{n} = v{before} % 9 + x"), result=f"v{n}"
    ),
    "text-locals": lambda n: function(
        "    v0 = str(x)\n" + lines(n // 2, "    v{n} = v{before}.upper()"), f"len(v{n // 2})"
    ),
    "globals": lambda n: "v0 = len(input())\n" + lines(n, "v{n} = v{before} + 1") + f"print(v{n})",
    "list": lambda n: "xs = [\n" + lines(10 * n, "{n},") + "]\nprint(sum(xs))\n",
    "dict": lambda n: "xs = {\n" + lines(2 * n, "'k{n}': ({n}, 'v'),") + "}\nprint(len(xs))\n",
    "rows": lambda n: "xs = [\n" + lines(n, "[{n}.5, 1.0],") + "]\nprint(len(xs))\n",
    "operators": lambda n: function("", result="x" + " + x" * min(n // 2, 2400)),
    "functions": lambda n: (
        "def f0(x: int) -> int:\n    return x\n"
        + lines(n, "def f{n}(x: int) -> int:\n    return f{before}(x) + {n}")
        + f"print(f{n}(len(input())))\n"
    ),
    "classes": lambda n: lines(
        n // 4,
        "class C{n}:\n    def __init__(self, x: int) -> None:\n        self.x = x\nprint(C{n}(1).x)",
    ),
    "subclasses": lambda n: (
        "class B:\n    def f(self) -> int:\n        return 0\nxs: list[B] = []\n"
        + lines(
            n // 4, "class C{n}(B):\n    def f(self) -> int:\n        return {n}\nxs.append(C{n}())"
        )
        + "print(sum(x.f() for x in xs))\n"
    ),
    "enum": lambda n: (
        "import enum\nclass E(enum.Enum):\n"
        + lines(n // 2, "    M{n} = {n}")
        + "print(E(1), len(E))"
    ),
    "imports": lambda n: imports(n // 2),
    "errors": lambda n: lines(n, "v{n}: int = missing{n}"),
}


def measure(sweep, name, program):
    """CPU seconds and peak megabytes, or None after a crash."""
    folder = sweep.scratch / name
    folder.mkdir(exist_ok=True)
    for file, text in (program if isinstance(program, dict) else {"main.py": program}).items():
        (folder / file).write_text(text)
    child = subprocess.Popen(
        [sweep.postc, "build", "main.py", "--emit", "source"],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (HANG_SECONDS, HANG_SECONDS)),
    )
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != (name == "errors"):
        sweep.fault(name, f"status {child.returncode}")
        return None
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def run(sweep):
    size = sweep.count or 1000
    idle = measure(sweep, "empty", "print(1)\n")[0]
    for name, shape in SHAPES.items():
        if not sweep.wants(name):
            continue
        sweep.tally["shapes"] += 1
        small = measure(sweep, name, shape(size))
        large = small and measure(sweep, name, shape(GROWTH * size))
        if not large:
            continue
        times = [max(seconds - idle, LEAST_SECONDS / GROWTH) for seconds in (small[0], large[0])]
        figures = "{:6.2f} s {:5.0f} MB, then {:6.2f} s {:5.0f} MB".format(*small, *large)
        if max(times[1] / times[0], large[1] / small[1]) > MOST_RATIO:
            sweep.fault(f"{name:12}", figures)
        else:
            print(f"      {name:12}: {figures}", flush=True)
