import shutil
import sys

import pytest
from conftest import ROOT, run, write

import postc
from postc.backends import get_backend
from postc.testing import differential

OTHERS = """
from postc.backends import BackendUnsupportedError, get_backend
from signed import SignedBackend

class Wrong(SignedBackend):
    def emit(self, module):
        print("chatter")
        return get_backend("c").emit(module).replace("12345", "54321")

class Refusing(SignedBackend):
    def emit(self, module):
        for function in filter(None, module.program["functions"]):
            for block in function["blocks"]:
                for instruction in block["instructions"]:
                    if instruction["op"] == "add" and instruction["location"]:
                        raise BackendUnsupportedError("no answers", instruction["location"])
        return super().emit(module)

class Absent(SignedBackend):
    def is_available(self):
        raise BackendUnsupportedError("install the tool")

class Partial:
    name = "partial"
"""
ANSWER = "\n\ndef answer(n: int) -> int:\n    return n + 12345\n"


@pytest.fixture(scope="module", autouse=True)
def installed(tmp_path_factory):
    package = shutil.copytree(ROOT / "examples/python-backend", tmp_path_factory.mktemp("b") / "b")
    run(sys.executable, "-m", "pip", "install", "--no-build-isolation", package)
    yield
    run(sys.executable, "-m", "pip", "uninstall", "--yes", "postc-backend-signed")


def test_an_installed_class_is_found_and_driven(tmp_path):
    assert postc.available_backends() == ["c", "llvm", "qbe", "signed"]
    assert type(get_backend("signed")).__name__ == "SignedBackend"
    assert "x86_64" in get_backend("qbe").capabilities.targets
    with pytest.raises(postc.BuildError, match="unknown backend"):
        get_backend("absent")

    write({"lib.py": ANSWER, "app.py": "from lib import answer\nprint([answer(1)])"})
    ran = run("postc", "--quiet", "run", "app.py", "--backend=signed")
    assert (ran.stdout, ran.stderr) == ("[12346]\n", "signed\n")
    assert (
        "signed */" in run("postc", "build", "app.py", "--backend=signed", "--emit=source").stdout
    )
    assert differential(ANSWER, "answer", [1], tmp_path, ["signed"]) == {
        "cpython": 12346,
        "signed": 12346,
    }
    with pytest.raises(postc.BuildError, match="lacks the capability `float16`"):
        half = "from postyp import Float16\ndef f(x: Float16) -> Float16:\n    return x * x\n"
        postc.build_source(half, backend="signed")


def test_each_way_to_go_wrong_is_reported(tmp_path, working_folder, monkeypatch):
    points = "".join(
        f"{it.lower()} = others:{it}\n" for it in ["Wrong", "Refusing", "Absent", "Partial"]
    )
    write(
        {
            "others.py": OTHERS,
            "others-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: others\nVersion: 1\n",
            "others-1.dist-info/entry_points.txt": f"[postc.backends]\n{points}c = others:Wrong\n",
        }
    )
    monkeypatch.setenv("PYTHONPATH", str(working_folder))
    listing = run("postc", "backends")
    assert "not available: install the tool" in listing.stdout
    assert "skipping `partial`" in listing.stderr and "lacks source_extension" in listing.stderr
    results = differential(ANSWER, "answer", [0], tmp_path, ["c", "wrong"])
    assert results == {"cpython": 12345, "c": 12345, "wrong": 54321}
    with pytest.raises(postc.BuildError, match="no answers") as raised:
        postc.build_source(ANSWER, backend="refusing")
    assert [it.line for it in raised.value.diagnostics] == [4]
