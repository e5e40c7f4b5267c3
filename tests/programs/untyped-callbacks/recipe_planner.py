import copy
import string
import textwrap
from collections import Counter, defaultdict
from operator import attrgetter

GRAMS = {"g": 1, "kg": 1000, "tbsp": 15, "cup": 240}


class Ingredient:
    def __init__(self, amount, unit, name):
        self.amount, self.unit, self.name = amount, unit, name

    @classmethod
    def parse(cls, text):
        first, *words = text.split()
        if "/" in first:
            top, bottom = first.split("/")
            amount = int(top) / int(bottom)
        else:
            amount = int(first)
        unit = words.pop(0) if words[0] in GRAMS else None
        return cls(amount, unit, " ".join(words))

    def __mul__(self, factor):
        other = copy.copy(self)
        other.amount *= factor
        return other

    def __str__(self):
        return " ".join(filter(None, [f"{self.amount:g}", self.unit, self.name]))


class Recipe:
    book = {}

    def __init__(self, name, serves, *parts, **info):
        self.name, self.serves = name, serves
        self.parts = [Recipe.book.get(p) or Ingredient.parse(p) for p in parts]
        self.__dict__.update(info)
        Recipe.book[name] = self

    def ingredients(self, factor=1):
        for part in self.parts:
            if hasattr(part, "parts"):
                yield from part.ingredients(factor)
            else:
                yield part * factor

    @property
    def total_minutes(self):
        return getattr(self, "minutes", 0) + sum(p.total_minutes for p in self.parts if isinstance(p, Recipe))


Recipe("dough", 4, "500 g flour", "1 cup water", "1/2 tbsp salt", minutes=90)
Recipe("sauce", 4, "6 tomatoes", "2 tbsp olive oil", "1/4 tbsp salt", minutes=25, vegan=True)
Recipe("pizza", 4, "dough", "sauce", "200 g mozzarella", minutes=12)
Recipe("omelette", 1, "3 eggs", "1 tbsp olive oil", "1 tomatoes")


def shopping_list(menu, pantry):
    needed, used_in = Counter(), defaultdict(set)
    for name, people in menu:
        recipe = Recipe.book[name]
        for item in recipe.ingredients(people / recipe.serves):
            needed[item.name] += item.amount * GRAMS.get(item.unit, 1)
            used_in[item.name].add(name)
    return needed - Counter(pantry), used_in


missing, used_in = shopping_list([("pizza", 6), ("omelette", 2)], {"salt": 500, "flour": 300, "eggs": 2})
for name, amount in missing.most_common():
    print(f"{string.capwords(name):.<16}{amount:>7.1f}  ({'/'.join(sorted(used_in[name]))})")
for recipe in sorted(Recipe.book.values(), key=attrgetter("total_minutes"), reverse=True):
    text = ", ".join(map(str, recipe.ingredients()))
    print(recipe.name, recipe.total_minutes, "V" * getattr(recipe, "vegan", False), textwrap.shorten(text, 50))
