"""Arguments at the ends of int, where the library's own arithmetic must not overflow."""

import math

LARGEST = 2**63 - 1
ENDS = [-LARGEST - 1, -LARGEST, -(2**32), -2, -1, 0, 1, 2, 2**32, LARGEST - 1, LARGEST]


def use_text(step: int, text: str, a: int, b: int) -> None:
    match step:
        case 0:
            print(text[a:b], text[a::b], text[:a:b])
        case 1:
            print(text.find("b", a, b), text.rfind("", a, b), text.count("", a, b))
            print(text.startswith("a", a, b), text.endswith("", a, b))
        case 2:
            print(text.split("b", a), text.rsplit(None, a), text.replace("", "-", a), text[a])
        case 3:
            short = min(a, 9)
            print(text * short, "" * a, text.center(short), text.zfill(short), text.rjust(short))
        case _:
            print(text * LARGEST if b < 0 else text.encode() * LARGEST)


def use_bytes(step: int, a: int, b: int) -> None:
    data = bytearray(b"ab ab")
    match step:
        case 0:
            print(data[a:b], bytes(data)[a::b], memoryview(data)[:a:b].tolist(), data[a])
        case 1:
            print(data.find(b"b", a, b), data.rfind(b"", a, b), data.count(b"", a, b))
            print(data.split(b"b", a), data.replace(b"", b"-", a), data.endswith(b"", a, b))
        case 2:
            data.insert(a, 33)
            data[a:b] = b"!"
            print(data, data.pop(b))
        case 3:
            data[a::b] = b"!"
            print(data)
        case _:
            print(data * min(a, 2), data.center(min(a, 9)), bytes([a]))


def use_number(step: int, a: int, b: int) -> None:
    odd = a | 1  # unlike the lowest int, it can be negated
    match step:
        case 0:
            print(a % b, divmod(odd, b), a / b, a >> abs(b | 1), 0 << max(b, 0) % 99)
        case 1:
            print(pow(a, abs(b | 1), LARGEST), pow(a, 3, b), pow(a, -1, b))
        case 2:
            print(hash(a), a.bit_count(), float(a), a < float(b), round(a, max(b, 0)), round(a // 2, -18))
            print(round(1.5, a), int(hex(a), 16), int(bin(a), 0), int(f"{a:_}"), f"{a:e} {a:_x}")
            print(int.from_bytes(a.to_bytes(8, signed=True), signed=True), "%#o %.21d" % (a, a))
        case 3:
            print(math.gcd(a, b | 1), math.lcm(a, 0), math.lcm(odd, -1), math.floor(a), math.ceil(a))
            print(math.isqrt(a), math.comb(a, 1), math.comb(a, max(a - 1, 0)), math.perm(a, 1))
        case _:
            print(math.ldexp(0.0, a), math.copysign(a, b), math.fsum([a, b]), math.ldexp(1.5, a))


def main() -> None:
    for a in ENDS:
        for b in ENDS:
            for step in range(20):
                try:
                    if step < 10:
                        use_text(step % 5, "ab ab" if step < 5 else "ab é€b", a, b)
                    elif step < 15:
                        use_bytes(step % 5, a, b)
                    else:
                        use_number(step % 5, a, b)
                except (ArithmeticError, IndexError, ValueError) as error:
                    print(step, a, b, type(error).__name__, error)


if __name__ == "__main__":
    main()
