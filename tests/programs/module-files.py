# postc: not-on wasm32-wasi, as it is for Linux; x86_64-windows-gnu, likewise
"""Descriptors, fcntl, termios, select, stat, glob, shutil and tempfile, in a temporary folder."""

import array
import fcntl
import glob
import os
import random
import select
import shutil
import stat
import struct
import tempfile
import termios
from pathlib import Path


def attempt(compute):
    try:
        print(repr(compute()))
    except (OSError, ValueError, OverflowError, KeyError, termios.error) as error:
        print(f"{type(error).__name__}: {error}")


def descriptors():
    fd = os.open("data", os.O_CREAT | os.O_RDWR | os.O_EXCL, 0o640)
    print(os.write(fd, b"0123456789"), os.lseek(fd, -4, os.SEEK_END), os.read(fd, 9), os.pwrite(fd, b"ab", 1), os.pread(fd, 4, 0))
    os.ftruncate(fd, 5)
    os.fchmod(fd, 0o4751)
    os.fdatasync(fd)
    print(stat.filemode(os.fstat(fd).st_mode), stat.S_ISREG(os.fstat(fd).st_mode), os.lseek(fd, 2**33, 0))
    twin = os.dup(fd)
    print(os.get_inheritable(twin), os.get_inheritable(os.dup2(fd, 40)), os.get_inheritable(os.dup2(fd, 41, inheritable=False)))
    with open("data") as other:
        fcntl.flock(fd, fcntl.LOCK_EX)
        attempt(lambda: fcntl.flock(other, fcntl.LOCK_SH | fcntl.LOCK_NB))
        fcntl.flock(twin, fcntl.LOCK_UN)
        attempt(lambda: fcntl.flock(other, fcntl.LOCK_SH | fcntl.LOCK_NB))
        attempt(lambda: fcntl.lockf(other, fcntl.LOCK_EX))
        attempt(lambda: fcntl.lockf(fd, fcntl.LOCK_EX | fcntl.LOCK_NB, 2, 1))
    with os.fdopen(twin, "rb") as file:
        print(file.seek(0), file.read())
    attempt(lambda: os.close(twin))
    attempt(lambda: os.open("data", os.O_CREAT | os.O_EXCL))
    attempt(lambda: os.open("data", os.O_DIRECTORY))
    attempt(lambda: os.close(2**40))
    attempt(lambda: fcntl.flock(-3, 1))
    os.mkfifo("fifo")
    print(stat.S_ISFIFO(os.stat("fifo").st_mode), os.statvfs(".").f_namemax, shutil.disk_usage(".").total > 0, os.uname().sysname)
    print([stat.filemode(kind << 12 | random.Random(kind).getrandbits(12)) for kind in range(16)])


def pipes():
    reading, writing = os.pipe()
    print(select.select([reading], [writing], [reading], 0) == ([], [writing], []), select.select([], [], [], 0.01))
    os.set_blocking(reading, False)
    print(os.get_blocking(reading), fcntl.fcntl(reading, fcntl.F_GETFL) & os.O_NONBLOCK != 0)
    attempt(lambda: os.read(reading, 1))
    os.write(writing, b"abc")
    count, cells = bytearray(4), array.array("i", [0])
    print(struct.unpack("i", fcntl.ioctl(reading, termios.FIONREAD, bytes(4))), fcntl.ioctl(reading, termios.FIONREAD, count), struct.unpack("i", count))
    print(fcntl.ioctl(reading, termios.FIONREAD, cells, True), cells)
    watch = select.poll()
    watch.register(reading, select.POLLIN)
    os.close(writing)
    print([events for _, events in watch.poll(10)], select.select([], [], [reading], 0.01))
    watch.unregister(reading)
    print(watch.poll(1))
    attempt(lambda: select.select([writing], [], []))
    attempt(lambda: select.select([], [], [], -1))
    attempt(lambda: termios.tcgetattr(reading))


