"""Counter, defaultdict and OrderedDict."""

import collections
import sys
from collections import Counter, OrderedDict, defaultdict


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


def show(error: Exception) -> None:
    print(type(error).__name__, ascii(str(error)))


def draw(dice: Dice) -> Counter[str]:
    return Counter({"abcdé"[dice.below(5)]: dice.below(7) - 2 for _ in range(dice.below(5))})


def counters(dice: Dice) -> None:
    for _ in range(60):
        a, b = draw(dice), draw(dice)
        print(a, b, a + b, a - b, a | b, a & b, +a, -a)
        print(a == b, a != b, a <= b, a < b, a >= b, a > b, a == dict(a), a.total(), a["z"])
        print(a.most_common(), a.most_common(dice.below(5) - 1), "".join(a.elements()))
        a += b
        b -= a
        a |= b
        a.update("abba")
        a.update(b)
        b.subtract(["a", "q"])
        b.subtract(a)
        print(list(a.items()), list(b.items()))
        a &= draw(dice)
        a["n"] += 1
        print(a, len(a), a.copy(), a.get("y"), a.pop("n"))
    print(Counter("mississippi"), Counter(red=2, blue=3), Counter(n % 3 for n in range(10)))
    print(Counter(a=1, b=0) == Counter(a=1))


def seven() -> int:
    return 7


def size(table: dict[str, int]) -> int:
    return table["unseen"] + len(table)


def defaults() -> None:
    groups: defaultdict[int, list[str]] = defaultdict(list)
    for word in "a bb cc d eee".split():
        groups[len(word)].append(word)
    print(groups, dict(groups), groups.get(9), 9 in groups, groups[9], len(groups))
    counts: defaultdict[str, int] = defaultdict(int, {"x": 4})
    counts["y"] += 2
    print(counts, counts.copy(), counts | {"z": 1}, counts == {"x": 4, "y": 2}, size(counts))
    sevens: defaultdict[str, int] = defaultdict(seven, [("a", 1)])
    print(sevens["b"], sorted(sevens.items()))
    sevens.default_factory = None
    try:
        print(sevens["c"])
    except Exception as error:
        show(error)
    print(sevens)


def ordered(dice: Dice) -> None:
    table: OrderedDict[int, str] = OrderedDict()
    for turn in range(600):
        key = dice.below(14)
        before = table.copy()
        choice = dice.below(10)
        try:
            if choice < 3:
                table[key] = str(turn)
            elif choice < 9:
                table.move_to_end(key, last=choice == 3)
            else:
                print(table.popitem(last=key % 2 == 0))
        except KeyError as error:
            show(error)
        print(table, list(reversed(table)), table == before, table == dict(before), key in table)
    print(table.keys(), table.values(), table.items(), table | {99: "z"})
    print(OrderedDict([("b", 1), ("a", 2)]), OrderedDict(x=1), OrderedDict.fromkeys("ab", 0))
    table.clear()
    try:
        table.popitem()
    except Exception as error:
        show(error)


def main() -> None:
    counters(Dice(3))
    defaults()
    ordered(Dice(5))


if __name__ == "__main__":
    main()


class Name(collections.UserString):
    def shout(self):
        return self.upper() + "!"


def wrappers() -> None:
    name, first = Name("ab c"), {"a": 1}
    print(name.shout(), type(name[1:]).__name__, name == "ab c", name < "b", name.split())
    print("x" + name, name.center(8, "*"), list(name), name.find("c"), int(Name(12)))
    print(first | collections.defaultdict(int, b=2), first | collections.OrderedDict(b=2))
    print(first | collections.ChainMap({"b": 2}), first | collections.UserDict(b=2))
    print([1] + collections.UserList([2]))


wrappers()
