"""Hiding how to reach people, in a page that is made to be passed on. In doubt, it hides too much."""

from collections.abc import Iterable, Iterator
from functools import cache

import regex

from spacy_geosocial.report.contact_patterns import ACCOUNT, EMAIL, FIGURE, HANDLE, PHONE

_MASKS = {"email": "[e-mail]", "phone": "[phone]", "handle": "[handle]", "account": "[handle]"}
_WORD = regex.compile(r"[^\W_]+")


@cache
def _pattern() -> regex.Pattern[str]:
    return regex.compile(
        rf"(?P<email>{EMAIL})|(?P<handle>{HANDLE})|(?P<account>{ACCOUNT})|{FIGURE}|(?P<phone>{PHONE})", regex.VERBOSE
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
