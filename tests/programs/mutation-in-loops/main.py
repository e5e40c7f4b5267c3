"""Changes containers of seeded histories inside loops over them."""

import copy
import random
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterator


def pick(bound: int) -> int:
    return random.randrange(bound)


def number() -> int:
    return pick(1000)


def word() -> str:
    return f"k{pick(1000)}"


def either() -> int | str:
    return word() if pick(8) else number()


def replace_key[K](table: dict[K, int], fresh: Callable[[], K]) -> None:
    """Most of these leave the size as it was."""
    keys = list(table)
    way = pick(16)
    if way < 4 or not keys:
        key = fresh()
        table[key] = 0
        table.pop(key)
    elif way < 7:
        key = keys[pick(len(keys))]
        table[key] = table.pop(key) + 1
    elif way < 9:
        table[fresh()] = table.pop(keys[pick(len(keys))])
    elif way < 10:
        table[fresh()] = table.popitem()[1]
    elif way < 11:
        table[keys[pick(len(keys))]] = 7
    elif way < 12 and isinstance(table, OrderedDict):
        table.move_to_end(keys[pick(len(keys))], pick(2) == 0)
    elif way < 13 and pick(8) == 0:
        table.pop(keys[0])


def remade[K](table: dict[K, int], other: dict[K, int]) -> dict[K, int]:
    way = pick(14)
    if way == 0:
        return table.copy()
    if way == 1:
        return dict(table)
    if way == 2:
        return {**table, **other}
    if way == 3:
        return dict.fromkeys(table, 1)
    if way == 4:
        table.update(other)
    elif way == 5:
        return OrderedDict(table)
    elif way == 6:
        return defaultdict(int, table)
    elif way == 7:
        return Counter(table)
    elif way == 8:
        return Counter(table) + Counter(other)
    elif way == 9:
        return Counter(table) & Counter(other | table)
    elif way == 10:
        return copy.deepcopy(dict(table))
    elif way == 11:
        return dict(table) | other
    elif way == 12:
        table.clear()
        table |= dict(other)
    return table


def grown[K](fresh: Callable[[], K]) -> dict[K, int]:
    table = {fresh(): pick(3) for _ in range(random.choice([1, 3, 5, 6, 10, 11, 21, 22]) - pick(2))}
    for _ in range(pick(3) * pick(4)):
        replace_key(table, fresh)
    return table


def walk[T](items: Iterator[T], change: Callable[[], None]) -> None:
    seen: list[T] = []
    if pick(8) == 0:
        change()
    try:
        for item in items:
            seen.append(item)
            if len(seen) > 40:
                break
            change()
    except RuntimeError as error:
        print(error, end=" ")
    print(seen)


def dicts[K](fresh: Callable[[], K]) -> None:
    table = grown(fresh)
    for _ in range(pick(3)):
        table = remade(table, grown(fresh))
    rarity = 1 + pick(2) * pick(12)

    def change() -> None:
        if pick(rarity) == 0:
            replace_key(table, fresh)

    way = pick(5)
    if way == 0:
        walk(iter(table.items()), change)
    elif way == 1:
        walk(iter(table.values()), change)
    elif way == 2:
        walk(reversed(table.keys()), change)
    else:
        walk(iter(table), change)
    print(list(table.items()))


def sets() -> None:
    members = {number() for _ in range(pick(12))}

    def change() -> None:
        way = pick(6)
        if way == 0 and members:
            members.pop()
            members.add(number())
        elif way == 1:
            members.add(1000)
            members.remove(1000)
        elif way == 2 and members:
            members.remove(max(members))
            members.add(number())

    walk(iter(members), change)


def deques() -> None:
    ring = deque([number() for _ in range(pick(5))], random.choice([None, None, 0, 2]))

    def change() -> None:
        same = ring
        way = pick(24)
        if way == 0:
            ring.append(1)
        elif way == 1:
            ring.rotate(pick(3))
        elif way == 2:
            ring.reverse()
        elif way == 3:
            ring.extend([5] * pick(2))
        elif way == 4:
            same *= pick(3)
        elif way == 5:
            ring.clear()
        elif way == 6:
            ring.extendleft([5] * pick(2))
        elif way == 7 and ring:
            ring.remove(ring[-1])
        elif way < 12 and ring:
            ring[pick(len(ring))] = -1

    walk(iter(ring) if pick(2) else reversed(ring), change)


def main() -> None:
    for seed in range(1000):
        random.seed(seed + sum(map(int, sys.argv[1:])))
        sets()
        deques()
        dicts(number)
        dicts(word)
        dicts(either)


if __name__ == "__main__":
    main()
