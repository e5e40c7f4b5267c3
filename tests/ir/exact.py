"""An int that is known to be small needs no test, and a hash of 64 bits stays in a register."""

import sys


def subject_counted(text: str) -> int:
    count = 0
    while text.isdigit():
        count += 1
    return count * 2


def subject_unknown(a: int, b: int) -> int:
    return a + b


def subject_modular(a: int, b: int) -> int:
    return a * b % 1_000_003


def subject_hash(byte: int) -> int:
    state = 0xCBF29CE484222325
    while state & 7:
        state *= 0x100000001B3
        state ^= byte
        state &= 2**64 - 1
    return state


given = int(sys.argv[1])
print(subject_counted(sys.argv[0]), subject_unknown(given, given))
print(subject_modular(given, given), subject_hash(ord("a")))
