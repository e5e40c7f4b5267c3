"""usage: main.py [--transfer=MINUTES] [--closed=STATION] FROM:TO ..."""

import sys
from collections import defaultdict, deque
from heapq import heappop, heappush
from itertools import combinations, groupby, pairwise
from math import inf
from typing import NamedTuple

NETWORK = """\
red    | Harbour 3 Market 2 Central 4 Museum 3 Zoo 6 Airport
blue   | Université 4 Park 2 Central 3 Stadium 5 Depot
green  | Market 5 Park 3 Hospital 2 Museum 2 Stadium
ferry  | Harbour 14 Lighthouse
cable  | Summit 7 Valley
"""


class Hop(NamedTuple):
    to: str
    line: str
    minutes: int


type Graph = dict[str, list[Hop]]
type State = tuple[str, str]


def load(text: str, closed: frozenset[str] = frozenset()) -> Graph:
    graph: defaultdict[str, list[Hop]] = defaultdict(list)
    for row in text.splitlines():
        line, stops = (part.strip() for part in row.split("|"))
        words = stops.split()
        for (a, b), minutes in zip(pairwise(words[::2]), map(int, words[1::2])):
            if closed.isdisjoint((a, b)):
                graph[a].append(Hop(b, line, minutes))
                graph[b].append(Hop(a, line, minutes))
    return dict(graph)


def route(graph: Graph, start: str, goal: str, *, transfer: int) -> tuple[int, list[Hop]] | None:
    best: dict[State, float] = {(start, ""): 0.0}
    queue: list[tuple[int, State, list[Hop]]] = [(0, (start, ""), [])]
    while queue:
        cost, (station, line), path = heappop(queue)
        if station == goal:
            return cost, path
        for hop in graph[station]:
            total = cost + hop.minutes + (transfer if line and line != hop.line else 0)
            if total < best.get(state := (hop.to, hop.line), inf):
                best[state] = total
                heappush(queue, (total, state, [*path, hop]))
    return None


def reachable(graph: Graph, start: str) -> set[str]:
    seen, todo = {start}, deque([start])
    while todo:
        fresh = {hop.to for hop in graph[todo.popleft()]} - seen
        seen |= fresh
        todo.extend(sorted(fresh))
    return seen


def bridges(graph: Graph) -> list[tuple[str, str]]:
    order: dict[str, int] = {}
    found = []

    def visit(node: str, parent: str | None = None) -> int:
        low = order[node] = len(order)
        for other, _, _ in graph[node]:
            if other == parent:
                continue
            if other in order:
                low = min(low, order[other])
            else:
                below = visit(other, node)
                low = min(low, below)
                if below > order[node]:
                    found.append((node, other))
        return low

    for station in graph:
        if station not in order:
            visit(station)
    return sorted(found)


def line_of(hop: Hop) -> str:
    return hop.line


def main(argv: list[str]) -> int:
    options = {k[2:]: v for k, _, v in (a.partition("=") for a in argv if a.startswith("--"))}
    transfer = int(options.get("transfer", 4))
    graph = load(NETWORK, frozenset(options.get("closed", "").split(",")))
    print(f"{options=} {transfer=}")
    for query in (a for a in argv if not a.startswith("--")):
        try:
            start, goal = query.split(":")
            answer = route(graph, start, goal, transfer=transfer)
        except KeyError as missing:
            print("unknown station", missing)
            continue
        except ValueError as problem:
            print(f"bad query {query!r}: {problem}")
            continue
        if answer is None:
            print(f"{start} → {goal}: no route")
            continue
        minutes, hops = answer
        print(f"{start} → {goal}: {minutes} min, last {hops[-1] if hops else None}")
        for line, group in groupby(hops, key=line_of):
            leg = list(group)
            print(f"    {line.upper():6}{sum(h.minutes for h in leg):3}", [h.to for h in leg])
    core = reachable(graph, "Central")
    print("cut off:", sorted(graph.keys() - core))
    print("bridges:", ", ".join("–".join(pair) for pair in bridges(graph)))
    trips = [
        (r[0], a, b)
        for a, b in combinations(sorted(core), 2)
        if (r := route(graph, a, b, transfer=transfer))
    ]
    print("longest:", max(trips), "mean:", round(sum(t for t, *_ in trips) / len(trips), 3))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
