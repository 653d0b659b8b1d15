"""A record's values in the types that a post needs. A value of the wrong type counts as missing."""

import re
from typing import Any

from spacy_geosocial.posts.post import Reference

Fields = dict[str, Any]

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")  # left by exports that cut a post in the middle of an emoji
_AS_A_SPREADSHEET_HAS_IT = re.compile(r"""^'|^="|['"]$|(?<=\d)\.0$""")  # '123', ="123" and 123.0
_ROUNDED_ID = re.compile(r"\d(?:[.,]\d+[eE]\+?|[eE]\+)\d+")
_HANDLE = re.compile(r"@(?<![\w/.]@)(\w+(?:[.-]\w+)*(?:@\w+(?:[.-]\w+)+)?)")
_PRINTED_BYTES = re.compile(r"""b(['"])((?:(?!\1)[ -\[\]-~]|\\[\\'nrt]|\\x[0-9a-f]{2})*+)\1\s*""")
_RETWEETED = re.compile(r"RT @(\w+):")
# Twitter has old codes for Indonesian and Hebrew, and others for posts with no words.
_LANGUAGES = {"in": "id", "iw": "he", "eng": "en", "english": "en"}
_LANGUAGES |= dict.fromkeys("und zxx art qam qct qht qme qst na nan".split(), "")


def as_object(value: Any) -> Fields:
    return value if type(value) is dict else {}


def as_objects(value: Any) -> list[Fields]:
    return [item for item in value if type(item) is dict] if value and type(value) is list else []


def as_text(value: Any) -> str:
    if type(value) is not str:
        return str(value) if type(value) in (int, float) else ""
    return value if value.isascii() else _HALF_CHARACTER.sub("\ufffd", value)


def unprinted(cell: Any) -> Any:
    """A script that saves `text.encode()` in Python 3 writes b'...', with escapes."""
    if type(cell) is str and cell[:1] == "b" and (printed := _PRINTED_BYTES.fullmatch(cell)):
        return printed[2].encode().decode("unicode_escape").encode("latin-1").decode(errors="backslashreplace")
    return cell


def as_name(value: Any) -> str | None:
    return (as_text(value).strip() or None) if value else None


def as_id(value: Any) -> str:
    text = f"{value:E}" if type(value) is float and value >= 2**53 else as_text(value)
    return text if text.isalnum() else _AS_A_SPREADSHEET_HAS_IT.sub("", text.strip())


def is_rounded(an_id: str) -> bool:
    """As 1.77E+18 is. Different posts or authors would share it."""
    return bool(_ROUNDED_ID.fullmatch(an_id))


def as_language(value: Any) -> str | None:
    code = as_text(value).strip().lower().replace("_", "-").partition("-")[0]
    return _LANGUAGES.get(code, code if code.isalpha() and len(code) in (2, 3) else "") or None


def as_reference(post_id: Any, author: Any) -> Reference | None:
    if not (post_id or author):
        return None
    return Reference(None if is_rounded(post_id := as_id(post_id)) else post_id or None, as_name(author))


def names_in(objects: Any, key: str) -> tuple[str, ...]:
    return (
        tuple(dict.fromkeys(filter(None, [as_name(item.get(key)) for item in as_objects(objects)]))) if objects else ()
    )


def handles_in(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_HANDLE.findall(text))) if "@" in text else ()


def retweeted_in(text: str) -> Reference | None:
    """For exports in which only the text tells of it."""
    found = _RETWEETED.match(text)
    return Reference(None, found[1]) if found else None


def unescaped(value: Any) -> str:
    """Twitter and Reddit escape these three, and no others."""
    text = as_text(value)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&") if "&" in text else text
