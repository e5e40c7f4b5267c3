"""The parts of `base64`."""
