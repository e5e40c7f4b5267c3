"""A file is released when its function ends, or goes to the exception that ends it."""

import os
from typing import TextIO


def subject(file: TextIO, descriptor: int) -> None:
    os.fsync(descriptor)


subject(open("a"), 3)
