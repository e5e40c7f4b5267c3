import io
from collections import Counter


class Node:
    def __init__(self, *children, **attrs):
        self.children = children
        self.attrs = attrs

    def __getattr__(self, name):
        try:
            return self.attrs[name]
        except KeyError:
            raise AttributeError(name) from None


class Section(Node):
    tag = "section"


class Para(Node):
    tag = "p"


class Link(Node):
    tag = "a"


class Visitor:
    def visit(self, node):
        for cls in type(node).__mro__:
            method = getattr(self, f"visit_{cls.__name__}", None)
            if method is not None:
                return method(node)

    def visit_Node(self, node):
        for child in node.children:
            self.visit(child)


class Html(Visitor):
    def visit_str(self, text):
        return text.replace("&", "&amp;")

    def visit_Node(self, node):
        attrs = "".join(f' {k}="{v}"' for k, v in node.attrs.items())
        return f"<{node.tag}{attrs}>{''.join(map(self.visit, node.children))}</{node.tag}>"


class Outline(Visitor):
    def __init__(self):
        self.numbers = [0]
        self.words = Counter()
        self.out = io.StringIO()

    def visit_str(self, text):
        self.words.update(w.lower() for w in text.split() if w.isalpha())

    def visit_Section(self, node):
        self.numbers[-1] += 1
        print(".".join(map(str, self.numbers)), getattr(node, "title", "(untitled)"), file=self.out)
        self.numbers.append(0)
        super().visit_Node(node)
        self.numbers.pop()


doc = Section(
    Para("Mix the flour & the water"),
    Section(Para("Feed the ", Link("starter", href="#starter")), title="Rising"),
    Section(Section(Para("Heat the oven"), title="Oven")),
    title="Bread",
)
print(Html().visit(doc))
outline = Outline()
outline.visit(doc)
print(outline.out.getvalue(), end="")
print(outline.words.most_common(3))
