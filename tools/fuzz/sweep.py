"""Runs the seeded tests of the runtime and of cpyext with other seeds. Each is built once."""

import subprocess
import sys
import tempfile
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from .batch import first_difference
from .expressions import script

PROGRAMS = Path(__file__).parents[2] / "tests/programs"
TAKES_A_SEED = "seed + sum(map(int, sys.argv[1:]))"
ROUNDS_IN_A_SCRIPT = 100


def entries() -> dict[str, Path]:
    files = {path.stem: path for path in PROGRAMS.glob("*.py")}
    return files | {path.parent.name: path for path in PROGRAMS.glob("*/main.py")}


def seeded_programs() -> list[str]:
    return sorted(name for name, path in entries().items() if TAKES_A_SEED in path.read_text())


def outcome(command: Sequence[str | Path], folder: Path) -> list[str]:
    feed = folder / "stdin"
    with tempfile.TemporaryDirectory() as scratch:
        ran = subprocess.run(
            command,
            input=feed.read_bytes() if feed.exists() else b"",
            capture_output=True,
            cwd=scratch,
            timeout=120,
        )
    return [*ran.stdout.decode(errors="replace").split("\n"), f"exit status {ran.returncode}"]


def sweep_program(postc: Path, name: str, seeds: range) -> bool:
    entry, compared = entries()[name], 0
    folder = entry.parent
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch, name)
        # The library and the runtime are the same with every backend, and this one builds fastest.
        build: list[str | Path] = [postc, "build", entry.name, "--backend=qbe", "-o", program]
        subprocess.check_output(build, cwd=folder)
        for seed in seeds:
            argument = str(seed * 7919)
            wanted = outcome([sys.executable, "-B", entry, argument], folder)
            for answer, line in zip_longest(
                wanted, outcome([program, argument], folder), fillvalue=""
            ):
                if answer != line:
                    print(f"{name} {argument}:\n{first_difference(answer, line)}", flush=True)
                    return False
            compared += len(wanted)
    print(f"{name}: {compared} lines", flush=True)
    return True


def sweep_cpyext(postc: Path, seeds: range) -> bool:
    text = "".join(script(seed, ROUNDS_IN_A_SCRIPT) for seed in seeds)
    command: list[str | Path] = [postc, "diff", "main.py", "-g", "--timeout=3600"]
    ran = subprocess.run(
        command, cwd=PROGRAMS / "ext-api", input=text, capture_output=True, text=True
    )
    print(f"ext-api: {text.count('\n')} expressions\n{ran.stdout}{ran.stderr}", end="", flush=True)
    return ran.returncode == 0 and "still live" not in ran.stderr


def run(postc: Path, names: Sequence[str], seeds: range) -> bool:
    outcomes = [
        sweep_cpyext(postc, seeds) if name == "ext-api" else sweep_program(postc, name, seeds)
        for name in names or [*seeded_programs(), "ext-api"]
    ]
    return all(outcomes)
