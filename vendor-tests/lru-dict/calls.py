from typing import Any

import lru._lru as lru


def evicted(key: int, value: Any) -> None:
    pass


CACHE = lru.LRU(8, callback=evicted)


def step(index: int) -> None:
    CACHE[index] = [str(index)]
    try:
        CACHE[-1]
    except KeyError:
        pass
