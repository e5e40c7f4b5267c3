"""Writes the runtime's Unicode tables and powers of ten. Run it with CPython 3.12.

The Unicode tables record what that interpreter's `str` methods answer for each code point.
"""

import math
import sys
import textwrap
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

RUNTIME = Path(__file__).resolve().parent.parent / "runtime"
POINTS = range(sys.maxunicode + 1)
PLANES = 17
POWERS = range(-352, 343, 16)  # POWER_MIN, POWER_MAX and POWER_STEP in runtime/float_digits.c


def is_case_ignorable(character: str) -> bool:
    """Whether the rule for a final sigma looks past the character."""
    return f"A{character}Σ".lower().endswith("ς") and not f"{character}Σ".lower().endswith("ς")


PROPERTIES: dict[str, Callable[[str], bool]] = {
    "alpha": str.isalpha,
    "decimal": str.isdecimal,
    "digit": str.isdigit,
    "numeric": str.isnumeric,
    "lower": str.islower,
    "upper": str.isupper,
    "title": lambda character: unicodedata.category(character) == "Lt",
    "space": str.isspace,
    "printable": str.isprintable,
    "identifier_start": str.isidentifier,
    "identifier_part": lambda character: f"a{character}".isidentifier(),
    "case_ignorable": is_case_ignorable,
}
MAPPINGS: dict[str, Callable[[str], str]] = {
    "lower": str.lower,
    "upper": str.upper,
    "title": str.title,
    "fold": str.casefold,
}


def array(declaration: str, items: Iterable[object]) -> str:
    body = textwrap.fill(
        " ".join(f"{item}," for item in items), 100, initial_indent="    ", subsequent_indent="    "
    )
    return f"{declaration}[] = {{\n{body}\n}};\n"


def property_table(name: str, holds: Callable[[str], bool]) -> str:
    answers = [False] + [holds(chr(point)) for point in POINTS]
    edges = [point for point in POINTS if answers[point] != answers[point + 1]]
    planes = ",".join(str(sum(edge >> 16 < plane for edge in edges)) for plane in range(PLANES + 1))
    words = ",".join(
        hex(sum(answers[1 + first + bit] << bit for bit in range(32)))
        for first in range(0, 256, 32)
    )
    return array(f"static const uint16_t {name}_edges", (edge & 0xFFFF for edge in edges)) + (
        f"static const property {name}_property = {{\n"
        f"    {{{words}}},\n    {{{planes}}},\n    {name}_edges,\n}};\n"
    )


@dataclass
class Run:
    first: int
    last: int
    step: int
    delta: int

    def takes(self, point: int, delta: int) -> bool:
        steps = (1, 2) if self.first == self.last else (self.step,)
        return delta == self.delta and point - self.last in steps


def mapping_table(name: str, convert: Callable[[str], str]) -> str:
    runs: list[Run] = []
    expansions = []
    for point in POINTS:
        result = [ord(character) for character in convert(chr(point))]
        delta = result[0] - point
        if len(result) > 1:
            expansions.append(f"{{{point},{{{','.join(map(str, result))}}}}}")
        elif runs and runs[-1].takes(point, delta):
            runs[-1].step = point - runs[-1].last
            runs[-1].last = point
        elif delta != 0:
            runs.append(Run(point, point, 1, delta))
    rows = (f"{{{run.first},{run.last - run.first},{run.step},{run.delta}}}" for run in runs)
    return (
        array(f"static const case_run {name}_runs", rows)
        + array(f"static const case_expansion {name}_expansions", expansions)
        + f"static const case_mapping {name}_mapping = "
        + f"{{{name}_runs, {name}_expansions, {len(runs)}, {len(expansions)}}};\n"
    )


def leading_bits(number: Fraction, count: int) -> Fraction:
    """The number, doubled or halved until its whole part has so many bits."""
    excess = number.numerator.bit_length() - number.denominator.bit_length() - count
    scaled = number / Fraction(2) ** excess
    return scaled / 2 if scaled >= 2**count else scaled


def power_of_ten(exponent: int) -> str:
    """The leading 192 bits: enough to give those up to the next entry to 128 bits, rounded up."""
    bits = math.floor(leading_bits(Fraction(10) ** exponent, 192))
    for extra in range(POWERS.step):
        derived = leading_bits(Fraction(bits * 10**extra), 128)
        exact = leading_bits(Fraction(10) ** (exponent + extra), 128)
        assert math.ceil(derived) == math.ceil(exact) < 2**128
    return "{" + ",".join(f"{bits >> shift & (2**64 - 1):#018x}u" for shift in (128, 64, 0)) + "}"


def write(name: str, subject: str, tables: list[str]) -> None:
    header = f"/* {subject}. Written by tools/generate_tables.py. */\n/* clang-format off */\n"
    (RUNTIME / "include" / name).write_text("\n".join([header, *tables]))


def main() -> None:
    if sys.version_info[:2] != (3, 12):
        sys.exit("generate_tables.py needs CPython 3.12, whose Unicode version the runtime follows")
    write(
        "post_unicode_tables.h",
        f"Unicode {unicodedata.unidata_version}, for unicode.c",
        [property_table(*entry) for entry in PROPERTIES.items()]
        + [mapping_table(*entry) for entry in MAPPINGS.items()],
    )
    write(
        "post_power_table.h",
        "Every sixteenth power of ten, for float_digits.c",
        [array("static const product powers", map(power_of_ten, POWERS))],
    )


if __name__ == "__main__":
    main()
