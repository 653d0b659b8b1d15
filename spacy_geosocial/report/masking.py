"""Hiding how to reach people, in a page that is made to be passed on."""

from collections.abc import Iterator
from functools import cache

import regex

from spacy_geosocial.text.patterns import EMAIL, HANDLE

# Figures that have as many digits as a phone number, and are none.
_FIGURE = r"""
    (?:19|20)\d\d[-/.]\d\d?[-/.]\d\d? | \d\d?[-/.]\d\d?[-/.](?:19|20)\d\d    # a date
  | (?:19|20)\d\d\ ?[-–/]\ ?(?:19|20)\d\d                                    # years
  | [1-9]\d{0,2}(?:,\d{3})++ | [1-9]\d{0,2}(?:[.\ ]\d{3})?[.\ ]000           # a count
  | [1-9]\d*00\ ?[-–]\ ?[1-9]\d*00                                           # a range of round figures
  | -?\d{1,3}\.\d{5,7}+ | [$£€₹]\d++ | (?<=/status/)\d++                     # a coordinate, a sum, a post's id
"""
_PHONE = r"\+?\(?\d(?:[\ \u00a0.\-–‑/()]{0,3}\d){6,}+"
_LETTERED_PHONE = r"\b(?:1[-.\ ])?8\d\d[-.\ ][A-Z\d]{3,4}[-.]?[A-Z]{3,5}\b"
# The part of a link that names an account.
_ACCOUNT = r"""
    (?i:\b(?:twitter|x|instagram|facebook|fb|threads|venmo)\.(?:com|net)/(?!i/|p/)
      | \b(?:t|wa|paypal|m)\.me/ | \bbsky\.app/profile/ | \breddit\.com/u(?:ser)?/
      | \blinkedin\.com/in/ | (?<![\w/])/?u/
    )\K@?[\w.\-]++
"""


@cache
def _pattern() -> "regex.Pattern[str]":
    return regex.compile(
        rf"(?P<email>{EMAIL})|(?P<handle>{HANDLE})|(?P<account>(?x:{_ACCOUNT}))"
        rf"|(?<![\d.\-])(?x:{_FIGURE})(?![.\-]?\d)|(?P<phone>{_LETTERED_PHONE}|{_PHONE})"
    )


def contact_details(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each phone number, e-mail address and handle is, and what to show in its place."""
    for match in _pattern().finditer(text):
        if match.lastgroup:
            yield match.start(), match.end(), {"email": "[e-mail]", "phone": "[phone]"}.get(match.lastgroup, "[handle]")
