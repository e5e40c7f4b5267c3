#!/usr/bin/env python3
"""Time each program in programs/ as compiled by postc, beside its C baseline and its peers.

docs/testing.md gives the method. CPython is the one that runs this script.
"""

import argparse
import os
import re
import shutil
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

import chart
import compiler
import integers
import memory
import modules
import peers
import startup
from meter import ROOT, Command, Meter, Usage, describe_machine, output_of, table

import interpreter

PROGRAMS = ROOT / "benches" / "programs"
PAGE = ROOT / "docs" / "performance.md"
BASELINE = "gcc -O3"
BACKENDS = ["c", "llvm", "qbe"]
PARTS = [
    "programs",
    "peers",
    "backends",
    "memory",
    "integers",
    "modules",
    "interpreter",
    "packages",
    "kernels",
    "compiler",
    "sizes",
    "startup",
]


@dataclass
class Result:
    """`runs` has the baseline and each backend; `peers` has multiples of the baseline's time."""

    runs: dict[str, Usage] = field(default_factory=dict)
    builds: dict[str, Usage] = field(default_factory=dict)
    peers: dict[str, float] = field(default_factory=dict)

    def ratio(self, backend: str) -> float:
        return self.runs[backend].cpu_seconds / self.runs[BASELINE].cpu_seconds


def measure_peers(program: Path, baseline: Path, meter: Meter, runs: int) -> dict[str, float]:
    folders = {peer: peers.build(peer, program) for peer in peers.BUILDERS}
    arguments = (program / "args-small").read_text().splitlines()
    starts = {peer: peers.command(folder, runs_main=False) for peer, folder in folders.items()}
    contestants: dict[str, Command] = {BASELINE: [baseline, *arguments]}
    for peer, folder in folders.items():
        contestants[peer] = [*peers.command(folder, runs_main=True), *arguments]
    idle, busy = meter.race(program.name, starts, runs), meter.race(program.name, contestants, runs)
    return {
        peer: (busy[peer].cpu_seconds - idle[peer].cpu_seconds) / busy[BASELINE].cpu_seconds
        for peer in folders
    }


def measure(program: Path, options: argparse.Namespace, meter: Meter) -> Result:
    result, baseline = Result(), meter.scratch / "baseline"
    output_of("gcc", "-O3", "-ffp-contract=off", program / "baseline.c", "-lm", "-o", baseline)
    arguments = (program / "args").read_text().splitlines()
    contestants: dict[str, Command] = {BASELINE: [baseline, *arguments]}
    # A traceback names the file, so under a new name the program's own module is compiled again.
    names = f"main{time.time_ns()}.py", "warming.py"
    source, warming = (shutil.copy(program / "main.py", meter.scratch / name) for name in names)
    for backend in BACKENDS if "backends" in options.parts else BACKENDS[:1]:
        compiled = meter.scratch / backend
        flags = [*options.flags.split(), "--backend", backend, "-o", compiled]
        # First what is not being timed, which the cache may or may not hold.
        output_of(options.postc, "build", warming, *flags)
        result.builds[backend] = meter.run(options.postc, "build", source, *flags)
        contestants[backend] = [compiled, *arguments]
    result.runs = meter.race(program.name, contestants, options.runs)
    if "peers" in options.parts:
        result.peers = measure_peers(program, baseline, meter, options.peer_runs)
    return result


def with_means(rows: dict[str, dict[str, float]]) -> dict[str, dict[str, float]]:
    columns = next(iter(rows.values()))
    means = {key: statistics.geometric_mean(row[key] for row in rows.values()) for key in columns}
    return rows | {"Geometric mean": means}


def speed_ratios(results: dict[str, Result]) -> dict[str, dict[str, float]]:
    return with_means({name: {"postc": it.ratio("c")} | it.peers for name, it in results.items()})


def report_programs(results: dict[str, Result]) -> str:
    rows, ratios = [], speed_ratios(results)
    for name, row in ratios.items():
        cells = [f"{ratio:.{2 if key == 'postc' else 1}f}" for key, ratio in row.items()]
        if name in results:
            ours, theirs = results[name].runs["c"], results[name].runs[BASELINE]
            peaks = [f"{usage.peak_bytes / 1e6:.1f}" for usage in (theirs, ours)]
            rows.append([name, f"{theirs.cpu_seconds:.3f}", *cells, *peaks])
        else:
            rows.append([name, "", *cells, "", ""])
    return table(["Program", "gcc, s", *ratios["Geometric mean"], "gcc, MB", "postc, MB"], rows)


