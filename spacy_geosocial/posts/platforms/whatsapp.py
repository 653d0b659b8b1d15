"""WhatsApp's export of a chat, which is text in the phone's language and date format."""

import re
from collections.abc import Iterable, Iterator

from spacy_geosocial.posts.post import Post
from spacy_geosocial.posts.reading import Reading
from spacy_geosocial.posts.records import MAX_RECORD_CHARACTERS, TOO_LONG, Bad, Item, Skip

_MARK = "\u200e"  # iOS puts it before all that the app itself wrote
_HALF = r"[AaPp]\.?\s?[Mm]\.?|[上下]午|午[前後]|오[전후]|vorm\.|nachm\."
_AFTERNOON = ("p", "P", "下", "午後", "오후", "n")
# Android has "25/03/2024, 12:30 - " and iOS "[3/25/24, 12:30:00 PM] ".
_START = re.compile(
    rf"[\ufeff\u200f]*(?P<attached>{_MARK})?(?P<ios>\[)?"
    r"(?P<date>\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4})\.?[,،]?\s(?:(?:klo|kl\.|à|às|um)\s)?"
    rf"(?:(?P<before>{_HALF})\s?)?(?P<clock>\d\d?[:.]\d\d(?:[:.]\d\d)?)(?:\s?(?P<after>{_HALF}))?"
    r"(?(ios)\]|\s[-–])\s"
)
# A notice such as 'Ana changed the subject to "Flood: help"' has a colon too.
_AUTHOR = re.compile(r'([^:"“„«\n]{1,60}):(?:\s|$)')
_PLACEHOLDER = re.compile(
    r"\A(?:<[^<>\n]{1,40}>|null|This message was deleted|You deleted this message)$"
    r"|\A\S{1,100}\.\w{3,4} \([^()\n]{1,40}\)$"  # "IMG-0001.jpg (file attached)"
    r"|<This message was edited>$",
    re.MULTILINE,
)
_LOCATION = re.compile(r"https://maps\.google\.com/\?q=(-?[\d.]+),(-?[\d.]+)")
_MENTION = re.compile(r"@(?:\u2068([^\u2069\n]{1,60})\u2069|(\d{7,15}))")
_UNSEEN = re.compile("[\u200e\u200f\u202a-\u202e\u2068\u2069]")


def starts_message(line: str) -> bool:
    return bool(_START.match(line))


def read_chat(lines: Iterable[tuple[int, str]], reading: Reading) -> Iterator[Item]:
    reading.format = "whatsapp"
    start, parts, size = None, list[str](), 0
    for number, line in lines:
        if found := _START.match(line):
            if start:
                yield _message(start, parts, size, reading)
            start, parts, size, reading.line = found, [], 0, number
            line = line[found.end() :]
        elif not start and line.strip():
            yield Bad(number, "it stands before the first message", line)
        if (size := size + len(line)) <= MAX_RECORD_CHARACTERS:
            parts.append(line.rstrip("\r\n"))
    if start:
        yield _message(start, parts, size, reading)


def _message(start: re.Match[str], lines: list[str], size: int, reading: Reading) -> Item:
    if size > MAX_RECORD_CHARACTERS:
        return Bad(reading.line, TOO_LONG, start[0])
    said = "\n".join(lines).rstrip()
    if not (author := _AUTHOR.match(said)):
        return Skip("service message")
    text = whole = said[author.end() :]
    location = _LOCATION.search(text)
    if start["ios"] and _MARK in text:
        if text.startswith(_MARK) and not (start["attached"] or location):
            return Skip("service message")
        if start["attached"] or text.endswith(">"):
            text = text.rpartition(_MARK)[0]
    half = start["before"] or start["after"]
    clock = start["clock"].replace(".", ":") + ((" PM" if half.startswith(_AFTERNOON) else " AM") if half else "")
    name = _UNSEEN.sub("", author[1]).lstrip("~").strip()
    return Post(
        "",
        _UNSEEN.sub("", _PLACEHOLDER.sub("", text)).strip(),
        reading.local_time(f"{start['date'].replace(' ', '')} {clock}"),
        {"date": start["date"], "time": clock, "author": name, "message": whole},
        geotag=reading.point(location[1], location[2]) if location else None,
        author=name or None,
        mentions=tuple(dict.fromkeys(map("".join, _MENTION.findall(text)))) if "@" in text else (),
    )
