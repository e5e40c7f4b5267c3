"""codecs, shlex, fnmatch and array on seeded input; and the rest of uuid, secrets and glob."""

# postc: not-on s390x-linux-musl wasm32-wasi x86_64-windows-gnu

import codecs
import fnmatch
import glob
import io
import os
import random
import re
import secrets
import shlex
import sys
import tempfile
import uuid
from array import array

seed = 23
dice = random.Random(seed + sum(map(int, sys.argv[1:])))


def attempt(compute):
    try:
        print(ascii(compute()))
    except (ValueError, IndexError, BufferError, EOFError, LookupError) as error:
        print(ascii(f"{type(error).__name__}: {error}"))


def drawn(pieces, most):
    return "".join(dice.choices(pieces, k=dice.randrange(most)))


def lexed(line):
    lexer = shlex.shlex(line, posix=dice.random() < 0.5, punctuation_chars=dice.choice([False, True, "|a"]))
    lexer.whitespace_split = dice.random() < 0.4
    return line, list(lexer), lexer.lineno, lexer.get_token()


def in_pieces(data, encoding):
    decoder, at = codecs.getincrementaldecoder(encoding)("replace"), dice.randint(0, len(data))
    return decoder.decode(data[:at]), decoder.decode(data[at:], final=True)


for _ in range(300):
    line = drawn([*"ab \n'\"\\#|&(é-$", " ", "''"], 9)
    attempt(lambda: lexed(line))
    attempt(lambda: (shlex.split(line, dice.random() < 0.5, dice.random() < 0.7), shlex.quote(line)))
    wildcard = drawn([*"abz*?[]!-^\\&.", "[", "]", "[a-"], 9)
    print(wildcard, fnmatch.translate(wildcard), fnmatch.filter(["a", "ab", "-", "z.", "]"], wildcard))
    text = drawn(["a", "é", "€", "🚀", "\n", "\r", "\r\n", "\x85", "\\", "x" * 70], 6)
    encoding = dice.choice(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "latin-1", "cp1252"])
    data = b"".join(codecs.iterencode([text, text], encoding, "replace"))
    attempt(lambda: (data, in_pieces(data, encoding), list(codecs.getreader(encoding)(io.BytesIO(data)))))
    literal = drawn(["\\", "\\", "x4", "u00e", "U0001f68", "1", "07", "n", "'", "\n", "é"], 6).replace("\\\\", "\\\\n")
    if not re.search(r"\\[^xuU0-3n'\n\\]", literal):
        attempt(lambda: (codecs.encode(text, "unicode_escape"), codecs.decode(literal, "unicode_escape")))

for _ in range(300):
    code = dice.choice("bBhHiIlqQ")
    numbers, other = array(code, range(dice.randrange(7))), array(code, [9] * dice.randrange(3))
    start, stop, step = dice.randint(-7, 7), dice.choice([None, -2, 3, 9]), dice.choice([None, 1, 2, -1, -2])
    attempt(lambda: (numbers[start:stop:step], numbers.index(2, start)))
    try:
        numbers[start:stop:step] = other
    except ValueError as error:
        print(error)
    numbers.insert(start, 100)
    attempt(lambda: (numbers.tolist(), numbers.pop(start), numbers * 2))

samples = array("h", [1, -2, 3])
with memoryview(samples) as view:
    view[0] = -7
    print(samples[0], view.tolist(), view.nbytes, view.format)
    attempt(lambda: samples.append(1))
samples.append(4)
attempt(lambda: samples.fromfile(io.BytesIO(bytes(4)), 3))
letters = array("u", "aé🚀")
letters.reverse()
print(samples, letters, letters[0], samples.buffer_info()[1], array("Q", [2**64 - 1]), array("q", [-(2**63)]), array("f", [0.1]))

print(codecs.encode(b"\x01z", "hex"), codecs.decode("017a", "hex"), codecs.encode("Hello", "rot13"), codecs.encode(b"z", "base64"))
print([codecs.lookup(name).name for name in ["UTF8", "latin_1", "windows-1252", "utf_16_le"]], codecs.decode(codecs.BOM_UTF8 + b"a", "utf-8-sig"))
attempt(lambda: codecs.lookup("none"))
with tempfile.TemporaryDirectory() as folder:
    name = os.path.join(folder, "a.txt")
    with codecs.open(name, "w", "utf-16") as file:
        file.write("é\r\n")
        file.writelines(["b\n", "c"])
    with codecs.open(name, encoding="utf-16") as file:
        print(ascii((file.read(1), file.readline(), file.readlines())))
    os.makedirs(os.path.join(folder, "b", "c"))
    found = glob.iglob("*.txt", root_dir=folder)
    os.rename(name, os.path.join(folder, "z.txt"))
    print(list(found), sorted(glob.glob("**", root_dir=folder, recursive=True)))

first, second = uuid.uuid1(5, 0x1234), uuid.uuid1()
print(first.version, first.node, first.clock_seq, first.variant, first.time <= second.time, 0 < uuid.getnode() < 2**48, uuid.uuid4().is_safe)
system = secrets.SystemRandom()
print(sorted(system.sample(range(4), 4)), 0 <= system.random() < 1, len({system.getrandbits(60) for _ in range(700)}))
scanner = re.Scanner([(r"\d+", lambda _, word: int(word)), (r"\w+", lambda _, word: word.upper()), (r"\s+", None), (r"\+", "plus")])
print(scanner.scan("12 + ab é?"))
