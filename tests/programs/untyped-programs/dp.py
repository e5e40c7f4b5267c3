import sys
from functools import wraps


def memoize(f):
    cache = {}

    @wraps(f)
    def wrapper(*args):
        if args not in cache:
            cache[args] = f(*args)
        return cache[args]

    return wrapper


@memoize
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def lcs(a, b):
    t = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            t[i + 1][j + 1] = t[i][j] + 1 if x == y else max(t[i][j + 1], t[i + 1][j])
    return t[-1][-1]


def coins(cs, n):
    best = [0] + [float("inf")] * n
    for i in range(1, n + 1):
        for c in cs:
            if c <= i:
                best[i] = min(best[i], best[i - c] + 1)
    return best[n] if best[n] != float("inf") else -1


def perms(s):
    if len(s) <= 1:
        return [s]
    return [s[i : i + 1] + p for i in range(len(s)) for p in perms(s[:i] + s[i + 1 :])]


def merge_sort(xs):
    if len(xs) < 2:
        return xs
    mid = len(xs) // 2
    l, r = merge_sort(xs[:mid]), merge_sort(xs[mid:])
    out = []
    while l and r:
        out.append((l if l[0] <= r[0] else r).pop(0))
    return out + l + r


def hanoi(n, a="A", b="B", c="C"):
    if n == 0:
        return []
    return hanoi(n - 1, a, c, b) + [(a, c)] + hanoi(n - 1, b, a, c)


def powerset(xs):
    result = [[]]
    for x in xs:
        result += [s + [x] for s in result]
    return result


def counter():
    n = 0

    def step(by=1):
        nonlocal n
        n += by
        return n

    return step


def compose(*fs):
    def run(x):
        for f in fs:
            x = f(x)
        return x

    return run


def main(argv):
    print(fib(50), fib.__name__, lcs("hello", "yellow"), lcs([1, 2], [2]), coins([2, 5], 11), coins([2], 3))
    print(perms("abc"), perms([1, 2]), merge_sort([3, 1, 2]), hanoi(2), powerset([1, 2]))
    c = counter()
    print(c(), c(5), compose(abs, str, len)(-123))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
