"""A typed name refuses an extension's subclass of `str`, whose class it could not keep."""

from markup import Markup


def escape(text: str) -> str:
    return text if isinstance(text, Markup) else text.replace("&", "&amp;")


safe = Markup("&amp;")
print("&amp; more".startswith(safe), escape(str(safe)))
try:
    print(escape(safe))
except TypeError as error:
    print(error)
