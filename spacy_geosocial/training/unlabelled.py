"""Model labels for unlabelled posts: a draft of our pipeline and a large general one must agree on them."""

import argparse
import csv
import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Span

import spacy_geosocial
from spacy_geosocial.gazetteer.names import key_of
from spacy_geosocial.places.spans import PLACES, SCORE
from spacy_geosocial.text.hashtags import HASHTAGS
from spacy_geosocial.text.lexicon import english
from spacy_geosocial.training.convert import banned_posts, write
from spacy_geosocial.training.corpora import fingerprint
from spacy_geosocial.training.labelled import Labelled
from spacy_geosocial.training.relabel import trimmed

TWEET_TABLES = ("crisislext6/*/*.csv", "crisislext26/*/*.csv")
WEB_TEXT = ("ud-ewt/en_ewt-ud-dev.conllu", "ud-ewt/en_ewt-ud-test.conllu")
FAINT = 0.02  # a span that the CRF gives this much is worth a second opinion
MOST_ALIKE = 12  # texts with just the same spans, of which one event has thousands
SHARE_WITHOUT_SPANS = 0.08
LEAST_ENGLISH = 0.6
SEED = 0
PLACE_LABELS = ("GPE", "LOC", "FAC")
# What the large pipeline's view of a span adds to the draft's log-odds.
SAME_PLACE, OTHER_EXTENT, NO_ENTITY, PART_OF_A_NAME = 2.2, -0.5, -1.5, -0.7
OTHER_ENTITY = {"ORG": 0.0, "PERSON": -1.0}
NEVER_A_PLACE = -2.0  # a nationality, a date, a product
USUALLY, SELDOM = 1.5, -3.5
CLEAR = 0.7  # a text with a span whose log-odds are nearer nought is left out

Entity = tuple[int, int, str]


def read_texts(assets: Path) -> Iterator[str]:
    for path in sorted(path for pattern in TWEET_TABLES for path in assets.glob(pattern)):
        with path.open(encoding="utf-8", newline="") as file:
            yield from (row[1] for row in list(csv.reader(file))[1:])
    for name in WEB_TEXT:
        lines = (assets / name).read_text(encoding="utf-8").splitlines()
        yield from (line.removeprefix("# text = ") for line in lines if line.startswith("# text = "))


def telling(texts: list[str]) -> Iterator[str]:
    nlp = spacy_geosocial.load(enable=["geo_hashtags", "geo_crf"], config={"components.geo_crf.threshold": FAINT})
    chance, seen = random.Random(SEED), Counter[frozenset[str]]()
    for doc in nlp.pipe(chance.sample(texts, len(texts))):
        known = [english().look_up(token.lower_)[1] for token in doc if token.is_alpha]
        if len(known) < 3 or sum(known) < LEAST_ENGLISH * len(known):
            continue
        names = frozenset(span.text.lower() for span in doc.spans[PLACES])
        seen[names] += 1
        if seen[names] <= MOST_ALIKE if names else chance.random() < SHARE_WITHOUT_SPANS:
            yield doc.text


def entities(teacher: Language, texts: list[str], bfloat16: bool) -> Iterator[tuple[str, list[Entity]]]:
    import torch

    with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
        for doc in teacher.pipe(sorted(texts, key=len), batch_size=32):
            yield doc.text, [(span.start_char, span.end_char, span.label_) for span in doc.ents]


def agreed(draft: Language, readings: Iterable[tuple[str, list[Entity]]]) -> Iterator[Labelled]:
    trimmed_readings = [
        (text, [(*name, label) for start, end, label in found for name in trimmed(Labelled(text, [(start, end)]))])
        for text, found in readings
    ]
    usual = _usual_verdicts(trimmed_readings)
    for doc, others in draft.pipe(trimmed_readings, as_tuples=True):
        odds = {(span.start_char, span.end_char): _log_odds(span, others, usual) for span in doc.spans[PLACES]}
        overlooked = any(label in PLACE_LABELS and not _has_place(doc, start, end) for start, end, label in others)
        if not overlooked and all(abs(value) >= CLEAR for value in odds.values()):
            yield Labelled(doc.text, [extent for extent, value in odds.items() if value > 0])


def _usual_verdicts(readings: list[tuple[str, list[Entity]]]) -> dict[str, float]:
    """Log-odds for the names that the large pipeline nearly always takes for a place, or seldom."""
    is_place = defaultdict(list)
    for text, found in readings:
        for start, end, label in found:
            is_place[key_of(text[start:end])].append(label in PLACE_LABELS)
    shares = {key: sum(verdicts) / len(verdicts) for key, verdicts in is_place.items() if len(verdicts) >= 4}
    return {key: USUALLY if share > 0.8 else SELDOM if share < 0.15 else 0.0 for key, share in shares.items()}


def _has_place(doc: Doc, start: int, end: int) -> bool:
    return any(span.start_char < end and start < span.end_char for span in doc.spans[PLACES])


def _log_odds(span: Span, others: list[Entity], usual: dict[str, float]) -> float:
    score = min(SCORE.get(span), 0.999)
    odds = math.log(score / (1 - score))
    start, end, label = next((e for e in others if e[0] < span.end_char and span.start_char < e[1]), (0, 0, ""))
    same = (start, end) == (span.start_char, span.end_char)
    if label in PLACE_LABELS:
        return odds + (SAME_PLACE if same else OTHER_EXTENT)
    # The large pipeline does not read hashtags, and misses much in lower case, so its usual view counts.
    if span.text.islower() or any(tag.start <= span.start < tag.end for tag in span.doc.spans[HASHTAGS]):
        return odds + usual.get(key_of(span.text), 0.0)
    return odds + (NO_ENTITY if not label else OTHER_ENTITY.get(label, NEVER_A_PLACE) if same else PART_OF_A_NAME)


def load_draft(path: Path) -> Language:
    settings = {"threshold": 0.05, "crf_share": 0.3, "screen": 0.002}
    return spacy.load(
        path, enable=["geo_hashtags", "geo_transformer"], config={"components": {"geo_transformer": settings}}
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("corpus", type=Path, help="the project's corpus folder")
    parser.add_argument("draft", type=Path, help="a pipeline with geo_transformer")
    parser.add_argument("teacher", help="a pipeline with OntoNotes' entities, such as en_core_web_trf")
    parser.add_argument("output", type=Path)
    parser.add_argument("--bfloat16", choices=("true", "false"), default="false")
    args = parser.parse_args()
    banned = banned_posts(args.assets, args.corpus)
    distinct = {fingerprint(text): text for text in read_texts(args.assets)}
    texts = list(telling([text for key, text in distinct.items() if key not in banned]))
    teacher = spacy.load(args.teacher, exclude=["tagger", "parser", "lemmatizer", "attribute_ruler"])
    draft = load_draft(args.draft)
    write(args.output, list(agreed(draft, entities(teacher, texts, args.bfloat16 == "true"))), draft)


if __name__ == "__main__":
    main()
