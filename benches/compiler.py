"""How long postc takes to check and build, and the size of what it makes."""

import importlib.util
import re
import shutil
import sys
import time
from pathlib import Path

from meter import ROOT, TOOL, Meter, Usage, table

# One part of a generated program. No two parts share a class or a function.
PART = """
@dataclass
class Item{n}:
    name: str
    weight: float
    count: int

    def total(self) -> float:
        return self.weight * self.count + {n}


def parse{n}(line: str) -> Item{n} | None:
    fields = line.split(",")
    if len(fields) != 3:
        return None
    return Item{n}(fields[0], float(fields[1]), int(fields[2]))


def smooth{n}(values: list[float]) -> float:
    for i in range(1, len(values)):
        values[i] = (values[i - 1] + values[i]) / 2
    return max(values) if values else 0.0


def report{n}(lines: list[str]) -> str:
    totals: dict[str, float] = {{}}
    skipped = 0
    for line in lines:
        item = parse{n}(line)
        if item is None:
            skipped += 1
        elif item.count > {n}:
            totals[item.name] = totals.get(item.name, 0.0) + item.total()
    peak = smooth{n}([total for total in totals.values() if total > 0])
    while skipped > 10:
        skipped //= 2
    return f"{{len(totals)}} items, {{skipped}} skipped, peak {{peak:.2f}}"

"""


def generate(path: Path, lines: int) -> Path:
    """Each call gives a text that no cache has seen."""
    parts = range(lines // (PART.count("\n") + 1))
    text = "import sys\nfrom dataclasses import dataclass\n"
    text += "".join(PART.format(n=n) for n in parts)
    text += "".join(f"print(report{n}(sys.argv))\n" for n in parts)
    path.write_text(f"{text}print({time.time_ns()})\n")
    return path


def times(subject: str, runs: list[Usage]) -> list[str]:
    wall, cpu = min(run.wall_seconds for run in runs), min(run.cpu_seconds for run in runs)
    return [subject, f"{wall:.3f}", f"{cpu:.3f}"]


def copy_ppspecial(scratch: Path) -> Path:
    spec = importlib.util.find_spec("ppspecial")
    if spec is None or spec.origin is None:
        sys.exit("ppspecial is not installed; run scripts/bench")
    return Path(shutil.copytree(Path(spec.origin).parent, scratch / "ppspecial"))


def edit_kernel(path: Path) -> None:
    """Changes the limit of lgamma's loop to one that no cache has seen, and moves every line."""
    limit = f"while z < 12.{time.time_ns() % 10**9:012}:"
    text, count = re.subn(r"while z < 12\.\d+:", limit, path.read_text(), count=1)
    assert count == 1
    path.write_text(f"\n{text}")


def report_times(postc: Path, meter: Meter) -> str:
    source, rows = meter.scratch / "generated.py", []

    def build(path: Path, *flags: str) -> Usage:
        return meter.run(postc, "build", path, *flags)

    for lines in (2_000, 20_000):
        runs = [meter.run(postc, "check", generate(source, lines)) for _ in range(3)]
        rows.append(times(f"Check {lines:,} lines", runs))
        runs = [build(source, "--emit", "source", "-o", "generated.c") for _ in range(2)]
        rows.append(times(f"Translate {lines:,} lines to C", runs))
    build(generate(source, 200), "--static")
    rows.append(
        times("Rebuild 200 lines, unchanged", [build(source, "--static") for _ in range(3)])
    )
    for lines, count in ((200, 3), (2_000, 1)):
        build(generate(source, lines), "--static")
        runs = [build(generate(source, lines), "--static") for _ in range(count)]
        rows.append(times(f"Rebuild a module of {lines:,} lines after an edit", runs))
    package = copy_ppspecial(meter.scratch)
    runs = [build(package, "--ext-module", "-o", "special.so") for _ in range(3)]
    rows.append(times("Rebuild ppspecial as an extension module, unchanged", runs[1:]))
    runs = []
    for _ in range(3):
        edit_kernel(package / "_gamma.py")
        runs.append(build(package, "--ext-module", "-o", "special.so"))
    rows.append(times("Rebuild ppspecial after an edit to a kernel", runs))
    return table(["Task", "Wall, s", "CPU, s"], rows)


def report_sizes(postc: Path, meter: Meter) -> str:
    hello, output = meter.scratch / "hello.py", meter.scratch / "output"
    hello.write_text('print("Hello, world")\n')
    rows, examples = [], ROOT / "examples"
    for subject, source, target in [
        ("Hello, x86-64", hello, "x86_64-linux-musl"),
        ("Hello, 64-bit Arm", hello, "aarch64-linux-musl"),
        ("`examples/escape-native`, 64-bit Arm", examples / "escape-native", "aarch64-linux-musl"),
        ("`examples/escape`, 64-bit Arm", examples / "escape", "aarch64-linux-musl"),
        ("A tool with `argparse`, `json`, `re` and `logging`, x86-64", TOOL, "x86_64-linux-musl"),
        ("The same, 64-bit Arm", TOOL, "aarch64-linux-musl"),
    ]:
        meter.run(postc, "build", source, "--static", "--target", target, "-o", output)
        rows.append([subject, f"{output.stat().st_size:,}"])
    return table(["Static executable", "Bytes"], rows)
