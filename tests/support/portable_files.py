"""What interpreted code can do with files on every system."""

import errno
import importlib.util
import io
import os


def show():
    name = "scratch é.txt"
    with open(name, "w", encoding="utf-8", newline="") as file:
        file.write("é\nb\n")
    with open(name, "a+b") as file:
        file.write(b"c")
        file.seek(1)
        print(file.read(), file.truncate(4))
    print(os.path.getsize(name), name in os.listdir(), os.path.isabs(os.path.abspath(name)))
    os.replace(name, "other")
    os.remove("other")
    try:
        open(name)
    except FileNotFoundError as error:
        print(error.errno == errno.ENOENT, error.filename)
    os.environ["A_B"] = "x"
    print(os.getenv("A_B"), len(os.urandom(3)), io.StringIO("a").read())
    print(importlib.util.find_spec("os").name)
