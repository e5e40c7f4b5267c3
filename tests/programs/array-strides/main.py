"""Random views of one buffer: reshaping, broadcasting, overlap and reductions, at any rank."""

import random
import zlib

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]


def random_shape() -> list[int]:
    sizes = random.choice([[0, 1, 2, 3], [1, 2, 3, 4, 6], [1, 2, 5, 30], [2, 3, 700]])
    shape = [random.choice(sizes) for _ in range(random.randint(1, 5))]
    while np.prod(shape) > 5000:
        shape.pop()
    return shape


def random_view(buffer: Values, shape: list[int]) -> Values:
    """It has this shape, and any order, direction and spacing of its axes."""
    order = list(range(len(shape)))
    if random.random() < 0.4:
        random.shuffle(order)
    steps = [random.choice([1, 1, 1, 1, -1, 2]) for _ in shape]
    extents = [shape[axis] * abs(steps[axis]) for axis in order]
    start = random.choice([0, 0, 1, 7])
    view = buffer[start : start + int(np.prod(extents))].reshape(extents)
    view = view.transpose(np.argsort(order).tolist())
    for axis, step in enumerate(steps):
        view = view.swapaxes(0, axis)[::step].swapaxes(0, axis)
    return view


def narrower(shape: list[int]) -> list[int]:
    kept = shape[random.choice([0, 0, random.randrange(len(shape))]) :]
    return [1 if random.random() < 0.2 else extent for extent in kept]


def digest(a: Values) -> str:
    return f"{a.shape} {zlib.crc32(a.tobytes()):08x}"


def trial(pristine: Values) -> None:
    buffer, shape = pristine.copy(), random_shape()
    a, b = random_view(buffer, shape), random_view(buffer, narrower(shape))
    c = a * 2.0 - b
    axis = random.randrange(len(shape))
    print(digest(c), a.flags.c_contiguous, c.flags.c_contiguous, c.flags.f_contiguous, end=" ")
    print(a.sum(), c.sum(), digest(a.sum(axis=axis, keepdims=True)), digest(a.cumsum(axis)), end=" ")
    if a.size > 0:
        print(a.argmax(), digest(a.min(axis=axis, keepdims=True)), digest(np.sort(a, axis)), end=" ")
        for new in [[-1], [shape[0], -1], [-1, shape[-1]], shape[::-1]]:
            other = a.reshape(new)
            print(digest(other), np.may_share_memory(other, buffer), end=" ")
    print(digest(a[a > b]), digest(np.concatenate([a, c], axis)), end=" ")
    match random.randrange(4):
        case 0:
            a += b
        case 1:
            a[...] = b
        case 2:
            a[...] = a * b + 1.0
        case 3:
            a[a < b] = -1.0
    print(digest(buffer))


random.seed(4)
noise = np.arange(170000) * 7919 % 10007 / 977.0 - 3.3
for _ in range(400):
    trial(noise)
