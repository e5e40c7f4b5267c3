"""Small ways in which the standard modules show how they are made."""

import io
import itertools

print(repr(itertools.chain([1], [2])).split()[0])
print(io.StringIO().encoding)
