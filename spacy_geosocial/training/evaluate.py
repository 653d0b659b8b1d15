"""Scores a pipeline with regions laid over it on labelled posts: as LNEx did, and by whole posts.

Each line of a file has a "text", its "places", and optionally a "kind". A place has "start", "end" and a "label":
inside, outside or ambiguous. With "lat", "lon" and "km" the answer must lie that near, and with "names" its name must
hold one of them.
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc, Span

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.place import distance_km
from spacy_geosocial.places.spans import PLACE, PLACES
from spacy_geosocial.posts.formats.lines import as_text, open_file
from spacy_geosocial.run.pipeline import load_pipeline

# LNEx's corpus has the second of each.
_LABELS = {
    "inside": "inside",
    "inloc": "inside",
    "outside": "outside",
    "outloc": "outside",
    "ambiguous": "ambiguous",
    "ambloc": "ambiguous",
}


class Gold(NamedTuple):
    start: int
    end: int
    label: str
    circle: tuple[float, float, float] | None  # latitude, longitude and kilometres
    names: list[str]

    def overlaps(self, span: Span) -> bool:
        return span.start_char < self.end and self.start < span.end_char

    def is_exactly(self, span: Span) -> bool:
        """An abbreviation's stop may be in or out."""
        text = span.doc.text
        return span.start_char == self.start and span.text.rstrip(".") == text[self.start : self.end].rstrip(".")

    def is_placed(self, span: Span) -> bool:
        place = PLACE.get(span)
        if self.circle is None or place is None:
            return self.circle is None
        is_named = not self.names or any(name.lower() in place.name.lower() for name in self.names)
        return is_named and distance_km(place.lat, place.lon, *self.circle[:2]) <= self.circle[2]


class LabelledPost(NamedTuple):
    text: str
    kind: str
    places: list[Gold]


def read_labelled(path: Path) -> Iterator[LabelledPost]:
    with open_file(path) as file, as_text(file) as lines:
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    post = json.loads(line)
                    yield LabelledPost(
                        post["text"], post.get("kind", ""), [_gold(post["text"], place) for place in post["places"]]
                    )
            except (ValueError, KeyError, TypeError, AttributeError) as error:
                raise GeosocialError(f"{path}, line {number}: it is no labelled post ({error!r})") from error


def _gold(text: str, place: dict) -> Gold:
    start, end = place["start"], place["end"]
    if not (start >= 0 and end <= len(text) and text[start:end].strip()):
        raise ValueError(f"{start} to {end} is not in the text")
    circle = (float(place["lat"]), float(place["lon"]), float(place["km"])) if "lat" in place else None
    return Gold(start, end, _LABELS[place.get("label", "inside").lower()], circle, place.get("names") or [])


def count_mentions(post: LabelledPost, doc: Doc) -> Counter[str]:
    """Only those inside the area count. What is found at any other is set aside."""
    counts, spans = Counter[str](), list(doc.spans[PLACES])
    for gold in post.places:
        if gold.label != "inside":
            counts["set aside"] += 1
        else:
            counts[
                "exact"
                if any(map(gold.is_exactly, spans))
                else "partial"
                if any(map(gold.overlaps, spans))
                else "missed"
            ] += 1
    counts["spurious"] += sum(not any(gold.overlaps(span) for gold in post.places) for span in spans)
    return counts


def is_right(post: LabelledPost, doc: Doc) -> bool:
    """Every place is found exactly and put where it is, and nothing else is found."""
    spans, wanted = list(doc.spans[PLACES]), [gold for gold in post.places if gold.label != "ambiguous"]
    return len(spans) == len(wanted) and all(
        any(gold.is_exactly(span) and gold.is_placed(span) for span in spans) for gold in wanted
    )


def describe(pairs: Iterable[tuple[LabelledPost, Doc]], by_kind: bool) -> Iterator[str]:
    counts, tried, right = Counter[str](), Counter[str](), Counter[str]()
    for post, doc in pairs:
        counts += count_mentions(post, doc)
        has_places = any(gold.label != "ambiguous" for gold in post.places)
        for group in ("posts with places" if has_places else "posts with none", *[f"  {post.kind}"] * by_kind):
            tried[group] += 1
            right[group] += is_right(post, doc)
    yield ", ".join(f"{counts[name]} {name}" for name in ("exact", "partial", "missed", "spurious", "set aside"))
    # A partial match is half a false positive and half a false negative.
    exact, half = counts["exact"], counts["partial"] / 2
    given, wanted = exact + half + counts["spurious"], exact + half + counts["missed"]
    figures = exact / (given or 1), exact / (wanted or 1), 2 * exact / (given + wanted or 1)
    yield "precision {:.1%}, recall {:.1%}, F1 {:.1%}".format(*figures)
    for group in sorted(tried, reverse=True):
        yield f"{group}: {right[group]} of {tried[group]} all right ({right[group] / tried[group]:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("posts", type=Path, nargs="+", help="JSONL files of labelled posts")
    parser.add_argument("--gazetteer", type=Path, action="append", default=[], metavar="FILE")
    parser.add_argument("--model", default="fast")
    parser.add_argument("--by-kind", action="store_true")
    args = parser.parse_args()
    try:
        nlp = load_pipeline(args.model, args.gazetteer)
        for path in args.posts:
            posts = list(read_labelled(path))
            print(
                path,
                *describe(zip(posts, nlp.pipe(post.text for post in posts), strict=True), args.by_kind),
                sep="\n  ",
            )
    except (GeosocialError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
