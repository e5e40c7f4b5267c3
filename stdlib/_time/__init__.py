"""The parts of `time`."""
