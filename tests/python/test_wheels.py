import os
import platform
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from conftest import run, write

from postc import backend

HEAD = f"""
[build-system]
requires = ["postc @ {Path(os.environ["POSTC_WHEEL"]).as_uri()}"]
build-backend = "postc.backend"

[project]
name = "Fast.Math"
version = "1.0"
"""
KERNELS = """
from postc import vectorize
from fast_math.constants import FACTOR

@vectorize
def scale(x: float) -> float:
    return x * FACTOR

def square(n: int) -> int:
    return n * n
"""
INIT = """\ufefffrom .kernels import (
    scale,
    square as sq,
)  # é

def main() -> None:
    print(sq(3))
"""
PACKAGE = {
    "pyproject.toml": HEAD
    + """readme = "README.md"
license-files = ["LICENSE"]
scripts = { nine = "fast_math:main" }

[tool.postc]
numerics = "python"
""",
    "README.md": "Fast.",
    "LICENSE": "Ours.",
    "secrets.txt": "private",
    "src/fast_math/__init__.py": INIT.replace("\n", "\r\n"),
    "src/fast_math/kernels.py": KERNELS,
    "src/fast_math/constants.py": "FACTOR = 2.5\n",
    "src/fast_math/data/table.csv": "1,2\n",
    "src/fast_math/stale.abi3.so": "",
}
MODULE = {
    "pyproject.toml": HEAD + "[tool.postc]\nentry = 'kern.py'\n",
    "kern.py": "def square(n: int) -> int:\n    return n * n\n",
}
PIP = [sys.executable, "-m", "pip"]


def audit(wheel):
    ran = run(sys.executable, "-m", "abi3audit", "--strict", "--report", wheel)
    assert '"is_abi3": true' in ran.stdout and '"is_abi3": false' not in ran.stdout


def prints(code, site="site"):
    return run(sys.executable, "-Pc", code, env={**os.environ, "PYTHONPATH": site}).stdout


def test_a_package_goes_through_its_sdist_to_a_wheel_that_installs():
    write(PACKAGE)
    run(sys.executable, "-m", "build", "--no-isolation", "--skip-dependency-check")
    wheel = f"dist/fast_math-1.0-cp311-abi3-manylinux_2_28_{platform.machine()}.whl"
    audit(wheel)
    with tarfile.open("dist/fast_math-1.0.tar.gz") as sdist:
        left_out = set(PACKAGE) - {name.partition("/")[2] for name in sdist.getnames()}
    assert left_out == {"secrets.txt", "src/fast_math/stale.abi3.so"}

    run(*PIP, "install", "--target=site", wheel)
    assert Path("site/fast_math/data/table.csv").exists()
    assert Path("site/fast_math-1.0.dist-info/licenses/LICENSE").read_text() == "Ours."
    assert run("site/bin/nine", env={"PYTHONPATH": "site"}).stdout == "9\n"
    uses = """
import sys, fast_math as m
print(type(m.scale).__name__, m.scale([2]), m.sq.__module__, m.main.__code__.co_firstlineno)
print("postc" in sys.modules)
try:
    m.sq(2**32)
except OverflowError:
    print("checked")
"""
    assert prints(uses) == "ufunc [5.] fast_math._compiled 6\nFalse\nchecked\n"


def test_modules_of_a_package_take_their_sources_places():
    entries = "entry = ['src/fast_math/kernels.py', 'kern.py']\n"
    write(MODULE | PACKAGE | {"pyproject.toml": PACKAGE["pyproject.toml"] + entries})
    run(*PIP, "install", "--no-build-isolation", "--target=site", ".")
    uses = (
        "import kern, fast_math as m; print(m.kernels.__file__[-15:], type(kern.square).__name__)"
    )
    assert prints(uses) == "kernels.abi3.so builtin_function_or_method\n"
    assert Path("site/kern.pyi").exists()


def test_an_editable_install_runs_the_source():
    write(PACKAGE)
    run(*PIP, "install", "--no-build-isolation", "--target=site", "--editable", ".")
    write({"src/fast_math/constants.py": "FACTOR = 4.0\n"})
    uses = "import site; site.addsitedir('site'); import fast_math; print(fast_math.scale(2.0))"
    assert prints(uses) == "8.0\n"


@pytest.mark.parametrize(
    "target, tag",
    [
        ("aarch64-linux-gnu", "manylinux_2_28_aarch64"),
        *(
            pytest.param(*pair, marks=pytest.mark.slow)
            for pair in [
                ("x86_64-unknown-linux-gnu.2.17", "manylinux_2_17_x86_64"),
                ("armv7-linux-musleabihf", "musllinux_1_2_armv7l"),
                ("x86_64-windows-gnu", "win_amd64"),
                ("aarch64-macos", "macosx_11_0_arm64"),
                ("x86_64-macos", "macosx_11_0_x86_64"),
            ]
        ),
    ],
)
def test_another_platform_on_request(target, tag):
    write(MODULE)
    name = backend.build_wheel(".", {"target": target})
    assert name == f"fast_math-1.0-cp311-abi3-{tag}.whl"
    audit(name)
    with zipfile.ZipFile(name) as wheel:
        assert ("kern.pyd" if tag.startswith("win") else "kern.abi3.so") in wheel.namelist()
        assert f"Tag: cp311-abi3-{tag}\n" in wheel.read("fast_math-1.0.dist-info/WHEEL").decode()
    first = Path(name).read_bytes()
    assert Path(backend.build_wheel(".", {"target": target})).read_bytes() == first


@pytest.mark.slow
def test_pip_builds_in_isolation():
    write(MODULE)
    bare = {name: value for name, value in os.environ.items() if name != "POSTC_ZIG"}
    run(*PIP, "install", "--target=site", ".", env=bare)
    assert prints("import kern; print(kern.square(3))") == "9\n"


@pytest.mark.parametrize(
    "tail, settings, wanted",
    [
        ("[tool.postc]\nentri = 'kern.py'", {}, "nearest known one is `entry`"),
        ("[tool.postc]\nentry = '../kern.py'", {}, "inside the project"),
        ("[tool.postc]\nentry = 'bad.py'", {}, "bad.py:1:7: PP"),
        ("[tool.postc]\nkind = 'shared'", {}, "`kind` is `shared`"),
        ("", {}, "no package or module `fast_math`"),
        ("dynamic = ['description']", {}, "give `description` a value"),
        ("[tool.postc]\nentry = 'kern.py'", {"target": "wasm32-wasi"}, "no wheel is for"),
        ("[tool.postc]\nentry = 'kern.py'", {"target": "vax-linux-gnu"}, "unknown target"),
        ("[tool.postc]\nentry = 'kern.py'", {"taget": "x"}, "unknown setting `taget`"),
    ],
)
def test_each_mistake_is_named(tail, settings, wanted):
    write(MODULE | {"pyproject.toml": HEAD + tail, "bad.py": "print(m)"})
    with pytest.raises(SystemExit, match=wanted):
        backend.build_wheel(".", settings)
    assert not list(Path().glob("*.whl"))
