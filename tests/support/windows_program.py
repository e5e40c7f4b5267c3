"""What a program sees of Windows. Its first argument is an empty folder."""

import errno
import fnmatch
import itertools
import math
import os
import struct
import sys
import time
from pathlib import Path, PurePath
from typing import Callable

STARTS = [
    "",
    "/",
    "\\",
    "C:",
    "c:\\",
    "D:/",
    "//host/share",
    "\\\\host",
    "\\\\?\\C:\\",
    "\\\\.\\nul",
]
STARTS += ["\\\\?\\UNC\\host\\share\\", "./c:"]
ENDS = ["", "a", "A\\b.Txt", "a/../../b/", ".\\.x", "a\\\\é.tar.gz", "..", "con.txt", ".", "./../a"]
PATHS = [start + end for start in STARTS for end in ENDS]


def attempt(action: Callable[[], object]) -> str:
    try:
        return repr(action())
    except OSError as error:
        return f"{type(error).__name__} {error.errno} {error.winerror} {error}"
    except (ValueError, KeyError) as error:
        return f"{type(error).__name__} {error}"


def one_path(text: str) -> None:
    print(repr(text), os.path.splitroot(text), os.path.split(text), os.path.splitext(text))
    print(
        os.path.normpath(text), os.path.normcase(text), os.path.isabs(text), os.path.abspath(text)
    )
    path = PurePath(text)
    print(
        repr(path), path, path.parts, path.drive, path.root, path.name, path.suffixes, path.parent
    )
    print(path.is_absolute(), path.is_reserved(), list(path.parents), path.match("*.TXT"))

    def renamed() -> object:
        return path.with_suffix(".z"), path.with_name("n")

    print(attempt(renamed), attempt(path.as_uri), fnmatch.fnmatch(text, "*/B*"))


def two_paths(left: str, right: str) -> None:
    def relative() -> object:
        return os.path.relpath(left, right or ".")

    def common() -> object:
        return os.path.commonpath([left, right])

    def below() -> object:
        return PurePath(left).relative_to(right)

    first, second = PurePath(left), PurePath(right)
    print(
        repr(left),
        repr(right),
        os.path.join(left, right),
        first / right,
        first == second,
        first < second,
    )
    print(attempt(relative), attempt(common), attempt(below))


def environment() -> None:
    print(os.environ["greeting"], os.getenv("Greeting"), "GREETING" in os.environ)
    os.environ["Mixed_é"] = "😀"
    os.environ["USERPROFILE"] = "C:\\Users\\zoë"
    os.environ["USERNAME"] = "zoë"
    print([name for name in os.environ if name.startswith("MIXED")], os.environ.pop("mixed_É"))
    print([os.path.expanduser(text) for text in ["~", "~/a", "~zoë\\a", "~other/a", "a~"]])
    for text in [
        "%username%\\$USERNAME/${username}x",
        "'%USERNAME%' %% $$ %none% $no-ne",
        "%a",
        "${a",
        "'a$",
    ]:
        print(os.path.expandvars(text))


def files() -> None:
    name = "dé😀.txt"
    with open(name, "w") as file:
        print(file.write("a\nb\r\né"), file.tell())
    with open(name, "a", newline="") as file:
        file.write("\n\x1a\n")
    print(Path(name).read_bytes(), repr(Path(name).read_text()), os.path.getsize(name))
    os.makedirs("a/b\\c")
    Path("a/b/Run.EXE").touch()
    Path("other").write_text("x\n")
    print(sorted(os.listdir()), list(os.walk("a")), sorted(Path("a").rglob("*.exe")))
    print([oct(os.stat(each).st_mode) for each in [name, "a", "a/b/Run.EXE"]])
    print(
        os.path.relpath(os.path.realpath("a/./b/none/x")), Path("a").resolve() == Path.cwd() / "A"
    )
    os.utime(name, (10.5, 20.25))
    os.link(name, "hard")
    print(os.stat("hard").st_mtime, os.stat(name).st_nlink, os.path.samefile(name, "hard"))

    def fail(which: int) -> None:
        def action() -> object:
            match which:
                case 0:
                    return open("none").read()
                case 1:
                    return open("a").read()
                case 2:
                    return os.listdir("none")
                case 3:
                    return os.listdir(name)
                case 4:
                    return os.stat("none/x").st_size
                case 5:
                    os.mkdir("a")
                case 6:
                    os.rmdir("a")
                case 7:
                    os.rename("other", name)
                case 8:
                    os.remove("none")
                case 9:
                    os.chdir("none")
                case 10:
                    os.utime("none")
                case 11:
                    os.truncate("none", 1)
                case 12:
                    return os.read(99, 1)
                case 13:
                    return open("a\0").read()
                case 14:
                    return os.environ["none"]
                case 15:
                    return Path("a?b").exists(), Path("none/x").is_dir()
            return None

        print(which, attempt(action))

    for which in range(16):
        fail(which)
    Path("other").replace(name)
    Path("none").unlink(missing_ok=True)
    Path("d/e").mkdir(parents=True)
    os.chmod(name, 0o444)
    print(Path(name).read_bytes(), os.access(name, os.R_OK), oct(os.stat(name).st_mode))


def depth(count: int) -> int:
    return depth(count + 1) + len(str(count))


def main() -> None:
    print(sys.argv[2:], [input(), sys.stdin.read()])
    print(sys.platform, os.name, repr(os.linesep), os.sep, os.altsep, os.pathsep, os.devnull)
    print(errno.ENOTEMPTY, errno.ETIMEDOUT, type(OSError(errno.ECONNRESET, "")).__name__)
    print(
        struct.calcsize("lLPn"), memoryview(bytes(8)).cast("l").tolist(), time.gmtime(86400).tm_zone
    )
    for x in [5e-324, 0.1, 3.7, 1e22]:
        print(math.log(x), math.log2(x), math.exp(-x), math.sin(x), math.cos(x), math.fmod(x, 0.3))
    print(("ab" * 5000 + "c").find("ab" * 400 + "c"), ("a" * 9000).find("a" * 400 + "ba"))
    for text in PATHS:
        one_path(text)
    for left, right in itertools.product(PATHS[::3], PATHS[1::5]):
        two_paths(left, right)
    environment()
    os.chdir(sys.argv[1])
    files()
    try:
        depth(0)
    except RecursionError:
        print("too deep", flush=True)
    sys.stdout.buffer.write(b"raw\n")
    sys.stderr.write("to\nstandard error\n")
    sys.exit(3)


if __name__ == "__main__":
    main()
