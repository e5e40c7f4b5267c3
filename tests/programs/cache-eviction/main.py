"""Compare cache eviction policies over synthetic access traces."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass


class Link[T]:
    def __init__(self, item: T) -> None:
        self.item = item
        self.prev: Link[T] | None = None
        self.next: Link[T] | None = None


class Walker[T]:
    def __init__(self, link: Link[T] | None) -> None:
        self._link = link

    def __next__(self) -> T:
        if self._link is None:
            raise StopIteration()
        item, self._link = self._link.item, self._link.next
        return item

    def __iter__(self) -> Iterator[T]:
        return self


class Chain[T]:
    head: Link[T] | None = None
    tail: Link[T] | None = None

    def push(self, item: T) -> Link[T]:
        link = Link(item)
        link.prev = self.tail
        if self.tail:
            self.tail.next = link
        else:
            self.head = link
        self.tail = link
        return link

    def unlink(self, link: Link[T]) -> T:
        if link.prev:
            link.prev.next = link.next
        else:
            self.head = link.next
        if link.next:
            link.next.prev = link.prev
        else:
            self.tail = link.prev
        link.prev = link.next = None
        return link.item

    def __iter__(self) -> Iterator[T]:
        return Walker(self.head)


@dataclass(slots=True)
class Stats:
    hits: int = 0
    misses: int = 0

    def __iadd__(self, other: Stats) -> Stats:
        self.hits += other.hits
        self.misses += other.misses
        return self

    def __float__(self) -> float:
        return self.hits / (self.hits + self.misses or 1)


class Cache[K, V](ABC):
    def __init__(self, load: Callable[[K], V], capacity: int) -> None:
        self.__load = load
        self._capacity = capacity
        self._values: dict[K, V] = {}
        self.stats = Stats()

    def __getitem__(self, key: K) -> V:
        if key in self._values:
            self.stats.hits += 1
        else:
            self.stats.misses += 1
            if len(self._values) >= self._capacity:
                self._values.pop(self._victim())
            self._values[key] = self.__load(key)
        self._touch(key)
        return self._values[key]

    def _touch(self, key: K) -> None:
        """Policies that care about use override this."""

    @abstractmethod
    def _victim(self) -> K: ...


class Fifo[K, V](Cache[K, V]):
    def _victim(self) -> K:
        return next(iter(self._values))


class Lru[K, V](Cache[K, V]):
    def __init__(self, load: Callable[[K], V], capacity: int) -> None:
        super().__init__(load, capacity)
        self.order = Chain[K]()
        self._links: dict[K, Link[K]] = {}

    def _touch(self, key: K) -> None:
        if link := self._links.get(key):
            self.order.unlink(link)
        self._links[key] = self.order.push(key)

    def _victim(self) -> K:
        return self.order.unlink(self._links.pop(next(iter(self.order))))


class Lfu[V](Cache[int, V]):
    def __init__(self, load: Callable[[int], V], capacity: int) -> None:
        super().__init__(load, capacity=capacity)
        self.uses: dict[int, int] = {}

    def _touch(self, key: int) -> None:
        self.uses[key] = self.uses.get(key, 0) + 1

    def _victim(self) -> int:
        return min((self.uses[key], key) for key in self._values)[1]


def main() -> None:
    rng = random.Random(11)
    shuffled = list(range(20)) * 30
    rng.shuffle(shuffled)
    traces = {
        "loop": [i % 13 for i in range(600)],
        "shuffled": shuffled,
        "skewed": [rng.randrange(1 + rng.randint(0, 40)) for _ in range(600)],
        "drifting": [i // 25 + rng.getrandbits(3) for i in range(600)],
    }
    overall: dict[str, Stats] = {}
    for name, trace in traces.items():
        caches: list[Cache[int, str]] = [Fifo(hex, 12), Lru(bin, 12), Lfu(str, 12)]
        for cache in caches:
            policy = type(cache).__name__
            size = sum(len(cache[key]) for key in trace)
            print(f"{name:9}{policy.upper():5}{float(cache.stats):7.2%} {size:5}", cache.stats)
            total = overall.setdefault(policy, Stats())
            total += cache.stats
    print(overall)
    words: Lru[str, list[str]] = Lru(sorted, capacity=3)
    for word in "to be or not to be or to".split():
        words[word].append("!")
        print(word.ljust(4), list(words.order), "be" in words.order, "".join(words[word]))


if __name__ == "__main__":
    main()
