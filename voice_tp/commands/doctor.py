"""doctor"""

import argparse

NAME = "doctor"


def register(parser: argparse.ArgumentParser) -> None:
    """Add the arguments, and `parser.set_defaults(run=...)`."""
