"""Runs one module of CPython's tests, under CPython or in postc's interpreter.

Its arguments are the module, the file that it adds a line to as each test starts and ends, and
perhaps a part of the names of the tests to run. Those that the file has already are left out.
"""

import importlib
import json
import os
import sys
import unittest
from collections.abc import Iterator
from types import ModuleType
from typing import Any

# CPython's tests of its own C. A test that needs one is skipped on both sides.
_DETAILS = "_testbuffer _testcapi _testclinic _testinternalcapi _xxsubinterpreters xxsubtype"
# Where `Lib` has the same in Python, postc runs that, and so must CPython here.
_ACCELERATORS = ("_asyncio", "_decimal", "_pickle", "_queue", "_statistics")


class _WithoutAccelerators:
    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> None:
        if name in _ACCELERATORS:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


class _Skipping(ModuleType):
    def __getattr__(self, name: str) -> Any:
        raise (AttributeError if name.startswith("__") else unittest.SkipTest)(name)


def _cases(suite: Any) -> Iterator[unittest.TestCase]:
    for each in suite:
        yield from _cases(each) if isinstance(each, unittest.TestSuite) else [each]


class _Log(unittest.TestResult):
    def __init__(self, path: str) -> None:
        super().__init__()
        self._file = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT)

    def note(self, name: str, outcome: str, detail: str = "") -> None:
        os.write(self._file, json.dumps([name, outcome, detail]).encode() + b"\n")

    def startTest(self, test: unittest.TestCase) -> None:
        super().startTest(test)
        self.note(test.id(), "crash")

    def stopTest(self, test: unittest.TestCase) -> None:
        super().stopTest(test)
        problems = [text for _, text in self.errors + self.failures]
        problems += ["it passed"] * len(self.unexpectedSuccesses)
        skips = [why for case, why in self.skipped if case is test]
        outcome = "fail" if problems else "skip" if skips else "pass"
        self.note(test.id(), outcome, (problems + skips + [""])[0])
        for each in (self.errors, self.failures, self.skipped, self.unexpectedSuccesses):
            each.clear()


def _as_python(args: list[str]) -> None:
    """A test may start `sys.executable`."""
    while args[0].startswith("-") and args[0] not in ("-c", "-m"):
        del args[: 2 if args[0] in ("-X", "-W") else 1]
    names = vars(sys.modules["__main__"])
    if args[0] == "-c":
        sys.argv = ["-c", *args[2:]]
        exec(compile(args[1], "<string>", "exec"), names)
    elif args[0] == "-m":
        sys.argv = args[1:]
        importlib.import_module("runpy").run_module(args[1], run_name="__main__", alter_sys=True)
    else:
        sys.argv, names["__file__"] = args, args[0]
        with open(args[0], "rb") as file:
            exec(compile(file.read(), args[0], "exec"), names)


def main() -> None:
    if not sys.argv[1].startswith("test."):
        return _as_python(sys.argv[1:])
    module, path, part = (*sys.argv[1:], "")[:3]
    log = _Log(path)
    with open(path) as file:
        done = {json.loads(line)[0] for line in file}
    for name in _DETAILS.split():
        sys.modules[name] = None  # type: ignore[assignment]
    if module == "test.test_sqlite3":
        del sys.modules["_testcapi"]
    if module == "test.test_bytes":
        # One of its classes keeps the module, for a few tests.
        sys.modules["_testcapi"] = _Skipping("_testcapi")
    sys.meta_path.insert(0, _WithoutAccelerators)
    support: Any = importlib.import_module("test.support")
    support.check_impl_detail = lambda **guards: _is_for_others(guards)
    # It needs one of the details, so postc leaves it out.
    support.interpreters = None
    support.verbose, support.use_resources = 0, []
    tests = _cases(unittest.defaultTestLoader.loadTestsFromModule(importlib.import_module(module)))
    unittest.TestSuite(it for it in tests if it.id() not in done and part in it.id()).run(log)
    log.note("end", "")


def _is_for_others(guards: dict[str, bool]) -> bool:
    """Whether a test with these guards runs on an implementation that they do not name."""
    return bool(guards) and not any(guards.values())


if __name__ == "__main__":
    main()
