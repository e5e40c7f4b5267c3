def shout(text):
    return text.upper()


def greet(name, times: int) -> None:
    print(shout(name) * times)


class Shape:
    def scale(self, factor):
        return factor


class Square(Shape):
    def scale(self, factor):
        return factor.side


def never_called(value):
    return value.anything + undefined


def typed(words: list[str], count: int | None) -> str:
    words.append(count)
    print(words.sort().first)
    return count


def in_a_key(words: list[str]) -> list[str]:
    return sorted(words, key=lambda word: word.lowr())


greet("Ada", 1)
greet(3, 2)
for shape in [Shape(), Square()]:
    print(shape.scale(2.5))
    print(shape.colour)
