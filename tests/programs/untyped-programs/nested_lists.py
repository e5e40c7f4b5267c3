def parse(tokens):
    tok = tokens.pop(0)
    if tok == "(":
        items = []
        while tokens[0] != ")":
            items.append(parse(tokens))
        tokens.pop(0)
        return items
    try:
        return int(tok)
    except ValueError:
        return tok


def flatten(x):
    if isinstance(x, list):
        for item in x:
            yield from flatten(item)
    else:
        yield x


def depth(x):
    return 1 + max(map(depth, x), default=0) if isinstance(x, list) else 0


tree = parse("( + 1 ( * 2 3 ) ( ) )".split())
print(tree, list(flatten(tree)), depth(tree))
nested = [1, [2, [3, [4]], 5]]
print(list(flatten(nested)))
