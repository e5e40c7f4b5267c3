import operator

OPS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def tokenize(s):
    tokens = []
    i = 0
    while i < len(s):
        c = s[i]
        if c.isspace():
            i += 1
        elif c.isdigit():
            j = i
            while j < len(s) and (s[j].isdigit() or s[j] == "."):
                j += 1
            text = s[i:j]
            tokens.append(float(text) if "." in text else int(text))
            i = j
        else:
            tokens.append(c)
            i += 1
    return tokens


class Parser:
    def __init__(self, tokens):
        self.tokens = tokens
        self.pos = 0

    def peek(self):
        return self.tokens[self.pos] if self.pos < len(self.tokens) else None

    def next(self):
        tok = self.peek()
        self.pos += 1
        return tok

    def expr(self):
        value = self.term()
        while self.peek() in ("+", "-"):
            op = self.next()
            value = OPS[op](value, self.term())
        return value

    def term(self):
        value = self.atom()
        while self.peek() in ("*", "/"):
            op = self.next()
            value = OPS[op](value, self.atom())
        return value

    def atom(self):
        tok = self.next()
        if tok == "(":
            value = self.expr()
            assert self.next() == ")"
            return value
        if tok == "-":
            return -self.atom()
        if isinstance(tok, (int, float)):
            return tok
        raise SyntaxError("unexpected %r" % (tok,))


for src in ["1 + 2 * 3", "(1 + 2) / 4", "-2.5 * (3 - 1)", "1 +"]:
    try:
        print(src, "=", Parser(tokenize(src)).expr())
    except SyntaxError as e:
        print(src, "->", e)
