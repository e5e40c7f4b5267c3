"""The speed of big integers, beside CPython's."""

import sys
from pathlib import Path

from meter import ROOT, Command, Meter, output_of, table

PROGRAM = ROOT / "benches" / "integer_work.py"
KINDS = {
    "multiply": "Multiplying two of 10,000 digits",
    "divide": "Dividing 20,000 digits by 10,000",
    "print": "Printing 10,000 digits",
    "power": "`pow` with a modulus of 1,024 bits",
    "fibonacci": "Fibonacci numbers, to the 30,000th",
    "short": "Sums and products of 100 bits",
    "hash": "FNV-1a, masked to 64 bits",
    "modular": "`(a * b + c) % (2**61 - 1)`",
}


def report_integers(postc: Path, meter: Meter, runs: int) -> str:
    compiled = meter.scratch / "compiled"
    output_of(postc, "build", PROGRAM, "--static", "-o", compiled)

    def seconds(kind: str) -> list[float]:
        contestants: dict[str, Command] = {
            "CPython": [sys.executable, PROGRAM, kind],
            "postc": [compiled, kind],
        }
        return [usage.cpu_seconds for usage in meter.race(kind, contestants, runs).values()]

    idle, rows = seconds("nothing"), []
    for kind, title in KINDS.items():
        theirs, ours = (busy - start for busy, start in zip(seconds(kind), idle, strict=True))
        rows.append([title, f"{theirs / ours:.1f}"])
    return table(["Work", "Speed over CPython's"], rows)
