"""The built-in types and functions, one type or family a file."""
