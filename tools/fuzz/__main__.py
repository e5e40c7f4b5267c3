"""The command line; `scripts/fuzz` sets up the tools and calls it."""

import argparse
import sys
from pathlib import Path

from . import campaign, faults, sweep
from .batch import CONFIGURATIONS

ROOT = Path(__file__).parents[2]


def seeds(text: str) -> range:
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/fuzz")
    parser.add_argument("--postc", type=Path, default=ROOT / "target/debug/postc")
    commands = parser.add_subparsers(dest="command", required=True)
    programs = commands.add_parser("programs", help="compare generated programs with CPython")
    programs.add_argument("seeds", type=seeds, help="N or FIRST-LAST; each is one batch")
    programs.add_argument("--size", type=int, default=1000, help="cases in a batch")
    programs.add_argument("--with", dest="only", nargs="+", choices=CONFIGURATIONS)
    programs.add_argument("--shrinks", type=int, default=3, help="failures to shrink")
    programs.add_argument("--output", type=Path, default=ROOT / "target/fuzz")
    seeded = commands.add_parser("faults", help="check that faults seeded into postc are caught")
    seeded.add_argument("names", nargs="*", help="from faults.toml; all by default")
    seeded.add_argument("--seeds", type=seeds, default="1-10", help="batches of 500 cases")
    library = commands.add_parser("sweep", help="compare the runtime and cpyext with CPython")
    library.add_argument("seeds", type=seeds, help="N or FIRST-LAST")
    library.add_argument(
        "names", nargs="*", help="folders of tests/programs; all seeded ones by default"
    )
    return parser.parse_args()


def main() -> bool:
    options = parse()
    if options.command == "faults":
        return faults.run(options.names, options.seeds)
    postc = options.postc.resolve()
    if options.command == "sweep":
        return sweep.run(postc, options.names, options.seeds)
    configurations = options.only or list(CONFIGURATIONS)
    return campaign.run(
        campaign.Campaign(
            postc, options.seeds, options.size, configurations, options.shrinks, options.output
        )
    )


sys.exit(0 if main() else 1)
