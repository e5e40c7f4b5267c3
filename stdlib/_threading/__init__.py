"""The parts of `threading`.

No other thread runs in the library's code, unless that waits or calls the program's. So these are
plain objects, and a lock that is free costs a test and a store.
"""
