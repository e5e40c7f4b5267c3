class TrieNode:
    def __init__(self):
        self.children = {}
        self.end = False
        self.value = None


class Trie:
    def __init__(self, words=()):
        self.root = TrieNode()
        for i, w in enumerate(words):
            self.insert(w, i)

    def insert(self, word, value=None):
        node = self.root
        for ch in word:
            node = node.children.setdefault(ch, TrieNode())
        node.end = True
        node.value = value

    def _find(self, prefix):
        node = self.root
        for ch in prefix:
            node = node.children.get(ch)
            if node is None:
                return None
        return node

    def __contains__(self, word):
        node = self._find(word)
        return node is not None and node.end

    def complete(self, prefix):
        out = []

        def walk(node, path):
            if node.end:
                out.append(prefix + "".join(path))
            for ch in sorted(node.children):
                path.append(ch)
                walk(node.children[ch], path)
                path.pop()

        start = self._find(prefix)
        if start:
            walk(start, [])
        return out


t = Trie(["car", "cart", "care", "dog"])
t.insert("do")
print("car" in t, "ca" in t, t.complete("car"), t.complete("x"), t._find("dog").value)
print(Trie().complete(""))
