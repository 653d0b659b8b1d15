"""Checking a span's offsets against the words that it quotes."""

from spacy_geosocial.training.formats.marked import fault, quoted


def is_at(text: str, start: int, end: int, words: str) -> bool:
    return text[start:end].split() == words.split()


def checked(text: str, start: int, end: int, words: str | None, where: str) -> tuple[int, int]:
    """Tools in JavaScript count an emoji as two characters. Such offsets are mended where the `words` prove it."""
    if 0 <= start <= end <= len(text) and (words is None or is_at(text, start, end, words)):
        return start, end
    if words is not None and 0 <= start <= end:
        units = text.encode("utf-16-le")
        first, last = (len(units[: 2 * edge].decode("utf-16-le", "ignore")) for edge in (start, end))
        if 2 * end <= len(units) and is_at(text, first, last, words):
            return first, last
    if not 0 <= start <= end <= len(text):
        raise fault(where, f"{quoted(start)} to {quoted(end)} is no span of a text of {len(text)} characters")
    raise fault(where, f"the text from {start} to {end} is {quoted(text[start:end])}, and not {quoted(words)}")
