"""Fitting a region's names in among the spans that a recogniser found."""

from collections.abc import Sequence

from spacy_geosocial.gazetteer import world
from spacy_geosocial.gazetteer.names import key_of
from spacy_geosocial.gazetteer.regions.forms import Form
from spacy_geosocial.gazetteer.regions.wording import SPELLINGS
from spacy_geosocial.places.cues import CUES
from spacy_geosocial.places.local.odds import OF_A_STREET, ROLES, Match

Found = tuple[int, int, float]
RECOGNISED_ODDS = 1.5  # for a full name that holds a recogniser's span
LEAST_TOWN = 3.5  # in prominence


def merge(words: list[str], found: list[Found], matches: Sequence[Match]) -> list[Found]:
    """The longest likely names are added, and take the place of spans that are a part of one or a run of several."""
    recognised = {index: span for span in found for index in range(*span[:2])}
    likely = []
    for match in matches:
        spans = {recognised[index] for index in range(match.start, match.end) if index in recognised}
        holds = any(match.start <= start and end <= match.end for start, end, _ in spans)
        if (odds := match.odds + RECOGNISED_ODDS * (holds and not match.meaning.is_bare)) > 0:
            likely.append(match._replace(odds=odds))
    if not likely:
        return found
    chosen: dict[int, Match] = {}
    for match in sorted(likely, key=lambda match: (match.start - match.end, -match.odds)):
        if chosen.keys().isdisjoint(range(match.start, match.end)):
            chosen.update(dict.fromkeys(range(match.start, match.end), match))
    kept, added = [], set(chosen.values())
    for span in found:
        rest = _rest_of(words, span, chosen)
        kept += [span] if rest is None else rest
        if rest is None:
            added.difference_update(map(chosen.get, range(*span[:2])))
    return kept + [(match.start, match.end, round(1 / (1 + 10**-match.odds), 4)) for match in added]


def _rest_of(words: list[str], span: Found, chosen: dict[int, Match]) -> list[Found] | None:
    """What is left of a recogniser's span beside the names in it; None where it is one name, and stays."""
    start, end, score = span
    rivals = {chosen[index] for index in range(start, end) if index in chosen}
    if not rivals or any((match.start, match.end) == (start, end) for match in rivals):
        return None
    if any(match.start <= start and end <= match.end for match in rivals):
        return []
    weak = (match for match in rivals if match.meaning.is_bare or match.meaning.sense.form == Form.ENDING)
    if not all(match.crosses for match in weak):
        return None
    left = [
        index for index in range(start, end) if index not in chosen and not _is_filler(words[index], index == start)
    ]
    if not left:
        return []
    # "High St Columbus" is two names; "High Street Baptist Church" is one.
    name = key_of("".join(words[left[0] : end]))
    follows_street = all(match.meaning.is_street and match.end <= left[0] for match in rivals)
    is_town = name not in CUES and any(sense.prominence > LEAST_TOWN for sense in world().senses(name))
    return [(left[0], end, score)] if follows_street and is_town else None


def _is_filler(token: str, is_first: bool) -> bool:
    """A heading is, as in "High St north". But "W 57th St" and "7th Ave NW" are other streets than the map's."""
    is_heading = SPELLINGS.get(key_of(token)) in ("n", "s", "e", "w") and not (is_first and token[0].isupper())
    return is_heading or token.lower() in ROLES or token.lower() in OF_A_STREET or not token[0].isalpha()
