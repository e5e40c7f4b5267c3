"""Each function drops the last other reference to an object that it is still using."""

# postc: everywhere
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field


def fresh(tag: str) -> str:
    return tag * 12 + str(len(tag))


def churn() -> int:
    """Reuses freed memory, so that a dangling reference shows."""
    texts = [fresh(c) for c in "#$%&"] + ["?" * n for n in range(2, 40)]
    lists = [[-1] * n for n in range(8)]
    nodes = [Node(fresh("!")) for _ in range(4)]
    return len(texts) + len(lists) + len(nodes)


@dataclass
class Node:
    name: str
    next: "Node | None" = None
    items: list[str] = field(default_factory=list)
    pair: tuple[str, int] = ("", 0)
    either: str | int | list[int] = 0
    thing: object = None
    action: Callable[[], str] | None = None

    def wipe(self) -> str:
        self.name = fresh("w")
        self.next = None
        self.items = []
        self.pair = (fresh("x"), 9)
        self.either = 1
        self.thing = 2
        self.action = None
        return str(churn())

    def outlive(self, owner: "Node") -> str:
        owner.wipe()
        return self.name


def full() -> Node:
    inner = Node(fresh("i"), Node(fresh("j")), [fresh("k")])
    text = fresh("c")

    def action() -> str:
        return text

    items = [fresh("a"), fresh("b")]
    return Node(fresh("n"), inner, items, (fresh("p"), 1), fresh("e"), [fresh("o")], action)


def fields() -> None:
    n = full()
    print(n.name, n.next, n.items, n.pair, n.either, n.thing, n.wipe())
    n = full()
    print(n.name + n.wipe() + n.name)
    n = full()
    print(f"{n.items[0]} {n.wipe()} {n.items}")
    n = full()
    if n.next is not None:
        print(n.next.outlive(n))
    n = full()
    for item in n.items:
        print(n.wipe(), item)
    n = full()
    action = n.action
    n.wipe()
    if action is not None:
        print(action())
    n = full()
    n.name += n.wipe()
    print(n.name)
    n = full()
    n.name = n.name
    n.items = n.items
    n.pair = n.pair
    churn()
    print(n.name, n.items, n.pair)
    n = full()
    method = n.items.copy
    n.wipe()
    print(method())


def unlink() -> None:
    head = Node(fresh("0"))
    for i in range(5):
        head = Node(fresh(str(i + 1)), head)
    while (second := head.next) is not None:
        name = second.name
        head.next = second.next
        second = head
        churn()
        print(name)
    n = full()
    if n.next is not None:
        deep = n.next.items[0]
        n.next = None
        churn()
        print(deep)


def each_mutation(label: str, mutate: Callable[[list[str]], object]) -> None:
    texts = [fresh("a"), fresh("b"), fresh("c")]
    first, last = texts[0], texts[-1]
    mutate(texts)
    churn()
    print(label, first, last, len(texts))


def lists() -> None:
    xs = [fresh("a"), fresh("b")]
    kept = xs[1]
    xs.pop()
    churn()
    print(kept)
    kept = xs[0]
    xs.clear()
    churn()
    print(kept)
    xs = [fresh("c"), fresh("d")]
    kept = xs[0]
    xs[:] = []
    churn()
    print(kept)
    xs = [fresh("e"), fresh("f")]
    kept = xs[0]
    xs.remove(kept)
    churn()
    print(kept)
    kept = xs[0]
    xs *= 0
    churn()
    print(kept)
    xs = [fresh("g"), fresh("h")]
    kept = xs[0]
    xs.reverse()
    xs.pop()
    churn()
    print(kept)
    xs = [fresh("j"), fresh("i")]
    kept = xs[0]
    xs.sort()
    xs.pop()
    churn()
    print(kept)
    xs = [fresh("k")]
    kept = xs[0]
    for i in range(100):
        xs.append(xs[0])
        xs.insert(0, xs[-1])
    xs.extend(xs)
    xs[1:1] = xs
    xs += xs
    print(kept, len(xs))
    xs = [fresh("l"), fresh("m"), fresh("n")]
    for x in xs:
        xs.clear()
        churn()
        print(x)
    xs = [fresh("o"), fresh("p"), fresh("q")]
    for i, (x, y) in enumerate(zip(xs, reversed(xs))):
        xs.pop(0)
        churn()
        print(i, x, y)
    grid = [[fresh("r")], [fresh("s")]]
    for row in grid:
        for cell in row:
            grid[0] = grid[1] = []
            churn()
            print(cell, row)
    numbers = [1, 2]
    for number in numbers:
        if len(numbers) < 200:
            numbers.append(number + 1)
    print(sum(numbers))


