"""Operations that fail on purpose, and functions whose branches are for different classes."""

# ruff: noqa: E402
for a, b in [(1, 2), ("a", 1)]:
    try: print(a + b)
    except TypeError as e: print(e)
try: "a" + 1
except TypeError as e: print(e)
try: (1, 2)[0] = 3
except TypeError as e: print(e)
try: len(5)
except TypeError as e: print(e)
try: None.x
except AttributeError as e: print(e)
from abc import ABC, abstractmethod
class A(ABC):
    @abstractmethod
    def f(self): ...
try: A()
except TypeError as e: print(e)
def area(r: float) -> float:
    if not isinstance(r, (int, float)): raise TypeError("number")
    return r * r
try: area("x")
except TypeError as e: print(e)
def f(a, *, b): return a
try: f(1, 2)
except TypeError as e: print(e)
try: print(undefined)
except NameError as e: print(e)
def by_mode(mode, x):
    if mode == "len": return len(x)
    elif mode == "neg": return -x
    return x.upper()
print(by_mode("len", [1]), by_mode("neg", 2), by_mode("up", "a"))
def flat(x):
    try: it = iter(x)
    except TypeError: yield x
    else:
        for i in it: yield from flat(i)
print(list(flat([1, [2, [3]]])))
def size(x):
    try: return len(x)
    except TypeError: return 1
print(size(1), size("ab"))
def up(x):
    try: return x.upper()
    except AttributeError: return x
print(up(1), up("a"))
total = 1
try: total += "a"
except TypeError as e: print(e)
for attempt in (lambda: -"a", lambda: total(), lambda: total[0], lambda: "a" * "b", lambda: 1 in "a"):
    try: attempt()
    except TypeError as e: print(e)