def report_backends(results: dict[str, Result]) -> str:
    figures = {
        name: {f"Run, {backend}": result.ratio(backend) for backend in BACKENDS}
        | {f"Build, {backend}": result.builds[backend].cpu_seconds for backend in BACKENDS}
        for name, result in results.items()
    }
    figures = with_means(figures)
    rows = [[name, *(f"{value:.2f}" for value in row.values())] for name, row in figures.items()]
    return table(["Program", *figures["Geometric mean"]], rows)


def report_kernels(options: argparse.Namespace) -> str:
    """In a process for each set of instructions, since a library chooses once."""
    script = [sys.executable, str(ROOT / "benches" / "kernels.py"), "--postc", str(options.postc)]
    outputs = output_of(*script), output_of("env", "POSTC_VECTORS=sse2", *script)
    return b"".join(outputs).decode().strip()


def publish(section: str, text: str, options: argparse.Namespace) -> None:
    print(text, end="\n\n", flush=True)
    if options.write:
        place = re.compile(f"(?<=<!-- {section} -->\n).*?(?=<!-- end -->)", re.DOTALL)
        PAGE.write_text(place.sub(lambda _: f"{text}\n\n", PAGE.read_text(), count=1))


def parse_options() -> argparse.Namespace:
    known = sorted(path.name for path in PROGRAMS.iterdir() if path.is_dir())
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="time only these programs")
    parser.add_argument("--part", action="append", choices=PARTS, dest="parts", help="default: all")
    parser.add_argument("--postc", type=Path, default=ROOT / "target" / "release" / "postc")
    parser.add_argument("--flags", default="--static", help="for postc, as --flags='-a -b'")
    parser.add_argument("--runs", type=int, default=7, help="of each compiled program")
    parser.add_argument("--peer-runs", type=int, default=3, help="of mypyc, Cython and CPython")
    parser.add_argument("--write", action="store_true", help="update docs/performance.md")
    options = parser.parse_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"no program is named {min(unknown)}; there are {', '.join(known)}")
    if min(options.runs, options.peer_runs) < 1:
        parser.error("--runs and --peer-runs must be at least 1")
    if options.write and options.names:
        parser.error("--write needs every program")
    if not options.postc.is_file():
        parser.error(f"{options.postc} does not exist; run `cargo build --release`")
    options.postc = options.postc.absolute()
    options.parts = set(options.parts or (["programs"] if options.names else PARTS))
    options.names = options.names or known
    return options


def main() -> None:
    options = parse_options()
    with tempfile.TemporaryDirectory() as scratch:
        meter = Meter(Path(scratch))
        if options.parts & {"programs", "peers", "backends"}:
            results = {name: measure(PROGRAMS / name, options, meter) for name in options.names}
            publish("programs", report_programs(results), options)
            if "backends" in options.parts:
                publish("backends", report_backends(results), options)
            if options.write:
                title = f"CPU time as a multiple of C under {BASELINE}; less is better"
                PAGE.with_name("programs.svg").write_text(chart.draw(title, speed_ratios(results)))
        if "memory" in options.parts:
            publish(
                "memory", memory.report_memory(options.postc, meter, options.peer_runs), options
            )
        if "integers" in options.parts:
            text = integers.report_integers(options.postc, meter, options.peer_runs)
            publish("integers", text, options)
        if "modules" in options.parts:
            text = modules.report_modules(options.postc, meter, options.peer_runs)
            publish("modules", text, options)
        if "interpreter" in options.parts:
            text = interpreter.report_workloads(options.postc, meter, options.peer_runs)
            publish("interpreter", text, options)
        if "packages" in options.parts:
            text = interpreter.report_packages(options.postc, meter, options.peer_runs)
            publish("packages", text, options)
        if "kernels" in options.parts:
            publish("kernels", report_kernels(options), options)
        if "compiler" in options.parts:
            publish("compiler", compiler.report_times(options.postc, meter), options)
        if "sizes" in options.parts:
            publish("sizes", compiler.report_sizes(options.postc, meter), options)
        if "startup" in options.parts:
            zig = os.environ.get("POSTC_ZIG", "zig")
            publish("startup", startup.report_startup(options.postc, zig, meter.scratch), options)
    publish("machine", describe_machine(), options)


if __name__ == "__main__":
    main()
