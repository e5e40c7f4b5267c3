"""Shows that generated programs catch miscompilations, by seeding faults into a copy of postc."""

import os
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


def check(names: Sequence[str]) -> None:
    """Reports all that is out of date at once, before anything is built."""
    known = {fault.name: fault for fault in all_faults()}
    problems = [f"{name}: faults.toml has no such fault" for name in names if name not in known]
    for fault in known.values():
        path = ROOT / "src" / fault.file
        if not path.is_file() or path.read_text().count(fault.old) != 1:
            problems.append(f"{fault.name}: src/{fault.file} must have `{fault.old}` once")
    if problems:
        raise SystemExit("\n".join(problems))


def seeded_files() -> dict[str, bytes]:
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(listing, cwd=ROOT, text=True).split("\0")[:-1]
    files = {name: (ROOT / name).read_bytes() for name in names if (ROOT / name).is_file()}
    for fault in all_faults():
        new = fault.new.replace("FAULT", f'crate::is_seeded("{fault.name}")')
        name = f"src/{fault.file}"
        files[name] = files[name].replace(fault.old.encode(), new.encode())
    files["src/lib.rs"] += SWITCH.encode()
    return files


def build_with_faults() -> Path:
    """Only the files that differ are written, so a second run builds nothing."""
    copy, files = ROOT / "target/faults", seeded_files()
    for folder in {name.partition("/")[0] for name in files}:
        for path in (copy / folder).rglob("*"):
            if path.is_file() and str(path.relative_to(copy)) not in files:
                path.unlink()
    for name, contents in files.items():
        path = copy / name
        if not path.exists() or path.read_bytes() != contents:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(contents)
    build = ["cargo", "build", "--quiet", "--locked", "--target-dir", "target"]
    subprocess.run(build, cwd=copy, check=True)
    return copy / "target/debug/postc"


def first_failure(batch: Batch, cases: list[Case], name: str, configuration: str) -> Failure | None:
    os.environ["SEEDED_FAULT"] = name
    return next(batch.failures(cases, configuration), None)


def run(names: Sequence[str], seeds: range) -> bool:
    check(names)
    postc = build_with_faults()
    hidden = [fault for fault in all_faults() if not names or fault.name in names]
    for done, seed in enumerate(seeds):
        with generated(postc, seed, CASES_IN_A_BATCH) as (batch, cases):
            for fault in hidden.copy():
                if failure := first_failure(batch, cases, fault.name, fault.configuration):
                    if first_failure(batch, [failure.case], "", fault.configuration):
                        raise SystemExit(f"case {failure.case.name} fails with no fault")
                    count = done * CASES_IN_A_BATCH + cases.index(failure.case) + 1
                    print(f"{fault.name}: case {count} {failure.kind}", flush=True)
                    hidden.remove(fault)
        if not hidden:
            return True
    for fault in hidden:
        print(f"{fault.name}: not caught in {len(seeds) * CASES_IN_A_BATCH} cases")
    return False
