"""The parts of `logging`."""
