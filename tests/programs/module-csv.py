"""csv: seeded dialects, with seeded texts to read and rows to write."""

import csv
import io
import random
import sys
from typing import NamedTuple

PIECES = ["a", "bc", "é", ",", ",", ";", '"', '"', "'", "\\", " ", "\n", "\r\n", "\r", "\0"]
seed = 5
dice = random.Random(seed + sum(map(int, sys.argv[1:])))


def attempt(compute):
    try:
        print(repr(compute()))
    except (csv.Error, ValueError, TypeError) as error:
        print(f"{type(error).__name__}: {error}")


def text(most):
    return "".join(dice.choices(PIECES, k=dice.randrange(most)))


def written(rows):
    out = io.StringIO()
    csv.writer(out, "drawn").writerows(rows)
    return out.getvalue()


for _ in range(1200):
    csv.register_dialect(
        "drawn",
        delimiter=dice.choice(",,,;é"),
        quotechar=dice.choice("\"\"'"),
        escapechar=dice.choice([None, None, "\\"]),
        doublequote=dice.random() < 0.8,
        skipinitialspace=dice.random() < 0.2,
        quoting=dice.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONE]),
        strict=dice.random() < 0.2,
    )
    given = text(14)
    attempt(lambda: (given, list(csv.reader(io.StringIO(given, newline=""), "drawn"))))
    attempt(lambda: written([[text(3) for _ in range(dice.randrange(3))] for _ in range(2)]))
    attempt(lambda: list(csv.reader(io.StringIO(given.replace("a", "1.5"), newline=""), "drawn", quoting=csv.QUOTE_NONNUMERIC)))


def guessed(sample):
    dialect = csv.Sniffer().sniff(sample, dice.choice([None, None, ",;"]))
    marks = dialect.delimiter, dialect.quotechar, dialect.doublequote, dialect.skipinitialspace
    return marks, list(csv.reader(io.StringIO(sample), dialect))[:2], csv.Sniffer().has_header(sample)


for _ in range(200):
    cells = dice.sample(["1", "2.5", "ab", "cd", "name", "", "a b", "x:y", '"a,b"', "'q'", '"say ""x"""', "é"], 4)
    mark, width = dice.choice([",", ";", ", ", "\t", "|", " "]), dice.randint(1, 4)
    table = [dice.choices(cells, k=width + (dice.random() < 0.03)) for _ in range(dice.choice([1, 3, 12, 25]))]
    attempt(lambda: guessed("".join([mark.join(row) + "\n" for row in table])))


class Row(NamedTuple):
    name: str
    size: float


class Pipes(csv.excel):
    delimiter = "|"


out = io.StringIO()
for quoting in [csv.QUOTE_MINIMAL, csv.QUOTE_NONNUMERIC, csv.QUOTE_STRINGS, csv.QUOTE_NOTNULL]:
    print(csv.writer(out, quoting=quoting, lineterminator="\n").writerow(("a", 1, 0.1, None, True)))
csv.writer(out, Pipes).writerow(Row("x|y", 2))
csv.writer(out, dialect=csv.unix_dialect).writerow([1, 2])
keyed = csv.DictWriter(out, ["a", "b"], restval="-", dialect="excel-tab")
keyed.writeheader()
keyed.writerows([{"a": 1}, {"b": 2, "a": 3}])
attempt(lambda: keyed.writerow({"c": 1}))
print(repr(out.getvalue()))

rows = csv.DictReader(["a,b", "1,2", "", "3", '4,"5', '6",7'])
print(rows.fieldnames, [(row, rows.line_num) for row in rows])
print(sum(int(row["n"]) for row in csv.DictReader(io.StringIO("1\n2\n"), fieldnames=["n"])))
lines = csv.reader(["h", "1"])
print(next(lines), list(lines), lines.line_num, csv.list_dialects())
attempt(lambda: list(csv.reader(["a\nb"])))
attempt(lambda: list(csv.reader(["x" * 200_000])))
print(csv.field_size_limit(10**6), len(next(csv.reader(["x" * 200_000]))[0]))
attempt(lambda: list(csv.reader([""], delimiter="ab")))
attempt(lambda: list(csv.reader([""], "none")))
print(list(csv.DictReader(['"a","b"', '1,"2"'], quoting=csv.QUOTE_NONNUMERIC)))
for sample in ["a;b\n1;2\n", "abc"]:
    try:
        dialect = csv.Sniffer().sniff(sample, delimiters=",;")
    except csv.Error:
        dialect = csv.excel
    print(list(csv.DictReader(io.StringIO(sample), dialect=dialect)), dialect.delimiter)
