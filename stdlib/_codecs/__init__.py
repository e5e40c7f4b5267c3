"""The parts of `codecs`."""
