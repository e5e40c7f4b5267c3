"""Seeded scripts for `tests/programs/ext-api`, which evaluates them on cpyext's objects."""

import struct
from collections.abc import Iterator
from random import Random

ALPHABETS = ["ab", "aB ,1", "a\xe9\xdf \n", "a\u20ac\u01c5\u2003\u03a3", "\U0001f600a\x1c"]
ONE_ARGUMENT = """find rfind index count startswith endswith strip lstrip rstrip split rsplit
partition rpartition removeprefix removesuffix join __contains__ __lt__ __eq__ __add__""".split()
NO_ARGUMENT = """lower upper title capitalize swapcase split splitlines strip isalpha isalnum
islower isupper istitle isspace expandtabs __repr__""".split()
SPEC_PARTS = ["< > ^ = *^", "+ -", "z", "#", "0", "1 12 30", ", _", ".0 .3 .17 .30"]
STRUCT_BITS = {"b": 8, "B": 8, "h": 16, "H": 16, "i": 32, "I": 32, "l": 32, "q": 64, "Q": 64}


class Script:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)

    def integer(self) -> int:
        """Often with runs of equal bits, which is where carries and quotient guesses go wrong."""
        random = self.random
        bits = random.choice([4, 15, 30, 31, 60, 64, 90, 128, 300, 1100, 2500])
        value = random.getrandbits(bits)
        if random.random() < 0.5:
            value = (1 << bits) - (1 << random.randrange(bits)) + random.choice([-1, 0, 1])
        return random.choice([value, value, -value])

    def real(self) -> str:
        random = self.random
        anything = struct.unpack("d", random.randbytes(8))[0]
        ordinary = random.randrange(-(10**6), 10**6) / random.choice([1, 8, 1000, 7e9])
        return f"float('{random.choice([anything, ordinary, ordinary])}')"

    def text(self, alphabet: str, longest: int) -> str:
        return "".join(self.random.choices(alphabet, k=self.random.randrange(longest + 1)))

    def spec(self, types: str) -> str:
        parts = [self.random.choice(part.split()) for part in SPEC_PARTS]
        return "".join(p for p in parts if self.random.random() < 0.25) + self.random.choice(types)

    def integers(self) -> Iterator[str]:
        random = self.random
        a, b, small = self.integer(), self.integer(), random.randrange(200)
        yield from (f"a = {a:#x}", f"b = {b}", f"x = {self.real()}")
        yield "(a + b, a - b, a * b, a & b, a | b, a ^ b, ~a, a < b, a == b, hash(a), abs(a))"
        yield from ("divmod(a, b)", "divmod(a * b + a // 3, b)", "a / b", "float(a)", "a + x")
        yield f"(a << {small}, a >> {small}, a.bit_length(), a.bit_count(), round(a, -{small}))"
        yield from (f"pow(a, {small}, b)", "pow(a, -1, b)", f"(a % 999) ** {small}")
        yield "(a < x, a == x, a // 1024 * 1024 == float(a % (1 << 1000)), oct(a), int(str(a)))"
        yield f"format(a, '{self.spec('dxXobneg')}')"
        size, is_signed = a.bit_length() // 8 + random.randrange(2), random.random() < 0.7
        yield f"a.to_bytes({size}, 'little', signed={is_signed})"
        yield f"int.from_bytes({random.randbytes(small % 20)!r}, signed={is_signed})"
        yield f"int('{self.text('0011223345679az_', 40)}', {random.choice([0, 8, 10, 16, 36])})"

    def floats(self) -> Iterator[str]:
        random = self.random
        yield from (f"x = {self.real()}", f"y = {self.real()}")
        yield from ("(x, x.hex(), float.fromhex(x.hex()), x + y, x * y)", "divmod(x, y)")
        yield from ("(int(x), round(x), x.as_integer_ratio(), hash(x))", "str(complex(x, y))")
        yield f"round(x, {random.randrange(-20, 20)})"
        yield f"format(x, '{self.spec('eEfFgG%n')}')"
        yield f"'%{random.choice(['', '+', '#', '012'])}.{random.randrange(30)}g' % x"
        yield f"float('{self.text('0123456789', 30)}.5e{random.randrange(-360, 320)}')"
        yield f"float('{self.text('0159._e-+ ', 7)}')"

    def strings(self) -> Iterator[str]:
        random = self.random
        alphabet = random.choice(ALPHABETS)
        kind = random.choice(["{}", "{}", "{}.encode()", "bytearray({}.encode())"])
        yield f"t = {kind.format(ascii(self.text(alphabet, random.choice([8, 80]))))}"
        yield f"p = {kind.format(ascii(self.text(random.choice([alphabet, 'ab']), 3)))}"
        yield from (f"t.{name}(p)" for name in random.sample(ONE_ARGUMENT, 6))
        yield from (f"t.{name}()" for name in random.sample(NO_ARGUMENT, 4))
        i, j, k = (random.randrange(-12, 12) for _ in range(3))
        yield from (f"t[{i}:{j}:{k // 3}]", f"t.replace(p, t[:2], {k})", f"t.center({i + 10})")
        yield f"(t.find(p, {i}, {j}), t.count(p, {i}), t.rsplit(None, {k}), t.zfill({j + 9}))"
        yield f"{random.randbytes(k % 7)!r}.decode('{random.choice(['utf-8', 'utf-16'])}')"

    def tables(self) -> Iterator[str]:
        random = self.random
        shift = random.randrange(70)
        keys = [repr(random.choice([at << shift, at / 2, f"k{at}", (at, 1)])) for at in range(60)]
        yield from ("d = {}", "s = set()")
        for turn in range(150):
            key, some = random.choice(keys), ", ".join(random.sample(keys, 6))
            adding = [f"d.__setitem__({key}, {turn})", f"d.setdefault({key})", f"s.add({key})"]
            adding += [f"d.update(dict.fromkeys([{some}]))", f"s.update([{some}])"]
            removing = [f"d.pop({key})", f"d.__delitem__({key})", "d.popitem()", f"s.remove({key})"]
            removing += [f"len(s ^= {{{some}}})", f"s.difference_update([{some}])", "d = d.copy()"]
            yield random.choice(
                adding if random.random() < [0.7, 0.1][turn // 50 % 2] else removing
            )
        yield "(d, list(reversed(d)), len(d.keys() & s))"
        yield f"list(map(s.__contains__, [{', '.join(keys)}]))"

    def records(self) -> Iterator[str]:
        random = self.random
        layout, values = random.choice(["", "@", "<", ">", "=", "!"]), []
        for code in random.choices([*STRUCT_BITS, *"efd?sx"], k=random.randrange(1, 6)):
            layout += f"{random.randrange(5)}s" if code == "s" else code
            if code in STRUCT_BITS:
                limit = 1 << STRUCT_BITS[code] - code.islower()
                edges = [limit - 1, limit, -limit * code.islower(), *[random.randrange(limit)] * 9]
                values.append(str(random.choice(edges)))
            elif code != "x":
                values.append(repr(random.randbytes(3)) if code == "s" else self.real())
        packed = f"struct.pack('{layout}', {', '.join(values)})"
        yield f"(struct.calcsize('{layout}'), {packed}, struct.unpack('{layout}', {packed}))"


def script(seed: int, rounds: int) -> str:
    source = Script(seed)
    lines: list[str] = []
    for turn in range(rounds):
        lines += [*source.integers(), *source.floats(), *source.strings(), *source.records()]
        lines += source.tables() if turn % 20 == 0 else []
    return "\n".join(lines) + "\n"
