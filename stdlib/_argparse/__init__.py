"""The parts of `argparse`."""
