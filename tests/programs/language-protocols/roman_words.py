"""Numbers as Roman numerals, as words and in other bases."""
import string

ROMAN = tuple(zip((1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
                  "M CM D CD C XC L XL X IX V IV I".split()))
ONES = "zero one two three four five six seven eight nine ten eleven twelve".split() + [
    stem + "teen" for stem in ("thir", "four", "fif", "six", "seven", "eigh", "nine")]
TENS = [None, None, "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
SCALES = {10 ** 9: "billion", 10 ** 6: "million", 1000: "thousand", 100: "hundred"}
DIGITS = string.digits + string.ascii_lowercase


class Roman(int):
    def __new__(cls, value):
        if isinstance(value, str):
            text, value = value.upper(), 0
            for n, letters in ROMAN:
                while text.startswith(letters):
                    value += n
                    text = text[len(letters):]
            if text:
                raise ValueError(f"stray {text!r}")
        if not 0 < value < 4000:
            raise OverflowError(value)
        return super().__new__(cls, value)

    def __str__(self):
        rest, out = int(self), ""
        for n, letters in ROMAN:
            times, rest = divmod(rest, n)
            out += letters * times
        return out

    def __add__(self, other):
        return Roman(int(self) + int(other))


def words(n):
    if isinstance(n, float):
        whole, fraction = str(n).split(".")
        return f"{words(int(whole))} point {' '.join(ONES[int(d)] for d in fraction)}"
    if n < 0:
        return "minus " + words(-n)
    for size, name in SCALES.items():
        if n >= size:
            high, low = divmod(n, size)
            return f"{words(high)} {name}" + (" " + words(low) if low else "")
    if n < 20:
        return ONES[n]
    return TENS[n // 10] + ("-" + ONES[n % 10] if n % 10 else "")


def to_base(n, base):
    assert 2 <= base <= 36, "base out of range"
    return (to_base(n // base, base) if n >= base else "") + DIGITS[n % base]


for value in (1994, "mmxxiv", "IIX", 4000):
    try:
        r = Roman(value)
    except (ValueError, OverflowError) as e:
        print(f"{value!r}: {e.__class__.__name__} {e}")
    else:
        print(f"{r!s:>8} = {r:d}, next {r + 1!s}, {words(r)}")
for n in (0, -15, 3.14, 2_000_042_100):
    print(words(n))
print({base: to_base(255, base) for base in (2, 7, 36)}, int(to_base(12345, 13), 13))
