# postc: not-on wasm32-wasi x86_64-windows-gnu
"""Each call that waits lets the other threads run, and threads can share a file."""

import os
import select
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import warnings


def beside(function, *args):
    thread = threading.Thread(target=function, args=args)
    thread.start()
    return thread


def pipes() -> None:
    source, sink = os.pipe()
    lines: list[bytes] = []
    with open(source, "rb") as reader, open(sink, "wb") as writer:

        def write(letter: bytes) -> None:
            for size in range(300):
                writer.write(letter * size * 3 + b"\n")

        def read() -> None:
            while line := reader.readline():
                lines.append(line)

        reading = beside(read)
        for thread in [beside(write, letter) for letter in (b"a", b"b", b"c")]:
            thread.join()
        writer.close()
        reading.join()
    print(len(lines), sum(map(len, lines)), all(len(set(line)) <= 2 for line in lines))


def unbuffered() -> None:
    near, far = socket.socketpair()
    with open(near.detach(), "r+b", buffering=0) as port, far:
        reading = beside(lambda: print(port.read(4)))
        port.write(b"ping")
        print(select.select([far], [], [])[0] == [far], far.recv(4))
        far.sendall(b"pong")
        reading.join()


def children() -> None:
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as child:
        waiting = beside(lambda: print("child ended with", child.wait()))
        child.stdin.close()
        waiting.join()
    gate = threading.Event()
    held = beside(gate.wait)
    sys.stdout.flush()
    warnings.simplefilter("ignore")
    if (pid := os.fork()) == 0:
        print("forked", held.is_alive(), threading.active_count(), flush=True)
        os.execvp("true", ["true"])
    os.waitpid(pid, 0)
    gate.set()
    held.join()


def signals() -> None:
    stop = threading.Event()

    def handle(number, frame) -> None:
        print("handled in", threading.current_thread().name)
        stop.set()

    def send() -> None:
        try:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
        except ValueError as error:
            print(error)
        time.sleep(0.05)
        os.kill(os.getpid(), signal.SIGTERM)
        while not stop.is_set():
            pass

    signal.signal(signal.SIGTERM, handle)
    source, sink = os.pipe2(os.O_NONBLOCK)
    signal.set_wakeup_fd(sink)
    sender = beside(send)
    stop.wait()
    sender.join()
    print(signal.set_wakeup_fd(-1) == sink, os.read(source, 9))


def masks() -> None:
    """Before any thread, since one that is ending could still take the signal."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGUSR1})
    os.kill(os.getpid(), signal.SIGUSR1)
    print(signal.sigpending())
    beside(lambda: print(repr(signal.sigwait([signal.SIGUSR1])))).join()
    print(signal.pthread_sigmask(signal.SIG_SETMASK, before) - before)


class Connection:
    def __del__(self) -> None:
        print("dropped with its thread")


masks()
pipes()
unbuffered()
children()
signals()
beside(lambda connection: time.sleep(0.01), Connection()).join()
log = tempfile.TemporaryFile("wb", buffering=16)


def chatter() -> None:
    while True:
        log.write(b"a daemon writes until the end\n")


threading.Thread(target=chatter, daemon=True).start()
threading.Thread(target=os.read, args=(os.pipe()[0], 1), daemon=True).start()
