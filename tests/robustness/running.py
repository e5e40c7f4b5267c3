"""Meets each program, compiled and under CPython, with the same accident, and compares the ends."""

import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path
from subprocess import PIPE

ACTIONS = """import sys
import time

def spin() -> None:
    n = 0
    while n >= 0:
        n = (n + 1) % 1000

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
    elif what == "hoard":
        chain = Link(None)
        while True:
            chain = Link(chain)

class Link:
    def __init__(self, rest: "Link | None") -> None:
        self.rest = rest
"""
ENDINGS = {
    "plain": "act(sys.argv[1])",
    "cleans": "try:\n    act(sys.argv[1])\nfinally:\n    print('cleaned up')",
    "catches": """try:
    act(sys.argv[1])
except KeyboardInterrupt:
    print("caught")
    sys.exit(130)
except OSError as error:
    print(repr(error), file=sys.stderr)""",
}
ENVIRONMENT = {"LC_ALL": "C.UTF-8"}


def start(command, **streams):
    def listen():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    streams = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE} | streams
    return subprocess.Popen(command, env=ENVIRONMENT, preexec_fn=listen, bufsize=0, **streams)


def ending(child, stdin=None):
    stdout, stderr = child.communicate(stdin, timeout=30)
    return child.returncode, stdout, stderr.splitlines()[-1:], Path("log").read_text()


def interrupted(command):
    reader, writer = os.pipe()
    child = start(command, stdin=reader)
    assert child.stderr.readline() == b"ready\n"
    time.sleep(0.05)
    child.send_signal(signal.SIGINT)
    result = ending(child)
    os.close(reader)
    os.close(writer)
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


def compare(name, accident, action):
    ours = accident([f"./{name}", action])
    theirs = accident([sys.executable, f"{name}.py", action])
    if ours != theirs:
        print(f"{name} {accident.__name__} {action}:\n  {ours}\n  {theirs} under CPython")
    return ours == theirs


def check_own_endings():
    """What docs/limits.md says of the two cases that are not CPython's."""
    kept = b"waiting in the buffer\n"
    got = interrupted(["./cleans", "spin"])
    assert got == (-signal.SIGINT, kept, [b"KeyboardInterrupt"], "so is this"), got

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (40 << 20, 40 << 20))

    done = subprocess.run(
        ["./plain", "hoard"], stdout=PIPE, stderr=subprocess.STDOUT, preexec_fn=limit, check=False
    )
    assert (done.returncode, done.stdout) == (1, b"ready\n" + kept + b"MemoryError\n"), done
    assert Path("log").read_text() == "so is this"


def main():
    agreed = []
    for name, text in ENDINGS.items():
        Path(f"{name}.py").write_text(f"{ACTIONS}\n{text}\n")
        subprocess.run([sys.argv[1], "build", "-g", f"{name}.py"], check=True)
        cases = [(interrupted, action) for action in ["loop", "sleep", "read"]]
        cases += [(interrupted, "spin")] if name != "cleans" else []
        cases += [(way, action) for way in [closed_pipe, full_disk] for action in ["flood", "none"]]
        cases += [(bad_input, "read"), (bad_input, "file")] if name == "plain" else []
        agreed += [compare(name, *case) for case in cases]
    check_own_endings()
    return 0 if all(agreed) else 1


sys.exit(main())
