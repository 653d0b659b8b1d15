"""Makes a file of a trained pipeline the bundled one."""

import argparse
from pathlib import Path

from spacy_geosocial import packed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    packed.save(args.output, args.weights.read_bytes())


if __name__ == "__main__":
    main()
