"""All that the page shows of a growing collection, as plain data. `assets/data.js` reads it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import tzinfo
from typing import Any

from spacy_geosocial.gazetteer import world
from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.report.areas import within
from spacy_geosocial.report.boundaries import Boundary
from spacy_geosocial.report.entries import FOREIGN, UNCLASSIFIED, Entry, entry_of
from spacy_geosocial.report.map_data import MapData
from spacy_geosocial.report.mentions import Mentions, Reading
from spacy_geosocial.report.needs import URGENT_CLASSES
from spacy_geosocial.report.originals import Original, originals_of
from spacy_geosocial.report.overview import Overview
from spacy_geosocial.report.rising import rising
from spacy_geosocial.report.sharing import Sharing
from spacy_geosocial.report.worklist import worklist
from spacy_geosocial.situation.classes import CLASSES
from spacy_geosocial.situation.digest import Digest, digests_of
from spacy_geosocial.situation.summaries.summarizer import Summarizer

ASIDE = ("donations_volunteering", "sympathy_support", "other_useful", "not_related", FOREIGN)
_TITLES = CLASSES | {FOREIGN: "Other languages", UNCLASSIFIED: "Not classified"}


class Content:
    def __init__(self, atlas: Atlas, sharing: Sharing, boundaries: Sequence[Boundary]) -> None:
        self._sharing = sharing
        self._mentions = Mentions(atlas)
        self._map = MapData(atlas, self._mentions, sharing, boundaries)
        self._digests: list[Digest] = []
        self._entries: list[Entry] = []
        self._areas = Counter[str]()
        self.lacks_concepts = False

    def __len__(self) -> int:
        return len(self._entries)

    def add(self, records: Iterable[Annotated]) -> None:
        for record in records:
            # A pipeline of the user's may find only places.
            self.lacks_concepts |= "concepts" not in record["analysis"]
            digests = digests_of([record | {"analysis": {"concepts": []} | record["analysis"]}])
            self._entries.append(entry_of(record, self._mentions, self._sharing))
            self._digests += digests
            self._areas[record["analysis"].get("area", "world")] += 1

    def data(self, zone: tzinfo) -> dict[str, Any]:
        summarizer = Summarizer(self._digests)
        originals = originals_of(summarizer.groups.values(), self._digests, self._entries)
        times = [int(digest.timestamp) for digest in self._digests if digest.timestamp is not None]
        period = (min(times), max(times)) if times else None
        categories = _categories(originals)
        opening = [name for name in categories if name not in ASIDE]
        # An empty map would pass for an empty input.
        opening = opening if any(post.entry.category in opening for post in originals) else categories
        overview = Overview(originals, self._digests, summarizer, self._sharing)
        numbers = {name: number for number, name in enumerate(categories)}
        return {
            "period": period,
            "area": [(place.name if (place := world().get(area)) else area) for area, _ in self._areas.most_common(3)],
            "classes": [
                {
                    "name": name,
                    "title": _TITLES.get(name) or self._sharing.text(name.replace("_", " ").capitalize()),
                    "isKnown": name in CLASSES,
                    "opens": name in opening,
                    "isUrgent": name in URGENT_CLASSES,
                    "summary": overview.summary(name),
                }
                for name in categories
            ],
            "news": period and overview.news(opening, *period),
            "rising": rising(originals, self._mentions, self._sharing, zone),
            "subEvents": overview.sub_events(),
            "worklist": worklist(originals, self._mentions, period and period[1]),
            "readings": list(map(self._reading, self._mentions.readings)),
            "posts": [
                [entry.parts, time, numbers[entry.category], len(positions) - 1, entry.focus, *entry.origin]
                for positions, entry, time, _ in originals
            ],
            **self._map.of(originals, opening),
        }

    def _reading(self, reading: Reading) -> list[Any]:
        # A place that is known for sure has alternatives too, for whoever must correct it.
        others = [[p.id, ", ".join(filter(None, [self._map.name_of(p), within(p)]))] for p in reading.alternatives]
        return [*reading[:4], others if reading.name else []]


def _categories(originals: Sequence[Original]) -> list[str]:
    """The bundled classes, unless the posts have only a user's own; then any others, and other languages last."""
    found = {post.entry.category for post in originals}
    own = sorted(found - {*CLASSES, FOREIGN})
    bundled = sorted(CLASSES, key=ASIDE.__contains__) if not own or found & CLASSES.keys() else []
    return [*bundled, *own, *[FOREIGN] * (FOREIGN in found)]
