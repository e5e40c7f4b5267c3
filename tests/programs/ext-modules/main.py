# postc: not-on x86_64-windows-gnu wasm32-wasi, as it shows the system's name
# postc: keeps
"""The native stand-ins for Python's modules, and importing from C."""

from typing import Any

from outer.inner.probe import ask, dates, each, imports, load_all, t

m: Any = load_all()
b: Any = m["builtins"]
op: Any = m["operator"]


def datetimes() -> None:
    dt = m["datetime"]
    delta, zone = dt.timedelta, dt.timezone
    india, odd = zone(delta(hours=5.5), "IST"), zone(-delta(seconds=3661, microseconds=5))
    each(dt.date, (2024, 2, 29), (2023, 2, 29), (0, 1, 1), (1, 13, 1), (1, 1), ("1", 1, 1))
    each(dt.time, (), (24,), (1, 60), (1, 2, 60), (1, 2, 3, 10**6), (1, 2, 3, 4, 5), (1, 2, 0, 4, india))
    each(delta, (), (1.5, -0.25), (0, 0, 0.5), (0, 0, 1.5), (-1, 1, 1), (10**9,), (10**12,), ("1",), (0, 0, 0, 1, 2, 3, 4))
    each(zone, delta(0), delta(1), (delta(0), "Z"), 1, (delta(0), 1))
    ask(dt, "MINYEAR MAXYEAR UTC")
    for kind in [dt.date, dt.time, dt.datetime, delta]:
        ask(kind, "min max resolution")
    ask(zone, "min max utc")
    at, day, clock = dt.datetime(2021, 1, 3, 4, 5, 6, 7000, india), dt.date(987, 12, 31), dt.time(1, 2, tzinfo=odd, fold=1)
    for value in [at, day, clock, at.replace(tzinfo=None, microsecond=0, fold=1)]:
        ask(value, "__repr__ __str__ isoformat year hour fold tzinfo utcoffset dst tzname weekday isoweekday toordinal")
        ask(value, "isocalendar timetuple utctimetuple ctime date time timetz timestamp")
        ask(value, "strftime __format__", "%Y|%y %b %a %j %H:%M:%S.%f %z %:z %Z %% é %-d")
    each(at.isoformat, (" ", "hours"), ("é", "milliseconds"), ("T", "weeks"))
    each(at.astimezone, dt.UTC, odd, india, 1)
    each(at.replace, 2020, (2021, 2, 30))
    each(dt.datetime.fromisoformat, "2011-11-04", "20111104T000523", "2011-W01-2T00:05:23.283Z", "2011-11-04 00:05+04:00", "2011-11-04T", "2011-13-04", 5)
    each(dt.time.fromisoformat, "04:23:01,0003845", "T042301-0130", "4:23")
    each(dt.date.fromisoformat, "2020W537", "2021-W53-1", "2020-01-01T00")
    each(dt.date.fromisocalendar, (2020, 53, 7), (2021, 53, 1), (2021, 1, 8), (0, 1, 1))
    each(dt.date.fromordinal, 1, 730120, 3652059, 3652060, 0)
    each(dt.datetime.fromtimestamp, 0, (-0.0000015, india), (1.7e9 + 0.25, dt.UTC), 1e12, b.float("nan"), "1")
    each(dt.datetime.combine, (day, clock), (day, clock, None), (clock, day))
    naive, span = at.replace(tzinfo=None), delta(2, 3, 4)
    each(op.sub, (at, at.astimezone(odd)), (at, naive), (at, span), (day, span), (day, dt.date.min), (at, day), (dt.date.min, span), (span, span * 3))
    each(op.add, (span, at), (day, -span), (at, at), (delta.max, span))
    for compare in [op.eq, op.lt]:
        each(compare, (at, at.astimezone(odd)), (at, naive), (at, day), (day, at), (day, dt.date.max), (clock, dt.time(2, 3, 2, 0, dt.UTC)), (span, -span), (at, 1), (india, odd))
    each(op.mul, (span, 0.5), (3, span), (span, span))
    for divide in [op.truediv, op.floordiv, op.mod, b.divmod]:
        each(divide, (span, 8), (span, -0.3), (-span, delta(hours=7)))
    for value in [span, -span, delta(0), delta(1), delta.min]:
        ask(value, "__str__ __abs__ __bool__ total_seconds days seconds microseconds")
    for value in [india, odd, dt.UTC, dt.tzinfo()]:
        ask(value, "utcoffset tzname dst", None)
        ask(value, "fromutc", at)
    print(hash(at) == hash(at.astimezone(odd)), hash(span) == hash(span * 1), m["copy"].deepcopy([at, day, span]))
    print(dt.datetime.now(dt.UTC).year >= 2024, type(dt.date.today()))


