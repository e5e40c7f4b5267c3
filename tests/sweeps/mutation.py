"""Small random changes to a text, of the kinds that people and broken tools make."""

import re

TOKEN = re.compile(r"""\w+|"[^"\n]*"|'[^'\n]*'|\s+|.""", re.DOTALL)
EXTREMES = ["0", "-1", "255", "4294967296", "9223372036854775807", "9" * 30, "1e999", '""', "é"]


def mutate_text(random, text, words=()):
    """Changes a few tokens or lines. `words` are put in, besides the text's own."""
    for _ in range(random.choice([1, 1, 2, 4])):
        parts = TOKEN.findall(text) if random.random() < 0.75 else text.splitlines(keepends=True)
        places = [at for at, part in enumerate(parts) if not part.isspace()]
        if not places:
            return random.choice([*words, *EXTREMES])
        at, other = random.choice(places), random.choice(places)
        match random.randrange(7):
            case 0:
                del parts[at]
            case 1:
                parts.insert(at, parts[other])
            case 2:
                parts[at], parts[other] = parts[other], parts[at]
            case 3:
                parts[at] = random.choice(EXTREMES)
            case 4:
                parts.insert(at, random.choice([*words, *EXTREMES]))
            case _:
                parts[at] = random.choice(words or parts)
        text = "".join(parts)
    return text


def mutate_bytes(random, text, words=()):
    data = mutate_text(random, text, words).encode()
    at = random.randrange(len(data) + 1)
    match random.randrange(20):
        case 0:
            return data[:at]
        case 1:
            return data[:at] + random.choice([b"\0", b"\xff", b"\r", b"\xef\xbb\xbf"]) + data[at:]
    return data
