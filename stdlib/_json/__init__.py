"""The parts of `json`."""
