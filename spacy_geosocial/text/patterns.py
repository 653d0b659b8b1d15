"""What counts as one token. The pattern is applied to runs of text that hold no white space."""

from functools import cache

import regex

# Every repeat that can fail is bounded or possessive, so that no text takes more than linear time.
_LINK_CHARACTER = r"[\p{L}\p{N}\p{M}\-._~:/?#@!$&*+,;=%|]"
_LINK_PART = rf"(?:{_LINK_CHARACTER}|\({_LINK_CHARACTER}{{0,200}}+\))"
_LINK_TAIL = rf"{_LINK_PART}*(?<![.,;:!?*|])"
_LABEL = r"[A-Za-z0-9\-]{1,63}+"
_HOST = rf"{_LABEL}(?:\.{_LABEL}){{1,8}}"
# Without a scheme, "school.west" and "done.it" are words. Only endings that are no English word make a link.
_PLAIN_ENDINGS = "com|org|net|gov|edu|mil|info|io|ly|fm|tv|uk|ca|au|nz|ph|pk|za|de|fr|eu"
_LINK = "|".join(
    [
        rf"(?i:https?://|www\.(?=\w)){_LINK_TAIL}",
        rf"(?:{_LABEL}\.){{1,8}}[a-z]{{2,6}}/(?=\w){_LINK_TAIL}",
        rf"(?:{_LABEL}\.){{1,8}}(?:{_PLAIN_ENDINGS})\b",
    ]
)
_EMAIL = r"(?<!\w)\w(?:[.+\-]?\w){0,63}+@(?:[\w\-]{1,63}+\.){1,8}[A-Za-z]{2,24}\b"
# "@name", Mastodon's "@name@host.org", and Bluesky's "@name.bsky.social". "@name.Thanks" ends at the stop.
_HANDLE = rf"[@＠]\w++(?:(?:[.\-]\w++){{0,4}}@{_HOST}|(?:[.\-][a-z0-9]++){{0,4}}\.(?:social|{_PLAIN_ENDINGS})\b)?"
_ADDRESS_MARKS = frozenset("./@＠")
_HASHTAG = r"(?<!&)[#＃](?![\ufe0f\u20e3])(?=[\d_]{0,40}+\p{L})[\p{L}\p{N}\p{M}_\u200c\u200d]++"
_ENTITY = r"&(?!lt;/?3)(?:amp|lt|gt|quot|apos|nbsp|\#\d{1,6});"
_EMOTICON = "|".join(
    [
        r"(?:<|&lt;)/?3++(?!\d)",
        r">?[:;=]['’]?[\-^]?(?:\)++|\(++|[\]\[|*]|[DPpOoSs/\\](?![\w/]))",
        r"(?<![\w:]):3(?!\w)",
        r"(?<!\w)(?:[\^\-><T;][_]{1,12}+[\^\-><T;]|[oO0][_.][oO]|\^\^|\^\.\^|\\[om]/|\(-?:|[xX]D++)(?!\w)",
    ]
)
_NUMBER = r"\d++(?:[.,:/]\d++)++|\d++(?:-\d++)++"
_INITIALS = r"(?:\p{L}\.){2,8}+(?:\p{Lu}\b)?|\p{L}\.\p{L}\b(?!['’]t)"
_CLITIC = r"(?i:n['’]t|['’](?:s|m|d|re|ve|ll))(?![\p{L}\p{N}])"
_LETTER = r"[\p{L}\p{N}]\p{M}*+[\u200c\u200d]?"
_WORD = rf"(?:{_LETTER})(?:(?!{_CLITIC}|https?://)(?:['’]|(?<=\d)[.,](?=\d))?(?:{_LETTER}))*+"
_ABBREVIATION = r"(?i:st|mt|ft|mr|mrs|ms|dr|jr|vs)\.(?!\.)"
# \X would find flags too, but it counts back over the whole run to pair their halves.
_OTHER = r"\.{2,}+|[!?]{2,}+|-{2,}+|\p{Regional_Indicator}{1,2}|\X"


@cache
def token_pattern() -> regex.Pattern[str]:
    """Compiled on first use: every spaCy pipeline imports this package, whether it uses it or not."""
    before = [_EMAIL, _LINK, _HANDLE, _ENTITY]
    after = [_EMOTICON, _NUMBER, _INITIALS, _ABBREVIATION, rf"(?<=[\p{{L}}\p{{N}}.]){_CLITIC}", _WORD, _OTHER]
    return regex.compile("|".join([*before, f"(?P<hashtag>{_HASHTAG})", *after]))


@cache
def address_pattern() -> regex.Pattern[str]:
    """Email addresses, links and handles, whose parts are no words of a post."""
    return regex.compile("|".join([_EMAIL, _LINK, _HANDLE]))


def without_addresses(text: str, gap: str) -> str:
    """With single spaces. Only the runs that may hold one are searched, which is far faster."""
    return " ".join(run if _ADDRESS_MARKS.isdisjoint(run) else address_pattern().sub(gap, run) for run in text.split())
