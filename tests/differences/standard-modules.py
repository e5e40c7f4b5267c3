"""Small ways in which the standard modules show how they are made."""

import io
import itertools
from pathlib import Path

print(repr(io.StringIO().encoding))
print(repr(itertools.chain([1], [2])).split()[0])
print(type(Path("a/b").parents).__name__)
