# postc: not-on wasm32-wasi, as it changes permissions; x86_64-windows-gnu, as it uses POSIX's paths
"""os and os.path: seeded path texts, the environment, and a tree under TMPDIR."""

import errno
import fnmatch
import os
import os.path
import sys


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


def show(error: Exception) -> None:
    print(type(error).__name__, ascii(str(error)))


def draw(dice: Dice, parts: list[str], longest: int) -> str:
    return "".join(parts[dice.below(len(parts))] for _ in range(dice.below(longest + 1)))


def texts(dice: Dice) -> None:
    parts = ["/", "/", ".", "..", "a", "é", ".txt"]
    for _ in range(300):
        a, b = draw(dice, parts, 6), draw(dice, parts, 4)
        print([a, b], os.path.split(a), os.path.splitext(a), os.path.splitroot(a), os.path.isabs(a))
        print([os.path.join(a, b, "c"), os.path.normpath(a), os.path.dirname(a), os.path.basename(a)])
        print([os.path.commonprefix([a, b]), os.path.relpath("/x/" + a, "/x/" + b)])
        try:
            print(repr(os.path.commonpath([a, b])))
        except Exception as error:
            show(error)
    for _ in range(1500):
        name, pattern = draw(dice, list("abc-]"), 3), draw(dice, list("ac*?[]!-"), 5)
        print(name, pattern, fnmatch.fnmatch(name, pattern))


def environment() -> None:
    os.environ["POST_COLOUR"] = "réd"
    os.environ["HOME"] = "/home/someone/"
    print(os.environ["POST_COLOUR"], os.getenv("POST_COLOUR"), "POST_COLOUR" in os.environ)
    print(os.getenv("POST_NONE"), os.getenv("POST_NONE", "x").upper(), os.environ.get("POST_NONE", 3))
    print([os.path.expandvars(text) for text in ["$POST_COLOUR/${POST_COLOUR}x", "$POST_NONE $ ${", "${}$$"]])
    print([os.path.expanduser(text) for text in ["~", "~/a", "a/~", "~no-such-user/a"]])
    print(os.environ.setdefault("POST_SIZE", "1"), os.environ.pop("POST_SIZE"), os.environ.pop("POST_SIZE", None))
    print([item for item in os.environ.items() if item[0] == "POST_COLOUR"])
    try:
        print(os.environ["POST_NONE"])
    except Exception as error:
        show(error)
    try:
        os.environ["A=B"] = "c"
    except Exception as error:
        show(error)


def write(path: str, text: str) -> None:
    with open(path, "w") as file:
        file.write(text)


def tree() -> None:
    os.makedirs("a/b/c")
    os.makedirs("a/b", exist_ok=True)
    write("a/one.txt", "12345")
    write("a/b/twö", "")
    os.symlink("a/b", "short")
    os.symlink("loop", "loop")
    os.link("a/one.txt", "hard")
    os.utime("hard", (10.5, 20.25))
    os.chmod("hard", 0o640)
    status = os.stat("a/one.txt")
    print(status.st_size, oct(status.st_mode), status.st_nlink, status.st_mtime, status.st_atime_ns, status[8])
    for path in ["a", "hard", "short", "loop", "none", "hard/x", "short/../one.txt", "", "\0"]:
        print(os.path.exists(path), os.path.lexists(path), os.path.isfile(path), os.path.isdir(path), os.path.islink(path))
    for path in ["short/c", "short/..", "loop/x", "none/../hard", "short/../../short"]:
        print(os.path.relpath(os.path.realpath(path)))
    print(sorted(os.listdir()), os.readlink("short"), os.path.samefile("hard", "a/one.txt"), os.path.getsize("hard"))
    for top, folders, files in os.walk("."):
        folders.sort()
        print(top, folders, sorted(files))
    print([top for top, _, _ in os.walk("a", topdown=False)], list(os.walk("none")))
    with os.scandir("a") as entries:
        print(sorted((entry.name, entry.path, entry.is_dir(), entry.is_file()) for entry in entries))
    try:
        os.mkdir("a")
    except Exception as error:
        show(error)
    try:
        os.makedirs("hard", exist_ok=True)
    except Exception as error:
        show(error)
    try:
        os.makedirs("hard/x/y")
    except Exception as error:
        show(error)
    try:
        os.rmdir("a")
    except Exception as error:
        show(error)
    try:
        os.remove("a")
    except Exception as error:
        show(error)
    try:
        os.rename("none", "other")
    except Exception as error:
        show(error)
    try:
        os.listdir("hard")
    except Exception as error:
        show(error)
    try:
        os.stat("loop")
    except Exception as error:
        show(error)
    try:
        os.readlink("hard")
    except Exception as error:
        show(error)
    try:
        os.chdir("none")
    except FileNotFoundError as missing:
        print(missing.errno == errno.ENOENT, missing.filename, errno.errorcode[errno.ENOENT], os.strerror(errno.EIO))
    os.replace("a/one.txt", "moved")
    for path in ["moved", "hard", "short", "loop", "a/b/twö"]:
        os.unlink(path)
    os.removedirs("a/b/c")
    print(os.listdir("."), os.access(".", os.W_OK), os.access("a", os.F_OK))


def main() -> None:
    texts(Dice(8))
    environment()
    folder = os.path.join(os.environ.get("TMPDIR", "/tmp"), f"module-os-{os.getpid()}")
    os.mkdir(folder)
    os.chdir(folder)
    print(os.path.samefile(os.getcwd(), folder), os.path.abspath("x") == os.getcwd() + os.sep + "x")
    tree()
    os.chdir("..")
    os.rmdir(os.path.basename(folder))
    print(os.name, repr(os.linesep), os.pathsep, len(os.urandom(5)), os.fsencode("é"), os.fsdecode(b"a"))


if __name__ == "__main__":
    main()
