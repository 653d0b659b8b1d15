"""The command line of a benchmark that is a few functions of a folder of data."""

import argparse
from pathlib import Path


def run_parts(description, **parts):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    args = parser.parse_args()
    for name in args.parts or parts:
        parts[name](args.data)
