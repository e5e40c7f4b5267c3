import random

random.seed(3)


class Card:
    SUITS = "SHDC"
    RANKS = [str(n) for n in range(2, 11)] + list("JQKA")

    def __init__(self, rank, suit):
        self.rank, self.suit = rank, suit

    def value(self):
        if self.rank in "JQK":
            return 10
        elif self.rank == "A":
            return 11
        return int(self.rank)

    def __repr__(self):
        return self.rank + self.suit

    def __hash__(self):
        return hash((self.rank, self.suit))

    def __eq__(self, other):
        return (self.rank, self.suit) == (other.rank, other.suit)


class Player:
    def __init__(self, name, strategy=None):
        self.name = name
        self.hand = []
        self.strategy = strategy or (lambda total: total < 17)
        self.callbacks = []

    def on_draw(self, fn):
        self.callbacks.append(fn)

    def total(self):
        return sum(c.value() for c in self.hand)

    def play(self, deck):
        while self.strategy(self.total()):
            self.hand.append(deck.pop())
            for cb in self.callbacks:
                cb(self, self.hand[-1])


def cautious(total):
    return total < 12


def winner(board):
    lines = board + [list(c) for c in zip(*board)]
    for line in lines:
        if line[0] and all(x == line[0] for x in line):
            return line[0]


deck = [Card(r, s) for s in Card.SUITS for r in Card.RANKS]
random.shuffle(deck)
players = [Player("a"), Player("b", cautious), Player("c", lambda t: t < 20)]
seen = set()
players[0].on_draw(lambda p, c: print(p.name, "draws", c))
players[1].on_draw(lambda p, c: seen.add(c))
for p in players:
    p.play(deck)
print({p.name: p.total() for p in players}, len(seen), Card("A", "S") in deck)
board = [[None] * 3 for _ in range(3)]
for i in range(3):
    print(winner(board))
    board[i][1] = "X"
print(winner(board))
