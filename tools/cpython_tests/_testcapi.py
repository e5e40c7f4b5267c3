"""All that most of `test_sqlite3` needs of CPython's module of this name."""

INT_MAX = 2**31 - 1
ULLONG_MAX = 2**64 - 1
