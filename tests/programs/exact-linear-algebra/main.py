"""Gaussian elimination over the rationals; balances chemical equations with it."""

import math
from typing import List, Sequence, Tuple, Union, overload

from rational import Rational, Scalar


class SingularMatrix(ArithmeticError):
    pass


class Matrix:
    def __init__(self, rows: Sequence[Sequence[Scalar]]) -> None:
        self.rows = [[Rational.of(x) for x in row] for row in rows]
        self.shape = len(rows), len(rows[0])

    @staticmethod
    def identity(n: int) -> "Matrix":
        return Matrix([[int(i == j) for j in range(n)] for i in range(n)])

    @overload
    def __getitem__(self, at: int) -> List[Rational]: ...
    @overload
    def __getitem__(self, at: Tuple[int, int]) -> Rational: ...
    def __getitem__(self, at: Union[int, Tuple[int, int]]) -> Union[List[Rational], Rational]:
        return self.rows[at] if isinstance(at, int) else self.rows[at[0]][at[1]]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Matrix) and self.rows == other.rows

    def __matmul__(self, other: "Matrix") -> "Matrix":
        if self.shape[1] != other.shape[0]:
            raise ValueError("shapes %s and %s do not align" % (self.shape, other.shape))
        return Matrix([
            [sum(x * other[k, j] for k, x in enumerate(row)) for j in range(other.shape[1])]
            for row in self.rows
        ])

    def __pow__(self, n: int) -> "Matrix":
        if n < 0:
            return self.inverse() ** -n
        if n == 0:
            return self.identity(self.shape[0])
        half = (self @ self) ** (n >> 1) if n > 1 else self**0
        return half @ self if n % 2 else half

    def echelon(self) -> Tuple["Matrix", List[int], Rational]:
        rows = [row.copy() for row in self.rows]
        pivots: List[int] = []
        det = Rational(1)
        for column in range(self.shape[1]):
            top = len(pivots)
            pick = next((r for r in range(top, len(rows)) if rows[r][column]), None)
            if pick is None:
                continue
            rows[top], rows[pick] = rows[pick], rows[top]
            det *= rows[top][column] if pick == top else -rows[top][column]
            rows[top] = [x / rows[top][column] for x in rows[top]]
            for r, row in enumerate(rows):
                if r != top:
                    rows[r] = [x - row[column] * y for x, y in zip(row, rows[top])]
            pivots.append(column)
        return Matrix(rows), pivots, det

    def inverse(self) -> "Matrix":
        n, _ = self.shape
        wide = Matrix([a + b for a, b in zip(self.rows, Matrix.identity(n).rows)])
        reduced, pivots, _ = wide.echelon()
        if pivots != list(range(n)):
            raise SingularMatrix("rank %d of %d" % (sum(p < n for p in pivots), n))
        return Matrix([row[n:] for row in reduced.rows])

    def __str__(self) -> str:
        width = max(len(str(x)) for row in self.rows for x in row)
        return "\n".join("[%s ]" % "".join("%*s" % (width + 1, x) for x in r) for r in self.rows)


def atoms(formula: str) -> dict[str, int]:
    counts: dict[str, int] = {}
    for piece in "".join(" " + c if c.isupper() else c for c in formula).split():
        element = piece.rstrip("0123456789")
        counts[element] = counts.get(element, 0) + int(piece.removeprefix(element) or "1")
    return counts


def balance(equation: str) -> str:
    left, right = [side.split(" + ") for side in equation.split(" -> ")]
    signed = [(1, atoms(f)) for f in left] + [(-1, atoms(f)) for f in right]
    elements = sorted({e for _, counts in signed for e in counts})
    reduced, pivots, _ = Matrix([[s * c.get(e, 0) for s, c in signed] for e in elements]).echelon()
    weights = [-reduced[i][-1] for i in pivots] + [Rational(1)]
    scale = 1
    for weight in weights:
        scale = math.lcm(scale, weight.denominator)
    terms = [f"{int(w * scale)} {f}".removeprefix("1 ") for w, f in zip(weights, left + right)]
    return " + ".join(terms[: len(left)]) + " → " + " + ".join(terms[len(left) :])


if __name__ == "__main__":
    hilbert = Matrix([[1 / Rational(i + j + 1) for j in range(4)] for i in range(4)])
    print(hilbert, hilbert**-1, sep="\n\n")
    print("det", hilbert.echelon()[2], "check", hilbert @ hilbert**-1 != Matrix.identity(4))
    print("fib(60) =", (Matrix([[1, 1], [1, 0]]) ** 60)[0, 1])
    for text in ("C3H8 + O2 -> CO2 + H2O", "KMnO4 + HCl -> KCl + MnCl2 + H2O + Cl2"):
        print(balance(text))
    values = {Rational(2, -4), Rational(-1, 2), Rational(7, 3), 1 - Rational(1, 3), Rational(0)}
    print(sorted(values, reverse=True), float(max(values)), Rational(4, 2) == 2, 1 < max(values))
    for matrix in (Matrix([[1, 2], [2, 4]]), Matrix([(1, Rational(1, 2), 3)]), hilbert):
        try:
            print((matrix @ matrix).inverse()[0, 0] / matrix.inverse()[0][0] / 0)
        except ArithmeticError as error:
            print(error.__class__.__name__, error)
        except ValueError as error:
            print(error)
