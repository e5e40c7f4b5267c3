import operator


class Field:
    def __init__(self, kind, default=None):
        self.kind = kind
        self.default = default

    def __set_name__(self, owner, name):
        self.name = name
        owner.fields = (*owner.fields, name)

    def __get__(self, obj, owner=None):
        if obj is None:
            return self
        return obj.values.get(self.name, self.default)

    def __set__(self, obj, value):
        if not isinstance(value, self.kind):
            raise TypeError(f"{self.name} must be {self.kind.__name__}")
        obj.values[self.name] = value


class Query:
    def __init__(self, rows):
        self.rows = list(rows)

    def __iter__(self):
        return iter(self.rows)

    def __len__(self):
        return len(self.rows)

    def where(self, **conditions):
        rows = self.rows
        for key, wanted in conditions.items():
            column, _, op = key.partition("__")
            test = getattr(operator, op or "eq")
            rows = [r for r in rows if test(getattr(r, column), wanted)]
        return Query(rows)

    def order_by(self, column):
        key = operator.attrgetter(column.lstrip("-"))
        return Query(sorted(self, key=key, reverse=column.startswith("-")))


class Model:
    fields = ()
    tables = {}

    def __init__(self, **values):
        self.values = {}
        for name, value in values.items():
            setattr(self, name, value)

    @classmethod
    def create(cls, **values):
        row = cls(**values)
        cls.tables.setdefault(cls.__name__, []).append(row)
        return row

    @classmethod
    def all(cls):
        return Query(cls.tables.get(cls.__name__, ()))

    def __repr__(self):
        body = ", ".join(f"{f}={getattr(self, f)!r}" for f in self.fields)
        return f"{type(self).__name__}({body})"


class Author(Model):
    name = Field(str)


class Book(Model):
    title = Field(str)
    author = Field(Author)
    pages = Field(int, default=100)


ines, tomas = Author.create(name="Ines"), Author.create(name="Tomas")
Book.create(title="Salt Roads", author=ines, pages=320)
Book.create(title="Low Tide", author=ines)
Book.create(title="On Bridges", author=tomas, pages=210)
for book in Book.all().where(pages__gt=150).order_by("-pages"):
    print(book)
print({a.name: len(Book.all().where(author=a)) for a in Author.all()})
try:
    Book.create(title="Oops", pages="many")
except TypeError as exc:
    print("rejected:", exc)
