"""Scores the pipelines, and any peers, on four corpora that no bundled weight was trained on.

python benchmarks/accuracy.py FOLDER [fast] [accurate] [en_core_web_trf ...]

FOLDER holds conll2003/eng.testb, wnut16/test, lgl/lgl.xml and geowebnews/GWN.xml.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
import spacy
from spacy.language import Language

import spacy_geosocial
from spacy_geosocial.gazetteer import Place
from spacy_geosocial.gazetteer.place import distance_km
from spacy_geosocial.training.corpora import read_columns

NEAR_KM = 161
BINS = 10
_NAME = re.compile(r"(?:[#\s]|the\s)*(.*?)(?:['’]s|[\s.,:;!?'’])*", re.IGNORECASE | re.DOTALL)


class Text(NamedTuple):
    text: str
    places: dict[tuple[int, int], tuple[float, float] | None]


def read_articles(path: Path, lat: str, lon: str) -> Iterator[Text]:
    """Only the toponyms that have coordinates."""
    for article in ElementTree.parse(path).getroot():
        places = {}
        for toponym in article.iter("toponym"):
            if toponym.findtext(lat):
                extent = int(toponym.findtext("start")), int(toponym.findtext("end"))
                places[extent] = float(toponym.findtext(lat)), float(toponym.findtext(lon))
        yield Text(article.findtext("text"), places)


def read_sets(folder: Path) -> dict[str, list[Text]]:
    def tagged(name: str, *tags: str) -> list[Text]:
        return [Text(post.text, dict.fromkeys(post.places)) for post in read_columns(folder / name, tags)]

    return {
        "CoNLL-2003": tagged("conll2003/eng.testb", "LOC"),
        "W-NUT 16": tagged("wnut16/test", "geo-loc", "facility"),
        "LGL": list(read_articles(folder / "lgl/lgl.xml", "gaztag/lat", "gaztag/lon")),
        "GeoWebNews": list(read_articles(folder / "geowebnews/GWN.xml", "latitude", "longitude")),
    }


def comparable(text: str, extents: list[tuple[int, int]]) -> set[tuple[int, int]]:
    """Less what the corpora disagree on: a "#", "the" or possessive, and places that are only part of a hashtag."""
    tags = [tag.span() for tag in re.finditer(r"#\w+", text)]
    names = {_NAME.fullmatch(text, start, end).span(1) for start, end in extents}
    return {(a, b) for a, b in names if not any(x < a and b <= y and (a, b) != (x + 1, y) for x, y in tags)}


def span_f1(nlp: Language, texts: list[Text]) -> float:
    hits = total = 0
    texts = sorted(texts, key=lambda text: len(text.text))
    for (text, places), doc in zip(texts, nlp.pipe((text.text for text in texts), batch_size=16), strict=True):
        found = [(span.start_char, span.end_char) for span in doc.ents if span.label_ in ("GPE", "LOC", "FAC")]
        wanted, given = comparable(text, list(places)), comparable(text, found)
        hits, total = hits + len(wanted & given), total + len(wanted) + len(given)
    return 200 * hits / total


def is_right(place: Place | None, point: tuple[float, float]) -> bool:
    """Sources put an area's point in different spots, so one that is named as such is right anywhere in its radius."""
    if place is None:
        return False
    return distance_km(place.lat, place.lon, *point) <= max(NEAR_KM, place.radius_km * (not place.approximate))


def resolution(nlp: Language, texts: list[Text]) -> tuple[float, float]:
    """Of given mentions: the share that is placed right, and the confidence's expected calibration error."""
    marks = []
    for text, places in texts:
        doc = nlp.make_doc(text)
        spans = [doc.char_span(start, end, "LOC", alignment_mode="expand") for start, end in places]
        doc.spans["places"] = list(filter(None, spans))
        nlp.get_pipe("geo_resolver")(doc)
        for span, point in zip(spans, places.values(), strict=True):
            marks.append((is_right(span._.place, point), span._.confidence or np.nan) if span else (False, np.nan))
    right, confidence = np.array(marks).T
    placed = ~np.isnan(confidence)
    bins = np.minimum(confidence[placed] * BINS, BINS - 1).astype(int)
    return 100 * right.mean(), 100 * np.abs(np.bincount(bins, (right - confidence)[placed])).sum() / placed.sum()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("models", nargs="*", default=list(spacy_geosocial.PIPELINES))
    args = parser.parse_args()
    sets = read_sets(args.folder)
    for model in args.models:
        if model in spacy_geosocial.PIPELINES:
            nlp = spacy_geosocial.load(model)
        else:
            nlp = spacy.load(model, exclude=["tagger", "parser", "lemmatizer", "attribute_ruler", "senter", "tok2vec"])
        for name, texts in sets.items():
            figures = f"F1 {span_f1(nlp, texts):.1f}"
            if nlp.has_pipe("geo_resolver") and any(any(text.places.values()) for text in texts):
                figures += "  resolved {:.1f}  calibration error {:.1f}".format(*resolution(nlp, texts))
            print(f"{Path(model).name:24}{name:12}{figures}", flush=True)


if __name__ == "__main__":
    main()
