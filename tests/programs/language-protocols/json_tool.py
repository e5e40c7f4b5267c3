"""Parses JSON by hand, and compares two documents."""

ESCAPES = {"n": "\n", "t": "\t", '"': '"', "\\": "\\", "/": "/"}
LITERALS = {"true": True, "false": False, "null": None}


class ParseError(ValueError):
    def __init__(self, message, position):
        super().__init__(f"{message} at {position}")
        self.position = position


class Parser:
    def __init__(self, text):
        self.text = text
        self.pos = 0

    def peek(self):
        while self.text[self.pos:self.pos + 1].isspace():
            self.pos += 1
        return self.text[self.pos:self.pos + 1]

    def expect(self, char):
        if self.peek() != char:
            raise ParseError(f"expected {char!r}", self.pos)
        self.pos += 1

    def separated(self, close, parse_item):
        self.pos += 1
        while self.peek() != close:
            yield parse_item()
            if self.peek() != close:
                self.expect(",")
        self.pos += 1

    def pair(self):
        key = self.string()
        self.expect(":")
        return key, self.value()

    def string(self):
        self.expect('"')
        chars = []
        while (c := self.text[self.pos]) != '"':
            if c == "\\":
                self.pos += 1
                c = ESCAPES[self.text[self.pos]]
            chars.append(c)
            self.pos += 1
        self.pos += 1
        return "".join(chars)

    def value(self):
        c = self.peek()
        if c == "{":
            return dict(self.separated("}", self.pair))
        if c == "[":
            return list(self.separated("]", self.value))
        if c == '"':
            return self.string()
        start = self.pos
        while self.pos < len(self.text) and self.text[self.pos] not in ",]} \n":
            self.pos += 1
        word = self.text[start:self.pos]
        if word in LITERALS:
            return LITERALS[word]
        for kind in (int, float):
            try:
                return kind(word)
            except ValueError:
                continue
        raise ParseError(f"bad token {word!r}", start)


def diff(old, new, path="$"):
    if type(old) is not type(new):
        return [("changed", path, old, new)]
    changes = []
    if isinstance(old, dict):
        for key in sorted(old.keys() | new.keys()):
            if key not in new:
                changes.append(("removed", f"{path}.{key}", old[key], None))
            elif key not in old:
                changes.append(("added", f"{path}.{key}", None, new[key]))
            else:
                changes += diff(old[key], new[key], f"{path}.{key}")
    elif isinstance(old, list) and len(old) == len(new):
        for i, pair in enumerate(zip(old, new)):
            changes.extend(diff(*pair, f"{path}[{i}]"))
    elif old != new:
        changes.append(("changed", path, old, new))
    return changes


before = Parser('{"name": "api", "ports": [80, 443], "tls": {"on": false, "cert": null}, "load": 0.5}').value()
after = Parser('{"name": "api\\t2", "ports": [80, 8443], "tls": {"on": true}, "load": 1, "tags": []}').value()
for change in diff(before, after):
    print("{:8}{:14}{!r} -> {!r}".format(*change))
print(after["ports"][1] + 1)
try:
    Parser("[1, 2 3]").value()
except ParseError as e:
    print(e, e.position)
