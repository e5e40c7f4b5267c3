from bisect import insort
from collections import defaultdict, namedtuple
from contextlib import contextmanager

Listener = namedtuple("Listener", "priority func once")


class Bus:
    def __init__(self):
        self._listeners = defaultdict(list)
        self._held = None

    def on(self, topic, *, priority=10, once=False):
        def register(func):
            insort(self._listeners[topic], Listener(priority, func, once),
                   key=lambda item: item.priority)
            return func
        return register

    def emit(self, topic, *args, **kwargs):
        if self._held is not None:
            self._held.append((topic, args, kwargs))
            return
        for listener in self._listeners[topic][:]:
            if listener.once:
                self._listeners[topic].remove(listener)
            if listener.func(*args, **kwargs) is False:
                break

    @contextmanager
    def batch(self):
        self._held = held = []
        try:
            yield held
        finally:
            self._held = None
        for topic, args, kwargs in held:
            self.emit(topic, *args, **kwargs)


bus = Bus()


def make_meter():
    total = 0

    @bus.on("reading")
    def add(room, watts=0):
        nonlocal total
        total += watts
        if total > 3000:
            bus.emit("overload", total)

    return lambda: total


@bus.on("reading", priority=0)
def validate(room, watts=0):
    print("reading", room, watts)
    return watts >= 0


@bus.on("overload", once=True)
def alarm(total):
    print("ALARM at {} W".format(total))


meter = make_meter()
bus.emit("reading", "hall", watts=60)
bus.emit("reading", "attic", watts=-5)
with bus.batch() as pending:
    bus.emit("reading", "kitchen", 3100)
    bus.emit("reading", "study", watts=200)
    print(len(pending), "pending; meter shows", meter())
print("final", meter())
