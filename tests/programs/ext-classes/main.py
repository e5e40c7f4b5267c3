# postc: keeps
"""Types that C code makes, and the classes that the expressions in `stdin` make."""

import sys

import classes

for line in classes.run(sys.stdin.read()):
    print(line)
classes.leave()
