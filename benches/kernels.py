"""Time ufuncs, gufuncs and a scalar call beside postpyc, Numba, SciPy and Cython.

Each contender is built from the same source and timed in turn; the least time counts. The result is
Markdown for docs/performance.md.
"""

import argparse
import ast
import importlib
import math
import os
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numba
import numpy as np
import scipy.special
from meter import output_of

SOURCES = Path(__file__).parent / "kernel_sources"
DOMAINS = {
    "erf": (-4, 4),
    "erfc": (-4, 4),
    "expit": (-10, 10),
    "logit": (0.001, 0.999),
    "ndtr": (-5, 5),
    "ndtri": (0.001, 0.999),
    "lgamma": (0.5, 30),
    "digamma": (0.5, 30),
    "j0": (0, 20),
    "i0": (0, 10),
}
ELEMENTS = 1_000_000
Work = Callable[[], object]


def least_times(works: dict[str, Work], runs: int, clock: Callable[[], float]) -> dict[str, float]:
    best = dict.fromkeys(works, math.inf)
    for _ in range(runs):
        for name, work in works.items():
            start = clock()
            work()
            best[name] = min(best[name], clock() - start)
    return best


def build(compiler: str, source: Path, name: str, folder: Path) -> Any:
    output = folder / f"{name}.so"
    command = [compiler, "build", str(source), "--ext-module", "--module-name", name]
    output_of(*command, "-o", output)
    return importlib.import_module(name)


def for_numba(files: list[Path]) -> dict[str, Any]:
    """Every function of these files, without its decorators, under `njit`."""
    names = dict(vars(importlib.import_module("postyp"))) | vars(math)
    for file in files:
        for node in ast.parse(file.read_text()).body:
            if isinstance(node, ast.FunctionDef):
                node.decorator_list = []
                exec(compile(ast.Module([node], []), file, "exec"), names)
                names[node.name] = numba.njit(names[node.name], error_model="numpy")
    return names


def numba_ufunc(kernel: Callable[[float], float]) -> Any:
    # Through a call, which Numba inlines, since a kernel that is recursive cannot be given itself.
    return numba.vectorize(["float64(float64)"])(lambda x: kernel(x))


def bind(function: Callable[..., object], *arguments: Any) -> Work:
    return lambda: function(*arguments)


def special_functions(postc: str, folder: Path, runs: int) -> None:
    spec = find_spec("ppspecial")
    assert spec is not None and spec.origin is not None
    entry = Path(spec.origin)
    own, theirs = build(postc, entry, "own", folder), build("postpyc", entry, "theirs", folder)
    jitted = for_numba(sorted(entry.parent.glob("_*.py")))
    level = os.environ.get("POSTC_VECTORS", "this machine's instructions")
    print(f"\n| Kernel, ns an element; {level} | postc | postpyc | Numba | SciPy | Speed-up |")
    print("|---|--:|--:|--:|--:|--:|")
    ratios = []
    for name, (low, high) in DOMAINS.items():
        x, out = np.random.default_rng(0).uniform(low, high, ELEMENTS), np.empty(ELEMENTS)
        ufuncs = {
            "postc": getattr(own, name),
            "postpyc": getattr(theirs, name),
            "Numba": numba_ufunc(jitted[name]),
            "SciPy": getattr(scipy.special, name.replace("lgamma", "gammaln")),
        }
        for peer, ufunc in ufuncs.items():
            # SciPy has other formulas.
            error = 1e-5 if peer == "SciPy" else 1e-11
            assert np.allclose(ufunc(x), ufuncs["postc"](x), error, error), (name, peer)
        works = {peer: bind(ufunc, x, out) for peer, ufunc in ufuncs.items()}
        mine, *others = least_times(works, runs, time.process_time).values()
        ratios.append(min(others) / mine)
        cells = [f"{seconds * 1e9 / ELEMENTS:.1f}" for seconds in (mine, *others)]
        print(f"| {name} | {' | '.join(cells)} | {ratios[-1]:.2f} |")
    print(f"| Geometric mean | | | | | {math.prod(ratios) ** (1 / len(ratios)):.2f} |")


def compare(subject: str, peer: str, works: list[Work], runs: int, per_second: float) -> None:
    first, second = (np.asarray(work()) for work in works)
    assert np.allclose(first, second, 1e-13, 0), subject
    own, other = least_times(dict(zip("ab", works, strict=True)), runs, time.perf_counter).values()
    cells = f"{own * per_second:.2f} | {peer}: {other * per_second:.2f} | {other / own:.2f}"
    print(f"| {subject} | {cells} |")


def other_kernels(postc: str, folder: Path, runs: int) -> None:
    own = build(postc, SOURCES / "kernels.py", "kernels", folder)
    kernel = for_numba([SOURCES / "kernels.py"])["matmul"].py_func
    matmul = numba.guvectorize(["f8[:,:],f8[:,:],f8[:,:]"], "(m,n),(n,p)->(m,p)")(kernel)
    (folder / "adder.pyx").write_text((SOURCES / "adder.pyx").read_text())
    cythonize = [sys.executable, "-m", "Cython.Build.Cythonize", "-q", "-i", "adder.pyx"]
    output_of(*cythonize, cwd=folder)
    random = np.random.default_rng(0)
    print("\n| Subject, ns | postc | Peer | Speed-up |\n|---|--:|--:|--:|")
    for shape in [(1, 200, 200), (20000, 4, 4)]:
        a, b = random.random((2, *shape))
        works = [bind(each, a, b, np.empty(shape)) for each in (own.matmul, matmul)]
        subject = f"A multiply-add of `matmul`, order {shape[1]}"
        compare(subject, "Numba", works, runs, 1e9 / (a.size * shape[1]))
    x = random.uniform(0, 9, 4 * ELEMENTS)
    works = [bind(each, x, np.empty_like(x)) for each in (own.wave_in_parallel, own.wave)]
    compare('An element with `target="parallel"`', "one thread", works, runs, 1e9 / len(x))

    def calls(add: Callable[[float, float], float]) -> float:
        timeit.timeit("add(1.5, 2.5)", number=ELEMENTS, globals={"add": add})
        return add(1.5, 2.5)

    works = [bind(calls, each.add) for each in (own, importlib.import_module("adder"))]
    compare("A call of `add` from Python", "Cython", works, runs, 1e9 / ELEMENTS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postc", default="postc")
    parser.add_argument("--runs", type=int, default=15)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sys.path.insert(0, folder)
        special_functions(arguments.postc, Path(folder), arguments.runs)
        if "POSTC_VECTORS" not in os.environ:
            other_kernels(arguments.postc, Path(folder), arguments.runs)


if __name__ == "__main__":
    main()
