"""demo"""

import argparse

NAME = "demo"


def register(parser: argparse.ArgumentParser) -> None:
    """Add the arguments, and `parser.set_defaults(run=...)`."""
