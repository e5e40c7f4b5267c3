"""The compiler on test programs with a few changes. Most still parse, and so reach the checker."""

import ast
import copy
from random import Random

from common import cases, execute
from mutation import mutate_bytes

# Larger programs cost more, and show no more.
LARGEST = 9000
EXPRESSIONS = (
    "None | ... | () | [] | {} | b'' | '' | -1 | 2**63 | 1e999 | 1j | True | int | list | print | "
    "list[int] | tuple[()] | object | self | super() | type(x) | [[]] | (1, 'a') | range | __name__"
).split(" | ")
WORDS = "def class return try finally with match case lambda * ** : = ( ) [ ] , . @ -> f'{".split()


def slots(tree, kind):
    """Each place that holds a node of this kind, as a container and a key."""
    for node in ast.walk(tree):
        for field, value in ast.iter_fields(node):
            if isinstance(value, kind):
                yield node.__dict__, field
            elif isinstance(value, list):
                yield from ((value, at) for at, item in enumerate(value) if isinstance(item, kind))


def mutate_tree(random, text):
    tree = ast.parse(text)
    for _ in range(random.choice([1, 1, 1, 2, 3])):
        kind = random.choice([ast.expr, ast.expr, ast.Name, ast.Constant, ast.stmt, ast.operator])
        places = list(slots(tree, kind))
        if not places:
            continue
        at = random.randrange(len(places))
        # What is near is more often in scope.
        near = random.choice(places[max(at - 12, 0) : at + 12] if random.random() < 0.6 else places)
        (holder, key), new = places[at], copy.deepcopy(near[0][near[1]])
        if kind is ast.stmt and random.random() < 0.6:
            holder[key : key + 1] = random.choice([[ast.Pass()], [new, holder[key]]])
        elif issubclass(kind, ast.expr) and random.random() < 0.3:
            holder[key] = ast.parse(random.choice(EXPRESSIONS), mode="eval").body
        else:
            holder[key] = new
    return ast.unparse(tree).encode(errors="backslashreplace")


def mutant(random, text):
    if random.random() < 0.9:
        try:
            return mutate_tree(random, text)
        except (SyntaxError, ValueError, TypeError, AttributeError):
            pass  # A sample that is no Python, or a tree that has no text.
    return mutate_bytes(random, text, WORDS)


def run(sweep):
    found = cases("tests/programs", "tests/errors", "tests/differences", "examples")
    paths = [case.entry for case in found if not case.beside("pyproject.toml")]
    texts = [path.read_text() for path in paths if sweep.wants(str(path))]
    texts = [text for text in texts if len(text) <= LARGEST]
    for index in range(sweep.count or 5000):
        random = Random(f"{sweep.seed}-{index}")
        source = mutant(random, random.choice(texts))
        (sweep.scratch / "main.py").write_bytes(source)
        flags = random.choice([[], ["-g"], ["--backend=llvm"], ["--backend=qbe"]])
        command = [sweep.postc, "build", "main.py", "--emit", "source", *flags]
        ran = execute(command, sweep.scratch)
        sweep.tally["programs"] += 1
        sweep.tally["that compiled"] += ran.status == 0
        if problem := ran.crash():
            sweep.fault(f"mutant-{sweep.seed}-{index}.py", f"{flags} {problem}", keep=source)
