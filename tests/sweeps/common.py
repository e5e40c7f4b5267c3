"""What the sweeps share: the corpus, running a command within limits, and the count of faults."""

import os
import resource
import signal
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COLLECT_OFTEN = "-DPOST_FIRST_THRESHOLD=1 -DPOST_ALLOWANCE=16384"
KEPT = ROOT / "target/sweeps"
# Of CPU time, which a busy machine does not stretch.
HANG_SECONDS = 30
BUG_MARKS = ["panicked", "internal error", "a bug in postc", "overflowed its stack"]


@dataclass
class Ran:
    status: int
    stdout: str
    stderr: str

    def crash(self):
        """Why this is no way for postc to end, or None."""
        if self.status == -signal.SIGXCPU:
            return "it hangs"
        if self.status not in (0, 1, 2) or any(mark in self.stderr for mark in BUG_MARKS):
            return f"status {self.status}\n{self.stderr[:600]}"
        if self.status != 0 and not (self.stdout + self.stderr).strip():
            return "it fails and says nothing"
        return None


def execute(command, folder, *, stdin=b"", env=None, seconds=HANG_SECONDS):
    def limit():
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 1))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    # A program that is stopped half way leaves its files behind.
    with tempfile.TemporaryDirectory() as scratch:
        done = subprocess.run(
            command,
            cwd=folder,
            input=stdin,
            env=os.environ | {"TMPDIR": scratch} | (env or {}),
            capture_output=True,
            preexec_fn=limit,
            check=False,
        )
    texts = (output.decode(errors="replace") for output in (done.stdout, done.stderr))
    return Ran(done.returncode, *texts)


@dataclass
class Case:
    """A test program, as tests/cases.rs finds them."""

    name: str
    entry: Path

    def directive(self, name):
        lines = self.entry.read_text(errors="replace").splitlines()[:20]
        prefix = f"# postc: {name}"
        return next(
            (line[len(prefix) :].split() for line in lines if line.startswith(prefix)), None
        )

    def beside(self, name):
        path = self.entry.with_name(name)
        return path.read_bytes() if path.is_file() else b""

    @property
    def arguments(self):
        return self.beside("args").decode().splitlines()


def cases(*folders):
    for folder in folders:
        for path in sorted((ROOT / folder).iterdir()):
            entry = path / "main.py" if path.is_dir() else path
            if entry.is_file() and entry.suffix == ".py":
                yield Case(path.stem, entry)


@dataclass
class Sweep:
    postc: Path
    scratch: Path
    seed: int
    count: int | None
    names: list[str]
    tally: Counter = field(default_factory=Counter)
    faults: int = 0

    def wants(self, name):
        return not self.names or any(part in name for part in self.names)

    def fault(self, name, problem, keep=None):
        """`keep` is the input, which is saved."""
        self.faults += 1
        if keep is not None:
            KEPT.mkdir(parents=True, exist_ok=True)
            name = KEPT / name
            name.write_bytes(keep)
        print(f"FAULT {name}: {problem.rstrip()}", flush=True)
