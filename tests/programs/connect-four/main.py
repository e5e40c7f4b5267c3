"""Connect Four on bitboards: a person on stdin against a negamax player."""

import abc
import enum
import random
import typing as t

COLUMNS, ROWS = 7, 6
STRIDE = ROWS + 1
WIN = 1_000
ORDER = sorted(range(COLUMNS), key=[3, 2, 1, 0, 1, 2, 3].__getitem__)


class Disc(enum.Enum):
    RED = "●"
    YELLOW = "○"

    def __invert__(self) -> "Disc":
        return Disc.YELLOW if self == Disc.RED else Disc.RED

    def __str__(self) -> str:
        return self.name.lower()


class IllegalMove(Exception):
    pass


class Board:
    def __init__(self) -> None:
        self.bits = dict.fromkeys(Disc, 0)
        self.heights = [0 for _ in range(COLUMNS)]
        self.history: t.List[int] = []
        self.turn = Disc.RED

    def __getitem__(self, cell: t.Tuple[int, int]) -> t.Optional[Disc]:
        column, row = cell
        for disc, bits in self.bits.items():
            if bits >> (column * STRIDE + row) & 1:
                return disc
        return None

    def legal(self) -> t.List[int]:
        return [c for c in ORDER if self.heights[c] < ROWS]

    def play(self, column: int) -> None:
        self.bits[self.turn] |= 1 << column * STRIDE + self.heights[column]
        self.heights[column] += 1
        self.history.append(column)
        self.turn = ~self.turn

    def undo(self) -> None:
        column = self.history.pop()
        self.turn = ~self.turn
        self.heights[column] -= 1
        self.bits[self.turn] &= ~(1 << column * STRIDE + self.heights[column])

    def runs(self, disc: Disc, length: int) -> int:
        total = 0
        for shift in (1, STRIDE - 1, STRIDE, STRIDE + 1):
            bits = self.bits[disc]
            for _ in range(length - 1):
                bits &= bits >> shift
            total += bits.bit_count()
        return total

    def __str__(self) -> str:
        rows = ([self[c, r] for c in range(COLUMNS)] for r in reversed(range(max(self.heights))))
        return "\n".join(" ".join(d.value if d else "." for d in row) for row in rows)


class Player(abc.ABC):
    @abc.abstractmethod
    def __call__(self, board: Board) -> int:
        raise NotImplementedError


class Person(Player):
    def __call__(self, board: Board) -> int:
        while True:
            try:
                answer = input(f"{board.turn}? ")
                if not 1 <= (column := int(answer)) <= COLUMNS or column - 1 not in board.legal():
                    raise IllegalMove(column)
            except (ValueError, IllegalMove) as error:
                print("try again:", error)
            except EOFError:
                print("(dice)")
                return random.choice(board.legal())
            else:
                print(column)
                return column - 1


class Engine(Player):
    def __init__(self, depth: int) -> None:
        self.depth = depth
        self.nodes = 0

    def search(self, board: Board, depth: int, alpha: int, beta: int) -> t.Tuple[int, int]:
        self.nodes += 1
        if board.runs(~board.turn, 4):
            return -WIN - depth, -1
        if not depth or not board.legal():
            return board.runs(board.turn, 3) - board.runs(~board.turn, 3), -1
        best = -1
        for column in board.legal():
            board.play(column)
            try:
                score = -self.search(board, depth - 1, -beta, -alpha)[0]
                if score > alpha:
                    alpha, best = score, column
                if alpha >= beta:
                    break
            finally:
                board.undo()
        return alpha, best

    def __call__(self, board: Board) -> int:
        _, column = self.search(board, self.depth, -2 * WIN, 2 * WIN)
        return column


def game(red: t.Callable[[Board], int], yellow: t.Callable[[Board], int]) -> t.Optional[Disc]:
    board, winner = Board(), None
    while winner is None and board.legal():
        board.play((red if board.turn is Disc.RED else yellow)(board))
        if board.runs(~board.turn, 4) > 0:
            winner = ~board.turn
    print(board)
    print("moves", "".join(str(c + 1) for c in board.history), f"{board.bits[Disc.RED]:#_x}")
    return winner


if __name__ == "__main__":
    random.seed(7)
    strong, weak = Engine(depth=4), Engine(depth=2)
    results = [game(Person(), strong), game(weak, strong)]
    print(results, "/".join(str(r or "draw") for r in results))
    print(f"nodes: {strong.nodes:,} and {weak.nodes:,}")
