class UF:
    def __init__(self, n):
        self.p = list(range(n))
        self.r = [0] * n

    def find(self, x):
        if self.p[x] != x:
            self.p[x] = self.find(self.p[x])
        return self.p[x]

    def union(self, a, b):
        a, b = self.find(a), self.find(b)
        if a == b:
            return False
        if self.r[a] < self.r[b]:
            a, b = b, a
        self.p[b] = a
        self.r[a] += self.r[a] == self.r[b]
        return True


class Heap:
    def __init__(self, key=lambda x: x):
        self.a = [None]
        self.key = key

    def push(self, x):
        self.a.append(x)
        i = len(self.a) - 1
        while i > 1 and self.key(self.a[i]) < self.key(self.a[i // 2]):
            self.a[i], self.a[i // 2] = self.a[i // 2], self.a[i]
            i //= 2

    def top(self):
        return self.a[1]


class HashMap:
    def __init__(self):
        self.b = [[] for _ in range(4)]

    def __setitem__(self, k, v):
        b = self.b[hash(k) % 4]
        for i, (kk, _) in enumerate(b):
            if kk == k:
                b[i] = (k, v)
                return
        b.append((k, v))

    def __getitem__(self, k):
        for kk, v in self.b[hash(k) % 4]:
            if kk == k:
                return v
        raise KeyError(k)


def floyd(d):
    n = len(d)
    for k in range(n):
        for i in range(n):
            for j in range(n):
                d[i][j] = min(d[i][j], d[i][k] + d[k][j])
    return d


u = UF(4)
print([u.union(*e) for e in [(0, 1), (1, 0), (2, 3)]], u.p, u.r)
h = Heap()
for x in [3, 1, 2]:
    h.push(x)
g = Heap(key=lambda s: -len(s))
for x in ["a", "ccc"]:
    g.push(x)
m = HashMap()
m[1] = "a"
m[5] = "b"
m[1] = "c"
I = float("inf")
print(h.top(), g.top(), m[1], m[5], floyd([[0, 1, I], [I, 0, 2], [4, I, 0]]))
