import heapq
from collections import Counter
from itertools import count


def build_tree(text):
    order = count()
    heap = [(n, next(order), ch) for ch, n in Counter(text).items()]
    heapq.heapify(heap)
    while len(heap) > 1:
        w1, _, left = heapq.heappop(heap)
        w2, _, right = heapq.heappop(heap)
        heapq.heappush(heap, (w1 + w2, next(order), (left, right)))
    return heap[0][2]


def walk(tree, prefix=""):
    if isinstance(tree, str):
        yield tree, prefix or "0"
    else:
        yield from walk(tree[0], prefix + "0")
        yield from walk(tree[1], prefix + "1")


def decode(tree, bits):
    node = tree
    for bit in bits:
        node = node[int(bit)]
        if isinstance(node, str):
            yield node
            node = tree


def pack(bits):
    bits += "0" * (-len(bits) % 8)
    return bytes(int(bits[i:i + 8], 2) for i in range(0, len(bits), 8))


message = "seven sleepy seals slept beside the silent sea"
tree = build_tree(message)
codes = dict(walk(tree))
for ch, code in sorted(codes.items(), key=lambda kv: (len(kv[1]), kv[0])):
    print(repr(ch), code)
bits = "".join(map(codes.get, message))
print(pack(bits).hex())
print(f"{len(message) * 8} bits -> {len(bits)} bits")
assert "".join(decode(tree, bits)) == message
