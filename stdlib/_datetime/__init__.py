"""The parts of `datetime`."""
