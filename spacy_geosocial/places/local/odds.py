"""The odds, in tenfolds, that some words of a post mean the region's place of that name."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from spacy_geosocial import packed
from spacy_geosocial.gazetteer.matcher import POSSESSIVES
from spacy_geosocial.gazetteer.names import key_of
from spacy_geosocial.gazetteer.regions.forms import Form
from spacy_geosocial.gazetteer.regions.store import LocalSense, Region
from spacy_geosocial.gazetteer.regions.wording import DIRECTIONS, ROADS, SITES, SPELLINGS, WAYS
from spacy_geosocial.memo import Memo
from spacy_geosocial.places.cues import CUES
from spacy_geosocial.places.street_cues import ALONG, HEADINGS, NOT_WHERE
from spacy_geosocial.text import word_classes
from spacy_geosocial.text.lexicon import english

NAME_PRIOR = -3.5  # that a word of a post begins one of the region's names
LIKELIEST_NAME = -3.2  # a list of ten shelters does not make each a hundred times likelier than a street
UNKNOWN_RARITY = 8.0
COMMON_ACRONYM = 5.2
A_RARE_NAME = 5.8
_ON_SOMEONE = frozenset("waiting wait shame come cheating hating picking checking check rely relying hold".split())
USERS_OWN = 0.7  # a place that users have listed themselves is one that their posts speak of
_COUNTS = frozenset("one two three four five six".split())
LEAST_LIKENESS, MOST_LIKENESS = -2.5, 1.5
A_CITYS_NAMES = 4.0  # in tenfolds. Among more than that, almost any word is the short name of something.
_FORM_ODDS = {Form.OLD: -0.3, Form.CONTRACTION: -0.6, Form.ACRONYM: -0.8, Form.ENDING: -1.0, Form.BARE: -1.5}
# Whole words, which are something else in most posts: "a long way".
_PLAIN_WAYS = frozenset("way row loop walk path bypass".split())

# What a word does beside a name.
_ROLES = {
    "along": " ".join(ALONG),
    "at": "at @ near nr between btwn behind outside opposite past via",
    "to": "in to from into by around toward towards up of across through thru over under approaching",
    "road": " ".join(HEADINGS)
    + " exit ramp closed closure closures blocked flooded reopened avoid detour traffic crash accident wreck gridlock "
    "stuck driving slow jammed pothole potholes underpass overpass",
    "determiner": "a an my your our his her their every any no another",
    "the": "the",
    "joint": "and & &amp; / , or + n x",
    # After one of these the name has ended, and is no part of "high alert" or "5th floor".
    "free": "is was are were has have had will just still now right rn again today tonight tomorrow yesterday this all "
    "for with but so because bc if when where while after before until since due as it its i we they you he she pls "
    "please lol smh rt already always never looks last next got gets can ca wo does do did not like than that then",
}
ROLES = {word: role for role, words in reversed(_ROLES.items()) for word in words.split()}
_BEFORE_A_STREET = {"along": 1.8, "at": 1.3, "to": 0.5, "road": 1.0, "determiner": -2.0, "title": -3.0}
_BEFORE_A_SITE = _BEFORE_A_STREET | {"along": 0.3, "to": 1.3, "road": 0.5}
OF_A_STREET = frozenset("corner intersection junction block off".split())
_MONTHS = frozenset("january february march april may june july august september october november december".split())
_HOUSE_NUMBER = re.compile(r"\d{2,5}[a-z]?|\d{2,3}-\d\d")


class Meaning(NamedTuple):
    """What a key of the region stands for at best."""

    region: Region
    words: tuple[str, ...]
    sense: LocalSense
    log_chance: float
    streets: tuple[int, ...]  # the rows of the streets that it may mean, and of the buildings
    sites: tuple[int, ...]
    is_users_own: bool

    @property
    def is_street(self) -> bool:
        return self.sense.kind == "street"

    @property
    def is_bare(self) -> bool:
        """No word of it says that it is a place."""
        return self.sense.form == Form.BARE or len(self.words) == 1


class Match(NamedTuple):
    start: int
    end: int
    odds: float
    own_odds: float  # less what the words before it add, which a crossing's two streets share
    meaning: Meaning
    crosses: bool = False


class Word(NamedTuple):
    key: str
    role: str | None
    rarity: float
    in_dictionary: bool
    is_capitalised: bool
    is_personal: bool  # it is mostly the name of a person or a brand


class Odds:
    def __init__(self) -> None:
        self._lexicon = english()
        self._classes = word_classes.WordClasses(packed.Packed(word_classes.BUNDLED_CLASSES, *word_classes.FORMAT))
        self.word = Memo(self._word_of).__getitem__

    def _word_of(self, token: str) -> Word:
        key, role = key_of(token), ROLES.get(token.lower())
        if not key or token in POSSESSIVES:
            return Word("", role or ("possessive" if key else "mark"), 0.0, False, False, False)
        rarity, in_dictionary = self._lexicon.look_up(key)
        if key[0].isdigit():
            rarity = 2 + 0.8 * sum(map(str.isdigit, key)) + 1.5 * (not key.isdigit())
        usage = self._classes.get(key)
        is_personal = usage is not None and usage.capitals >= 3 and usage.placeness <= 3
        role = role or ("title" if CUES.get(token.lower()) in ("title", "storm") else None)
        return Word(key, role, rarity or UNKNOWN_RARITY, in_dictionary, token[0].isupper(), is_personal)

    def of_name(self, tokens: Sequence[str], meaning: Meaning) -> float:
        """How much likelier the words are in the region's model than in English, and what their form adds."""
        words = [word for word in map(self.word, tokens) if word.key]
        rarity, pairs = words[0].rarity, [self._lexicon.pair_rarity(a.key, b.key) for a, b in pairwise(words)]
        for before, word, pair in zip(words, words[1:], pairs, strict=False):
            rarity += min(word.rarity, pair - before.rarity) if pair else word.rarity
        odds = min(rarity + min(meaning.log_chance, LIKELIEST_NAME) + NAME_PRIOR, MOST_LIKENESS)
        least = (
            LEAST_LIKENESS
            - max(meaning.region.model.log_names - A_CITYS_NAMES, 0)
            - 0.7 * (meaning.is_bare and meaning.sense.kind == "poi" and words[0].in_dictionary)
        )
        odds = max(odds + _FORM_ODDS.get(meaning.sense.form, 0), least) + USERS_OWN * meaning.is_users_own
        is_phrase = pairs and all(pairs) and tokens[-1].islower() and not meaning.is_users_own
        if is_phrase and (not meaning.is_street or words[0].key in _COUNTS):
            odds -= 2.5  # "the dining hall", "one lane"
        is_plain = len(meaning.words) > 1 and meaning.words[-1] not in SITES and tokens[0].islower()
        if is_plain and not (meaning.is_street or meaning.is_users_own):
            odds -= 2 * all(word.in_dictionary for word in words)  # "compare prices", where a shop has that name
        return self._with_form(odds, tokens, words, meaning, rarity)

    def _with_form(
        self, odds: float, tokens: Sequence[str], words: list[Word], meaning: Meaning, rarity: float
    ) -> float:
        """An acronym, a bare name, a street's type and a road's number each say their own."""
        *first, last = meaning.words
        if meaning.sense.form == Form.ACRONYM and not first:
            # "IMO" is no building, whatever its initials. A university's are its usual name.
            renown = min(meaning.sense.prominence - 3, 0.8) / 0.8 * (meaning.sense.kind == "poi")
            odds -= 3 * (rarity < COMMON_ACRONYM - renown)
            return odds + (1.5 if len(last) > 3 else 2.5 * max(renown, 0) - 1.2) * tokens[0].isupper()
        if meaning.sense.form == Form.ACRONYM and tokens[0].isupper():
            return odds + 2  # "IS 192"
        if meaning.is_bare:
            odds += 0.6 * max(meaning.sense.prominence - 3.6, 0) * meaning.is_street
            # "Andrew Jackson" is a man before he is a school, and "Walgreens" is always a shop.
            odds -= words[0].is_personal * (1.6 if len(words) > 1 and first else 0.5 * (meaning.sense.kind != "poi"))
            return odds - tokens[-1].isdecimal() - 2 * (len(tokens[-1]) == 1)
        if "a" in (tokens[0], tokens[-1]) or tokens[-1] in _COUNTS:
            return odds - 5  # "a street" and "shelter one more", where the map has A Street and Shelter 1
        if last in DIRECTIONS and len(first) > 1:
            last = first[-1]
        if last in ROADS or last in WAYS:
            is_abbreviated = last not in _PLAIN_WAYS and any(word.key == last for word in words[1:])
            return odds + (3.2 if is_abbreviated else 2.6 if last in ROADS else 1.0)
        if meaning.is_street and meaning.words[-1 - (len(last) == 1)].isdecimal():
            # A route, unless as in "gave us 23" or "an M1 laptop".
            is_doubtful = (
                tokens[0] in ("i", "us", "oh")
                if len(tokens) == 2
                else len(tokens) == len(first[0]) == 1 and first[0] != "i"
            )
            return odds + (1.5 if is_doubtful else 3.0)
        return odds + 0.8 * (last in SITES)

    def of_lead(self, tokens: Sequence[str], start: int, meaning: Meaning, cased: bool) -> float:
        """What the words before it add. A `cased` post uses capitals as usual."""
        before = [self.word(token) for token in tokens[max(start - 4, 0) : start] if token != "#"]
        has_the = bool(before) and before[-1].role == "the" and bool(before.pop())
        *earlier, last = before or [self.word(".")]
        first = self.word(tokens[start])
        of_a_person = meaning.is_bare and first.rarity < A_RARE_NAME and (first.is_personal or first.in_dictionary)
        if (
            last.key == "on"
            and earlier
            and (earlier[-1].key in NOT_WHERE or (of_a_person and earlier[-1].key in _ON_SOMEONE))
        ):
            return 0.0
        if last.key in ("to", "from", "by") and of_a_person:
            return 0.3  # "I talked to Maria"
        if last.role is None and last.is_capitalised and cased and meaning.is_bare and start > 1 and not has_the:
            return -1.5  # the end of a longer name
        if not meaning.is_street:
            if (
                last.role is None
                and not has_the
                and meaning.sense.form != Form.ACRONYM
                and meaning.sense.kind == "poi"
                and len(meaning.words) < 3
                and meaning.words[-1] not in SITES
            ):
                return -3.0  # "craving McDonald's" is about the food
            return (0.3 if last.key == "of" else _BEFORE_A_SITE.get(last.role or "", 0.0)) + has_the * (
                1.0 if tokens[start][0].isupper() else 0.4
            )
        lead = _BEFORE_A_STREET.get(last.role or "", 0.0)
        if (
            last.key == "of"
            and earlier
            and (earlier[-1].key in OF_A_STREET or SPELLINGS.get(earlier[-1].key) in DIRECTIONS)
        ):
            lead = 2.2
        elif has_the and not first.key.isdecimal() and (first.in_dictionary or first.rarity < 5):
            lead -= 1.2  # "the high road", "on the 5th"; but "the 270" and "the Outerbelt"
        elif tokens[start].isdecimal() and meaning.is_bare:
            digits = len(tokens[start])
            lead = 3.2 if (last.key in ("on", "onto") and digits > 1) or (has_the and digits == 3) else lead
        elif start and _HOUSE_NUMBER.fullmatch(tokens[start - 1]):
            lead = 1.6 if earlier and earlier[-1].role == "at" else 0.8
        return lead + (lead > 0 and any(word.role == "road" for word in earlier))

    def of_capitals(self, tokens: Sequence[str], start: int, end: int) -> float:
        own = [self.word(token) for token in tokens[start:end] if token.isalpha()]
        opens_sentence = not start or (self.word(tokens[start - 1]).role == "mark" and tokens[start - 1] != "#")
        if not own or (opens_sentence and len(own) == 1 and own[0].in_dictionary):
            return 0.0
        if own[0].in_dictionary and len(tokens[start]) > 3 and tokens[start].isupper():
            return 0.0  # for emphasis
        if own[0].is_capitalised and own[-1].is_capitalised:
            return 0.5 if opens_sentence and len(own) == 1 and not tokens[start].isupper() else 1.3
        return -0.5 * own[0].in_dictionary

    def of_sequel(self, tokens: Sequence[str], end: int, meaning: Meaning, cased: bool) -> float:
        """What the word after it adds."""
        if end == len(tokens):
            return 0.0
        after = self.word(tokens[end])
        if after.role == "mark":
            return -3.0 * (tokens[end] in "%°$")
        if meaning.is_street and (after.role == "road" or SPELLINGS.get(after.key) in DIRECTIONS):
            # "315 south is jammed"; but "315 South Main" is an address, and "40 south of" a distance.
            then = "".join(tokens[end + 1 : end + 2])
            is_heading = after.key in HEADINGS or (
                after.role is None and then not in (".", "of") and not then.istitle()
            )
            is_route = tokens[end - 1].isdecimal() and len(tokens[end - 1]) > 1
            return 3.6 if is_heading and is_route else 1.5 * (is_heading or after.role == "road")
        if after.key == "closed":
            return 1.0
        if after.key.isdecimal() and tokens[end - 1].lower() in _MONTHS:
            return -3.0  # "on May 20"
        if (
            tokens[end - 1].isdecimal()
            and after.role is None
            and tokens[end].islower()
            and after.key.endswith(("s", "percent"))
        ):
            return -4.5  # "P.S. 33 dollars is too much"
        if after.role == "possessive" or after.key == "of":
            return -1.5 * meaning.is_bare
        if after.role not in (None, "title") or after.key.endswith(("ed", "ing")):
            return 0.0
        # It may be the first word of another name, or of a phrase.
        if tokens[end - 1][-1].isdecimal() and len(tokens[end - 1]) < 4 and tokens[end - 1][0].isalpha():
            return -2.0
        if cased and after.is_capitalised:
            return -2.5 if meaning.is_bare else -0.8
        return -1.3 if meaning.is_bare and not (cased and tokens[end - 1].istitle()) else -0.4