def numbers() -> None:
    math, decimal, uuid = m["math"], m["decimal"].Decimal, m["uuid"].UUID
    for number in [0.5, -1, 0, 1000, b.float("inf"), "x"]:
        ask(math, "sqrt exp log log2 log10 atanh fabs floor ceil trunc isnan isinf isfinite frexp modf degrees", number)
    for left, right in [(2, 10), (0, -1), (-8, 2), (7, 0)]:
        ask(math, "pow fmod copysign ldexp gcd isclose remainder", left, right)
    ask(math, "pi e tau inf nan factorial", 25)
    print(round(float(math.log(b.pow(10, 400))), 6), math.log(8, 2), math.hypot(3, 4))
    for source in ["1.50", " -0.000001 ", "1e-7", "12E+3", "0", "-0.00", "1_000", ".5", "-inf", "nan12", 0.1, 7]:
        ask(decimal(source), "__repr__ __float__ __int__ __bool__ as_tuple is_finite is_nan is_infinite is_signed is_zero")
    each(decimal, (), "", "1e", "1.2.3", None, "sNaN")
    each(op.lt, (decimal("1.10"), decimal("1.1")), (decimal("-2"), -1), (decimal("0.1"), 0.1), (decimal("nan"), 1), (decimal(9), decimal("inf")))
    print(hash(decimal("2.50")) == hash(b.float(2.5)), decimal("1.0") == 1, b.isinstance(decimal(1), m["numbers"].Number))
    each(uuid, "{12345678-1234-5678-9234-567812345678}", "urn:uuid:" + "f" * 32, "12", "g" * 32, (), (None, b"ab"))
    one = uuid(bytes_le=bytes(range(16)), version=4)
    ask(one, "hex int bytes bytes_le urn version __str__ __int__")
    t(uuid, int=-1)
    print(one < uuid(int=b.pow(2, 127)), one == uuid(str(one)), m["uuid"].uuid4().version)
    for name in ["Number", "Real", "Integral"]:
        each(b.isinstance, (1, b.getattr(m["numbers"], name)), (1j, b.getattr(m["numbers"], name)), (1.5, b.getattr(m["numbers"], name)))
    ask(op, "add sub mul floordiv truediv mod pow and_ or_ xor lshift rshift eq ne lt le gt ge is_ is_not iadd isub imul iand ior ixor matmul", 7, 2)
    ask(op, "abs index inv invert neg pos not_ truth length_hint", -7)
    ask(op, "getitem contains countOf indexOf delitem", b.list((2, 0, 0)), 0)
    print(op.itemgetter(1, 0)("ab"), op.attrgetter("real.imag")(3), op.concat("a", "b"))


def lookup(self: Any, key: Any) -> Any:
    return {"a": 1, "b": 2}[str(key)]


def names(self: Any) -> Any:
    return b.iter("ab")


def two(self: Any) -> int:
    return 2


