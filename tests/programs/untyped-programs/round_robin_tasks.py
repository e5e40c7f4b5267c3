from collections import deque


class Scheduler:
    def __init__(self):
        self.ready = deque()
        self.sleeping = []
        self.results = {}
        self.now = 0

    def spawn(self, name, func, *args, **kwargs):
        self.ready.append((name, func(*args, **kwargs)))

    def run(self):
        while self.ready or self.sleeping:
            if not self.ready:
                self.sleeping.sort(key=lambda entry: entry[0])
                self.now, name, task = self.sleeping.pop(0)
                self.ready.append((name, task))
            name, task = self.ready.popleft()
            try:
                delay = next(task)
            except StopIteration as stop:
                self.results[name] = stop.value
                print(f"[{self.now:03}] {name} finished")
                continue
            if delay:
                self.sleeping.append((self.now + delay, name, task))
            else:
                self.ready.append((name, task))


def baker(shelf, loaves, pause=4):
    for n in range(loaves):
        yield pause
        shelf.append(f"loaf-{n}")
    return loaves


def shopper(shelf, wanted):
    bag = []
    while len(bag) < wanted:
        if shelf:
            bag.append(shelf.pop(0))
            yield
        else:
            yield 3
    return bag


shelf = []
loop = Scheduler()
loop.spawn("baker", baker, shelf, 5, pause=5)
loop.spawn("ann", shopper, shelf, 2)
loop.spawn("bo", shopper, shelf, wanted=3)
loop.run()
print(loop.results)
