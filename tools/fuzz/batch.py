"""Builds many cases as one program, and finds those that differ from CPython."""

import os
import re
import resource
import shutil
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from .oracle import Oracle
from .tree import Node, source

PROGRAM = Path(__file__).parent / "program"
IMPORTS = """import math
import weakref
from collections import deque
from collections.abc import Callable, Generator, Hashable, Iterator, Sized
from dataclasses import asdict
import numpy as np
from postpyc import vectorize
from calls import *
from harness import serve
from mortals import *
from operands import *
from turns import *
from widths import *
from world import *
"""
INTEGERS = ["int8", "int16", "int32", "uint8", "uint16", "uint32", "uint64"]
# `-g` inlines none of a program's functions, so one optimised build also counts allocations.
CONFIGURATIONS = {
    "qbe": ["--backend=qbe", "--cflags=-DPOST_DEBUG"],
    "llvm": ["--backend=llvm"],
    "c": ["--backend=c"],
    "qbe-g": ["--backend=qbe", "-g"],
    "llvm-g": ["--backend=llvm", "-g"],
    "c-g": ["--backend=c", "-g"],
}
# Counted memory comes from glibc, which then overwrites what is freed.
SCRIBBLE = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=0:glibc.malloc.perturb=165"}
RUN_SECONDS = 20
RUN_BYTES = 1 << 30


# Each is a case's place in the batch, and the seed of its input.
type Runs = Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Case:
    name: str
    body: Node
    # By the seed of the input.
    answers: dict[int, str]


@dataclass(frozen=True)
class Failure:
    case: Case
    configuration: str
    # "refused", "crashed", "differs" or "leaks".
    kind: str
    detail: str
    seed: int | None = None


def choose_widths(seed: str) -> str:
    random = Random(seed)
    narrow = random.choice(INTEGERS)
    # NumPy gives a float for `uint64` with a signed type, where postc gives an `int`.
    others = [
        other
        for other in INTEGERS
        if "uint64" not in (narrow, other) or narrow[0] == other[0] == "u"
    ]
    widths = {
        "Narrow": narrow,
        "Other": random.choice(others),
        "Single": random.choice(["float32", "float32", "float16"]),
        "Element": random.choice([*INTEGERS, "int64", "float32"]),
    }
    imports = [f"from numpy import {kind} as {name}\n" for name, kind in widths.items()]
    dtype = widths["Element"].title().replace("Uint", "UInt")
    return "".join([*imports, f"from postyp import {dtype} as ElementType\n"])


def first_difference(wanted: str, got: str) -> str:
    start = max(0, len(os.path.commonprefix([wanted, got])) - 60)
    return f"CPython: {wanted[start : start + 160]}\npostc:   {got[start : start + 160]}"


class Batch:
    """A folder with the modules that cases share."""

    def __init__(self, postc: Path, folder: Path, widths: str) -> None:
        self.postc, self.folder = postc, folder
        self.frees_globals = False
        shutil.copytree(PROGRAM, folder, dirs_exist_ok=True)
        (folder / "widths.py").write_text(widths)
        self.oracle = Oracle(folder, IMPORTS)

    def case(self, name: str, body: Node, seeds: Iterable[int]) -> Case:
        return Case(name, body, self.oracle.answers(source(body, 0), seeds))

    def write(self, cases: Sequence[Case]) -> list[Case | None]:
        """Returns the case that each line belongs to."""
        text = IMPORTS
        owners: list[Case | None] = [None] * (text.count("\n") + 1)
        for place, case in enumerate(cases):
            own = source(case.body, place)
            text += own
            owners += [case] * own.count("\n")
        names = ", ".join(f"case_{place}" for place in range(len(cases)))
        (self.folder / "main.py").write_text(f"{text}serve([{names}])\n", encoding="utf-8")
        return [*owners, None]

    def failures(self, cases: Sequence[Case], configuration: str) -> Iterator[Failure]:
        if not cases:
            return
        owners = self.write(cases)
        flags = CONFIGURATIONS[configuration]
        command = [str(self.postc), "build", "main.py", "-o", "program", *flags]
        built = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        if built.returncode == 0:
            self.frees_globals = "-g" in flags
            yield from self.compare(cases, configuration)
            return
        refused: dict[str, Failure] = {}
        for message in re.split(r"^(?=error)", built.stderr, flags=re.MULTILINE):
            for line in re.findall(r"main\.py:(\d+)", message):
                if case := owners[int(line)]:
                    refused.setdefault(case.name, Failure(case, configuration, "refused", message))
        if refused:
            yield from refused.values()
            yield from self.failures([c for c in cases if c.name not in refused], configuration)
        elif re.search(r"--> \S*(world|harness|widths)\.py", built.stderr):
            raise SystemExit(f"postc refuses what every case needs:\n{built.stderr}")
        elif len(cases) == 1:
            yield Failure(cases[0], configuration, "refused", built.stderr[:2000])
        else:
            yield from self.failures(cases[: len(cases) // 2], configuration)
            yield from self.failures(cases[len(cases) // 2 :], configuration)

    def execute(self, runs: Runs) -> tuple[list[str], str]:
        """The whole lines that the program prints, and what else went wrong."""
        lines, trouble = self.start(runs)
        # Without `-g` the globals stay live, so a leak is what grows when the runs are repeated.
        if not self.frees_globals and re.fullmatch(r".* still live at exit\n", trouble):
            trouble = "" if self.start([*runs, *runs])[1] == trouble else trouble
        return lines, trouble

    def start(self, runs: Runs) -> tuple[list[str], str]:
        script = "".join(f"{place} {seed}\n" for place, seed in runs).encode()
        try:
            ran = subprocess.run(
                [self.folder / "program"],
                input=script,
                capture_output=True,
                env=SCRIBBLE,
                timeout=RUN_SECONDS,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (RUN_BYTES, RUN_BYTES)),
            )
            output, trouble = ran.stdout, ran.stderr.decode(errors="replace")
            trouble += f"exit status {ran.returncode}" if ran.returncode else ""
        except subprocess.TimeoutExpired as late:
            output, trouble = late.stdout or b"", "no end"
        return output.decode(errors="replace").split("\n")[:-1], trouble

    def compare(self, cases: Sequence[Case], configuration: str) -> Iterator[Failure]:
        runs = [(place, seed) for place, case in enumerate(cases) for seed in case.answers]
        while runs:
            lines, trouble = self.execute(runs)
            wanted = [cases[place].answers[seed] for place, seed in runs]
            if lines == wanted and not trouble:
                return
            place, seed = self.culprit(runs, wanted, lines)
            case = cases[place]
            alone, trouble_alone = self.execute([(place, seed)])
            if alone and alone[0] != case.answers[seed]:
                kind, detail = "differs", first_difference(case.answers[seed], alone[0])
            elif "still live" in trouble_alone:
                kind, detail = "leaks", trouble_alone
            else:
                kind, detail = "crashed", trouble_alone or f"only after other runs: {trouble}"
            yield Failure(case, configuration, kind, detail, seed)
            runs = [run for run in runs if run[0] != place]

    def culprit(self, runs: Runs, wanted: list[str], lines: list[str]) -> tuple[int, int]:
        for run, answer, line in zip(runs, wanted, [*lines, None], strict=False):
            if answer != line:
                return run
        # Every line is right, so the trouble came at exit.
        while len(runs) > 1:
            half = len(runs) // 2
            runs = runs[:half] if self.execute(runs[:half])[1] else runs[half:]
        return runs[0]
