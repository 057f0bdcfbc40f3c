"""appliance"""

import argparse

NAME = "appliance"


def register(parser: argparse.ArgumentParser) -> None:
    """Add the arguments, and `parser.set_defaults(run=...)`."""
