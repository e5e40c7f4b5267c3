"""Time and memory, beside CPython's, of programs that make cycles or drop much at once."""

import sys
from pathlib import Path

from meter import ROOT, Command, Meter, output_of, table

PROGRAMS = ROOT / "benches" / "memory_programs"
# Added to each program: what is still resident once `main` has returned.
REPORT = """
    with open("/proc/self/status") as status, open("resident.txt", "w") as report:
        report.write(status.read().partition("VmRSS:")[2].split()[0])
"""


def report_memory(postc: Path, meter: Meter, runs: int) -> str:
    rows = []
    for program in sorted(PROGRAMS.glob("*.py")):
        source, compiled = meter.scratch / program.name, meter.scratch / "compiled"
        source.write_text(program.read_text() + REPORT)
        output_of(postc, "build", source, "--static", "-o", compiled)
        contestants: dict[str, Command] = {"CPython": [sys.executable, source], "postc": [compiled]}
        theirs, ours = meter.race(program.stem, contestants, runs).values()
        sizes = [usage.peak_bytes for usage in (theirs, ours)]
        for command in contestants.values():
            meter.run(*command)
            sizes.append(int((meter.scratch / "resident.txt").read_text()) * 1024)
        speed = theirs.cpu_seconds / ours.cpu_seconds
        rows.append([program.stem, f"{speed:.1f}", *(f"{size / 1e6:.1f}" for size in sizes)])
    megabytes = [f"{when}, {who}, MB" for when in ("Peak", "After") for who in ("CPython", "postc")]
    return table(["Program", "Speed over CPython's", *megabytes], rows)