def grow(numbers: list[int]) -> int:
    numbers.extend(range(1000))
    return 5


def shrink(numbers: list[int]) -> int:
    numbers.clear()
    return 5


def moved_storage() -> None:
    numbers = [1]
    numbers[0] += grow(numbers)
    numbers[-1] = grow(numbers)
    print(numbers[0], numbers[-1], len(numbers), numbers[grow(numbers)])
    try:
        numbers[0] += shrink(numbers)
    except IndexError as error:
        print(error)
    numbers = [1, 2, 3]
    try:
        for i in range(len(numbers)):
            print(numbers[i], shrink(numbers))
    except IndexError as error:
        print(error)
    numbers = [1, 2, 3]
    print([n + shrink(numbers) for n in numbers])
    data = bytearray(b"abc")
    for byte in data:
        if len(data) < 3000:
            data.extend(bytes(1000))
    data += bytes(data)
    print(len(data))


def tables() -> None:
    d = {fresh("k"): fresh("v")}
    value = d[fresh("k")]
    d[fresh("k")] = fresh("w")
    churn()
    print(value)
    value = d[fresh("k")]
    d.pop(fresh("k"))
    churn()
    print(value)
    d = {fresh("l"): fresh("x")}
    for key, value in d.items():
        d.clear()
        churn()
        print(key, value)
        break
    d = {fresh("m"): fresh("y")}
    got = d.get(fresh("m"))
    d.popitem()
    churn()
    print(got)
    s = {fresh("s")}
    for member in s:
        s.discard(member)
        churn()
        print(member)
        break
    q = deque([fresh("q")], maxlen=1)
    front = q[0]
    q.append(fresh("r"))
    churn()
    print(front)
    front = q[0]
    q.popleft()
    churn()
    print(front)


def texts() -> None:
    a = fresh("a")
    b = a
    a += "!"
    print(a, b)
    a += a
    held = [a]
    a += "?"
    print(a, held)
    for c in a:
        a += c
    print(a)
    n = full()
    old = n.name
    n.name += "+"
    print(old, n.name)
    d = {a: 1}
    a += "x"
    print(d, a in d)
    text = fresh("t")
    try:
        text += "1"
        text += str(int("x"))
    except ValueError:
        print(text)
    key = fresh("h")
    print(key in d)
    key += "z"
    print(key in {fresh("h") + "z"})


POOL: list["Hostile"] = []


class Hostile:
    def __init__(self, name: str) -> None:
        self.name = fresh(name)

    def __eq__(self, other: object) -> bool:
        POOL.clear()
        churn()
        return self.name == ""

    def __lt__(self, other: "Hostile") -> bool:
        POOL.clear()
        churn()
        return self.name < other.name

    def __repr__(self) -> str:
        POOL.clear()
        churn()
        return self.name


def refill() -> None:
    POOL[:] = [Hostile(c) for c in "cab"]


def callbacks() -> None:
    refill()
    print(Hostile("z") in POOL)
    refill()
    print(POOL.count(Hostile("z")))
    refill()
    print(POOL)
    refill()
    print(min(POOL))
    refill()
    print(sorted(POOL))
    refill()
    POOL.sort()
    print(len(POOL))
    refill()
    print(POOL == [Hostile(c) for c in "cab"])
    refill()
    print(POOL[0] < POOL[1])


class Registry:
    current: list[str] = [fresh("r")]


def swap_registry() -> int:
    Registry.current = [fresh("s")]
    return churn()


def generators() -> None:
    print(Registry.current[0], Registry.current, swap_registry())
    n = full()
    lazy: Iterator[str] = (item + n.name for item in n.items)
    print(next(lazy))
    n.wipe()
    print(next(lazy))
    n = full()
    nested = (a + b for a in n.items for b in n.items)
    print(next(nested))
    n.wipe()
    print(list(nested))


def returned(n: Node) -> str:
    try:
        return n.name
    finally:
        n.wipe()


def patterns() -> None:
    print(returned(full()))
    n = full()
    match n:
        case Node(name=name, next=Node(items=[first])) if n.wipe():
            print(name, first)
    n = full()
    match n.items:
        case [a, b] if not n.wipe():
            print("no")
        case [a, *rest]:
            print(a, rest)
    n = full()
    n.name, n.pair = n.pair[0], (n.name, 2)
    n.items[0], n.items[1] = n.items[1], n.items[0]
    print(n.name, n.pair, n.items)


def clear_all(texts: list[str]) -> object:
    texts.clear()
    return None


if __name__ == "__main__":
    fields()
    unlink()
    each_mutation("clear", clear_all)
    lists()
    moved_storage()
    tables()
    texts()
    callbacks()
    generators()
    patterns()
