"""hashlib, hmac, secrets and uuid, on seeded input of every length round a block."""

import hashlib
import hmac
import io
import random
import secrets
import uuid

dice = random.Random("digests")


def attempt(compute):
    try:
        print(repr(compute()))
    except (ValueError, TypeError, OverflowError, IndexError) as error:
        print(f"{type(error).__name__}: {error}")


for name in sorted(hashlib.algorithms_guaranteed):
    whole = hashlib.sha256()
    for size in range(350):
        data, cut = dice.randbytes(size), dice.randint(0, size)
        first = hashlib.new(name, data[:cut])
        second = first.copy()
        second.update(bytearray(data[cut:]))
        for made in (first, second, second):
            whole.update(made.digest(size) if name.startswith("shake") else made.digest())
    print(second.name, second.digest_size, second.block_size, whole.hexdigest())
    if not name.startswith("shake"):
        keyed = [hmac.new(dice.randbytes(size), b"text", name) for size in (0, 64, 65, 200)]
        print(keyed[0].name, [it.hexdigest()[:12] for it in keyed])

print(hashlib.md5(memoryview(b"abcdef")[1:4]).hexdigest(), hashlib.new("SHA256", b"a").name)
print(hashlib.file_digest(io.BytesIO(b"x" * 600_000), hashlib.sha1).hexdigest())
print(hashlib.blake2b(b"a", digest_size=9, key=b"k", salt=b"s", person=b"p").hexdigest())
print(hashlib.blake2b(key=b"k" * 64, node_offset=2**40, last_node=True).hexdigest())
print(hashlib.blake2s(b"a" * 64, key=b"k", fanout=2, depth=3, leaf_size=4, node_offset=5, node_depth=6, inner_size=7, last_node=True).hexdigest())
print(hashlib.pbkdf2_hmac("sha1", b"word", b"salt", 50, 45).hex(), hashlib.pbkdf2_hmac("sha512", b"", b"", 1).hex())
print([hashlib.pbkdf2_hmac(name, b"k" * 200, b"s", 4100, 70).hex()[-12:] for name in ("md5", "sha224", "sha256", "sha384", "sha3_224")])
print([hashlib.new(name, bytes(range(256)) * 40).hexdigest()[:12] for name in ("blake2b", "blake2s", "sha1", "sha3_512")])
attempt(lambda: hashlib.new("md6"))
attempt(lambda: hashlib.sha1("text"))
attempt(lambda: hashlib.blake2s(digest_size=33))
attempt(lambda: hashlib.blake2b(salt=bytes(17)))
attempt(lambda: hashlib.blake2b(key=bytes(65)))
attempt(lambda: hashlib.blake2b(depth=0))
attempt(lambda: hashlib.pbkdf2_hmac("md5", b"", b"", 0))

running = hmac.new(b"key", digestmod=hashlib.sha256)
running.update(b"one")
kept = running.copy()
running.update(b"two")
print(kept.digest() == hmac.digest(b"key", b"one", "sha256"), running.hexdigest(), running.block_size)
print([hmac.compare_digest(a, b) for a, b in [("ab", "ab"), ("ab", "ac"), ("", "a"), ("a", "")]], hmac.compare_digest(b"a", bytearray(b"a")))
attempt(lambda: hmac.compare_digest("é", "é"))
attempt(lambda: hmac.new("key", b"", "md5").name)

print(len(secrets.token_bytes()), len(secrets.token_hex(5)), len(secrets.token_urlsafe(16)), secrets.token_hex() != secrets.token_hex())
print(sorted({secrets.randbelow(5) for _ in range(500)}), max(secrets.randbits(3) for _ in range(500)), sorted({secrets.choice("ab") for _ in range(99)}))
attempt(lambda: secrets.randbelow(0))
attempt(lambda: secrets.choice(""))

ids = [uuid.UUID(bytes=dice.randbytes(16)) for _ in range(6)]
ids += [uuid.uuid3(uuid.NAMESPACE_DNS, "é.example"), uuid.uuid5(uuid.NAMESPACE_URL, b"x"), uuid.UUID(int=7, version=1)]
for it in sorted(ids):
    print(repr(it), it.urn, it.int, it.fields, it.time, it.clock_seq, it.variant, it.version, it.bytes_le.hex())
    assert it == uuid.UUID(f"{{{it}}}".upper()) == uuid.UUID(bytes_le=it.bytes_le) == uuid.UUID(fields=it.fields)
print(uuid.uuid4().version, len({uuid.uuid4() for _ in range(50)}), len(set(ids + ids)))
for text in ["", "g" * 32, "1_" + "1" * 30]:
    attempt(lambda: uuid.UUID(text))
attempt(lambda: uuid.UUID())
attempt(lambda: uuid.UUID(int=-1))
attempt(lambda: uuid.UUID(bytes=b"short"))
attempt(lambda: uuid.UUID(fields=(0, 0, 0, 256, 0, 0)))
attempt(lambda: uuid.UUID(int=0, version=9))
