"""`re`, on seeded patterns and subjects, and as programs use it."""

import copy
import random
import re
import sys
import zlib

ATOMS = r"a b c a b ab . \d \w \W \s \S [ab] [^a] [a-c\d] [^\w\n] [é-ÿ] é É k ß \n \. x \x61 \0".split()
ASSERTIONS = r"^ $ \b \B \A \Z (?<=a) (?<!b) (?<=\w\W) (?#note)".split()
REPEATS = "* + ? *? +? ?? *+ ++ ?+ {2} {0,2} {1,3}? {2,} {,1} {1,2}+".split()
# CPython 3.12 searches for a leading set with the outer flags, so none stands first under `a`.
BRACKETS = "( ( ( (?: (?: (?> (?= (?! (?i: (?s: (?-i: (?a:x?".split()
NOISE = [*"()[]{}?*+|^$\\-,:<>=!#P1209abixsLu é\n", "(?", "(?P<", "(?P=", "(?(", "\\x", "[^"]
FLAGS = [re.NOFLAG, re.NOFLAG, re.I, re.M, re.S | re.M, re.A, re.I | re.A, re.X]


def pattern(dice, depth):
    parts = []
    for _ in range(dice.randint(1, 3)):
        kind = dice.random()
        if kind < 0.12:
            parts.append(dice.choice(ASSERTIONS))
            continue
        if kind < 0.45 and depth > 0:
            ways = [pattern(dice, depth - 1) for _ in range(dice.choice([1, 1, 2, 3]))]
            part = dice.choice(BRACKETS) + "|".join(ways + [""] * (dice.random() < 0.1)) + ")"
        else:
            part = dice.choice(ATOMS)
        # Where a possessive repeat's turn fails, CPython's own groups are left half set.
        repeats = [sign for sign in REPEATS if "(" not in part or sign[1:][-1:] != "+"]
        parts.append(part + dice.choice(repeats) * (dice.random() < 0.5))
    return "".join(parts)


def shown(match):
    return "-" if match is None else f"{match.regs} {match.lastindex}"


def trial(compiled, subject, replacement):
    return (
        f"{shown(compiled.search(subject))} {shown(compiled.match(subject, 1))}"
        f" {shown(compiled.fullmatch(subject, 0, 3))} {compiled.findall(subject)}"
        f" {compiled.split(subject, 2)} {compiled.subn(replacement, subject)}"
        f" {[match.span() for match in compiled.finditer(subject, 1)]}"
    )


def generated(seed):
    dice = random.Random(seed + sum(map(int, sys.argv[1:])))
    source, flags = pattern(dice, 2), dice.choice(FLAGS)
    if dice.random() < 0.2:
        source = f"({source}){dice.choice(['', '?'])}" + dice.choice([r"\1", "(?(1)a|b)"])
    # Other seeds meet patterns that backtrack for hours.
    lines, longest = [], 3 if sys.argv[1:] and len(re.findall(r"\)[*+{]", source)) > 1 else 9
    for _ in range(4):
        subject = "".join(dice.choices("aaabbc1 \néÉKAx.ẞ", k=dice.randint(0, longest)))
        lines.append(trial(re.compile(source, flags), subject, r"<\g<0>>"))
        lines.append(trial(re.compile(source.encode(), flags), subject.encode(), b"-"))
    return f"{source!r} {flags!r} {lines}"


def malformed(seed):
    dice = random.Random(seed + sum(map(int, sys.argv[1:])))
    text = "".join(dice.choices(NOISE, k=dice.randint(1, 7))) + "z"
    if any(part in text for part in ("[[", "--", "||")):
        return "CPython may warn"
    try:
        if seed % 4 == 0:
            return re.sub("(?P<a>b)(c)?", "\\" + text.replace("P", "\\g<"), "abc")
        return f"{text!r} {re.compile(text)!r} {re.compile(text).groups}"
    except re.error as error:
        return f"{text!r} {error} {error.pos} {error.msg} {error.lineno}"
    except (ValueError, IndexError) as error:
        return f"{text!r} {error}"


def sweep(kind, seeds):
    for start in seeds[::50]:
        lines = [kind(seed) for seed in range(start, start + 50)]
        print(start, zlib.crc32("\n".join(lines).encode()))


LINE: re.Pattern[str] = re.compile(
    r"""(?P<level>[A-Z]+) \s+  # a comment (with brackets)
        (?P<code>\d+) : (.*)""",
    re.VERBOSE,
)


def double(match: re.Match[str]) -> str:
    return str(int(match.group()) * 2)


def usual() -> None:
    match = LINE.match("WARN 42: café low")
    assert match
    level: str = match["level"]
    print(match, level, match.group(2, 3), match.groups(), match.groupdict(), match.span(3))
    print(match.lastgroup, match.expand(r"\g<code>-\1"), match.re, LINE.groupindex, match.endpos)
    words: list[str] = re.findall(r"\w+", "one two")
    pairs: list[tuple[str, str]] = re.findall(r"(\w)=(\d)?", "a=1 b=")
    print(words, pairs, dict(pairs), re.split(r"(,)|;", "a,b;c"), re.split(r"\s*", "a b"))
    print(re.sub(r"\d+", double, "1 22"), re.sub("x*", "-", "abxd"), re.subn("a", "b", "aaa", count=2))
    print(re.escape("a.b*c d_é"), re.escape(b"[\xff]"), re.search(rb"\x00+", bytearray(b"a\0\0")))
    optional = re.match(r"(a)?(b)", "b")
    print(optional and (optional.groups(), optional.groups("?"), optional[1] or "none", optional.start(1)))
    rules = [(name, re.compile(text)) for name, text in (("word", r"[a-z]+"), ("pair", r"(\d)(\d)"))]
    print([name for name, rule in rules if rule.fullmatch("12")], copy.deepcopy(LINE) == LINE)
    print(re.I | re.M, re.A, re.compile("a", re.I | re.S), re.compile(b"a").flags, re.match(LINE, "x"))
    print(re.findall("(?i)[a-z]ſ", "Ks ıS"), len(re.match("(?:ab|a)*", "ab" * 300_000)[0]))
    print(re.match(r"(?:a|ab){2}+c", "abac"), re.match(r"(?:\w+,)*+x", "ab,c,x"))
    try:
        match.group("nothing")
    except IndexError as error:
        print(error)


sweep(generated, range(2000))
sweep(malformed, range(4000))
usual()
