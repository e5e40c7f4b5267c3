#!/usr/bin/env python3
"""Time calls into extensions beside CPython, and check that a million calls leave memory flat.

`calls/PACKAGE_*.py` are timed, with the manifest of `vendor-tests/PACKAGE`. CPython, which is
the one that runs this script, gets that version as pip installs it. Each `vendor-tests/*/calls.py`
has a `step` function for the memory check.
"""

import argparse
import os
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

from meter import ROOT, children_cpu_seconds, describe_machine, output_of, print_row

PACKAGES = ROOT / "vendor-tests"
STEPS = 1_000_000
# A leak of the smallest block in one step of eight is more than this.
MOST_GROWTH_KB = 1024

MEMORY_PROGRAM = f"""
from calls import step


def resident_kb() -> str:
    with open("/proc/self/status") as status:
        return [line.split()[1] for line in status if line.startswith("VmRSS")][0]


for index in range({STEPS + STEPS // 100}):
    if index == {STEPS // 100}:
        print(resident_kb())
    step(index)
print(resident_kb())
"""


def build(package: str, source: str, options: argparse.Namespace, scratch: Path) -> Path:
    folder = scratch / package
    shutil.copytree(PACKAGES / package, folder, dirs_exist_ok=True)
    (folder / "main.py").write_text(source)
    output_of(options.postc, "build", folder, "-o", folder / "program", *options.flags.split())
    return folder


def report_speed(programs: list[Path], options: argparse.Namespace, scratch: Path) -> None:
    print_row("program", "CPython, s", "postc, s", "speed-up")
    print_row("---", "--:", "--:", "--:")
    for program in programs:
        folder = build(program.name.split("_")[0], program.read_text(), options, scratch)
        manifest = tomllib.loads((folder / "pyproject.toml").read_text())
        requirement = manifest["tool"]["postc"]["ext-modules"][0]["sdist"]
        pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", "install"]
        output_of(*pip, "--no-deps", "--upgrade", "--target", folder, requirement)
        commands = [[Path(sys.executable), folder / "main.py"], [folder / "program"]]
        least, outputs = [float("inf")] * 2, set()
        for _ in range(options.runs):
            for index, command in enumerate(commands):
                before = children_cpu_seconds()
                outputs.add(output_of(*command))
                least[index] = min(least[index], children_cpu_seconds() - before)
        if len(outputs) != 1:
            sys.exit(f"{program.stem}: postc and CPython print different results")
        print_row(program.stem, *(f"{it:.3f}" for it in least), f"{least[0] / least[1]:.2f}")


def report_memory(packages: list[str], options: argparse.Namespace, scratch: Path) -> None:
    print(f"\nResident memory before and after {STEPS:,} steps\n")
    print_row("package", "before, KB", "after, KB")
    print_row("---", "--:", "--:")
    growing = []
    for package in packages:
        os.chdir(build(package, MEMORY_PROGRAM, options, scratch))
        before, after = map(int, output_of("./program").split())
        print_row(package, str(before), str(after))
        growing += [package] if after - before > MOST_GROWTH_KB else []
    if growing:
        sys.exit(f"memory grows in {', '.join(growing)}")


def main() -> None:
    known = sorted(path.parent.name for path in PACKAGES.glob("*/calls.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="PACKAGE", help="measure only these")
    parser.add_argument("--only", choices=["speed", "memory"])
    parser.add_argument("--postc", type=Path, default=ROOT / "target" / "release" / "postc")
    parser.add_argument("--flags", default="--static", help="for postc, as --flags='-a -b'")
    parser.add_argument("--runs", type=int, default=5, help="of each timed program")
    options = parser.parse_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"no package is named {min(unknown)}; there are {', '.join(known)}")
    options.postc = options.postc.absolute()
    names = options.names or known
    programs = [path for name in names for path in sorted(ROOT.glob(f"benches/calls/{name}_*"))]

    print(describe_machine())
    with tempfile.TemporaryDirectory() as scratch:
        if options.only != "memory":
            report_speed(programs, options, Path(scratch))
        if options.only != "speed":
            report_memory(names, options, Path(scratch))


if __name__ == "__main__":
    main()
