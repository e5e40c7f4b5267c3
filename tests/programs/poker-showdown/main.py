"""Deal Texas hold'em, rank the hands and split the pots."""

import itertools as it
import random
from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto, unique
from functools import total_ordering
from typing import Iterable, NamedTuple, NewType

Chips = NewType("Chips", int)
RANKS = "..23456789TJQKA"


@unique
class Suit(Enum):
    CLUBS = "♣"
    DIAMONDS = "♦"
    HEARTS = "♥"
    SPADES = "♠"

    def __lt__(self, other: "Suit") -> bool:
        return self.value < other.value


class Category(IntEnum):
    HIGH_CARD = auto()
    PAIR = auto()
    TWO_PAIR = auto()
    TRIPS = auto()
    STRAIGHT = auto()
    FLUSH = auto()
    FULL_HOUSE = auto()
    QUADS = auto()
    STRAIGHT_FLUSH = auto()


SHAPES: dict[tuple[int, ...], Category] = {
    (4, 1): Category.QUADS,
    (3, 2): Category.FULL_HOUSE,
    (3, 1, 1): Category.TRIPS,
    (2, 2, 1): Category.TWO_PAIR,
    (2, 1, 1, 1): Category.PAIR,
}


class Card(NamedTuple):
    rank: int
    suit: Suit

    def __repr__(self) -> str:
        return RANKS[self.rank] + self.suit.value


def cards(text: str) -> list[Card]:
    return [Card(RANKS.index(word[0]), Suit(word[1])) for word in text.split()]


@total_ordering
class Hand:
    def __init__(self, five: Iterable[Card]) -> None:
        self.cards = tuple(five)
        tally = Counter(card.rank for card in self.cards)
        groups = sorted(((n, rank) for rank, n in tally.items()), reverse=True)
        ranks = [rank for _, rank in groups]
        if ranks == [14, 5, 4, 3, 2]:
            ranks = [5, 4, 3, 2, 1]
        straight = len(ranks) == 5 and ranks[0] - ranks[-1] == 4
        match straight, len({suit for _, suit in self.cards}):
            case True, 1:
                self.category = Category.STRAIGHT_FLUSH
            case False, 1:
                self.category = Category.FLUSH
            case True, _:
                self.category = Category.STRAIGHT
            case _:
                self.category = SHAPES.get(tuple(n for n, _ in groups), Category.HIGH_CARD)
        self.strength = (self.category, ranks)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hand) and self.strength == other.strength

    def __lt__(self, other: "Hand") -> bool:
        return self.strength < other.strength

    def __str__(self) -> str:
        return f"{self.category.name.replace('_', ' ').title():<15}{sorted(self.cards)}"


def best(seven: list[Card]) -> Hand:
    return max(map(Hand, it.combinations(seven, 5)))


@dataclass
class Seat:
    name: str
    stake: Chips
    hole: list[Card] = field(default_factory=list)


def settle(seats: list[Seat], board: list[Card]) -> Counter[str]:
    hands = {seat.name: best(seat.hole + board) for seat in seats}
    for name, hand in hands.items():
        print(f"  {name:6}{hand}")
    won: Counter[str] = Counter()
    levels = sorted({0} | {seat.stake for seat in seats})
    for below, level in zip(levels, levels[1:]):
        live = [seat.name for seat in seats if seat.stake >= level]
        top = max(hands[name] for name in live)
        winners = [name for name in live if hands[name] >= top]
        share, odd = divmod((level - below) * len(live), len(winners))
        won.update(dict.fromkeys(winners, share))
        won.update(it.islice(it.cycle(winners), odd))
    return won


def main() -> None:
    for text in ("A♠ 2♠ 3♠ 4♠ 5♠ K♥ K♦", "9♣ 9♦ 9♥ 4♣ 4♦ 4♠ A♣", "A♠ K♠ Q?", "1♠", "A♠ K♠"):
        try:
            print(best(cards(text)))
        except ValueError as error:
            print(f"{text}: {error}")
    rng = random.Random(52)
    fresh = [Card(rank, suit) for suit, rank in it.product(Suit, range(2, 15))]
    bank: Counter[str] = Counter()
    for deal in range(1, 5):
        deck = fresh[:]
        rng.shuffle(deck)
        seats = [Seat(n, Chips(rng.randrange(25, 200, 25))) for n in ("Ada", "Bo", "Cyril")]
        for seat in seats * 2:
            seat.hole.append(deck.pop())
        print(f"deal {deal}: board {deck[-5:]} stakes {[s.stake for s in seats]}")
        won = settle(seats, deck[-5:])
        print("  ->", won)
        bank += won
        bank.subtract({seat.name: seat.stake for seat in seats})
    print("bank", sorted(bank.items()))
    seen = Counter(Hand(rng.sample(fresh, k=5)).category for _ in range(2000))
    for category in sorted(seen, reverse=True):
        print(f"{category:d} {category.name:<12}{seen[category] / seen.total():8.3%}")


if __name__ == "__main__":
    main()
