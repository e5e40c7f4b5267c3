"""Dijkstra's search of a random graph, from three sources. Size: number of nodes."""

import heapq
import sys

FAR = 1 << 60


def make_graph(n: int) -> list[list[tuple[int, int]]]:
    graph: list[list[tuple[int, int]]] = []
    seed = 1
    for node in range(n):
        edges: list[tuple[int, int]] = []
        for _ in range(6):
            seed = seed * 48271 % 2147483647
            edges.append(((node + seed % 5000) % n, 1 + (seed >> 16) % 100))
        graph.append(edges)
    return graph


def distances(graph: list[list[tuple[int, int]]], source: int) -> list[int]:
    best = [FAR] * len(graph)
    best[source] = 0
    heap = [(0, source)]
    while heap:
        distance, node = heapq.heappop(heap)
        if distance > best[node]:
            continue
        for target, weight in graph[node]:
            if distance + weight < best[target]:
                best[target] = distance + weight
                heapq.heappush(heap, (distance + weight, target))
    return best


def main() -> int:
    graph = make_graph(int(sys.argv[1]))
    for source in range(3):
        print(sum(distance for distance in distances(graph, source) if distance < FAR))
    return 0


if __name__ == "__main__":
    sys.exit(main())
