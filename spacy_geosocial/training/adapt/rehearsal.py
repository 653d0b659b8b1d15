"""Writes the invented posts on which an adapted recogniser must answer as it did before."""

import argparse
from pathlib import Path

from spacy_geosocial.files import whole_text_file
from spacy_geosocial.training.generate import Generator

POSTS = 3000
SEED = 2  # the bundled recognisers are trained on the posts of 0 and 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the project's corpus folder")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    generator = Generator(args.corpus, SEED)
    with whole_text_file(args.output) as file:
        file.write("Invented posts, one on each line after this, which training.adapt.rehearsal made from a grammar.\n")
        file.writelines(" ".join(generator.post().text.split()) + "\n" for _ in range(POSTS))


if __name__ == "__main__":
    main()
