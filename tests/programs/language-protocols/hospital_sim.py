"""Discrete-event simulation with processes as generators."""
import heapq
import random
from collections import deque
from statistics import mean, quantiles


class Env:
    def __init__(self):
        self.now = 0
        self._queue = []
        self._count = 0

    def schedule(self, delay, callback, *args):
        self._count += 1
        heapq.heappush(self._queue, (self.now + delay, self._count, callback, args))

    def start(self, process):
        self.schedule(0, self._step, process)

    def _step(self, process):
        try:
            request = next(process)
        except StopIteration:
            return
        if isinstance(request, Resource):
            request.acquire(lambda: self.start(process))
        else:
            self.schedule(request, self._step, process)

    def run(self, until):
        while self._queue and self._queue[0][0] <= until:
            self.now, _, callback, args = heapq.heappop(self._queue)
            callback(*args)


class Resource:
    def __init__(self, name, capacity):
        self.name, self.free = name, capacity
        self.waiting = deque()
        self.longest = 0

    def acquire(self, resume):
        if self.free:
            self.free -= 1
            resume()
        else:
            self.waiting.append(resume)
            self.longest = max(self.longest, len(self.waiting))

    def release(self):
        if self.waiting:
            self.waiting.popleft()()
        else:
            self.free += 1


def use(env, resource, minutes, waits):
    asked = env.now
    yield resource
    waits.setdefault(resource.name, []).append(env.now - asked)
    try:
        yield random.expovariate(1 / minutes)
    finally:
        resource.release()


def patient(env, desk, doctors, waits):
    yield from use(env, desk, 4, waits)
    yield from use(env, doctors, 30 if random.random() < 0.2 else 12, waits)


def arrivals(env, *args):
    for _ in range(60):
        yield random.expovariate(1 / 7)
        env.start(patient(env, *args))


for staff in (2, 3):
    random.seed(9)
    env, waits = Env(), {}
    resources = Resource("desk", 1), Resource("doctor", staff)
    env.start(arrivals(env, *resources, waits))
    env.run(until=10_000)
    print(f"{staff} doctors, closed after {env.now / 60:.1f} h")
    for r in resources:
        w = waits[r.name]
        print(f"  {r.name:7} mean {mean(w):5.1f}  p90 {quantiles(w, n=10)[-1]:5.1f}  queue {r.longest}")
