FILES = "abcdefgh"
STRAIGHT = [(1, 0), (-1, 0), (0, 1), (0, -1)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]


class Piece:
    symbol = "?"
    steps = []
    slides = False
    by_symbol = {}

    def __init_subclass__(cls, **kwargs):
        super().__init_subclass__(**kwargs)
        Piece.by_symbol[cls.symbol] = cls

    def __init__(self, white):
        self.white = white

    def __str__(self):
        return self.symbol.upper() if self.white else self.symbol

    def targets(self, board, square):
        for dx, dy in self.steps:
            x, y = square
            while True:
                x, y = x + dx, y + dy
                if not (0 <= x < 8 and 0 <= y < 8):
                    break
                other = board.get((x, y))
                if other is None or other.white != self.white:
                    yield x, y
                if other or not self.slides:
                    break


class King(Piece):
    symbol, steps = "k", STRAIGHT + DIAGONAL


class Rook(Piece):
    symbol, steps, slides = "r", STRAIGHT, True


class Knight(Piece):
    symbol = "n"
    steps = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]


class Pawn(Piece):
    symbol = "p"

    def targets(self, board, square):
        x, y = square
        y += 1 if self.white else -1
        ahead = [(x, y)] if (x, y) not in board else []
        return ahead + [s for s in ((x - 1, y), (x + 1, y)) if s in board and board[s].white != self.white]


class Board(dict):
    @classmethod
    def from_fen(cls, fen):
        board = cls()
        for y, rank in zip(range(7, -1, -1), fen.split("/")):
            x = 0
            for ch in rank:
                if ch.isdigit():
                    x += int(ch)
                else:
                    board[x, y] = Piece.by_symbol[ch.lower()](ch.isupper())
                    x += 1
        return board

    def after(self, move):
        new = Board(self)
        new[move[1]] = new.pop(move[0])
        return new

    def moves(self, white):
        return [(s, t) for s, p in self.items() if p.white == white for t in p.targets(self, s)]

    def in_check(self, white):
        king = next(s for s, p in self.items() if isinstance(p, King) and p.white == white)
        return any(t == king for _, t in self.moves(not white))

    def legal(self, white):
        return [m for m in self.moves(white) if not self.after(m).in_check(white)]

    def __str__(self):
        return "\n".join(" ".join(str(self.get((x, y), ".")) for x in range(8)) for y in reversed(range(8)))


def name(square):
    return FILES[square[0]] + str(square[1] + 1)


board = Board.from_fen("6k1/5ppp/8/8/8/2n5/5PPP/R5K1")
print(board)
print(len(board.legal(True)), "moves")
for move in board.legal(True):
    position = board.after(move)
    if position.in_check(False) and not position.legal(False):
        print("mate:", board[move[0]], *map(name, move))
