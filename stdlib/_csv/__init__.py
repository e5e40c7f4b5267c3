"""The parts of `csv`."""
