"""The results and errors of the C API's families, as api.c records them."""

import api

for line in api.run():
    print(line)
