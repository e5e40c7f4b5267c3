"""A program as a module for CPython: interpreted, or compiled unchanged by mypyc or Cython."""

import hashlib
import shutil
import sys
from pathlib import Path

from meter import ROOT, Command, output_of

BUILDERS: dict[str, Command] = {
    "mypyc": ["-m", "mypyc", "--ignore-missing-imports", "--follow-imports=skip", "main.py"],
    "Cython": ["-m", "Cython.Build.Cythonize", "-3", "--inplace", "main.py"],
    "CPython": ["-m", "py_compile", "main.py"],
}


def build(peer: str, program: Path) -> Path:
    """Return a folder from which `main` imports. These builds are slow, so they are kept."""
    pins = [ROOT / folder / "requirements.txt" for folder in ("scripts", "benches")]
    inputs = b"".join(path.read_bytes() for path in [program / "main.py", *pins])
    key = hashlib.sha256(inputs + sys.version.encode()).hexdigest()[:12]
    folder = ROOT / "target" / "peers" / f"{program.name}-{peer}-{key}"
    if not (folder / "ready").exists():
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(program / "main.py", folder)
        output_of(sys.executable, *BUILDERS[peer], cwd=folder)
        (folder / "ready").touch()
    return folder


def command(folder: Path, *, runs_main: bool) -> Command:
    start = f"import sys; sys.path.insert(0, {str(folder)!r}); import main"
    return [sys.executable, "-c", start + "; main.main()" * runs_main]
