# postc: not-on wasm32-wasi x86_64-windows-gnu
"""An extension's thread gets its turns, and the program's threads can call an extension."""

import atexit
import logging
import os
import queue
import signal
import socket
import subprocess
import sys
import threading
import time

import ticker

ticks: list[int] = []
ticker.start(ticks.append, 3)
while len(ticks) < 3:
    time.sleep(0.001)
ticker.join()
ticker.start(ticks.append, 2)
while len(ticks) < 5:
    pass
ticker.join()
print(ticks)

near, far = socket.socketpair()
ticker.start(lambda at: near.sendall(b"from C"), 1)
print(far.recv(6))
ticker.join()

names: queue.Queue[str] = queue.Queue()
ticker.start(lambda at: names.put(threading.current_thread().name), 1)
print(names.get()[:6])
ticker.join()


def work(number: int) -> None:
    total = sum(ticker.relay(lambda is_same: is_same * 2**70 + number) for _ in range(200))
    names.put(f"{number}: {total}")


workers = [threading.Thread(target=work, args=(number,)) for number in range(3)]
for worker in workers:
    worker.start()
print(sorted(names.get() for _ in workers))
for worker in workers:
    worker.join()

logging.basicConfig(stream=sys.stdout, format="%(funcName)s:%(lineno)d %(message)s")
signal.signal(signal.SIGUSR1, lambda number, frame: logging.warning("signal %d", number))
os.kill(os.getpid(), signal.SIGUSR1)
print(subprocess.run(["echo", "child"], capture_output=True, text=True).stdout, end="")
atexit.register(ticker.relay, print)
