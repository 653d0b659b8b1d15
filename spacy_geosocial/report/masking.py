"""Hiding how to reach people, in a page that is made to be passed on. In doubt, it hides too much."""

from collections.abc import Iterable, Iterator
from functools import cache

import regex

_NAME = r"\w(?:[.+\-]?\w){0,63}+"
_AT, _DOT = (rf"(?i:\ ?[\[({{]{word}[\])}}]\ ?)" for word in ("at", "dot"))
_EMAIL = rf"""(?<!\w){_NAME}(?:
    (?:[@＠]|%40|{_AT}){_NAME}(?:{_DOT}{_NAME})*
  | (?i:\ (?:at|[@＠])\ ?(?:gmail|yahoo|hotmail|outlook|icloud|aol|proton(?:mail)?)(?:\.|\ dot\ )[a-z.]{{2,6}}\b)
)"""
_SITES = (
    "twitter x instagram instagr facebook fb m threads tiktok snapchat youtube twitch linkedin reddit bsky t wa signal "
    "whatsapp telegram venmo paypal cash"
)
# All of the path, since each site puts the account's name somewhere else in it.
_ACCOUNT = rf"(?i:\b(?:{'|'.join(_SITES.split())})\.(?:com|net|app|me|tv|am)/|(?<![\w/])/?u/)\K[^\s\"”)]++"
_COUNTED = r"""\+?\ (?i:dead|deaths|killed|injured|wounded|missing|casualties|victims|displaced|evacuated|evacuees
    |affected|homeless|people|persons|residents|families|homes|houses|households|customers)\b"""
_STREET = r"""\ (?:[NSEW]\.?\ )?(?:\w+\ ){1,3}?(?i:st|street|ave|avenue|rd|road|blvd|boulevard|dr|drive|ln|lane)\b"""
_HANDLE = rf"""(?:[@＠]|(?<=[/=])%40)(?!\d{{1,5}}{_STREET}|\d\d?(?:[.:]\d\d)?[ap]m\b)  # or it is "at"
    {_NAME}(?:@{_NAME})?
  | (?<![\w.-])[\w-]{{1,63}}[.-]bsky[.-]social\b
"""
_NOT_DIALLED = r"(?<!(?i:\b(?:call\w*|text|sms|dial|ring|tel|ph|phone|cell|mob\w*|contact|hotline|number))\W{0,3}|\+)"
_NORTH_AMERICAN = r"(?:\+?1[-.\ ]?)?(?:\(\d{3}\)\ ?|\d{3}[-.])\d{3}[-.]\d{4}(?![-./]?\d)"
# Figures that have as many digits as a phone number, alone or side by side.
_FIGURE = rf"""
    (?:19|20)\d\d[-/.]\d\d?[-/.]\d\d? | \d\d?[-/.]\d\d?[-/.](?:19|20)\d\d    # a date
  | (?<=_)20[0-3]\d(?:0[1-9]|1[0-2])[0-3]\d                                  # one in a file's name
  | (?:19|20)\d\d\ ?[-–/]\ ?(?:19|20)\d\d                                    # years
  | [1-9]\d{{0,2}}(?:,\d{{3}})++(?:\ ?[-–]\ ?[1-9]\d{{0,2}}(?:,\d{{3}})++)?  # a count, or a range of them
  | [1-9]\d?[.\ ]\d00[.\ ]000
  | [1-9]\d+000\ ?[-–]\ ?[1-9]\d+000 | [1-9]000\ ?[-–]\ ?[1-9]\d*000         # a range of thousands
  | (?=[1-9]){_NOT_DIALLED}(?:
        (?:\d{{1,5}}0\ ?[-–]\ ?[1-9]\d{{1,5}}0 | \d{{5,6}}00 | \d\d?[.\ ]\d{{3}}[.\ ]\d{{3}})(?={_COUNTED})
      | (?P<block>\d\d)\d{{2,3}}[-–/](?P=block)\d{{2,3}}(?={_STREET})        # houses of one block
      | (?:\d{{1,5}}|\d{{2,3}}-\d\d)\ \d{{1,3}}(?=(?i:st|nd|rd|th)\b)        # a house in a numbered street
    )
  | \d{{1,5}}(?=\ {_NORTH_AMERICAN})                                         # a number before a whole phone number
  | \d\d?[.:]\d\d? | -?(?:1[0-7]\d|\d\d?)\.\d{{5,7}}+ | [$£€₹]\d++           # a time or size, a coordinate, a sum
"""
_PHONE = r"\+?\(?\d(?:(?!\ \d\d?(?i:st|nd|rd|th)\b)(?:[\p{Zs}\p{Pd}−._/()]|&nbsp;){0,3}\d){6,}+"
_LETTERED_PHONE = r"\b(?:1[-.\ ])?8\d\d[-.\ ][A-Z\d]{3,4}[-.]?[A-Z]{3,5}\b"
_MASKS = {"email": "[e-mail]", "phone": "[phone]", "handle": "[handle]", "account": "[handle]"}
_WORD = regex.compile(r"[^\W_]+")


@cache
def _pattern() -> "regex.Pattern[str]":
    return regex.compile(
        rf"(?P<email>(?x:{_EMAIL}))|(?P<handle>(?x:{_HANDLE}))|(?P<account>{_ACCOUNT})"
        rf"|(?=[-+(\d$£€₹])(?:(?<![\d.\-])(?!{_NORTH_AMERICAN})(?x:{_FIGURE})(?![.\-]?\d)"
        rf"|(?P<phone>{_LETTERED_PHONE}|{_NORTH_AMERICAN}|{_PHONE}))"
    )


def contact_details(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each phone number, e-mail address and handle is, and what to show in its place."""
    for match in _pattern().finditer(text):
        if mask := _MASKS.get(match.lastgroup or ""):
            yield match.start(), match.end(), mask


def masked(text: str, sources: Iterable[str] = ()) -> str:
    """`sources` are the posts that the text was made from, which may have lost a handle's "@" or half of a number."""
    text = _pattern().sub(lambda match: _MASKS.get(match.lastgroup or "", match[0]), text)
    secret, public = dict[str, str](), set[str]()
    for source in sources:
        for start, end, mask in contact_details(source):
            detail = source[start:end].casefold()
            secret.update(dict.fromkeys([detail.lstrip("@＠"), *_WORD.findall(detail)], mask))
        public.update(_WORD.findall(masked(source).casefold()))
    if not (words := secret.keys() - public):
        return text
    hidden = regex.compile(r"(?<![\w\[])(?<!\[e-)\L<words>(?!\w)", regex.IGNORECASE, words=words, cache_pattern=False)
    return hidden.sub(lambda match: secret.get(match[0].casefold(), _MASKS["handle"]), text)