def containers() -> None:
    abc, collections, copy = m["collections.abc"], m["collections"], m["copy"]
    samples: Any = [[], (), "", b"", {}, {1}, b.dict().keys(), range(1), b.iter(""), b.len, 1, collections.deque()]
    for name in "Sequence MutableSequence Mapping MutableMapping Set MutableSet KeysView Iterable Iterator Reversible Sized Container Collection Callable Hashable Buffer".split():
        print(name, [int(isinstance(sample, b.getattr(abc, name))) for sample in samples])
    table = b.type(abc.Mapping)("Table", (abc.Mapping,), {"__getitem__": lookup, "__iter__": names, "__len__": two})()
    print(table.get("a"), table.get("z", 0), "b" in table, list(table.items()), list(table.values()), len(table.keys()), table == {"a": 1, "b": 2})
    marker = m["abc"].ABCMeta("Marker", (m["abc"].ABC,), {})
    print(marker.register(b.int), isinstance(b.bool(), marker), b.issubclass(b.str, marker), collections.abc is abc)
    each(marker.register, 1)
    queue = collections.deque("abc", 4)
    ask(queue, "append appendleft extend extendleft", "xy")
    ask(queue, "__repr__ rotate __repr__ pop popleft maxlen copy clear pop")
    ordered = collections.OrderedDict(a=1, b=2, c=3)
    each(ordered.move_to_end, "a", ("c", False), "z")
    print(ordered, ordered == collections.OrderedDict(a=1, b=2, c=3), ordered.popitem(last=False), ordered.popitem(), ordered.copy())
    groups = collections.defaultdict(b.list, k=[0])
    groups["n"].append(1)
    print(groups, groups.copy().default_factory)
    each(collections.defaultdict, 1, None)
    point = collections.namedtuple("Point", "x, y", defaults=[9])
    each(point, 1, (1, 2), ())
    print(point(y=1, x=2)._replace(x=5), point._make("ab").y, point(1)._asdict(), point._fields)
    space = m["types"].SimpleNamespace(a=[1], b=2)
    print(space, space == m["types"].SimpleNamespace(b=2, a=[1]), m["types"].MappingProxyType({"k": 1}), m["types"].MethodType(op.neg, 3)())
    nested: Any = [{"k": [1]}, ({2}, bytearray(b"x"))]
    nested.append(nested[0])
    deep = copy.deepcopy(nested)
    print(deep, deep[0] is nested[0], deep[0] is deep[2], copy.copy(nested)[0] is nested[0])
    tools, functools = m["itertools"], m["functools"]
    print(list(tools.islice(tools.chain("ab", [], tools.repeat(0, 2), tools.count(5, 2)), 1, 8, 2)), list(tools.chain.from_iterable(["a", "bc"])))
    each(functools.reduce, (op.add, [1, 2, 3]), (op.add, [], 5), (op.add, []), (op.add, [1, "x"]))
    print(functools.partial(b.int, base=2)("101"), functools.partial(op.sub, 5).args, functools.wraps(b.len)(m["types"].SimpleNamespace()).__name__)


def enums() -> None:
    enum = m["enum"]
    colour, level = enum.Enum("Colour", "RED GREEN"), enum.IntEnum("Level", [("LOW", 1), ("HIGH", 5), ("TOP", 5)])
    mode, plain = enum.IntFlag("Mode", "R W X"), enum.Flag("Plain", {"A": 1, "B": 2})
    for kind in [colour, level, mode, plain]:
        print(kind, list(kind), len(kind), list(kind.__members__), f"{kind(1)} {kind(1)!r}", kind(1).name, kind(1).value, kind(1) in kind)
        each(kind, 3, "x")
    print(level["TOP"] is level.HIGH, level.HIGH + 1, colour.RED == 1, repr(mode.R | mode.X | 8), mode.R in mode(3), bool(plain.A & plain.B), plain.A | plain.B)


