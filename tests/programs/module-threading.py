# postc: everywhere
# postc: not-on wasm32-wasi
# postc: rare-targets x86_64-windows-gnu
"""Threads, their locks and their queues. No line depends on which thread runs first."""

import atexit
import queue
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed, wait
from dataclasses import dataclass, field


def attempt(action):
    try:
        print(action())
    except (RuntimeError, ValueError, queue.Empty, queue.Full, TimeoutError) as error:
        print(type(error).__name__, error)


def together(*functions):
    threads = [threading.Thread(target=function) for function in functions]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


class Worker(threading.Thread):
    def __init__(self, jobs: "queue.Queue[int | None]") -> None:
        super().__init__(daemon=True)
        self.jobs, self._total = jobs, 0

    def run(self) -> None:
        while (job := self.jobs.get()) is not None:
            self._total += job**20
            self.jobs.task_done()


def lives() -> None:
    def greet(word, times=1):
        print(word * times, threading.current_thread().name)

    thread = threading.Thread(target=greet, args=("a",), kwargs={"times": 2})
    print(thread, thread.ident, thread.is_alive(), thread.daemon)
    attempt(thread.join)
    thread.start()
    thread.join()
    attempt(thread.start)
    attempt(threading.current_thread().join)
    print(thread.is_alive(), thread.ident != threading.get_ident(), threading.active_count())
    jobs: queue.Queue[int | None] = queue.Queue(maxsize=2)
    workers = [Worker(jobs) for _ in range(3)]
    for worker in workers:
        worker.start()
    print([thread.name for thread in threading.enumerate()])
    for job in range(3000):
        jobs.put(job)
    jobs.join()
    for _ in workers:
        jobs.put(None)
    for worker in workers:
        worker.join()
    print(sum(worker._total for worker in workers))
    late, never = threading.Timer(0.01, greet, ["b"]), threading.Timer(60, greet, ["c"])
    never.start()
    never.cancel()
    late.start()
    late.join()


