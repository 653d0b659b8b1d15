"""Hiding how to reach people, in a page that is made to be passed on. In doubt, it hides too much."""

from collections.abc import Iterator
from functools import cache

import regex

_NAME = r"\w(?:[.+\-]?\w){0,63}+"
_EMAIL = rf"(?<!\w){_NAME}[@＠]{_NAME}"
_HANDLE = rf"[@＠]{_NAME}(?:@{_NAME})?"
_SITES = (
    "twitter x instagram facebook fb m threads tiktok snapchat youtube twitch linkedin reddit bsky t wa signal "
    "whatsapp venmo paypal cash"
)
# All of the path, since each site puts the account's name somewhere else in it.
_ACCOUNT = rf"(?i:\b(?:{'|'.join(_SITES.split())})\.(?:com|net|app|me|tv)/|(?<![\w/])/?u/)\K[^\s\"”)]++"
# Figures that have as many digits as a phone number, alone or side by side.
_FIGURE = r"""
    (?:19|20)\d\d[-/.]\d\d?[-/.]\d\d? | \d\d?[-/.]\d\d?[-/.](?:19|20)\d\d    # a date
  | (?:19|20)\d\d\ ?[-–/]\ ?(?:19|20)\d\d                                    # years
  | [1-9]\d{0,2}(?:,\d{3})++ | [1-9]\d?[.\ ]\d00[.\ ]000                     # a count
  | [1-9]\d+000\ ?[-–]\ ?[1-9]\d+000 | [1-9]000\ ?[-–]\ ?[1-9]\d*000         # a range of thousands
  | \d\d?[.:]\d\d? | -?(?:1[0-7]\d|\d\d?)\.\d{5,7}+ | [$£€₹]\d++             # a time or size, a coordinate, a sum
"""
_PHONE = r"\+?\(?\d(?:(?:[\p{Zs}\p{Pd}−._/()]|&nbsp;){0,3}\d){6,}+"
_LETTERED_PHONE = r"\b(?:1[-.\ ])?8\d\d[-.\ ][A-Z\d]{3,4}[-.]?[A-Z]{3,5}\b"
_MASKS = {"email": "[e-mail]", "phone": "[phone]", "handle": "[handle]", "account": "[handle]"}


@cache
def _pattern() -> "regex.Pattern[str]":
    return regex.compile(
        rf"(?P<email>{_EMAIL})|(?P<handle>{_HANDLE})|(?P<account>{_ACCOUNT})"
        rf"|(?<![\d.\-])(?x:{_FIGURE})(?![.\-]?\d)|(?P<phone>{_LETTERED_PHONE}|{_PHONE})"
    )


def contact_details(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each phone number, e-mail address and handle is, and what to show in its place."""
    for match in _pattern().finditer(text):
        if match.lastgroup:
            yield match.start(), match.end(), _MASKS[match.lastgroup]
