"""Searches for crashes, hangs and memory faults. docs/testing.md describes each."""

import argparse
import importlib
import os
import sys
import tempfile
from pathlib import Path

from common import ROOT, Sweep

SWEEPS = ["allocations", "formats", "library", "mutants", "sanitizers", "scaling"]


def main():
    parser = argparse.ArgumentParser(prog="scripts/sweep", description=__doc__)
    parser.add_argument("--postc", required=True, type=lambda path: Path(path).absolute())
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, help="how many inputs, or for `scaling` their size")
    parser.add_argument("sweep", choices=SWEEPS)
    parser.add_argument("names", nargs="*", help="only the cases with one of these in their names")
    arguments = parser.parse_intermixed_args()
    os.environ.setdefault("POSTC_CACHE_DIR", str(ROOT / "target/tmp/cache"))
    os.environ["RUST_BACKTRACE"] = "0"
    with tempfile.TemporaryDirectory() as scratch:
        sweep = Sweep(
            arguments.postc, Path(scratch), arguments.seed, arguments.count, arguments.names
        )
        importlib.import_module(arguments.sweep).run(sweep)
    tally = ", ".join(f"{count} {what}" for what, count in sweep.tally.items())
    print(f"{arguments.sweep}: {tally}; {sweep.faults} faults")
    return 1 if sweep.faults or not sweep.tally else 0


sys.exit(main())
