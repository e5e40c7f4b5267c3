# postc: not-on x86_64-windows-gnu, as it uses POSIX's paths
"""pathlib: seeded path texts, and a tree under TMPDIR."""

import os
import sys
from pathlib import Path, PurePosixPath


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


def show(error: Exception) -> None:
    print(type(error).__name__, ascii(str(error)))


def draw(dice: Dice, longest: int) -> str:
    parts = ["/", "/", ".", "..", "a", "é", ".gz"]
    return "".join(parts[dice.below(len(parts))] for _ in range(dice.below(longest + 1)))


def texts(dice: Dice) -> None:
    for _ in range(300):
        path, text = Path(draw(dice, 7)), draw(dice, 2)
        print(repr(path), repr(text), path.parts, [path.name, path.stem, path.suffix, path.root], path.suffixes)
        print(path.parent, list(path.parents), path / text, text / path, path.joinpath(text, Path("z")))
        print(path == Path(text), path < Path(text), path.is_absolute(), path.is_relative_to(text))
        print(path.match("*.gz"), path.match("/*"), path.match("a/*"))
        try:
            print(path.with_name(text))
        except Exception as error:
            show(error)
        try:
            print(path.with_suffix(text), path.with_stem("s"))
        except Exception as error:
            show(error)
        try:
            print(path.relative_to(text))
        except Exception as error:
            show(error)
        try:
            print(path.relative_to(text, walk_up=True))
        except Exception as error:
            show(error)
        try:
            print(path.as_uri())
        except Exception as error:
            show(error)
    pure = PurePosixPath("a", "b.c")
    print(repr(pure.parent / "d"), pure == Path("a/b.c"), {Path("a"): 1}[Path("./a")], f"{pure}", Path())


def size(path: str | Path) -> int:
    return Path(path).stat().st_size


def tree() -> None:
    deep = Path("a/b/c")
    deep.mkdir(parents=True)
    deep.mkdir(exist_ok=True)
    note = deep.parent / "note.txt"
    print(note.write_text("é\n"), note.read_text(), note.read_bytes(), Path("a/x.bin").write_bytes(b"12"))
    with note.open("a") as file:
        file.write("more")
    with open(note, "rb") as raw:
        print(raw.read(), size(note), size("a/x.bin"), os.path.basename(note))
    Path("top.txt").touch()
    Path("link").symlink_to("a")
    print(note.exists(), note.is_file(), note.is_dir(), Path("link").is_symlink(), Path("link").readlink())
    print(sorted(Path("a").iterdir()), Path("link/b").resolve().relative_to(Path.cwd()), note.absolute().is_absolute())
    for pattern in ["*", "*.txt", "*/*", "**", "**/*.txt", "a/**/", "*/", "a/../*.txt", "none/*", "a**", "/a"]:
        try:
            print(sorted(str(path) for path in Path().glob(pattern)))
        except Exception as error:
            show(error)
    print(sorted(Path("a").rglob("*")))
    try:
        deep.mkdir()
    except Exception as error:
        show(error)
    try:
        Path("none/x").mkdir()
    except Exception as error:
        show(error)
    try:
        Path("none").read_text()
    except Exception as error:
        show(error)
    try:
        Path("none").unlink()
    except Exception as error:
        show(error)
    try:
        Path("none").resolve(strict=True)
    except Exception as error:
        show(error)
    try:
        note.touch(exist_ok=False)
    except Exception as error:
        show(error)
    Path("none").unlink(missing_ok=True)
    print(note.rename("a/renamed"), note.exists())
    for top, folders, files in Path().walk(top_down=False):
        for name in files:
            (top / name).unlink()
        for name in folders:
            (top / name).rmdir()


def main() -> None:
    texts(Dice(10))
    folder = Path(os.environ.get("TMPDIR", "/tmp")).resolve() / f"module-pathlib-{os.getpid()}"
    folder.mkdir()
    os.chdir(folder)
    tree()
    os.chdir(folder.parent)
    folder.rmdir()


if __name__ == "__main__":
    main()
