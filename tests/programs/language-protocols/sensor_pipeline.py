import math
from collections import deque
from contextlib import ExitStack, closing
from functools import wraps
from statistics import fmean, pstdev

dropped = 0


def stage(func):
    @wraps(func)
    def start(*args, **kwargs):
        gen = func(*args, **kwargs)
        next(gen)
        return gen
    return start


@stage
def parse(*targets, low=-40, high=60):
    global dropped
    while True:
        text = yield
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            dropped += 1
            continue
        for target in targets:
            target.send(value)


@stage
def smooth(size, target):
    window = deque(maxlen=size)
    while True:
        window.append((yield))
        if len(window) == size:
            target.send(fmean(window))


@stage
def summary(label):
    seen = []
    try:
        while True:
            seen.append((yield))
    except GeneratorExit:
        print(f"{label:>6}: n={len(seen)} max={max(seen):.2f} sd={pstdev(seen):.3f}")


def readings(n):
    for i in range(n):
        if i % 17 == 5:
            yield "ERR"
        elif i % 23 == 7:
            yield "999"
        else:
            yield "%.2f" % (18 + 6 * math.sin(i / 7) + (-1) ** i)


with ExitStack() as stack:
    raw, short, long = [stack.enter_context(closing(summary(s))) for s in ("raw", "short", "long")]
    head = parse(raw, smooth(3, short), smooth(12, long), high=50)
    for reading in readings(120):
        head.send(reading)
print("dropped", dropped)
