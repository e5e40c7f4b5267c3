"""Runs jobs in dependency order, with retries and a log."""
from collections import deque
from contextlib import contextmanager


class Log:
    LEVELS = {"debug": 10, "info": 20, "error": 40}

    def __init__(self, level="info", sink=print):
        self.threshold = self.LEVELS[level]
        self.sink = sink
        self.depth = 0

    def __getattr__(self, level):
        def emit(message, *args):
            if self.LEVELS[level] >= self.threshold:
                self.sink("  " * self.depth + f"[{level}] " + message % args)
        return emit

    @contextmanager
    def section(self, title):
        self.info("%s", title)
        self.depth += 1
        try:
            yield
        finally:
            self.depth -= 1


class Pipeline:
    def __init__(self, log):
        self.jobs = {}
        self.log = log

    def job(self, func=None, *, after=(), retries=0):
        if func is None:
            return lambda f: self.job(f, after=after, retries=retries)
        self.jobs[func.__name__] = (func, list(after), retries)
        return func

    def order(self):
        waiting = {name: set(job[1]) for name, job in self.jobs.items()}
        ready = deque(name for name, deps in waiting.items() if not deps)
        while ready:
            yield (name := ready.popleft())
            del waiting[name]
            for other, deps in waiting.items():
                if name in deps:
                    deps.remove(name)
                    if not deps:
                        ready.append(other)
        if waiting:
            raise RuntimeError(f"cycle among {sorted(waiting)}")

    def run(self):
        results = {}
        for name in self.order():
            func, after, retries = self.jobs[name]
            with self.log.section(name):
                for attempt in range(retries + 1):
                    try:
                        results[name] = func(*(results[dep] for dep in after))
                    except OSError as e:
                        self.log.error("attempt %d: %s", attempt + 1, e)
                    else:
                        self.log.debug("gave %r", results[name])
                        break
        return results


lines = []
pipeline = Pipeline(Log("debug", sink=lines.append))
flaky = iter([TimeoutError("slow"), ConnectionError("reset"), None])


@pipeline.job(retries=2)
def download():
    if error := next(flaky):
        raise error
    return "3,1,4,1,5"


@pipeline.job(after=["download"])
def parse(text):
    return [int(x) for x in text.split(",")]


@pipeline.job
def settings():
    return {"scale": 2.5}


@pipeline.job(after=("parse", "settings"))
def total(numbers, options):
    return sum(numbers) * options["scale"]


print(pipeline.run()["total"])
print("\n".join(lines))
