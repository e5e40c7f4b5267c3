"""The interpreter beside CPython: pyperformance's workloads, and two programs that use packages."""

import math
import shutil
import sys
import tarfile
from pathlib import Path

from meter import Command, Meter, output_of, table

SDIST = Path(__file__).parent.parent / "vendor-tests/pyperformance/sdist"
# Each with its number of turns.
WORKLOADS = {
    "chaos": 4,
    "comprehensions": 15_000,
    "coroutines": 8,
    "deepcopy": 30,
    "deltablue": 60,
    "fannkuch": 1,
    "float": 3,
    "generators": 5,
    "go": 2,
    "hexiom": 40,
    "meteor_contest": 3,
    "nbody": 3,
    "nqueens": 3,
    "pidigits": 2,
    "raytrace": 1,
    "richards": 6,
    "richards_super": 6,
    "scimark": 1,
    "spectral_norm": 3,
    "unpack_sequence": 10_000,
}
DRIVER = """
import importlib.util, sys
def main():
    name = "workloads." + sys.argv.pop(1)
    exec(importlib.util.find_spec(name).loader.get_code(name), vars(sys.modules["__main__"]))
"""
# As much of pyperf as the workloads use.
PYPERF = """
import argparse
from time import perf_counter
class Runner:
    def __init__(self, **options):
        self.metadata, self.argparser = {}, argparse.ArgumentParser()
        self.argparser.add_argument("--loops", type=int)
    def parse_args(self):
        return self.argparser.parse_args()
    def bench_func(self, name, function, *args):
        for _ in range(self.parse_args().loops):
            function(*args)
    def bench_time_func(self, name, function, *args, **options):
        function(self.parse_args().loops, *args)
"""
PACKAGES = {
    "markupsafe==3.0.4": "from markupsafe import escape\nprint(escape('<a & b>'))\n",
    "pyyaml==6.0.5": "import yaml\nprint(yaml.safe_load('a: [1, 2.5]'))\n",
}


def prepare(folder: Path) -> None:
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--no-binary", "pyperformance"]
    (folder / "pinned").write_text(" --hash=sha256:".join(SDIST.read_text().split()))
    output_of(*pip, "--dest", folder, "--requirement", folder / "pinned")
    with tarfile.open(next(folder.glob("*.tar.gz"))) as archive:
        archive.extractall(folder, filter="data")
    (folder / "workloads").mkdir()
    for name in WORKLOADS:
        source = next(folder.glob(f"*/pyperformance/data-files/benchmarks/bm_{name}/run_*.py"))
        shutil.copy(source, folder / "workloads" / f"{name}.py")
    (folder / "pyperf.py").write_text(PYPERF)
    (folder / "workloads" / "__init__.py").touch()
    (folder / "driver.py").write_text(DRIVER)
    (folder / "main.py").write_text("import driver\ndriver.main()\n")
    (folder / "pyproject.toml").write_text(
        '[tool.postc]\ninterpreted = ["driver", "pyperf", "workloads", "workloads.*"]\n'
        'include = ["workloads.*"]\n'
    )


def report_workloads(postc: Path, meter: Meter, runs: int) -> str:
    folder, ratios = meter.scratch / "pyperformance", {}
    folder.mkdir()
    prepare(folder)
    output_of(postc, "build", "main.py", "--static", "-o", "compiled", cwd=folder)
    for name, turns in WORKLOADS.items():
        contestants: dict[str, Command] = {
            "CPython": [sys.executable, folder / "main.py", name, f"--loops={turns}"],
            "postc": [folder / "compiled", name, f"--loops={turns}"],
        }
        theirs, ours = meter.race(name, contestants, runs).values()
        ratios[name] = ours.cpu_seconds / theirs.cpu_seconds
    ratios["Geometric mean"] = math.prod(ratios.values()) ** (1 / len(ratios))
    rows = [[name, f"{ratio:.2f}"] for name, ratio in ratios.items()]
    return table(["Workload", "Time over CPython's"], rows)


def report_packages(postc: Path, meter: Meter, runs: int) -> str:
    rows = []
    for package, text in PACKAGES.items():
        folder = meter.scratch / package
        folder.mkdir()
        (folder / "main.py").write_text(text)
        output_of(sys.executable, "-m", "pip", "install", "--target", folder / "site", package)
        output_of(postc, "add", package, cwd=folder)
        build: Command = [postc, "build", folder / "main.py", "--static", "-o", folder / "compiled"]
        output_of(*build)
        (folder / "main.py").write_text(text + "print('changed')\n")
        rebuild = meter.run(*build).wall_seconds
        contestants: dict[str, Command] = {
            "CPython": ["env", f"PYTHONPATH={folder / 'site'}", sys.executable, folder / "main.py"],
            "postc": ["env", folder / "compiled"],
        }
        theirs, ours = meter.race(package, contestants, runs * 5).values()
        size = (folder / "compiled").stat().st_size
        times = [f"{it.cpu_seconds * 1000:.1f}" for it in (ours, theirs)]
        rows.append([package, f"{size:,}", *times, f"{rebuild:.2f}"])
    return table(["Package", "Bytes", "Run, ms", "Under CPython, ms", "Rebuild, s"], rows)
