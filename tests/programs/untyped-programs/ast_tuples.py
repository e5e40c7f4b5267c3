def parse(tokens):
    def factor():
        t = tokens.pop(0)
        if t == "(":
            e = expr()
            tokens.pop(0)
            return e
        return ("num", int(t))

    def expr():
        node = factor()
        while tokens and tokens[0] in "+*":
            op = tokens.pop(0)
            node = (op, node, factor())
        return node

    return expr()


def ev(node):
    if node[0] == "num":
        return node[1]
    a, b = ev(node[1]), ev(node[2])
    return a + b if node[0] == "+" else a * b


print(ev(parse("1 + ( 2 * 3 )".split())))
