"""The classes of `_sqlite3`."""
