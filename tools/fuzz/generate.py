"""Makes a case from a seed. Each uses few features, so that those meet each other often."""

from dataclasses import dataclass, replace
from itertools import count
from random import Random

from .grammar import BLOCKS, Rule, rules
from .tree import Node

# How often each is a case's main feature. Whole arrays and kernels take longest to compile.
FEATURES = {
    "arithmetic": 10,
    "indexing": 16,
    "floats": 6,
    "mixtures": 9,
    "scalars": 4,
    "sized": 9,
    "lists": 7,
    "tables": 5,
    "text": 7,
    "objects": 12,
    "values": 6,
    "classes": 6,
    "unions": 5,
    "types": 7,
    "flow": 7,
    "order": 7,
    "errors": 9,
    "closures": 6,
    "lambdas": 7,
    "spreads": 6,
    "reflection": 5,
    "streams": 10,
    "generators": 9,
    "coroutines": 6,
    "lifetimes": 7,
    "cycles": 4,
    "elements": 4,
    "sums": 2,
    "arrays": 1,
    "kernels": 1,
    "untyped": 9,
    "names": 5,
}
# These are never a second feature, and get deeper expressions.
FUSED = ("sums", "arrays", "kernels")
SUSPENDING = frozenset(["turns", "waits"])
# How many statements a case gets before every open block has its last. A few cases are long.
LENGTHS = {2: 14, 3: 14, 8: 1}


@dataclass(frozen=True)
class Variable:
    name: str
    kind: str
    is_assignable: bool = True


@dataclass(frozen=True)
class Scope:
    variables: tuple[Variable, ...] = ()
    places: frozenset[str] = frozenset()
    # Whether `:=` must be left out of the holes of the rule at hand.
    is_sealed: bool = False

    def matching(self, mark: str) -> list[str]:
        """The variables for `@KIND` or `=KIND`, oldest first."""
        return [
            variable.name
            for variable in self.variables
            if variable.kind == mark[1:] and (variable.is_assignable or mark[0] == "@")
        ]

    def has(self, need: str) -> bool:
        return need[1:] in self.places if need[0] == "?" else bool(self.matching(need))

    def read_only(self) -> "Scope":
        variables = tuple(replace(each, is_assignable=False) for each in self.variables)
        # Nor can a comprehension suspend its function.
        return replace(self, variables=variables, places=self.places - SUSPENDING)

    def inside(self, block: str) -> "Scope":
        if block == "body" or block in SUSPENDING:
            return Scope(self.read_only().variables, frozenset(["body", block]))
        return replace(self, places=self.places | {block})


PARAMETERS = {"a": "int", "b": "int", "x": "float", "s": "str", "xs": "ints", "ys": "ints"}
CASE_SCOPE = Scope(tuple(Variable(*each) for each in PARAMETERS.items()), frozenset(["case"]))


class Generator:
    def __init__(self, seed: str) -> None:
        self.random = Random(seed)
        self.numbers = count()
        self.statements = 0
        [self.main] = self.random.choices(list(FEATURES), list(FEATURES.values()))
        cheap = [feature for feature in FEATURES if feature not in FUSED]
        [self.length] = self.random.choices(list(LENGTHS), list(LENGTHS.values()))
        others = self.random.sample(cheap, self.random.randrange(self.length + 1))
        self.features = {"core", self.main, *others}

    def block(self, kind: str, scope: Scope) -> Node:
        statements = [self.statement(kind, scope)]
        while self.statements < self.length and self.random.random() < 1 - 1.6 / self.length:
            statements.append(self.statement(kind, scope))
        return Node("block", tuple(statements))

    def statement(self, kind: str, scope: Scope) -> Node:
        self.statements += 1
        kind = "step" if kind == "steps" else "statement"
        found = self.available(kind, scope)
        if self.main in FUSED and self.statements == 1:
            # Its cost is one loop, whatever is in it.
            self.length += 3 * (self.main == "kernels")
            own = [rule for rule in found if rule.feature == self.main]
            return self.expand(kind, self.choose(own), scope, 3)
        odds = (
            0.85
            if self.statements <= 1 + (kind == "step")
            else 0.3
            if self.statements < self.length
            else 0.0
        )
        nests = self.random.random() < odds
        found = [rule for rule in found if nests != rule.holes.isdisjoint(BLOCKS)] or found
        depth = self.random.choice([1, 1, 1, 2])
        return self.expand(kind, self.choose(found), scope, depth)

    def expression(self, kind: str, scope: Scope, depth: int) -> Node:
        variables = scope.matching(f"@{kind}")
        stops = depth <= 0 or self.random.random() < 0.2
        if variables and stops and self.random.random() < 0.7:
            return Node(kind, (self.recent(variables),))
        found = self.available(kind, scope)
        if stops:
            leaves = [rule for rule in found if not rule.holes]
            found = leaves or [rule for rule in found if kind not in rule.holes]
        return self.expand(kind, self.choose(found), scope, depth - 1)

    def available(self, kind: str, scope: Scope) -> list[Rule]:
        chosen = (rule for rule in rules()[kind] if rule.feature in self.features)
        return [rule for rule in chosen if all(map(scope.has, rule.needs))]

    def choose(self, found: list[Rule]) -> Rule:
        weights = [rule.weight * (3 if rule.feature == self.main else 1) for rule in found]
        return self.random.choices(found, weights)[0]

    def recent(self, names: list[str]) -> str:
        return self.random.choices(names, [1.6**at for at in range(len(names))])[0]

    def expand(self, kind: str, rule: Rule, scope: Scope, depth: int) -> Node:
        # `#` becomes the case's place in its batch, which keeps top-level names apart.
        names = {
            name: Variable(f"{name}{next(self.numbers)}{'_#' * (of == 'global')}", of)
            for name, of in rule.names.items()
        }
        scope = replace(scope, is_sealed=rule.has_own_scope)
        parts = self.fill(rule.pieces, names, scope, depth)
        if rule.top_level_pieces != ("",):
            definition = self.fill(rule.top_level_pieces, names, Scope(), depth)
            parts += (Node("definition", definition),)
        return Node(kind, parts)

    def fill(
        self, pieces: tuple[str, ...], names: dict[str, Variable], scope: Scope, depth: int
    ) -> tuple[str | Node, ...]:
        return tuple(
            self.mark(piece, names, scope, depth) if at % 2 else piece
            for at, piece in enumerate(pieces)
        )

    def mark(self, mark: str, names: dict[str, Variable], scope: Scope, depth: int) -> str | Node:
        if mark[0] == "(":
            return self.random.choice(mark[1:-1].split())
        if mark[0] == "?":
            return ""
        if mark[0] == "&":
            return self.expression(mark[1:], scope.read_only(), 0)
        if mark[0] in "@=":
            return self.recent(scope.matching(mark))
        kind, *bound = mark.split(":")[0].split()
        if kind in names:
            return names[kind].name
        scope = scope.inside(kind) if kind in BLOCKS else scope
        scope = replace(scope, variables=scope.variables + tuple(names[name] for name in bound))
        scope = scope.read_only() if scope.is_sealed and kind not in BLOCKS else scope
        return self.block(kind, scope) if kind in BLOCKS else self.expression(kind, scope, depth)


def generate(seed: str) -> Node:
    return Generator(seed).block("block", CASE_SCOPE)
