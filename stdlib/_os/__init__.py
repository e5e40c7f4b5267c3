"""The parts of `os`."""
