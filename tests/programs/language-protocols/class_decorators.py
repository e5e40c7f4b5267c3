from functools import wraps
def described(cls):
    def __repr__(self):
        return f"{cls.__name__}({', '.join(f'{k}={v!r}' for k, v in vars(self).items())})"
    cls.__repr__ = __repr__
    cls.to_dict = lambda self: dict(vars(self))
    cls.kind = cls.__name__.lower()
    return cls
def counted(klass):
    original = klass.__init__
    klass.count = 0
    @wraps(original)
    def init(self, *args, **kwargs):
        klass.count += 1
        original(self, *args, **kwargs)
    klass.__init__ = init
    return klass
def tagged(tag):
    def decorate(target):
        setattr(target, "tag", tag)
        return target
    return decorate
@described
@counted
class Point:
    def __init__(self, x, y=0):
        self.x, self.y = x, y
    def norm(self):
        return abs(self.x) + abs(self.y)
@tagged("t")
@described
class Name:
    def __init__(self, text):
        self.text = text
p = Point(1, y=2)
print(p, Point(3).to_dict(), Point.count, Name("a"), Name.kind, Name("b").tag, p.norm())
old = Point.norm
Point.norm = lambda self: old(self) * 2
print(p.norm())
def gathered(*numbers: int): return sum(numbers)
def forward(*args): return target(*args)
def target(name, a, b=1): return gathered(a, *[1, 2], b)
print(forward("n", *[4, 5]))


class Options:
    def __init__(self, **given):
        self.port, self.host = 80, "here"
        for name, value in given.items():
            setattr(self, name, value)


print(Options(port="8080").port, Options(port=1, host=None).port + 1, Options().host.upper())
