"""Runs CPython's own tests in a postc binary, and counts those that pass under CPython too.

The tests are the `Lib/test` of the Python that runs this. `suites.toml` lists them, with those
that are known to fail and why. The exit status is 1 if any other fails.
"""

import argparse
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from pathlib import Path

HERE = Path(__file__).parent
TESTS = Path(os.__file__).parent / "test"
# Larger data files are left out of the program, and folders other than these.
LARGEST_FILE = 300_000
FOLDERS = "support typinganndata tokenizedata test_asyncio test_dataclasses test_email test_json "
FOLDERS += "test_tomllib test_unittest test_warnings test_zipfile test_sqlite3 test_future_stmt "
FOLDERS += "test_concurrent_futures test_module leakers certdata configdata test_importlib"
# The tests import these by their names, or reach them through a module that is held in a variable.
NAMED = "encodings.* fcntl getopt importlib.machinery runpy sre_compile sre_constants sre_parse "
NAMED += "json.tool test.datetimetester _postc_unicode_bidirectional _postc_unicode_category "
NAMED += "_postc_unicode_decimal _postc_unicode_digit _postc_unicode_numeric"

type Results = dict[str, tuple[str, str]]


def build(folder: Path, modules: list[str], postc: str, flags: list[str]) -> Path:
    package = folder / "test"
    package.mkdir(parents=True, exist_ok=True)
    for source in TESTS.iterdir():
        is_small = source.is_file() and source.stat().st_size <= LARGEST_FILE
        if (package / source.name).exists():
            continue
        if source.name in FOLDERS.split():
            shutil.copytree(source, package / source.name)
        elif is_small or source.suffix == ".py":
            (package / source.name).symlink_to(source)
    # One that cannot be imported is left out, and then fails by name.
    imports = "".join(f"    import test.{name}\n" for name in modules)
    (folder / "runner.py").write_text(f"{(HERE / 'runner.py').read_text()}def _():\n{imports}")
    shutil.copy(HERE / "_testcapi.py", folder)
    (folder / "main.py").write_text("import runner\n\nrunner.main()\n")
    packages = [f"test.{name}.*" for name in [*modules, "support"]]
    include = json.dumps([*packages, *NAMED.split()])
    interpreted = json.dumps(["_testcapi", "runner", "test", "test.*"])
    (folder / "pyproject.toml").write_text(
        f"[tool.postc]\ninterpreted = {interpreted}\ninclude = {include}\n"
    )
    command = [postc, "build", "-q", "main.py", "-o", "tests", *flags]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return folder / "tests"


def run(command: list[str], module: str, part: str, seconds: float) -> Results:
    """After a crash, or a test that takes too long, it goes on with the next."""
    with tempfile.TemporaryDirectory() as folder:
        log, count = Path(folder, "log"), -1
        log.touch()
        while True:
            rows = [json.loads(line) for line in log.read_text().splitlines()]
            if len(rows) == count or rows[-1:] == [["end", "", ""]]:
                break
            count = len(rows)
            errors = _attempt([*command, f"test.{module}", str(log), part], log, seconds)
    results = {name: (outcome, detail or errors) for name, outcome, detail in rows}
    return results if results.pop("end", None) else {**results, "": ("crash", errors)}


def _attempt(command: list[str], log: Path, seconds: float) -> str:
    """Returns the end of what it wrote. `seconds` is for each test."""
    with tempfile.TemporaryFile() as output:
        child = subprocess.Popen(
            command,
            cwd=log.parent,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            process_group=0,
        )
        while True:
            size = log.stat().st_size
            try:
                child.wait(seconds)
                break
            except subprocess.TimeoutExpired:
                if log.stat().st_size == size:
                    os.killpg(child.pid, signal.SIGKILL)
        output.seek(0)
        return f"{output.read()[-1500:].decode(errors='replace').rstrip()} [{child.returncode}]"


def passing_under_cpython(module: str, cache: Path, seconds: float) -> list[str]:
    file = cache / f"{module}-{sys.version.split()[0]}.json"
    if not file.exists():
        results = run([sys.executable, "-B", str(HERE / "runner.py")], module, "", seconds)
        file.write_text(json.dumps([name for name in results if results[name][0] == "pass"]))
    return list(json.loads(file.read_text()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="groups of suites.toml, or modules of tests")
    parser.add_argument("--postc", default="postc")
    parser.add_argument("--flag", action="append", default=[], help="for `postc build`")
    parser.add_argument("--work", type=Path, default=Path("target/cpython-tests"))
    parser.add_argument("--only", default="", help="a part of the names of the tests to run")
    parser.add_argument("--seconds", type=float, default=30, help="the limit for one test")
    parser.add_argument("--lines", type=int, default=1, help="how much to show of each failure")
    options = parser.parse_args()
    # A job in the background ignores Ctrl-C, and the tests that send it would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    suites = tomllib.loads((HERE / "suites.toml").read_text())
    groups = {name: text.split() for name, text in suites["groups"].items()}
    known = [each for text in suites["failures"].values() for each in text.split()]
    names = options.names or [name for name in groups if name != "slice"]
    modules = [each for name in names for each in groups.get(name, [name])]
    work = options.work.absolute()
    postc = os.path.abspath(options.postc) if os.sep in options.postc else options.postc
    program = build(work / "program", modules, postc, options.flag)

    def is_known(name: str) -> bool:
        return any(fnmatchcase(name.removeprefix("test."), each) for each in known)

    def compare(module: str) -> tuple[list[str], Results]:
        wanted = passing_under_cpython(module, work, options.seconds)
        results = run([str(program)], module, options.only, options.seconds)
        return [name for name in wanted if options.only in name], results

    passed = total = surprises = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for module, (wanted, results) in zip(modules, pool.map(compare, modules), strict=True):
            failed = [name for name in wanted if results.get(name, ("",))[0] != "pass"]
            passed, total = passed + len(wanted) - len(failed), total + len(wanted)
            print(f"{module}: {len(wanted) - len(failed)} of {len(wanted)}", flush=True)
            new = [name for name in failed if not is_known(name)]
            surprises += len(new) + (not wanted and not options.only)
            unrun = [name for name in new if name not in results]
            for name in [name for name in new if name in results] + unrun[:1]:
                outcome, detail = results.get(name) or results.get("", ("absent", ""))
                shown = detail.strip().splitlines()[-options.lines :] if options.lines else []
                lines = "\n      ".join(line[:200] for line in shown)
                print(f"  {outcome} {name.removeprefix('test.')}: {lines}")
    print(f"{passed} of {total} pass ({passed / max(total, 1):.1%}); {surprises} fail unexpectedly")
    return int(surprises != 0)


sys.exit(main())
