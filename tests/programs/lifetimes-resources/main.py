"""A file, a view or an address lasts as long as its name does, and no longer."""
# postc: not-on x86_64-windows-gnu

import os
from typing import TextIO

PATH = os.path.join(os.environ.get("TMPDIR", "/tmp"), f"lifetimes-{os.getpid()}")


def saved() -> str:
    with open(PATH) as file:
        return repr(file.read())


def unflushed() -> None:
    file = open(PATH, "w")
    file.write("first")
    print(saved())
    os.write(file.fileno(), b"raw ")
    file = open(os.devnull, "w")
    print(saved())


class Log:
    def __init__(self) -> None:
        self.title = "log " + str(1)
        self.files: dict[str, list[TextIO]] = {"all": [open(PATH, "w")]}
        self.files["all"][0].write("nested")


def nested() -> None:
    log = Log()
    print(saved())


def borrowed() -> None:
    title = Log().title
    print(saved(), title)


def failing() -> None:
    file = open(PATH, "w")
    file.write("left by an error")
    raise KeyError(1)


def endless() -> None:
    file = open(PATH, "w")
    descriptor = file.fileno()
    turns = [1, 2]
    while True:
        os.write(descriptor, str(turns.pop()).encode())


def views() -> None:
    data = bytearray(b"abc")
    view = memoryview(data)
    try:
        data.append(1)
    except BufferError as error:
        print(error)
    view = memoryview(b"")
    data.append(1)
    print(data)


class Plain:
    pass


def addresses() -> None:
    a = Plain()
    seen = {id(a)}
    b = Plain()
    seen.add(id(b))
    c = {"x": 1}
    seen.add(id(c))
    d = {"y": 2}
    seen.add(id(d))
    print(len(seen))


unflushed()
nested()
print(saved())
borrowed()
for test in (failing, endless):
    try:
        test()
    except LookupError:
        print(saved())
    print(saved())
views()
addresses()
open(PATH, "w").write("a temporary")
print(saved())
LATE = open(PATH, "w")
DESCRIPTOR = LATE.fileno()


def main() -> None:
    os.write(DESCRIPTOR, b"a module's")
    print(saved())
    os.remove(PATH)


main()
