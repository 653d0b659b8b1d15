"""A post as the page shows it."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.report.masking import contact_details
from spacy_geosocial.report.mentions import Mentions
from spacy_geosocial.report.needs import Request, request_in
from spacy_geosocial.report.sharing import Sharing
from spacy_geosocial.run.corrections.lines import fingerprint

FOREIGN, UNCLASSIFIED = "other_languages", "unclassified"
_REPOST = re.compile(r"\s*RT\s+@(\w+)", re.IGNORECASE)
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"}  # Twitter's exports escape these three


class Entry(NamedTuple):
    parts: list[str | int]  # plain text, and positions in `Mentions.readings`
    focus: int | None  # the reading of the place that it is about
    place: int | None  # and that place
    category: str  # its class, unless it is in a language that the classifier does not know
    is_corrected: bool
    request: Request | None
    author: str | None  # of the words; it is never shown
    id: str
    origin: tuple[str, str, str]  # its fingerprint, its link and a line on its author and language


def entry_of(record: Annotated, mentions: Mentions, sharing: Sharing) -> Entry:
    analysis = record["analysis"]
    request, category = request_in(record), _category(analysis)
    parts, numbers = _marked(record["text"], analysis["places"], mentions, sharing)
    focus = _focus(analysis, numbers)
    if focus is None and (focus := mentions.read_geotag(record, exactly=request is not None)) is not None:
        parts.append(focus)
    language = sharing.text(record["language"]) if category == FOREIGN and record.get("language", "en") != "en" else ""
    byline = " · ".join(filter(None, [record.get("author") if sharing.contacts else None, language]))
    return Entry(
        parts,
        focus,
        None if focus is None else mentions.readings[focus].place,
        category,
        "corrected" in analysis.get("classes", ()),
        request,
        request and _author(record),
        sharing.id(record["id"]) if request else "",
        (fingerprint(record), sharing.link(record.get("link")), byline),
    )


def _author(record: Annotated) -> str | None:
    if marked := _REPOST.match(record["text"]):
        return marked[1].casefold()
    source = record.get("repost_of") or record
    author = source.get("author") or source.get("author_id")
    return str(author).casefold() if author else None


def _category(analysis: dict[str, Any]) -> str:
    classes = analysis.get("classes", {})
    return classes.get("label", UNCLASSIFIED) if analysis.get("english", True) or classes.get("corrected") else FOREIGN


def _marked(
    text: str, found: list[dict[str, Any]], mentions: Mentions, sharing: Sharing
) -> tuple[list[str | int], list[int]]:
    """The text's parts, and the reading of each mention. A name within a contact detail is read, but not shown."""
    masks = [] if sharing.contacts else _masks(text, found)
    masked = {index for start, end, _ in masks for index in range(start, end)}
    extents = [(m["start"], m["end" if masked.isdisjoint(range(m["start"], m["end"])) else "start"]) for m in found]
    numbers = mentions.read(found, [_unescaped(text[start:end]) for start, end in extents])
    marks = [(*extent, number) for extent, number in zip(extents, numbers, strict=True)]
    return list(_parts(text, [*masks, *marks])), numbers


def _masks(text: str, found: list[dict[str, Any]]) -> list[tuple[int, int, str]]:
    # Coordinates look like a phone number.
    points = (m for m in found if m["place"] and m["place"]["id"].startswith("geo:") and not m["place"]["approximate"])
    typed = {index for point in points for index in range(point["start"], point["end"])}
    return [mask for mask in contact_details(text) if not typed.issuperset(range(*mask[:2]))]


def _parts(text: str, edits: list[tuple[int, int, Any]]) -> Iterator[str | int]:
    position, plain = 0, ""
    for start, end, part in sorted(edits, key=lambda edit: edit[:2]):
        plain += _unescaped(text[position:start])
        position = max(position, end)
        if isinstance(part, str):
            plain += part
        else:
            yield from [plain, part] if plain else [part]
            plain = ""
    if plain := plain + _unescaped(text[position:]):
        yield plain


def _focus(analysis: dict[str, Any], numbers: list[int]) -> int | None:
    """Of "Elm St in Tulsa", which are both at Tulsa, the surer."""
    focus = analysis.get("focus") or {}

    def fit(pair: tuple[dict[str, Any], int]) -> tuple[bool, float]:
        return all(pair[0]["place"][key] == focus.get(key) for key in ("id", "lat", "lon")), pair[0]["confidence"]

    placed = [pair for pair in zip(analysis["places"], numbers, strict=True) if pair[0]["place"]]
    return max(placed, key=fit)[1] if placed else None


def _unescaped(text: str) -> str:
    for entity, character in _ENTITIES.items():
        text = text.replace(entity, character)
    return text
