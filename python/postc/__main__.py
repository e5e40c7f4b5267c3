"""`python -m postc`, for when the binary's folder is not on PATH."""

import os
import sys

from postc._binary import environment, find

os.execve(find(), ["postc", *sys.argv[1:]], environment())
