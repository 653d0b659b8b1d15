"""WhatsApp's export of a chat, which is text in the phone's language and date format."""

import re
from collections.abc import Iterable, Iterator

from spacy_geosocial.posts.post import Post
from spacy_geosocial.posts.reading import Reading
from spacy_geosocial.posts.records import MAX_RECORD_CHARACTERS, TOO_LONG, Bad, Item, Skip

_MARK = "\u200e"  # iOS puts it before all that the app itself wrote
# The middle of each part of the day that a phone writes beside a 12-hour clock, without dots.
_PARTS_OF_THE_DAY = {
    5.75: "am,上午,午前,오전,vorm,ص,in the morning,da manhã,da madrugada,morgens,凌晨,清晨,早上",
    12: "中午,mittags,noon",
    17.75: "pm,下午,午後,오후,nachm,م,in the afternoon,in the evening,da tarde,abends,傍晚",
    23.75: "at night,da noite,nachts,晚上,半夜",
}
_MIDDLES = {name.replace(" ", ""): hour for hour, names in _PARTS_OF_THE_DAY.items() for name in names.split(",")}
_PART = r"[AaPp]\.?\s?[Mm]\.?|(?:" + "|".join(_PARTS_OF_THE_DAY.values()).replace(",", "|") + r")\.?"
# Android has "25/03/2024, 12:30 - " and iOS "[3/25/24, 12:30:00 PM] ".
_START = re.compile(
    rf"[\ufeff\u200f]*(?P<attached>{_MARK})?(?P<ios>\[)?"
    r"(?P<date>\d{1,4}\u200f?[./-] ?\d\d?\u200f?[./-] ?\d{1,4})\.?[,،]?\s(?:(?:klo|kl\.|à|às|um)\s)?"
    rf"(?:(?P<before>{_PART})\s?)?(?P<clock>\d\d?[:.]\d\d(?:[:.]\d\d)?)(?:\s?(?P<after>{_PART}))?"
    r"(?(ios)\]|\s[-–])\s"
)
# A notice such as 'Ana changed the subject to "Flood: help"' has a colon too.
_AUTHOR = re.compile(r'((?:[^:"“„«\n]|["“][^:"“”\n]{1,30}["”]){1,60}):(?:\s|$)')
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
    date = start["date"].replace(" ", "").replace("\u200f", "")
    if not date.isascii():  # Arabic's own digits
        date = re.sub(r"\d", lambda digit: str(int(digit[0])), date)
    clock = _clock(start["clock"], start["before"] or start["after"])
    name = _UNSEEN.sub("", author[1]).lstrip("~").strip()
    return Post(
        "",
        _UNSEEN.sub("", _PLACEHOLDER.sub("", text)).strip(),
        reading.local_time(f"{date} {clock}"),
        {"date": start["date"], "time": clock, "author": name, "message": whole},
        geotag=reading.point(location[1], location[2]) if location else None,
        author=name or None,
        mentions=tuple(dict.fromkeys(map("".join, _MENTION.findall(text)))) if "@" in text else (),
    )


def _clock(written: str, part_of_the_day: str | None) -> str:
    """On the 24-hour clock."""
    hour, *rest = map(int, re.split("[:.]", written))
    if part_of_the_day and hour <= 12:
        middle = _MIDDLES[re.sub(r"[.\s]", "", part_of_the_day).lower()]
        hour = hour % 12 + 12 * (6 < (hour % 12 - middle) % 24 < 18)
    return ":".join(f"{number:02}" for number in (hour, *rest))
