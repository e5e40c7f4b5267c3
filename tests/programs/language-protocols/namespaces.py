from types import SimpleNamespace
from operator import attrgetter, methodcaller
a = SimpleNamespace(name="ann", age=3, tags=[])
a.city = "Oslo"
a.age += 1
b = SimpleNamespace(**{"name": "bob", "age": 2})
print(a, b, a == b, a.name.upper(), vars(b), getattr(b, "city", None))
for key in ["name", "age"]:
    print([attrgetter(key)(p) for p in sorted([a, b], key=attrgetter(key, "name"))])
print(methodcaller("split", ",", maxsplit=1)("a,b,c"), list(map(methodcaller("upper"), "ab")))
def f(x=...):
    return "none" if x is ... else x
print(f(), f(2), ..., Ellipsis is ..., [1, ...])
def g():
    try:
        yield 1
    except KeyError as e:
        yield repr(e)
it = g(); next(it)
print(it.throw(KeyError, "k"))
print([c.__name__ for c in type("a").__mro__], bool.__mro__, list.__bases__)
class Items(list): pass
print([c.__name__ for c in Items.__mro__], [c.__name__ for c in type(Items([1])).__mro__])
