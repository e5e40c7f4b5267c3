"""The classes of `collections`, one a file."""
