import heapq
from collections import deque

INF = float("inf")


class Graph:
    def __init__(self, directed=False):
        self.adj = {}
        self.directed = directed

    def add_edge(self, u, v, w=1):
        self.adj.setdefault(u, []).append((v, w))
        self.adj.setdefault(v, [])
        if not self.directed:
            self.adj[v].append((u, w))

    def bfs(self, start):
        seen = {start}
        order = []
        q = deque([start])
        while q:
            u = q.popleft()
            order.append(u)
            for v, _ in self.adj[u]:
                if v not in seen:
                    seen.add(v)
                    q.append(v)
        return order

    def dijkstra(self, src):
        dist = {u: INF for u in self.adj}
        prev = dict.fromkeys(self.adj)
        dist[src] = 0
        pq = [(0, src)]
        while pq:
            d, u = heapq.heappop(pq)
            if d > dist[u]:
                continue
            for v, w in self.adj[u]:
                if d + w < dist[v]:
                    dist[v] = d + w
                    prev[v] = u
                    heapq.heappush(pq, (dist[v], v))
        return dist, prev


def path(prev, t):
    p = []
    while t is not None:
        p.append(t)
        t = prev[t]
    return p[::-1]


def dfs(g, u, visited=None):
    if visited is None:
        visited = set()
    visited.add(u)
    for v, _ in g.adj[u]:
        if v not in visited:
            dfs(g, v, visited)
    return visited


g = Graph()
for e in [("a", "b", 4), ("a", "c", 1), ("c", "b", 2), ("b", "d", 5)]:
    g.add_edge(*e)
dist, prev = g.dijkstra("a")
print(g.bfs("a"), dist, path(prev, "d"), sorted(dfs(g, "c")))
h = Graph(True)
h.add_edge(1, 2)
h.add_edge(2, 3)
print(h.bfs(1), h.dijkstra(1)[0])
