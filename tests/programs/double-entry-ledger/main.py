# Household books. Amounts are whole cents; the journal is a plain text file.
import os.path
from collections import defaultdict
from typing import DefaultDict, Dict, Iterable, List, NamedTuple, Optional, Tuple, Union


class LedgerError(Exception):
    def __init__(self, lineno: int, message: str) -> None:
        Exception.__init__(self, lineno, message)
        self.lineno = lineno
        self.message = message

    def __str__(self) -> str:
        return "line %d: %s" % (self.lineno, self.message)


class Money(object):
    __slots__ = ("cents",)

    def __init__(self, cents: int = 0) -> None:
        self.cents = cents

    @classmethod
    def parse(cls, text: str) -> "Money":
        whole, _, frac = text.replace(",", "").lstrip("-").partition(".")
        cents = int(whole) * 100 + int(frac.ljust(2, "0"))
        return cls(-cents if text.startswith("-") else cents)

    def __add__(self, other: "Money") -> "Money":
        return Money(self.cents + other.cents)

    def __neg__(self) -> "Money":
        return Money(-self.cents)

    def __mul__(self, factor: Union[int, float]) -> "Money":
        return Money(int(round(self.cents * factor)))

    def __bool__(self) -> bool:
        return self.cents != 0

    def __lt__(self, other: "Money") -> bool:
        return self.cents < other.cents

    def __repr__(self) -> str:
        return "Money(%r)" % self.cents

    def __format__(self, spec: str) -> str:
        text = "{:,}.{:02d}".format(abs(self.cents) // 100, abs(self.cents) % 100)
        return format("(%s)" % text if self.cents < 0 else text, spec)

    def split(self, ways: int) -> List["Money"]:
        share, extra = divmod(self.cents, ways)
        return [Money(share + (i < extra)) for i in range(ways)]


class Posting(NamedTuple):
    account: str
    amount: Optional[Money] = None


class Entry(object):
    def __init__(self, lineno: int, date: str, payee: str) -> None:
        self.lineno = lineno
        self.date = tuple(map(int, date.split("-")))
        self.payee = payee
        self.postings = []  # type: List[Posting]

    def balanced(self) -> List[Tuple[str, Money]]:
        known = [(a, m) for a, m in self.postings if m is not None]
        blanks = [p.account for p in self.postings if p.amount is None]
        total = sum((m for _, m in known), Money())
        if len(blanks) > 1:
            raise LedgerError(self.lineno, "cannot infer %s" % " and ".join(blanks))
        if blanks:
            return known + [(blanks[0], -total)]
        if total:
            raise LedgerError(self.lineno, "off by {0}".format(total))
        return known


def read_journal(lines: Iterable[str]) -> List[Entry]:
    entries: List[Entry] = []
    for lineno, line in enumerate(lines, start=1):
        line = line.split(";", 1)[0].rstrip()
        if not line:
            continue
        if line[0].isspace():
            account, *rest = line.split()
            entries[-1].postings.append(Posting(account, Money.parse(rest[0]) if rest else None))
        else:
            date, payee = line.split(None, 1)
            entries.append(Entry(lineno, date, payee))
    return entries


def entry_date(entry: Entry) -> Tuple[int, ...]:
    return entry.date


def main() -> int:
    with open(os.path.join(os.path.dirname(__file__), "journal.txt"), encoding="utf-8") as fp:
        entries = read_journal(fp)
    totals: DefaultDict[str, Money] = defaultdict(Money)
    spent: Dict[str, Money] = {}
    for entry in sorted(entries, key=entry_date):
        try:
            postings = entry.balanced()
        except LedgerError as e:
            print("skipped:", e, e.args)
            continue
        print("%04d/%02d/%02d" % entry.date, "%-18s %d postings" % (entry.payee, len(postings)))
        for account, amount in postings:
            parts = account.split(":")
            for depth in range(1, len(parts) + 1):
                totals[":".join(parts[:depth])] += amount
            if parts[0] == "Expenses":
                spent[entry.payee] = spent.get(entry.payee, Money()) + amount
    print("-" * 40)
    for name in sorted(totals):
        label = "  " * name.count(":") + name.rsplit(":", 1)[-1]
        print("{label:.<26}{total:>14}".format(label=label, total=totals[name]))
    print("largest:", max(spent, key=spent.__getitem__), max(spent.values()))
    print("shares:", totals["Expenses"].split(3), (-totals["Expenses"]).split(3))
    print("tax: %(rate).1f%% is %(due)s" % {"rate": 12.5, "due": -totals["Income"] * 0.125})
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
