"""Whether the sections that a post brings from an earlier run can be used."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from spacy_geosocial.gazetteer import Place
from spacy_geosocial.posts import Post


def has_section(analysis: dict[str, Any], section: str) -> bool:
    """Mentions that no resolver has seen, which would have given an area, are not yet places."""
    if section == "places" and "area" not in analysis and section in analysis:
        return all(found["place"] for found in analysis[section])
    return section in analysis


def _fits(text: str, span: dict[str, Any]) -> bool:
    return text[span["start"] : span["end"]] == span["text"]


_SOUND: dict[str, Callable[[str, Any], bool]] = {
    "places": lambda text, found: all(
        _fits(text, one) and (not one["place"] or Place(**one["place"])) for one in found
    ),
    "hashtags": lambda text, tags: all(_fits(text, tag) for tag in tags),
    "classes": lambda _, classes: isinstance(classes["label"], str) and isinstance(classes["scores"], dict),
}


def damage(post: Post, sections: Iterable[str] = tuple(_SOUND)) -> str | None:
    """What is wrong with the first of those that is unsound. An earlier output may have been edited."""
    for section in sections:
        if section in post.analysis and section in _SOUND:
            with suppress(TypeError, KeyError):
                if _SOUND[section](post.text, post.analysis[section]):
                    continue
            return f"its {section} are damaged, or its text has been edited"
    return None
