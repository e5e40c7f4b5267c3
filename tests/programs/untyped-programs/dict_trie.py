def build(words):
    root = {}
    for w in words:
        node = root
        for ch in w:
            node = node.setdefault(ch, {})
        node["$"] = True
    return root


def has(root, w):
    node = root
    for ch in w:
        if ch not in node:
            return False
        node = node[ch]
    return "$" in node


t = build(["ab", "abc"])
print(has(t, "ab"), has(t, "a"), t)
