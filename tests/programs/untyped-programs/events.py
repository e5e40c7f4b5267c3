from collections import OrderedDict


class EventBus:
    def __init__(self):
        self._handlers = {}

    def subscribe(self, topic, handler):
        self._handlers.setdefault(topic, []).append(handler)
        return lambda: self._handlers[topic].remove(handler)

    def publish(self, topic, payload=None):
        for h in list(self._handlers.get(topic, [])):
            h(payload)


class Logger:
    def __init__(self):
        self.lines = []

    def __call__(self, payload):
        self.lines.append(repr(payload))


class LRU:
    def __init__(self, cap):
        self.cap = cap
        self.d = OrderedDict()

    def get(self, k, default=None):
        if k not in self.d:
            return default
        self.d.move_to_end(k)
        return self.d[k]

    def put(self, k, v):
        self.d[k] = v
        self.d.move_to_end(k)
        if len(self.d) > self.cap:
            self.d.popitem(last=False)


bus = EventBus()
log = Logger()
off = bus.subscribe("x", log)
bus.subscribe("x", print)
bus.subscribe("y", lambda p: print("got", p))
bus.publish("x", 1)
bus.publish("x", "two")
off()
bus.publish("x", [3])
bus.publish("y")
print(log.lines)
c = LRU(2)
for i, k in enumerate("abca"):
    c.put(k, i)
print(c.get("a"), c.get("b"), c.get("b", -1) + 1, list(c.d))
