#!/usr/bin/env python3
"""Time each program in programs/ as compiled by postc, beside its C baseline and CPython.

The runs are interleaved, their outputs must agree, and the least CPU time of each counts.
CPython is the one that runs this script.
"""

import argparse
import os
import platform
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = ROOT / "benches" / "programs"
BASELINE = "gcc -O3"


def output_of(*command: str | Path) -> bytes:
    done = subprocess.run(command, check=False, stdout=subprocess.PIPE)
    if done.returncode != 0:
        sys.exit(f"exit status {done.returncode} from {' '.join(map(str, command))}")
    return done.stdout


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(program: Path, options: argparse.Namespace, scratch: Path) -> dict[str, float]:
    """Return the least CPU time of each contestant."""
    baseline, compiled = scratch / f"{program.name}-c", scratch / program.name
    output_of("gcc", "-O3", "-ffp-contract=off", program / "baseline.c", "-lm", "-o", baseline)
    output_of(options.postc, "build", program / "main.py", "-o", compiled, *options.flags.split())
    contestants: dict[str, tuple[list[str | Path], int]] = {
        BASELINE: ([baseline], options.runs),
        "postc": ([compiled], options.runs),
        "CPython": ([sys.executable, "-B", program / "main.py"], options.cpython_runs),
    }
    arguments = (program / "args").read_text().splitlines()
    expected = output_of(baseline, *arguments)
    least: dict[str, float] = {}
    for turn in range(max(options.runs, options.cpython_runs)):
        for name, (command, runs) in contestants.items():
            if turn >= runs:
                continue
            before = children_cpu_seconds()
            printed = output_of(*command, *arguments)
            seconds = children_cpu_seconds() - before
            if printed != expected:
                sys.exit(f"{program.name}: {name} and the C baseline print different results")
            least[name] = min(seconds, least.get(name, seconds))
    return least


def print_row(*cells: str) -> None:
    print(
        f"| {cells[0]:<16} | " + " | ".join(f"{cell:>11}" for cell in cells[1:]) + " |", flush=True
    )


def report_speed(programs: list[Path], options: argparse.Namespace, scratch: Path) -> None:
    peers = ["postc", "CPython"] if options.cpython_runs else ["postc"]
    print(f"Time as a multiple of {BASELINE}, with `postc build {options.flags}`\n")
    print_row("program", f"{BASELINE}, s", *peers)
    print_row("---", *["--:"] * (1 + len(peers)))
    ratios: list[list[float]] = []
    for program in programs:
        seconds = measure(program, options, scratch)
        ratios.append([seconds[peer] / seconds[BASELINE] for peer in peers])
        print_row(program.name, f"{seconds[BASELINE]:.3f}", *(f"{r:.2f}" for r in ratios[-1]))
    means = [statistics.geometric_mean(column) for column in zip(*ratios, strict=True)]
    print_row("geometric mean", "", *(f"{mean:.2f}" for mean in means))


def report_builds(options: argparse.Namespace, scratch: Path) -> None:
    hello, output = scratch / "hello.py", scratch / "output"

    def seconds_to_build(source: Path, *flags: str) -> float:
        start = time.perf_counter()
        output_of(options.postc, "build", source, "--static", "-o", output, *flags)
        return time.perf_counter() - start

    def seconds_after_edit() -> float:
        hello.write_text(f'print("Hello, {time.time_ns()}")\n')
        return seconds_to_build(hello)

    hello.write_text('print("Hello, world")\n')
    seconds_to_build(hello)
    print(f"\nStatic hello: {output.stat().st_size:,} bytes")
    print(f"Warm rebuild of hello: {min(seconds_to_build(hello) for _ in range(5)):.3f} s")
    print(f"Rebuild of hello after an edit: {min(seconds_after_edit() for _ in range(5)):.3f} s")
    seconds_to_build(ROOT / "examples" / "escape", "--target", "aarch64-linux-musl")
    print(f"examples/escape for aarch64: {output.stat().st_size:,} bytes")


def describe_machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    models = [line.partition(": ")[2] for line in lines if line.startswith("model name")]
    gcc = output_of("gcc", "-dumpfullversion").decode().strip()
    cpu = models[0] if models else platform.machine()
    return f"{cpu}, {os.cpu_count()} cores, gcc {gcc}, CPython {platform.python_version()}"


def main() -> None:
    known = sorted(path.name for path in PROGRAMS.iterdir() if path.is_dir())
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="time only these programs")
    parser.add_argument("--postc", type=Path, default=ROOT / "target" / "release" / "postc")
    parser.add_argument("--flags", default="--static", help="for postc, as --flags='-a -b'")
    parser.add_argument("--runs", type=int, default=7, help="of each compiled program")
    parser.add_argument("--cpython-runs", type=int, default=1, help="0 leaves CPython out")
    options = parser.parse_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"no program is named {min(unknown)}; there are {', '.join(known)}")
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    if not options.postc.is_file():
        parser.error(f"{options.postc} does not exist; run `cargo build --release`")
    options.postc = options.postc.absolute()

    print(describe_machine())
    with tempfile.TemporaryDirectory() as scratch:
        report_speed([PROGRAMS / name for name in options.names or known], options, Path(scratch))
        if not options.names:
            report_builds(options, Path(scratch))


if __name__ == "__main__":
    main()
