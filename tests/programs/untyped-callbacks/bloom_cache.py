"""A Bloom filter in front of a sharded store with expiry."""
import bisect
import zlib
from collections import OrderedDict
from collections.abc import MutableMapping

_MISSING = object()


class BloomFilter:
    def __init__(self, bits=256, hashes=3):
        self.size = bits
        self.hashes = hashes
        self.bits = bytearray(bits // 8)

    def _positions(self, key):
        data = key.encode() if isinstance(key, str) else repr(key).encode()
        a, b = zlib.crc32(data), zlib.adler32(data)
        return (divmod((a + i * b) % self.size, 8) for i in range(self.hashes))

    def add(self, key):
        for byte, bit in self._positions(key):
            self.bits[byte] |= 1 << bit

    def __contains__(self, key):
        return all(self.bits[byte] >> bit & 1 for byte, bit in self._positions(key))

    def fill(self):
        return sum(bin(b).count("1") for b in self.bits) / self.size


class Shard(MutableMapping):
    def __init__(self, clock, capacity=3, ttl=None):
        self._clock, self.capacity, self.ttl = clock, capacity, ttl
        self._data = OrderedDict()
        self.evicted = []

    def __getitem__(self, key):
        value, born = self._data[key]
        if self.ttl is not None and self._clock() - born > self.ttl:
            del self._data[key]
            raise KeyError(key)
        self._data.move_to_end(key)
        return value

    def __setitem__(self, key, value):
        self._data[key] = value, self._clock()
        while len(self._data) > self.capacity:
            self.evicted.append(self._data.popitem(last=False)[0])

    def __delitem__(self, key):
        del self._data[key]

    def __iter__(self):
        return iter(list(self._data))

    def __len__(self):
        return len(self._data)


class Cluster:
    def __init__(self, names, **options):
        self.time = 0
        self.shards = {n: Shard(lambda: self.time, **options) for n in names}
        self.ring = sorted((zlib.crc32(f"{n}#{i}".encode()), n) for n in names for i in range(4))
        self.bloom = BloomFilter()
        self.stats = dict.fromkeys(("hit", "miss", "skipped"), 0)

    def shard(self, key):
        i = bisect.bisect(self.ring, (zlib.crc32(str(key).encode()),))
        return self.shards[self.ring[i % len(self.ring)][1]]

    def get(self, key, compute=None):
        self.time += 1
        if key in self.bloom:
            value = self.shard(key).get(key, _MISSING)
            self.stats["miss" if value is _MISSING else "hit"] += 1
            if value is not _MISSING:
                return value
        else:
            self.stats["skipped"] += 1
        if compute is None:
            return None
        value = self.shard(key)[key] = compute(key)
        self.bloom.add(key)
        return value


cluster = Cluster(["a", "b"], ttl=6)
for word in "to be or not to be that is the question to be".split():
    cluster.get(word, str.upper)
print(cluster.get(12, lambda n: n * n) + cluster.get(12), cluster.get("absent"), cluster.get("be"))
print(cluster.stats, f"{cluster.bloom.fill():.0%}")
for name, shard in cluster.shards.items():
    print(name, list(shard), shard.evicted)
