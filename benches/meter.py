"""Running commands and measuring them."""

import os
import platform
import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOL = ROOT / "benches" / "module_programs" / "tool.py"

type Command = Sequence[str | Path]


def output_of(*command: str | Path, cwd: Path | None = None) -> bytes:
    done = subprocess.run(command, check=False, capture_output=True, cwd=cwd)
    if done.returncode != 0:
        sys.stderr.buffer.write(done.stdout + done.stderr)
        sys.exit(f"exit status {done.returncode} from {' '.join(map(str, command))}")
    return done.stdout


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def describe_machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    models = [line.partition(": ")[2] for line in lines if line.startswith("model name")]
    gcc = output_of("gcc", "-dumpfullversion").decode().strip()
    cpu = models[0] if models else platform.machine()
    return (
        f"{cpu}, {os.cpu_count()} cores, load average {os.getloadavg()[1]:.1f}; "
        f"gcc {gcc}, CPython {platform.python_version()}."
    )


@dataclass(frozen=True)
class Usage:
    cpu_seconds: float
    wall_seconds: float
    peak_bytes: int
    output: bytes


class Meter:
    """Commands run in `scratch`, where they may leave files."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        output_of("gcc", "-O2", ROOT / "benches" / "usage.c", "-o", scratch / "usage")

    def run(self, *command: str | Path) -> Usage:
        report, start = self.scratch / "usage.txt", time.perf_counter()
        output = output_of(self.scratch / "usage", report, *command, cwd=self.scratch)
        wall_seconds = time.perf_counter() - start
        cpu_seconds, peak_kib = report.read_text().split()
        return Usage(float(cpu_seconds), wall_seconds, int(peak_kib) * 1024, output)

    def race(self, subject: str, contestants: dict[str, Command], runs: int) -> dict[str, Usage]:
        """Run the contestants in turn, and return the run of each that took least CPU time."""
        best: dict[str, Usage] = {}
        for _ in range(runs):
            for name, command in contestants.items():
                usage = self.run(*command)
                for rival, earlier in best.items():
                    if usage.output != earlier.output:
                        sys.exit(f"{subject}: {name} and {rival} print different results")
                if name not in best or usage.cpu_seconds < best[name].cpu_seconds:
                    best[name] = usage
        return best


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Markdown, with all but the first column to the right."""
    head, *body = ["| " + " | ".join(row) + " |" for row in [header, *rows]]
    return "\n".join([head, "|---|" + "--:|" * (len(header) - 1), *body])


def print_row(*cells: str) -> None:
    print(
        f"| {cells[0]:<16} | " + " | ".join(f"{cell:>11}" for cell in cells[1:]) + " |", flush=True
    )
