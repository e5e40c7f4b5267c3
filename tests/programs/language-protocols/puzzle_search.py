# Breadth-first search shared between three classic puzzles.
from collections import deque
from itertools import permutations


class Puzzle:
    def moves(self, state):
        raise NotImplementedError

    def solved(self, state):
        return state == self.goal

    def solve(self):
        seen = {self.start}
        queue = deque([(self.start, ())])
        while queue:
            state, path = queue.popleft()
            if self.solved(state):
                return path, len(seen)
            for label, nxt in self.moves(state):
                if nxt not in seen:
                    seen.add(nxt)
                    queue.append((nxt, path + (label,)))
        return None, len(seen)


class Jugs(Puzzle):
    def __init__(self, *sizes, want):
        self.sizes, self.want = sizes, want
        self.start = (sizes[0],) + (0,) * (len(sizes) - 1)

    def solved(self, state):
        return self.want in state

    def moves(self, state):
        for a, b in permutations(range(len(state)), 2):
            amount = min(state[a], self.sizes[b] - state[b])
            new = list(state)
            new[a] -= amount
            new[b] += amount
            yield "%d>%d" % (a, b), tuple(new)


class Pancakes(Puzzle):
    def __init__(self, stack):
        self.start = stack
        self.goal = "".join(sorted(stack))

    def moves(self, state):
        return [(n, state[:n][::-1] + state[n:]) for n in range(2, len(state) + 1)]


class Ferry(Puzzle):
    start = frozenset({"farmer", "fox", "hen", "corn"})
    goal = frozenset()
    clashes = ({"fox", "hen"}, {"hen", "corn"})

    def moves(self, near):
        here = near if "farmer" in near else self.start - near
        for cargo in sorted(here):
            boat = {"farmer", cargo}
            if not any(pair <= here - boat for pair in self.clashes):
                yield cargo, near ^ boat


for puzzle in Jugs(8, 5, 3, want=4), Jugs(6, 4, 2, want=3), Pancakes("dbfaec"), Ferry():
    path, explored = puzzle.solve()
    print(type(puzzle).__name__, "explored", explored)
    if path is None:
        print("  impossible")
    else:
        print(" ", *path)
