# postc: not-on wasm32-wasi
"""Threads that import one module at once, and that log through a queue."""

import logging
import logging.handlers
import queue
import sys
import threading

records: queue.Queue = queue.Queue()
shown = logging.StreamHandler(sys.stdout)
shown.setFormatter(logging.Formatter("%(threadName)s %(funcName)s: %(message)s"))
listener = logging.handlers.QueueListener(records, shown)
logging.getLogger().addHandler(logging.handlers.QueueHandler(records))


def work() -> None:
    import slow

    logging.warning("%s is %d", "the answer", slow.ANSWER)


threads = [threading.Thread(target=work, name="worker") for _ in range(3)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
listener.start()
listener.stop()
