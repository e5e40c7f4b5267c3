# postc: not-on x86_64-windows-gnu, as it shows the sizes of text files
"""Mirror one directory tree onto another, like a very small rsync."""

import binascii
import os
from pathlib import Path
from typing import Literal, NamedTuple

Action = Literal["copy", "update", "delete", "rename"]
IGNORED = (".tmp", ".bak", "~")


class Stamp(NamedTuple):
    size: int
    crc: int


class Change(NamedTuple):
    action: Action
    path: str
    source: str = ""


def stamp(path: Path) -> Stamp:
    crc = 0
    with path.open("rb") as handle:
        while chunk := handle.read(64):
            crc = binascii.crc32(chunk, crc)
    return Stamp(path.stat().st_size, crc)


def scan(root: Path, folder: Path | None = None) -> dict[str, Stamp]:
    found: dict[str, Stamp] = {}
    for entry in sorted((folder or root).iterdir()):
        if entry.is_dir():
            found |= scan(root, entry)
        elif not entry.name.endswith(IGNORED):
            found[entry.relative_to(root).as_posix()] = stamp(entry)
    return found


def plan(source: dict[str, Stamp], target: dict[str, Stamp]) -> list[Change]:
    orphans = {mark: name for name, mark in target.items() if name not in source}
    changes = []
    for name, mark in source.items():
        if name in target:
            if target[name] != mark:
                changes.append(Change("update", name))
        elif (old := orphans.pop(mark, None)) is not None:
            changes.append(Change("rename", name, source=old))
        else:
            changes.append(Change("copy", name))
    return changes + [Change("delete", name) for name in orphans.values()]


def apply(change: Change, source: Path, target: Path) -> int:
    destination = target / change.path
    if change.action == "delete":
        destination.unlink()
        return 0
    destination.parent.mkdir(parents=True, exist_ok=True)
    if change.action == "rename":
        (target / change.source).rename(destination)
        return 0
    partial = destination.with_suffix(destination.suffix + ".tmp")
    written = partial.write_bytes((source / change.path).read_bytes())
    os.replace(partial, destination)
    return written


def tree(folder: str, prefix: str = "") -> None:
    names = sorted(os.listdir(folder), key=str.lower)
    for name in names:
        full, last = os.path.join(folder, name), name == names[-1]
        size = "/" if os.path.isdir(full) else f" ({os.path.getsize(full)})"
        print(prefix, "└── " if last else "├── ", name, size, sep="")
        if os.path.isdir(full):
            tree(full, prefix + ("    " if last else "│   "))


def remove_tree(folder: Path) -> None:
    for child in list(folder.iterdir()):
        if child.is_file():
            child.unlink()
        else:
            remove_tree(child)
    folder.rmdir()


def populate(root: Path, files: dict[str, str]) -> None:
    for name, content in files.items():
        os.makedirs((root / name).parent, exist_ok=True)
        (root / name).write_text(content, encoding="utf-8")


def main() -> None:
    work = Path(os.environ.get("TMPDIR", "/tmp")) / f"mirror-{os.getpid()}"
    source, target = work / "source", work / "target"
    try:
        populate(source, {
            "README.md": "# Demo\n",
            "src/app.py": "print('v2')\n" * 20,
            "src/app.py.bak": "old",
            "docs/guide/résumé.txt": "é" * 70,
            "data/log.tar.gz": "\x1f" * 5,
        })
        populate(target, {
            "README.md": "# Demo\n",
            "src/app.py": "print('v1')\n" * 20,
            "cv.txt": "é" * 70,
            "stale/notes": "",
        })
        for change in plan(scan(source), scan(target)):
            print(f"{apply(change, source, target):4d} B", change)
        print("in step:", scan(source) == scan(target), plan(scan(source), scan(target)))
        tree(str(target))
        for name, (size, crc) in scan(target).items():
            path = Path(name)
            print(f"{crc:08X} {size:>4} {path.stem!r} {path.suffix!r} {path.parts[:-1]}")
        for name in ("missing.txt", "src", "README.md/inner"):
            try:
                stamp(target / name)
            except OSError as error:
                print(name, "->", type(error).__name__, error.errno, error.strerror)
    finally:
        remove_tree(work)
        print("cleaned:", not work.exists())


if __name__ == "__main__":
    main()
