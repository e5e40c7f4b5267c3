"""Meets each program, compiled and under CPython, with the same accident, and compares the ends."""

import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path
from subprocess import PIPE

ACTIONS = """import os
import sys
import time
from itertools import count

def spin() -> None:
    n = 0
    while n >= 0:
        n = (n + 1) % 1000

def count_up(turns: int) -> float:
    total = 0.0
    for turn in range(turns):
        total += turn * 0.5
    return total

def sums_rightly(start: int, stop: int) -> bool:
    total = 0
    for turn in range(start, stop):
        total += turn
    return total == max(stop - start, 0) * (start + stop - 1) // 2

def branch(depth: int) -> int:
    return 1 if depth < 2 else branch(depth - 1) ^ branch(depth - 2)

def negated(n: int) -> int:
    return -(n & 1)

def hoard(way: str) -> None:
    if "LACKS_MEMORY" in os.environ:
        raise MemoryError
    chain = Link(None)
    text = "ab"
    while way == "links":
        chain = Link(chain)
    while way == "text":
        text += text
    print(len(("word " * 3000000).split()))

def act(what: str) -> None:
    print("waiting in the buffer")
    log = open("log", "w")
    log.write("so is this")
    print("ready", file=sys.stderr)
    if what == "spin":
        spin()
    elif what == "loop":
        while True:
            pass
    elif what == "count":
        print(count_up(10**15))
    elif what == "strips":
        far = 700000000 if "postc" in sys.version else 7
        print([sums_rightly(start, stop) for start, stop in [(-far, far + 9), (far, -far), (3, 4)]])
    elif what == "recurse":
        print(branch(90))
    elif what == "comprehend":
        print([n for n in range(10**15) if n < 0])
    elif what == "library":
        print(sum(map(abs, map(negated, count()))))
    elif what == "os.read":
        os.read(0, 1)
    elif what == "fifo":
        open("fifo")
    elif what == "blocked":
        open("held", "wb").write(bytes(1 << 20))
    elif what == "os.write":
        held = open("held", "wb")
        while True:
            os.write(held.fileno(), bytes(100))
    elif what == "sleep":
        time.sleep(60)
    elif what == "read":
        for line in sys.stdin:
            print(ascii(line), line)
            sys.stdout.write(line)
        sys.stdout.reconfigure(encoding="utf-8")
        print("\\udcff")
    elif what == "file":
        print(ascii(open("/dev/stdin", encoding="utf-8").read()))
    elif what == "flood":
        for n in range(1000000):
            print(n)
    elif what == "buffering":
        print(sys.stdout.write_through, sys.stderr.line_buffering)
        sys.stdout.buffer.write(b"bytes")
        os.write(1, b"direct")
    elif what.startswith("hoard "):
        hoard(what[6:])

class Link:
    def __init__(self, rest: "Link | None") -> None:
        self.rest = rest
"""
ENDINGS = {
    "plain": "act(sys.argv[1])",
    "cleans": "try:\n    act(sys.argv[1])\nfinally:\n    print('cleaned up')",
    "exits": """class Guard:
    def __enter__(self) -> None:
        pass
    def __exit__(self, kind: object, error: object, trace: object) -> None:
        print("left", repr(error))
with Guard():
    act(sys.argv[1])""",
    "catches": """try:
    act(sys.argv[1])
except KeyboardInterrupt:
    print("caught")
    sys.exit(130)
except MemoryError:
    print("no memory")
    for _ in range(3):
        try:
            hoard("links")
        except MemoryError:
            print("again")
except OSError as error:
    print(repr(error), file=sys.stderr)""",
}
FLAGS = {"plain": ["-g"], "cleans": ["--backend=llvm"], "exits": ["-g", "--backend=qbe"]}
ENDLESS = """
    spin loop count recurse comprehend library sleep read os.read fifo blocked os.write
""".split()
ENVIRONMENT = {"LC_ALL": "C.UTF-8"}


def start(command, memory=resource.RLIM_INFINITY, variables=None, **streams):
    def listen():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))

    streams = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE} | streams
    environment = ENVIRONMENT | (variables or {})
    return subprocess.Popen(command, env=environment, preexec_fn=listen, bufsize=0, **streams)


def ending(child, stdin=None):
    stdout, stderr = child.communicate(stdin, timeout=30)
    return child.returncode, stdout, stderr.splitlines()[-1:], Path("log").read_text()


def interrupted(command):
    reader, writer = os.pipe()
    never_read = os.open("held", os.O_RDONLY | os.O_NONBLOCK)
    child = start(command, stdin=reader)
    assert child.stderr.readline() == b"ready\n"
    time.sleep(0.05)
    child.send_signal(signal.SIGINT)
    result = ending(child)
    for descriptor in (reader, writer, never_read):
        os.close(descriptor)
    return result


def closed_pipe(command):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        return ending(start(command, stdout=pipe))


def full_disk(command):
    with open("/dev/full", "wb") as full:
        return ending(start(command, stdout=full))


def bad_input(command):
    return ending(start(command), b"caf\xc3\xa9\n\xff\xc3\n\xed\xb2\x80 end")


def unbuffered(command):
    return ending(start(command, variables={"PYTHONUNBUFFERED": "1"}))


def buffered(command):
    return ending(start(command, variables={"PYTHONUNBUFFERED": ""}))


def starved(command):
    """CPython may fail again in its handlers, so it is only told that memory has run out."""
    if command[0] == sys.executable:
        return ending(start(command, variables={"LACKS_MEMORY": "1"}))
    return ending(start(command, memory=80 << 20))


def compare(name, accident, action):
    ours = accident([f"./{name}", action])
    theirs = accident([sys.executable, f"{name}.py", action])
    if ours != theirs:
        print(f"{name} {accident.__name__} {action}:\n  {ours}\n  {theirs} under CPython")
    return ours == theirs


def main():
    agreed = []
    os.mkfifo("fifo")
    os.mkfifo("held")
    for name, text in ENDINGS.items():
        Path(f"{name}.py").write_text(f"{ACTIONS}\n{text}\n")
        subprocess.run([sys.argv[1], "build", *FLAGS.get(name, []), f"{name}.py"], check=True)
        cases = [(interrupted, action) for action in ENDLESS]
        cases += [(starved, f"hoard {way}") for way in ["links", "text", "words"]]
        cases += [(unbuffered, "buffering"), (buffered, "buffering")]
        cases += [(way, action) for way in [closed_pipe, full_disk] for action in ["flood", "none"]]
        cases += [(bad_input, "read"), (bad_input, "file")] if name == "plain" else []
        cases += [(buffered, "strips")] if name == "catches" else []
        agreed += [compare(name, *case) for case in cases]
    return 0 if all(agreed) else 1


sys.exit(main())
