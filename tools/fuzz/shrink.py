"""Makes a failing case smaller. All the variants of a round go into one build."""

from collections.abc import Iterator

from .batch import Batch, Failure
from .grammar import rules
from .tree import Node, source

VARIANTS_IN_A_ROUND = 60


def simpler(node: Node) -> Iterator[Node]:
    """Each differs from the node in one place."""
    yield from (inner for inner in node.descendants() if inner.kind == node.kind)
    if node.kind == "block":
        for at, child in node.children():
            yield Node("block", node.parts[:at] + node.parts[at + 1 :])
            for inner in child.descendants():
                if inner.kind == "block":
                    yield Node("block", node.parts[:at] + inner.parts + node.parts[at + 1 :])
    leaves = [rule.pieces for rule in rules().get(node.kind, []) if len(rule.pieces) == 1]
    yield from (Node(node.kind, pieces) for pieces in leaves[:2])
    for at, child in node.children():
        for variant in simpler(child):
            yield Node(node.kind, (*node.parts[:at], variant, *node.parts[at + 1 :]))


def symptom(failure: Failure) -> str:
    return failure.detail.split("\n")[0] if failure.kind == "refused" else failure.kind


def size(body: Node) -> int:
    return len(source(body, 0))


def shrink(batch: Batch, failure: Failure) -> Failure:
    seeds = list(failure.case.answers)
    while True:
        smaller = {
            body for body in simpler(failure.case.body) if size(body) < size(failure.case.body)
        }
        cases = []
        for body in sorted(smaller, key=lambda body: (size(body), source(body, 0))):
            try:
                case = batch.case(source(body, 0), body, seeds)
            except SyntaxError:
                continue
            # A variant may have lost the statement that binds a name.
            if case.answers and not any("NameError" in line for line in case.answers.values()):
                cases.append(case)
        for start in range(0, len(cases), VARIANTS_IN_A_ROUND):
            found = batch.failures(
                cases[start : start + VARIANTS_IN_A_ROUND], failure.configuration
            )
            if alike := [each for each in found if symptom(each) == symptom(failure)]:
                failure = min(alike, key=lambda each: size(each.case.body))
                break
        else:
            return failure
