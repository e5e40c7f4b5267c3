"""Generates batches, runs them, and keeps each failure as a program of its own."""

import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random

from .batch import Batch, Case, Failure, choose_widths
from .generate import generate
from .shrink import shrink
from .tree import source

INPUTS = 10
MOST_FAILURES = 20


@dataclass(frozen=True)
class Campaign:
    postc: Path
    seeds: range
    size: int
    configurations: Sequence[str]
    # How many failures are shrunk, and where all are kept.
    shrinks: int
    output: Path


@contextmanager
def generated(postc: Path, seed: int, size: int) -> Iterator[tuple[Batch, list[Case]]]:
    """A seed gives the same first cases whatever the size."""
    with tempfile.TemporaryDirectory(prefix="postc-fuzz-") as folder:
        batch = Batch(postc, Path(folder), choose_widths(str(seed)))
        cases: list[Case] = []
        number = 0
        while len(cases) < size:
            name, number = f"{seed}-{number}", number + 1
            case = batch.case(name, generate(name), Random(name).sample(range(10**9), INPUTS))
            if any(not line.startswith("raised") for line in case.answers.values()):
                cases.append(case)
        yield batch, cases


def keep(batch: Batch, failure: Failure, folder: Path) -> None:
    batch.write([failure.case])
    shutil.copytree(
        batch.folder, folder, ignore=shutil.ignore_patterns("program"), dirs_exist_ok=True
    )
    seeds = list(failure.case.answers) if failure.seed is None else [failure.seed]
    (folder / "stdin").write_text("".join(f"0 {seed}\n" for seed in seeds))
    (folder / "expected").write_text("".join(f"{failure.case.answers[seed]}\n" for seed in seeds))
    print(f"{folder} {failure.kind} with {failure.configuration}:")
    print(f"{source(failure.case.body, 0)}{failure.detail.strip()}\n", flush=True)


def run(campaign: Campaign) -> bool:
    totals: Counter[str] = Counter()
    for seed in campaign.seeds:
        with generated(campaign.postc, seed, campaign.size) as (batch, cases):
            totals["cases"] += len(cases)
            totals["lines"] += sum(source(case.body, 0).count("\n") for case in cases)
            answers = [line for case in cases for line in case.answers.values()]
            totals["runs"] += len(answers)
            totals["raising"] += sum(line.startswith("raised") for line in answers)
            for configuration in campaign.configurations:
                if totals["failures"] >= MOST_FAILURES:
                    return False
                for failure in list(islice(batch.failures(cases, configuration), MOST_FAILURES)):
                    cases.remove(failure.case)
                    totals["failures"] += 1
                    folder = campaign.output / failure.case.name
                    is_shrunk = totals["failures"] <= campaign.shrinks
                    keep(batch, shrink(batch, failure) if is_shrunk else failure, folder)
        print(
            f"seed {seed}: so far {totals['cases']} cases, {totals['lines']} lines, "
            f"{totals['runs']} runs of which {totals['raising']} raise, "
            f"{totals['failures']} failures with {' '.join(campaign.configurations)}",
            flush=True,
        )
    return not totals["failures"]
