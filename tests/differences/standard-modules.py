"""An attribute whose value does not have the type that it is declared with."""

import io

print(io.StringIO().encoding)
