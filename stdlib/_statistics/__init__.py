"""The parts of `statistics`."""
