"""Which posts a run keeps."""

import re
from collections.abc import Callable, Collection
from datetime import date
from difflib import get_close_matches

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.names import key_of
from spacy_geosocial.lists import Names, comma_separated
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.posts.zones import zone_named
from spacy_geosocial.run.earlier import has_section
from spacy_geosocial.run.filters.keywords import Keywords
from spacy_geosocial.run.filters.languages import Languages
from spacy_geosocial.run.filters.period import Period
from spacy_geosocial.run.filters.within import Within
from spacy_geosocial.situation.classes import CLASSES

Test = Callable[[Annotated], bool]

_WAYS = ("geotag", "mentions", "either", "both")
_REPOST = re.compile(r"""[\s"“]*RT\b[\s:]*[@＠]\w""", re.IGNORECASE)


class Filters:
    """A post must pass every filter that is given, and match any one of that filter's values.

    Called with a record, it says whether to keep it. A value that cannot be used is an error here, and not later.
    """

    def __init__(
        self,
        *,
        within: Names = (),
        by: str = "either",
        keywords: Names = (),
        hashtags: Names = (),
        classes: Names = (),
        languages: Names = (),
        since: str | date | None = None,
        until: str | date | None = None,
        timezone: str | None = None,
        originals: bool = False,
    ) -> None:
        self.classes = comma_separated(classes)
        self._class_keys = frozenset(map(_class_key, self.classes))
        self.needs = ["classes"] if self.classes else []  # the sections that it reads
        # The cheapest first. These read a post's facts and text alone, so they can run before the pipeline.
        self._early: list[Test] = [_is_original] if originals else []
        self._late: list[Test] = [self._has_class] if self.classes else []
        zone_named(timezone)  # a wrong one is an error even with no period
        self.has_period = since is not None or until is not None
        if self.has_period:
            self._early.append(Period(since, until, timezone))
        if terms := comma_separated(keywords) + [f"#{tag.strip().lstrip('#＃')}" for tag in comma_separated(hashtags)]:
            self._early.append(Keywords(terms))
        if areas := [within] if isinstance(within, str) else list(within):
            if by not in _WAYS:
                raise GeosocialError(f"an area cannot be matched by {by!r}; choose from {', '.join(_WAYS)}")
            test = Within(areas)
            self._early += [test.by_geotag] * (by in ("geotag", "both"))
            if by != "geotag":
                self._late.append(test.by_either if by == "either" else test.by_mentions)
                self.needs.append("places")
        if codes := comma_separated(languages):
            self._early.append(Languages(codes))

    def __call__(self, record: Annotated) -> bool:
        return self.passes_early(record) and self.passes_late(record)

    @property
    def has_early(self) -> bool:
        return bool(self._early)

    def passes_early(self, record: Annotated) -> bool:
        return all(test(record) for test in self._early)

    def passes_late(self, record: Annotated) -> bool:
        for section in self.needs:
            if not has_section(record["analysis"], section):
                raise GeosocialError(f"post {record['id']} has no {section} to filter by, and no component gives them")
        return all(test(record) for test in self._late)

    def check_classes(self, known: Collection[str]) -> None:
        """They depend on the pipeline, since a user's classifier may have its own."""
        keys = set(map(_class_key, known))
        for name in self.classes:
            if _class_key(name) not in keys:
                hint = "".join(f"do you mean {close}? " for close in get_close_matches(name.lower(), known, 1))
                raise GeosocialError(f"there is no class {name!r}: {hint}The classes are {', '.join(known)}")

    def _has_class(self, record: Annotated) -> bool:
        return _class_key(record["analysis"]["classes"]["label"]) in self._class_keys


_NAME_OF_TITLE = {key_of(title): key_of(name) for name, title in CLASSES.items()}


def _class_key(name: str) -> str:
    """A class goes by its name, however it is spaced, or by the title that the report shows."""
    return _NAME_OF_TITLE.get(key := key_of(name), key)


def _is_original(record: Annotated) -> bool:
    return not (record.get("repost_of") or _REPOST.match(record["text"]))
