"""Fine-tunes a transformer on the corpora's classes, and saves what it makes of each English post."""

import argparse
import random
from pathlib import Path

import numpy as np

from spacy_geosocial.situation.classes import CLASSES
from spacy_geosocial.training.classes.corpora import is_english, mask_of, read_corpora, shift_of, wording
from spacy_geosocial.training.classes.encoder import Encoder
from spacy_geosocial.training.classes.invented import invented_posts, spliced_posts
from spacy_geosocial.training.corpora import fingerprint

ENCODER = "intfloat/e5-small-v2"
EPOCHS = 2
# Time goes to the posts whose labels say the most.
SHARES = {"idrisi": 1.0, "t26": 1.0, "off-topic": 0.1, "on-topic": 0.03, "invented": 0.2, "chatter": 0.0}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("corpus", type=Path, help="the project's corpus folder")
    parser.add_argument("output", type=Path, help="an .npz file")
    parser.add_argument("--bfloat16", choices=("true", "false"), default="false")
    args = parser.parse_args()
    posts = list(filter(is_english, read_corpora(args.assets, args.corpus)))
    chance = random.Random(0)
    lessons = [post for post in (*posts, *invented_posts(args.corpus)) if chance.random() < SHARES[post.corpus]]
    teacher = Encoder(ENCODER, len(CLASSES), args.bfloat16 == "true")
    allowed = mask_of(post.classes for post in lessons)
    teacher.fit([wording(post.text) for post in lessons], allowed, EPOCHS, shift_of(lessons, off_topic=0))
    texts = [post.text for post in (*posts, *spliced_posts(posts)) if post.corpus != "off-topic"]
    args.output.parent.mkdir(parents=True, exist_ok=True)
    np.savez(args.output, posts=list(map(fingerprint, texts)), logits=teacher.logits(list(map(wording, texts))))


if __name__ == "__main__":
    main()
