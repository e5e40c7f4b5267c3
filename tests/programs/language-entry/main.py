"""With no `__main__` guard, `main` is called after the top level and gives the exit status."""

import os.path


def main() -> int:
    print("main ran", __name__, os.path.basename(__file__))
    return 3


print("top level ran")