def terminal():
    master, port = os.openpty()
    settings = termios.tcgetattr(port)
    settings[3] &= ~(termios.ICANON | termios.ECHO)
    settings[4] = settings[5] = termios.B115200
    settings[6][termios.VMIN] = 3
    termios.tcsetattr(port, termios.TCSANOW, settings)
    now = termios.tcgetattr(port)
    print(now[:2], now[3], now[5] == termios.B115200, now[6][:8])
    os.write(master, b"a\rb")
    print(os.read(port, 9), os.isatty(port))
    fcntl.ioctl(port, termios.TIOCSWINSZ, struct.pack("4H", 30, 90, 0, 0))
    print(os.get_terminal_size(master))


def trees():
    for name in ["t/a.txt", "t/.hidden", "t/b[1].c", "t/d/e.txt", "t/d/f/g.txt", "t/.git/h.txt", "keep/k"]:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(name)
    os.symlink("../keep", "t/link")
    dice, steps = random.Random(3), ["*", "**", "d", ".*", "?.txt", "*.txt", "[d-f]*", "", "link", "none"]
    for _ in range(150):
        pattern = "t/" + "/".join(dice.choices(steps, k=dice.randint(1, 3))).replace("//", "/").lstrip("/")
        print(pattern, sorted(glob.glob(pattern, recursive=dice.random() < 0.7, include_hidden=dice.random() < 0.3)))
    print(sorted(glob.iglob("**", root_dir="t", recursive=True)), glob.glob(glob.escape("t/b[1].c")), glob.glob(""))
    os.utime("t/a.txt", (5, 7))
    print(shutil.copy2("t/a.txt", "keep"), os.stat("keep/a.txt").st_mtime, repr(shutil.copy(Path("t/a.txt"), Path("one"))))
    print(shutil.copytree("t", "u", symlinks=True, ignore=shutil.ignore_patterns("f", "*.c")), shutil.copytree("t", "v"))
    print(sorted(glob.glob("[uv]/**", recursive=True)), os.path.islink("u/link"), os.path.islink("v/link"))
    print(shutil.move("one", "u"), shutil.move("v", "w"))
    attempt(lambda: shutil.copyfile("t/a.txt", "t/a.txt"))
    attempt(lambda: shutil.copyfile("fifo", "x"))
    attempt(lambda: shutil.copytree("t", "u"))
    attempt(lambda: shutil.move("t", "t/d"))
    attempt(lambda: shutil.move("t/a.txt", "w"))
    attempt(lambda: shutil.rmtree("t/link"))
    attempt(lambda: shutil.rmtree("none"))
    attempt(lambda: shutil.rmtree("data"))
    shutil.rmtree("none", ignore_errors=True)
    shutil.rmtree(Path("t"))
    print(sorted(os.listdir()), sorted(os.listdir("keep")), shutil.which("data", path="."), shutil.which("fifo", path="."))


def temporaries():
    os.mkdir("spare")
    fd, name = tempfile.mkstemp(".x", "pre", "spare")
    print(os.path.isabs(name), len(os.path.basename(name)), oct(os.fstat(fd).st_mode), oct(os.stat(tempfile.mkdtemp(dir=".")).st_mode))
    os.unlink(name)
    with tempfile.NamedTemporaryFile("w", dir="spare", suffix=".txt") as text:
        print("é", file=text, flush=True)
        print(repr(Path(text.name).read_text()))
    with tempfile.NamedTemporaryFile(dir="spare", delete=False) as kept, tempfile.TemporaryFile(dir="spare") as nameless:
        print(kept.write(b"ab"), nameless.write(b"c"), nameless.seek(0), nameless.read(), len(os.listdir("spare")))
    print(Path(kept.name).read_bytes())
    os.unlink(kept.name)
    with tempfile.TemporaryDirectory(dir="spare") as folder:
        os.makedirs(folder + "/a/b")
        os.chmod(folder + "/a", 0)
    print(os.path.isdir(tempfile.TemporaryDirectory(dir="spare").name), os.path.exists(tempfile.NamedTemporaryFile(dir="spare").name))
    print(os.listdir("spare"))


with tempfile.TemporaryDirectory() as root:
    os.chdir(root)
    descriptors()
    pipes()
    terminal()
    trees()
    temporaries()
print(os.path.exists(root))
