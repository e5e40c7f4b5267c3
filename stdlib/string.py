"""Character classes and `$name` templates."""

from typing import NoReturn

from _builtins.checks import raise_key_error
from _builtins.text import StrBuilder
from _intrinsics import each

ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
ascii_uppercase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
ascii_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
digits = "0123456789"
hexdigits = "0123456789abcdefABCDEF"
octdigits = "01234567"
punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
whitespace = " \t\n\r\x0b\x0c"
printable = digits + ascii_letters + punctuation + whitespace

Formatter = __intrinsic__("unsupported")


def capwords(s: str, sep: str | None = None) -> str:
    return (sep or " ").join([word.capitalize() for word in s.split(sep)])


def _placeholder(text: str, at: int) -> tuple[str, int]:
    """The name after the `$` at `at`, and its end. The name is "$" for `$$` and "" if invalid."""
    if text.startswith("$", at + 1):
        return "$", at + 2
    braced = text.startswith("{", at + 1)
    start = at + 2 if braced else at + 1
    end = start
    while end < len(text) and (text[end] in ascii_letters or text[end] in "_0123456789"):
        end += 1
    if end == start or text[start] in digits or (braced and not text.startswith("}", end)):
        return "", at + 1
    return text[start:end], end + 1 if braced else end


def _value[M, Ks](name: str, mapping: M, names: Ks) -> str:
    for pair in each(names):
        if pair[0] == name:
            return str(pair[1])
    if mapping is None:
        raise_key_error(name)
    else:
        return str(mapping[name])


class Template:
    template: str

    def __init__(self, template: str) -> None:
        self.template = template

    def substitute[M, Ks](self, mapping: M = None, /, **names: Ks) -> str:
        return self._fill(mapping, names, False)

    def safe_substitute[M, Ks](self, mapping: M = None, /, **names: Ks) -> str:
        return self._fill(mapping, names, True)

    def is_valid(self) -> bool:
        return "" not in self._names()

    def get_identifiers(self) -> list[str]:
        return [name for name in dict.fromkeys(self._names()) if name != "" and name != "$"]

    def _names(self) -> list[str]:
        names: list[str] = []
        at = self.template.find("$")
        while at >= 0:
            name, end = _placeholder(self.template, at)
            names.append(name)
            at = self.template.find("$", end)
        return names

    def _fill[M, Ks](self, mapping: M, names: Ks, safe: bool) -> str:
        text = self.template
        result = StrBuilder()
        done = 0
        at = text.find("$")
        while at >= 0:
            result.add(text[done:at])
            name, done = _placeholder(text, at)
            if name == "" and not safe:
                self._raise_invalid(done)
            try:
                result.add("$" if name == "" or name == "$" else _value(name, mapping, names))
            except KeyError:
                if not safe:
                    raise
                result.add(text[at:done])
            at = text.find("$", done)
        result.add(text[done:])
        return result.finish()

    def _raise_invalid(self, end: int) -> NoReturn:
        lines = self.template[:end].splitlines()
        raise ValueError(f"Invalid placeholder in string: line {len(lines)}, col {len(lines[-1])}")
