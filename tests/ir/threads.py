"""Another thread may run at a poll, so only a loop that drops its poll may borrow or hoist."""

import threading
from dataclasses import dataclass


@dataclass
class Box:
    words: list[str]
    weights: list[float]
    is_done: bool


def subject_waits(box: Box) -> int:
    words = box.words
    while not box.is_done:
        pass
    return len(words)


def subject_scales(box: Box) -> None:
    for at in range(len(box.weights)):
        box.weights[at] *= 2.0


def replace(box: Box, new: Box) -> None:
    box.words, box.weights, box.is_done = new.words, new.weights, True


shared = Box(["a"], [1.0], False)
threading.Thread(target=replace, args=(shared, Box([], [], True))).start()
subject_scales(shared)
print(subject_waits(shared))
