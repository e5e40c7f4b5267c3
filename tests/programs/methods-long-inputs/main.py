"""What short arguments miss: every bit of a number as text, long strings, and tables that grow and churn."""

import math
import struct
import sys


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit

    def text(self, alphabet: str, length: int) -> str:
        return "".join([alphabet[self.below(len(alphabet))] for _ in range(length)])

    def data(self, length: int) -> bytes:
        return bytes([[0, 255, self.below(256), self.below(256)][self.below(4)] for _ in range(length)])


ALPHABETS = ["ab", "ab ", "abcdefghijk \n", "aé ,", "a€b\t\u2003", "😀a\x1c", "aaaaaaaaaaaaaaab,"]


def floats(dice: Dice) -> None:
    x: float = struct.unpack("<d", dice.data(8))[0]
    if dice.below(2):
        x = math.ldexp(dice.below(2**30) + 0.5, dice.below(80) - 60)
    digits = dice.below(25)
    print(x, x.hex(), f"{x:.{digits}e} {x:.{digits}g} {x:#.{digits}} {x:,.{digits}f}")
    if abs(x) < 1e300:
        print(round(x, digits - 8), float(repr(x)) == x, float(f"{x:.{digits}e}"))
        # Near the middle between two floats, where the last of many digits decides.
        mantissa, exponent = f"{x:.40e}".split("e")
        other = f"{math.nextafter(x, math.inf):.40e}".split("e")[0]
        middle = (int(mantissa[-41:].lstrip(".")[:18]) + int(other[-41:].lstrip(".")[:18])) // 2
        print(float(f"{mantissa[:-40]}{middle:018}{dice.text('0959', dice.below(30))}e{exponent}"))
    print(float(f"{dice.text('0123456789', 1 + dice.below(40))}e{dice.below(700) - 370}"))
    for code in ("<e", "<f"):
        try:
            print(struct.pack(code, x).hex() if x == x else "")
        except OverflowError as error:
            print(error)
    print(struct.unpack(">ef", dice.data(6)))


def integers(dice: Dice) -> None:
    a = int.from_bytes(dice.data(1 + dice.below(8)), signed=True)
    b = int.from_bytes(dice.data(1 + dice.below(7)), signed=True) | 1
    print(a, f"{a:,} {a:_x} {a:#o} {a:070b} {a:.3e}", int(str(a)), int(hex(a), 0), float(a), hash(a))
    print(a / b, a % b, a >> dice.below(70), a < float(a), a == float(a), pow(a, dice.below(1000), b))
    print(round(a // 2, -dice.below(19)), math.isqrt(abs(a // 2)), math.gcd(a, b), a.bit_length())
    base = 2 + dice.below(35)
    print(int(dice.text("0123456789abcdefghijklmnopqrstuvwxyz"[:base], 1 + dice.below(12)), base))


def strings(dice: Dice) -> None:
    alphabet = ALPHABETS[dice.below(len(ALPHABETS))]
    text = dice.text(alphabet, dice.below([20, 70, 200][dice.below(3)]))
    start, stop = dice.below(len(text) + 1), dice.below(len(text) + 1)
    part = text[start : start + 1 + dice.below([3, 20][dice.below(2)])] or "a"
    print(text.find(part, stop), text.rfind(part), text.count(part), part + "b" in text)
    print(ascii((text.split(), text.rsplit(None, 2), text.split(part), text.splitlines())))
    print(ascii((text.replace(part, "<>"), text.strip(part), part.join(text.split(" ")))))
    print(ascii((text[start:stop], text[start:] + part, text[stop::-3], text.upper(), text.title())))
    joined, changed = text[:start] + text[start:], text[:stop] + "b" + text[stop + 1 :]
    print(joined == text, hash(joined) == hash(text), changed == text, changed < text, len(joined))
    data = text.encode()
    print(data.split(), data.find(part.encode()), ascii(data[start:].decode(errors="replace")))


def churn[K](dice: Dice, keys: list[K]) -> None:
    table: dict[K, int] = {}
    members: set[K] = set()
    check = 0
    for turn in range(1200):
        key = keys[dice.below(len(keys))]
        # Phases in which the tables fill, and in which they drain.
        if dice.below(10) < [8, 2][turn // 200 % 2]:
            table[key] = table.get(key, 0) + turn
            members.add(key)
        elif dice.below(9) == 0 and table:
            members.remove(table.popitem()[0])
        else:
            check += table.pop(key, -1) + (key in members)
            members.discard(key)
        if dice.below(150) == 0:
            print(check, len(members), members == set(table), ascii(list(table.items())[::9]))
            table, members = table.copy(), members & set(keys) | members - set(keys[:9])
    print(check, len(members), ascii(table))


def main() -> None:
    dice = Dice(19)
    for _ in range(200):
        floats(dice)
        integers(dice)
        strings(dice)
    shift = dice.below(54)
    churn(dice, [(at - 99) << shift for at in range(1 + dice.below(400))])
    churn(dice, [dice.text("abé", dice.below(20)) for _ in range(1 + dice.below(400))])
    churn(dice, [(at % 7, at / 4) for at in range(1 + dice.below(400))])


if __name__ == "__main__":
    main()
