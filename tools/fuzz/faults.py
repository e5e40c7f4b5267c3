"""Shows that generated programs catch miscompilations, by seeding faults into a copy of postc."""

import os
import shutil
import subprocess
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .batch import Batch, Case, Failure
from .campaign import generated

ROOT = Path(__file__).parents[2]
SWITCH = """
fn is_seeded(name: &str) -> bool {
    static CHOSEN: std::sync::OnceLock<String> = std::sync::OnceLock::new();
    CHOSEN.get_or_init(|| std::env::var("SEEDED_FAULT").unwrap_or_default()) == name
}
"""
CASES_IN_A_BATCH = 500


@dataclass(frozen=True)
class Fault:
    name: str
    file: str
    old: str
    new: str
    # The cheapest that runs the pass.
    configuration: str = "qbe"


def all_faults() -> list[Fault]:
    table = tomllib.loads((Path(__file__).parent / "faults.toml").read_text())
    return [Fault(name, **fields) for name, fields in table.items()]


def build_with_faults() -> Path:
    copy = ROOT / "target/faults"
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0")[:-1]:
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(ROOT / name, copy / name)
    for fault in all_faults():
        path = copy / "src" / fault.file
        text = path.read_text()
        if text.count(fault.old) != 1:
            raise SystemExit(f"{fault.name}: src/{fault.file} must have `{fault.old}` once")
        new = fault.new.replace("FAULT", f'crate::is_seeded("{fault.name}")')
        path.write_text(text.replace(fault.old, new))
    with (copy / "src/lib.rs").open("a") as library:
        library.write(SWITCH)
    build = ["cargo", "build", "--quiet", "--locked", "--target-dir", "target"]
    subprocess.run(build, cwd=copy, check=True)
    return copy / "target/debug/postc"


def first_failure(batch: Batch, cases: list[Case], name: str, configuration: str) -> Failure | None:
    os.environ["SEEDED_FAULT"] = name
    return next(batch.failures(cases, configuration), None)


def run(names: Sequence[str], seeds: range) -> bool:
    postc = build_with_faults()
    hidden = [fault for fault in all_faults() if not names or fault.name in names]
    for done, seed in enumerate(seeds):
        with generated(postc, seed, CASES_IN_A_BATCH) as (batch, cases):
            for configuration in {fault.configuration for fault in hidden}:
                if first_failure(batch, cases, "", configuration):
                    raise SystemExit(f"seed {seed} fails with {configuration} and no fault")
            for fault in hidden.copy():
                if failure := first_failure(batch, cases, fault.name, fault.configuration):
                    count = done * CASES_IN_A_BATCH + cases.index(failure.case) + 1
                    print(f"{fault.name}: case {count} {failure.kind}", flush=True)
                    hidden.remove(fault)
        if not hidden:
            return True
    for fault in hidden:
        print(f"{fault.name}: not caught in {len(seeds) * CASES_IN_A_BATCH} cases")
    return False
