import functools
from abc import ABC, abstractmethod
from collections import deque


class Clock:
    now = 0.0

    @classmethod
    def advance(cls, seconds):
        cls.now += seconds


class RateLimited(Exception):
    def __init__(self, name, retry_after):
        super().__init__(f"{name}: retry in {retry_after:.2f}s")
        self.retry_after = retry_after


class Limiter(ABC):
    @abstractmethod
    def acquire(self) -> float:
        """Returns 0 if allowed, or else the wait."""

    def __call__(self, func):
        @functools.wraps(func)
        def wrapper(*args, **kwargs):
            wait = self.acquire()
            if wait:
                raise RateLimited(func.__name__, wait)
            return func(*args, **kwargs)
        wrapper.limiter = self
        return wrapper


class TokenBucket(Limiter):
    def __init__(self, rate, burst):
        self.rate, self.burst = rate, burst
        self.tokens = burst
        self.stamp = Clock.now

    def acquire(self):
        self.tokens = min(self.burst, self.tokens + (Clock.now - self.stamp) * self.rate)
        self.stamp = Clock.now
        if self.tokens >= 1:
            self.tokens -= 1
            return 0
        return (1 - self.tokens) / self.rate


class SlidingWindow(Limiter):
    def __init__(self, limit: int, window: float):
        self.calls = deque(maxlen=limit)
        self.window = window

    def acquire(self):
        if len(self.calls) == self.calls.maxlen and Clock.now - self.calls[0] < self.window:
            return self.calls[0] + self.window - Clock.now
        self.calls.append(Clock.now)
        return 0


def retry(times=3, log=None):
    def decorate(func):
        @functools.wraps(func)
        def wrapper(*args, **kwargs):
            for attempt in range(1, times + 1):
                try:
                    return func(*args, **kwargs)
                except RateLimited as e:
                    if attempt == times:
                        raise
                    if log is not None:
                        log.append((attempt, str(e)))
                    Clock.advance(e.retry_after)
        return wrapper
    return decorate


waits = []


@retry(log=waits)
@TokenBucket(rate=2, burst=3)
def fetch(page, into):
    into.append({"page": page, "at": Clock.now})
    return len(into)


@SlidingWindow(2, 10)
def login(user, *, remember=False):
    return f"welcome {user}" + "!" * remember


pages = []
for n in range(6):
    fetch(n, pages)
print(pages)
print(waits)
for user in ["ann", "bob", "cy"]:
    try:
        print(login(user, remember=user == "bob"))
    except RateLimited as e:
        print(e)
    Clock.advance(1)
print(fetch.__name__, type(login.limiter).__name__, list(login.limiter.calls))