def data() -> None:
    struct, array, io, codecs = m["struct"], m["array"].array, m["io"], m["codecs"]
    each(struct.calcsize, "bi", "<bq", "3s2xh", "z", "3", 1)
    each(struct.pack, (">hHq?", -2, 2, -3, 5), ("<efd", 1.5, 2.5, 3), ("4s3pc", b"ab", b"xyz", b"c"), ("B", 256), ("h", 10**6), ("i", 1.5), ("d", "x"), ("2i", 1), ("s", "x"))
    each(struct.unpack, ("<hxB2s", b"\xfe\xff\0\xffab"), (">f", b"?\x80\0\0"), ("<i", b""))
    each(struct.Struct("!H").unpack_from, b"abc", (b"abc", -2), (b"abc", 2))
    numbers = array("h", [1, -2])
    ask(numbers, "append", 3)
    ask(numbers, "extend frombytes", b"\1\1")
    ask(numbers, "__repr__ tolist itemsize typecode")
    print(numbers[::2], numbers * 2 == array("d", numbers) * 2, b.memoryview(numbers).format, len(numbers.tobytes()), array("B", b"ab"), array("f"))
    for stream, line in [(io.BytesIO(b"a\nbc"), b.bytes(b"XY")), (io.StringIO("é\n日本"), b.str("🙂Y"))]:
        ask(stream, "readline tell read read")
        ask(stream, "seek", 6)
        each(stream.write, line, 1)
        ask(stream, "getvalue")
        ask(stream, "truncate seek read", 1)
        ask(stream, "getvalue close closed read")
    each(codecs.encode, "é", ("é", "latin-1"), ("é", "ascii", "replace"), ("é", "nonsense"))
    each(codecs.decode, b"\xc3\xa9", (b"\xff", "ascii"))
    each(codecs.utf_8_decode, b"a\xc3", (b"a\xc3", "replace", True))
    print(codecs.utf_8_encode("é"), codecs.getdecoder("utf8")(b"ab"), codecs.BOM_UTF8, callable(codecs.lookup_error("strict")))


def system() -> None:
    sys, os, time = m["sys"], m["os"], m["time"]
    print(sys.version_info[:2], sys.version_info.major, sys.implementation.name, sys.maxunicode, sys.platform, sys.modules["sys"] is sys, sys.float_info.max)
    print(sys.stdout.write("written\n"), sys.intern("a b"), sys.getdefaultencoding(), sys.exc_info())
    t(sys.exit, 3)
    ask(os, "fspath fsencode fsdecode", "é")
    ask(os, "fspath fsdecode", 1)
    print(os.getenv("NO_SUCH_VARIABLE", 1), os.environ["PATH"] == os.getenv("PATH"), len(os.urandom(5)), os.sep, os.getpid() > 0, b.isinstance("", os.PathLike))
    for path in ["", "/", "//a", "a/b.tar.gz", "a//.b/", "/usr/../etc/.", ".x", "main.py"]:
        ask(os.path, "basename dirname exists isabs isdir isfile normcase splitext join", path)
    print(os.path.join("a", "b/", "", "c"), os.path.join("a", "/b"), os.path.abspath("/a/./b/../c//"), os.path.realpath("no/../main.py") == os.getcwd() + "/main.py")
    print(os.stat("main.py").st_size, os.stat("main.py").st_mtime > 0)
    t(os.stat, "absent")
    print(time.gmtime(86400.5), time.time() > 1e9, time.monotonic_ns() <= time.monotonic_ns(), time.sleep(0))
    ask(m["errno"], "ENOENT EACCES EINVAL")
    ask(m["string"], "printable hexdigits")
    ask(m["inspect"], "CO_VARARGS CO_GENERATOR CO_ASYNC_GENERATOR isclass isbuiltin ismodule", b.len)
    ask(m["gc"], "isenabled disable isenabled enable")
    ask(m["threading"].Lock(), "release acquire locked release")
    ask(m["threading"].RLock(), "acquire acquire release release release")
    t(m["warnings"].warn, "text", b.int)
    typing = m["typing"]
    print(typing.TYPE_CHECKING, typing.List[b.int], typing.cast(typing.Optional[b.int], 3), m["contextvars"].ContextVar("v", default=4).get())
    held = b.set()
    print(m["weakref"].ref(held)() is held, m["copyreg"].__newobj__(b.int, 5))


imports()
dates()
datetimes()
numbers()
containers()
enums()
data()
system()
