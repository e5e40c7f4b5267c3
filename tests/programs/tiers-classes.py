"""Compiled classes whose base, metaclass or decorator is interpreted."""

import configparser
import io
import re
import sys
import unittest
from abc import abstractmethod
from collections import deque
from dataclasses import asdict, dataclass, field, fields, is_dataclass
from fractions import Fraction
from functools import cached_property
from html.parser import HTMLParser
from numbers import Number
from typing import Any, ClassVar, Self, override


class Counting:
    """A plain mixin, which becomes Python's with its subclass."""

    seen = 0

    def count(self) -> int:
        self.seen += 1
        return self.seen


class Links(Counting, HTMLParser):
    """Collects addresses."""

    TAGS: ClassVar[tuple[str, ...]] = ("a", "link")
    UPPER = [tag.upper() for tag in TAGS]
    limit = len(TAGS) + 1

    class Options:
        strict = True

    def __init__(self, prefix: str = "", *, most: int = limit) -> None:
        super().__init__(convert_charrefs=True)
        self.found: list[str] = []
        self.recent: deque[str] = deque(maxlen=2)
        self.pattern = re.compile(r"\d+")
        self.__prefix = prefix
        self.most = most

    @override
    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in self.TAGS:
            self.count()
            self.found += [self.__prefix + value for name, value in attrs if value]

    def handle_data(self, data):
        self.recent.append(self.pattern.sub("#", data))

    @property
    def prefix(self) -> str:
        return self.__prefix

    @prefix.setter
    def prefix(self, value: str) -> None:
        self.__prefix = value

    @cached_property
    def first(self) -> str:
        return self.found[0]

    @classmethod
    def of(cls, *pages: str, **options: Any) -> Self:
        made = cls(**options)
        for page in pages:
            made.feed(page)
        return made

    @staticmethod
    def version() -> int:
        return 2

    def __len__(self) -> int:
        return len(self.found)


class Loud(Links):
    def handle_data(self, data: str) -> None:
        super().handle_data(data.upper())

    def __init_subclass__(cls, label: str = "", **rest: Any) -> None:
        super().__init_subclass__(**rest)
        print("subclass", cls.__qualname__, label)


def describe(parser: Links, kind: type[Links]) -> str:
    return f"{kind.__name__} {parser.found} {len(parser)} {isinstance(parser, kind)}"


def local_class(step: int) -> Any:
    class Stepping(Loud, label="local"):
        def count(self) -> int:
            return super().count() + step

    return Stepping


class Missing(configparser.Error):
    def __init__(self, key: str) -> None:
        super().__init__(f"no {key}")
        self.key = key


class Shape(Number):
    @abstractmethod
    def area(self) -> float: ...


@dataclass
class Square(Shape):
    side: Fraction
    tags: list[str] = field(default_factory=list)

    def area(self) -> Fraction:
        return self.side**2


class Arithmetic(unittest.TestCase):
    def setUp(self) -> None:
        self.half = Fraction(1, 2)

    def test_sum(self) -> None:
        """Two halves."""
        self.assertEqual(self.half + self.half, 1)

    def test_raises(self):
        with self.assertRaises(Missing) as caught:
            raise Missing("port")
        self.assertEqual(caught.exception.key, "port")

    @unittest.skip("not today")
    def test_skipped(self) -> None:
        self.fail()

    def test_wrong(self) -> None:
        print("hidden by the buffer")
        self.assertEqual([1, 2], [1, 3])


def main() -> None:
    page = '<a href="x">one 1</a><b>two 22</b><link rel="y">3'
    links = Loud.of(page, "<p>", prefix="/")
    print(describe(links, Links), links.first, links.seen, list(links.recent), links.most)
    links.prefix = "!"
    print(links.prefix, Links.UPPER, Links.version(), Links.Options.__qualname__, Links.__doc__)
    print([kind.__name__ for kind in Loud.__mro__], issubclass(Loud, HTMLParser), links.getpos())
    print(local_class(10)().count(), local_class(20)().count())
    try:
        raise Missing("host") from KeyError("host")
    except (configparser.Error, OSError) as error:
        print(type(error).__name__, error, error.key, repr(error.__cause__))
    try:
        Shape()
    except TypeError as error:
        print(error)
    print(Square(Fraction(3, 2)), Square(Fraction(3, 2)).area())
    square = Square(Fraction(1), ["a"])
    print(asdict(square), is_dataclass(square), is_dataclass(links), fields(square)[1].name)
    report = io.StringIO()
    runner = unittest.TextTestRunner(stream=report, verbosity=2, buffer=True)
    sys.stdout.flush()
    result = unittest.main(argv=["tests"], testRunner=runner, exit=False).result
    print(report.getvalue().partition("=====")[0], result)
    print([line.split(", ", 1)[1] for line in result.failures[0][1].split("\n") if "File" in line])


main()
