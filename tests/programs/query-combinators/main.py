"""A tiny SELECT language, built from parser combinators and run over a table."""

from collections.abc import Callable
from dataclasses import dataclass

type Result[T] = tuple[T, str] | None
type Cell = int | str
type Row = dict[str, Cell]
type Test = Callable[[Row], bool]


class Parser[T]:
    def __init__(self, run: Callable[[str], Result[T]]) -> None:
        self.run = run

    def map[U](self, f: Callable[[T], U]) -> "Parser[U]":
        def run(text: str) -> Result[U]:
            return (f(got[0]), got[1]) if (got := self.run(text)) else None

        return Parser(run)

    def __and__[U](self, other: "Parser[U]") -> "Parser[tuple[T, U]]":
        def run(text: str) -> Result[tuple[T, U]]:
            if (a := self.run(text)) is None or (b := other.run(a[1])) is None:
                return None
            return (a[0], b[0]), b[1]

        return Parser(run)

    def __or__(self, other: "Parser[T]") -> "Parser[T]":
        def run(text: str) -> Result[T]:
            return self.run(text) or other.run(text)

        return Parser(run)

    def __rshift__[U](self, other: "Parser[U]") -> "Parser[U]":
        return (self & other).map(second)

    def __lshift__[U](self, other: "Parser[U]") -> "Parser[T]":
        return (self & other).map(first)

    def separated(self, by: "Parser[str]") -> "Parser[list[T]]":
        def run(text: str) -> Result[list[T]]:
            items: list[T] = []
            while got := (by >> self if items else self).run(text):
                item, text = got
                items.append(item)
            return (items, text) if items else None

        return Parser(run)


def first[A, B](pair: tuple[A, B]) -> A:
    return pair[0]


def second[A, B](pair: tuple[A, B]) -> B:
    return pair[1]


def word(expected: str) -> Parser[str]:
    def run(text: str) -> Result[str]:
        text = text.lstrip()
        return (expected, text[len(expected) :]) if text.lower().startswith(expected) else None

    return Parser(run)


def span(accept: Callable[[str], bool]) -> Parser[str]:
    def run(text: str) -> Result[str]:
        text = text.lstrip()
        end = next((i for i, c in enumerate(text) if not accept(c)), len(text))
        return (text[:end], text[end:]) if end else None

    return Parser(run)


def to_cell(text: str) -> Cell:
    return int(text) if text.isdecimal() else text


def comparison(parts: tuple[tuple[str, str], Cell]) -> Test:
    (column, op), wanted = parts

    def test(row: Row) -> bool:
        match row[column], op, wanted:
            case cell, "=" | "!=", _:
                return (cell == wanted) is (op == "=")
            case int(a), "<" | ">", int(b):
                return a < b if op == "<" else a > b
            case str(s), "~", str(part):
                return part.lower() in s.lower()
        raise TypeError(f"cannot apply {op} to {row[column]!r} and {wanted!r}")

    return test


@dataclass
class Junction:
    every: bool

    def build(self, tests: list[Test]) -> Test:
        def test(row: Row) -> bool:
            results = (t(row) for t in tests)
            return all(results) if self.every else any(results)

        return test


def nested(text: str) -> Result[Test]:
    return condition.run(text)


name = span(str.isalpha)
operator = word("!=") | word("=") | word("<") | word(">") | word("~")
simple = (name & operator & span(str.isalnum).map(to_cell)).map(comparison)
atom = simple | word("(") >> Parser(nested) << word(")")
conjunction = atom.separated(word("and")).map(Junction(every=True).build)
condition: Parser[Test] = conjunction.separated(word("or")).map(Junction(every=False).build)
select = word("select") >> name.separated(word(",")) & word("where") >> condition

header, *lines = """\
name country height year
Everest Nepal 8849 1953
Denali USA 6190 1913
Aconcagua Argentina 6961 1897
Lhotse Nepal 8516 1956
Mönch Switzerland 4110 1857
Eiger Switzerland 3967 1858""".split("\n")
table = [dict(zip(header.split(), map(to_cell, line.split()))) for line in lines]

for query in [
    "SELECT name, height WHERE country = Nepal",
    "select year,name where height < 7000 and (year > 1900 or name ~ ÖN)",
    "select name where country != Nepal and country != Switzerland or year = 1858",
    "select name where year = never",
    "select name where name > 5",
    "select width where year > 0",
    "select name where year > 1950 limit 1",
    "select where",
]:
    print(">", query)
    try:
        match select.run(query):
            case None:
                print("  syntax error")
            case (columns, where), "":
                for row in filter(where, table):
                    print(" ", tuple(row[c] for c in columns))
            case _, rest:
                print(f"  unexpected {rest.strip()!r}")
    except (TypeError, KeyError) as error:
        print("  failed:", error)