def locks() -> None:
    lock, again, count = threading.Lock(), threading.RLock(), 0

    def add() -> None:
        nonlocal count
        for turn in range(200):
            with lock, again, again:
                seen = count
                if turn % 50 == 0:
                    time.sleep(0.001)
                count = seen + 1

    together(add, add, add)
    print(count, lock.acquire(), lock.acquire(False), lock.acquire(timeout=0.01), lock.locked())
    attempt(lambda: lock.acquire(False, 1))
    attempt(lambda: lock.acquire(timeout=-2))
    together(lock.release)
    attempt(lock.release)
    with again:
        together(lambda: attempt(again.release), lambda: again.acquire(timeout=0.01))
    ready, items = threading.Condition(), []
    attempt(ready.wait)
    attempt(ready.notify)

    def produce() -> None:
        for item in "xyz":
            with ready:
                items.append(item)
                ready.notify_all()

    def consume() -> None:
        with ready:
            print(ready.wait_for(lambda: len(items) == 3), ready.wait(0.01), items)

    together(consume, produce)
    seats = threading.BoundedSemaphore(2)
    print(seats.acquire(), seats.acquire(), seats.acquire(timeout=0.01), seats.release(2))
    attempt(seats.release)
    places: list[int] = []
    barrier = threading.Barrier(3, action=lambda: print("met", len(places) // 3))

    def meet() -> None:
        places.append(barrier.wait())

    for _ in range(2):
        together(meet, meet, meet)
    print(sorted(places), barrier.n_waiting)
    attempt(lambda: barrier.wait(0.01))
    print(barrier.broken, barrier.reset(), barrier.broken)


@dataclass(order=True)
class Task:
    rank: int
    name: str = field(compare=False)


class Latest(queue.Queue[str]):
    def _put(self, item: str) -> None:
        self.queue.clear()
        super()._put(item)


def queues() -> None:
    kinds: list[queue.Queue[Task]] = [queue.Queue(2), queue.LifoQueue(2), queue.PriorityQueue(2)]
    for kind in kinds:
        kind.put(Task(2, "b"))
        kind.put_nowait(Task(1, "a"))
        attempt(lambda: kind.put(Task(3, "c"), timeout=0.01))  # noqa: B023
        print(kind.full(), kind.qsize(), kind.get().name, kind.get_nowait().name, kind.empty())
        attempt(kind.get_nowait)
    latest = Latest()
    for word in "abc":
        latest.put(word)
    print(list(latest.queue))
    simple = queue.SimpleQueue()
    attempt(lambda: simple.get(timeout=-1))
    together(lambda: print(simple.get()), lambda: simple.put("through"))


class Box:
    def __init__(self) -> None:
        self.words = ["first"]
        self.is_done = False


def turns() -> None:
    """Neither loop waits, and each drops what the other has loaded."""
    box = Box()

    def replace() -> None:
        while not box.is_done:
            box.words = [str(len(box.words[0])) * 3, "other"]

    def descend(depth: int) -> bool:
        return box.is_done or depth > 0 and (descend(depth - 1) or descend(depth - 1))

    threads = [threading.Thread(target=replace), threading.Thread(target=descend, args=[99])]
    for thread in threads:
        thread.start()
    for _ in range(3):
        words, first = box.words, box.words[0]
        while box.words is words:
            pass
        assert words[0] == first
    box.is_done = True
    for thread in threads:
        thread.join()


class Session(threading.local):
    depth = 0

    def __init__(self, name: str) -> None:
        self.path = [name]

    def enter(self) -> None:
        self.depth += 1
        self.path.append(threading.current_thread().name[:4])
        print(self.depth, self.path)


def locals_and_failures() -> None:
    plain, session = threading.local(), Session("root")
    plain.user = "main"
    session.enter()
    session.enter()

    def visit() -> None:
        print(hasattr(plain, "user"), getattr(plain, "user", None))
        plain.user = "guest"
        print(vars(plain), hasattr(plain, "user"), getattr(plain, "us" + "er"))
        setattr(session, "depth", 7)  # noqa: B010
        del plain.user
        print(getattr(session, "path"), session.depth, hasattr(plain, "user"))  # noqa: B009

    together(visit)
    together(session.enter)
    print(plain.user, session.depth)

    def endless(depth: int) -> int:
        return endless(depth + 1) + 1

    threading.excepthook = lambda args: print(args.thread.name, args.exc_type.__name__)
    try:
        raise KeyError("the main thread's")
    except KeyError:
        together(lambda: print(sys.exception()))
        together(lambda: endless(0))
        print(sys.exception())


def pools() -> None:
    def inverse(number: int, scale: float = 1.0) -> float:
        return scale / number

    with ThreadPoolExecutor(max_workers=3) as pool:
        print(list(pool.map(inverse, [1, 2, 4])), list(pool.map(pow, [2, 3], [5, 2])))
        futures = {pool.submit(inverse, number, scale=8.0): number for number in range(3)}
        print(sorted(futures[future] for future in as_completed(futures)))
        print([repr(future.exception() or future.result()) for future in futures])
        gate = threading.Event()
        held = pool.submit(gate.wait)
        attempt(lambda: held.result(0.01))
        done, pending = wait([held], timeout=0.01)
        held.add_done_callback(lambda future: print("opened", future.result()))
        print(len(done), len(pending))
        gate.set()
    attempt(lambda: pool.submit(print))


class Service(threading.Thread):
    """Its target is private, is overridden, and has a name that `Thread` uses too."""

    def __init__(self) -> None:
        super().__init__(target=self._end, args=("ends",))

    def _end(self, word: str) -> None:
        print("service", word)


class Quiet(Service):
    def _end(self, word: str) -> None:
        print("quiet", word)


def private_targets() -> None:
    for service in (Service(), Quiet()):
        service.start()
        service.join()


def outlast() -> None:
    threading.main_thread().join()
    print("after the main thread")


lives()
locks()
queues()
turns()
locals_and_failures()
pools()
private_targets()
atexit.register(print, "at exit", end="!\n")
threading.Thread(target=threading.Event().wait, daemon=True).start()
threading.Thread(target=outlast).start()
