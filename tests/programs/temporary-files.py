# postc: rare-targets x86_64-windows-gnu wasm32-wasi
"""What `tempfile` and `shutil` do on every system."""

import os
import shutil
import tempfile
from pathlib import Path


def tree(root: Path) -> list[str]:
    return sorted(path.relative_to(root).as_posix() for path in root.rglob("*"))


with tempfile.TemporaryDirectory(prefix="test-") as name:
    root = Path(name)
    tempfile.tempdir = name
    descriptor, path = tempfile.mkstemp(suffix=".bin")
    os.write(descriptor, b"one\ntwo")
    os.close(descriptor)
    print(Path(path).parent == root, Path(path).read_bytes())
    with tempfile.NamedTemporaryFile("w+") as named, tempfile.TemporaryFile() as nameless:
        print(named.write("text"), named.seek(0), named.read(), os.path.exists(named.name))
        print(nameless.write(b"bytes"), nameless.seek(1), nameless.read())
    with tempfile.NamedTemporaryFile(delete=False) as kept:
        kept.write(b"kept")
    (root / "a" / "b").mkdir(parents=True)
    shutil.move(kept.name, root / "a" / "b" / "kept")
    shutil.copyfile(shutil.move(path, root / "first"), root / "a" / "second")
    print(tree(root), (root / "a" / "b" / "kept").read_bytes())
    try:
        shutil.copyfile(root / "first", root / "first")
    except shutil.SameFileError:
        print("the same file")
    shutil.rmtree(root / "a" / "b")
    shutil.rmtree(root / "absent", ignore_errors=True)
    print(tree(root))
print(root.exists())
