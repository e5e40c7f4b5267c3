"""One kind of work on large integers, which the argument names."""

import sys


def fibonacci(count: int) -> int:
    earlier, later = 0, 1
    for _ in range(count):
        earlier, later = later, earlier + later
    return earlier


def fnv(data: bytes) -> int:
    state = 0xCBF29CE484222325
    for byte in data:
        state ^= byte
        state *= 0x100000001B3
        state &= 0xFFFFFFFFFFFFFFFF
    return state


def polynomial(data: bytes) -> int:
    state = 0
    for byte in data:
        state = (state * 1_000_003 + byte) % (2**61 - 1)
    return state


def work(kind: str) -> int:
    a, b, prime, near = 7**11833, 3**20959, 2**1024 - 105, 2**100
    product, data = a * b, bytes(range(256)) * 40_000
    match kind:
        case "multiply":
            return sum(((a + turn) * b).bit_count() for turn in range(2000))
        case "divide":
            return sum(((product + turn) // b).bit_count() for turn in range(1000))
        case "print":
            return sum(str(a + turn).count("7") for turn in range(500))
        case "power":
            return sum(pow(base, prime - 2, prime) % 1000 for base in range(300))
        case "fibonacci":
            return sum(fibonacci(30_000 - turn) % 1000 for turn in range(50))
        case "short":
            return sum((near + turn) * (near - turn) % 1000 for turn in range(2_000_000))
        case "hash":
            return fnv(data)
        case "modular":
            return polynomial(data)
        case _:
            return 0


if __name__ == "__main__":
    sys.set_int_max_str_digits(0)
    print(work(sys.argv[1]))
