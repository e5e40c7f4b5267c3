import ctypes
import math
import os
import pickle
import re
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT, run, write

import postc
from postc.testing import Raised, differential

HALVE = "def halve(n: int) -> int:\n    return n // 2\n"
WRONG = "def f(n: int) -> int:\n    return 'é' + m\n"


def test_check_source_gives_diagnostics_as_data():
    write({"pyproject.toml": "[tool.postc]\nnot-ours = 1"})
    assert postc.check_source(HALVE) == []
    [found] = postc.check_source(WRONG, "pkg/wrong.py")
    assert (found.file, found.line, found.column, found.end_column) == ("pkg/wrong.py", 2, 18, 19)
    assert found.code.startswith("PP") and "`m`" in found.message


def test_standard_is_the_flag():
    source = "def twice(x):\n    return 2 * x\n"
    found = postc.check_source(source, standard=True)
    assert [it.code for it in found] == ["PP021", "PP020"]
    with pytest.raises(postc.BuildError) as raised:
        postc.build_source(source, standard=True)
    assert raised.value.diagnostics == found


def test_build_source_and_build_file():
    library = postc.build_source(HALVE, filename="half.py", flags=["--emit-header"])
    assert sorted(os.listdir(library.parent)) == ["half.h", "half.so"] and not os.listdir()
    assert ctypes.CDLL(str(library)).pp_halve(ctypes.c_int64(9)) == 4
    shutil.rmtree(library.parent)

    write({"-a.py": "print(7 // 2)"})
    assert postc.build_file(Path("-a.py"), output="-a", backend="llvm") == Path("-a").resolve()
    assert run("./-a").stdout == "3\n"


def test_errors_have_their_diagnostics():
    with pytest.raises(postc.BuildError, match="wrong.py:2:18: PP") as raised:
        postc.build_source(WRONG, filename="wrong.py")
    assert pickle.loads(pickle.dumps(raised.value)).diagnostics == postc.check_source(
        WRONG, "wrong.py"
    )
    with pytest.raises(postc.BuildError, match="unknown target `vax`") as raised:
        postc.build_source(HALVE, target="vax")
    assert raised.value.diagnostics == []
    with pytest.raises(postc.BuildError, match="cannot read `absent.py`"):
        postc.build_file("absent.py")


def test_the_module_is_the_command():
    version = run(sys.executable, "-m", "postc", "--version", env={}).stdout
    assert version == run("postc", "--version").stdout


def test_differential_gives_each_result_by_name(tmp_path):
    assert differential(HALVE, "halve", [-7], tmp_path) == dict.fromkeys(
        ["cpython", *postc.available_backends()], -4
    )
    source = """
from dataclasses import dataclass
from postyp import Array, Float32

@dataclass
class Pair:
    text: str
    data: bytes

def echo(p: Pair, z: complex, x: float, a: Array[Float32]) -> tuple[Pair, complex, float, Array[Float32]]:
    return p, z, x, a

def divide(a: int, b: int) -> int:
    return a // b * a
"""
    exec(source, names := {"__name__": __name__})
    text, array = "é\n\"'🚀", np.arange(2000, dtype="float32").reshape(40, 50).T
    arguments = [names["Pair"](text, b"\0'\xff"), complex(-0.0, 2), -math.inf, array]
    results = differential(source, "echo", arguments, tmp_path, backends=["c"])
    assert list(results) == ["cpython", "c"]
    for pair, z, x, a in results.values():
        assert (pair, repr(z), x) == ((text, b"\0'\xff"), "(-0+2j)", -math.inf)
        np.testing.assert_array_equal(a, array, strict=True)

    results = differential(source, "divide", [1, 0], tmp_path, ["c"])
    assert results["c"] == results["cpython"] == Raised("ZeroDivisionError")
    assert differential(source, "divide", [2**32, 1], tmp_path, ["c"]) == {"cpython": 2**64, "c": 0}
    with pytest.raises(postc.BuildError) as raised:
        differential(WRONG, "f", [1], tmp_path, ["c"])
    assert [it.line for it in raised.value.diagnostics] == [2]


def test_the_decorators_do_the_same_compiled_and_under_cpython():
    source = (ROOT / "tests/programs/ufunc-forms.py").read_text()
    write({"theirs.py": source, "ours.py": re.sub(r"postpyc(\.ufunc)?", "postc", source)})
    expected = run(sys.executable, "theirs.py").stdout
    assert expected and "from postc import" in Path("ours.py").read_text()
    assert run(sys.executable, "ours.py").stdout == expected
    assert "same as CPython" in run("postc", "diff", "ours.py", "-g").stdout
