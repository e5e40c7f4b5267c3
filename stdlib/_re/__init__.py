"""The parts of `re`."""
