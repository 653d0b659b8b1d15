"""The terms of each mood: ours, or the user's from a table or from a text file for each mood."""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from unicodedata import normalize

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.packed import BUNDLED
from spacy_geosocial.posts.formats.lines import as_text, numbered_lines, open_file
from spacy_geosocial.posts.records import listed
from spacy_geosocial.trends.table_numbers import number_in
from spacy_geosocial.trends.tables import Table, read_table

MOST_MOODS = 20
_TERM_COLUMNS = ("term", "terms", "word", "words", "phrase", "keyword", "lemma")
_MOOD_COLUMNS = ("mood", "emotion", "affect", "category", "label", "sentiment")
_FLAGS = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
_SYNSET = re.compile(r"^[nvar]#\w\d+\s")
_JOINED = re.compile(r"(?<=[^\W\d_]{2})_|_(?=[^\W\d_]{2})")  # not the _ of an emoticon
_BETWEEN_TERMS = re.compile(r"[,\t\n]|(?<=\w);")


@dataclass(frozen=True)
class MoodLists:
    """Forms that are joined by "/" count as one term. With `stem`, a term stands for all words of its stem."""

    terms: Mapping[str, Sequence[str]]
    stem: bool = True
    neutral: Sequence[str] = ()  # phrases that hold a term and show no mood
    labels: str = "the user's"

    def __post_init__(self) -> None:
        if not 0 < len(self.terms) <= MOST_MOODS:
            raise GeosocialError(f"the lists have {len(self.terms):,} moods, and may have 1 to {MOST_MOODS}")
        for name, terms in self.terms.items():
            if isinstance(terms, str) or not len(terms):
                raise GeosocialError(f"the mood {name!r} needs a list of terms")


@cache
def bundled_lists() -> MoodLists:
    data = tomllib.loads((BUNDLED / "moods.toml").read_text(encoding="utf-8"))
    terms = {name: _terms_in(text) for name, text in data["moods"].items()}
    return MoodLists(terms, data["stem"], _terms_in(data["neutral"]), data["labels"])


def list_files(paths: Iterable[Path | str]) -> list[Path]:
    """A folder stands for its text files."""
    files: list[Path] = []
    for path in map(Path, paths):
        found = sorted(filter(_is_one_list, path.iterdir())) if path.is_dir() else [path]
        if not found:
            raise GeosocialError(f"{path}: it holds no lists, such as joy.txt")
        files += found
    return files


def read_mood_lists(*paths: Path | str, encoding: str | None = None) -> MoodLists:
    """From tables of terms and moods, and from text files named after their moods, as WordNet-Affect's are."""
    files = list_files(paths)
    texts = {file: _text_of(file, encoding) for file in files if file.suffix.lower() == ".txt"}
    texts = {file: text for file, text in texts.items() if not _is_table(text)}
    by_synset = any(_JOINED.search(text) or _SYNSET.match(text) for text in texts.values())
    terms: dict[str, list[str]] = {}
    for file in files:
        if file in texts:
            pairs = [(term, file.stem) for term in _listed_terms(file, texts[file], by_synset)]
        else:
            pairs = _tabled_terms(read_table(file, encoding, "lists-", (*_TERM_COLUMNS, *_MOOD_COLUMNS)))
        for term, name in pairs:
            terms.setdefault(normalize("NFKC", name).lower(), []).append(_JOINED.sub(" ", normalize("NFC", term)))
    return MoodLists(terms)


def _is_one_list(path: Path) -> bool:
    is_note = path.name.lower().startswith((".", "readme", "licen"))
    return path.suffix.lower() == ".txt" and not is_note


def _is_table(text: str) -> bool:
    """Lexicons with a column of moods are often called .txt too."""
    lines = list(filter(None, text.lower().splitlines()))
    has_header = any({*_MOOD_COLUMNS} & {*cells} and {*_TERM_COLUMNS} & {*cells} for cells in map(_terms_in, lines[:5]))
    return has_header or 2 * sum("\t" in line and not _SYNSET.match(line) for line in lines) > len(lines)


def _terms_in(text: str) -> list[str]:
    return list(filter(None, map(str.strip, _BETWEEN_TERMS.split(text))))


def _text_of(file: Path, encoding: str | None) -> str:
    try:
        with open_file(file) as opened:
            lines = numbered_lines(as_text(opened, encoding), "name its encoding, as in --lists-encoding cp1252")
            return "\n".join(line.strip() for _, line in lines if not line.startswith("# "))
    except GeosocialError as error:
        raise GeosocialError(f"{file}: {error}") from error


def _listed_terms(file: Path, text: str, by_synset: bool) -> list[str]:
    """Where phrases are joined by _, a space parts two terms."""
    terms = _terms_in("\n".join(_SYNSET.sub("", line) for line in text.splitlines()))
    if not terms:
        raise GeosocialError(f"{file}: it has no terms")
    if by_synset:
        return [word for term in terms for word in term.split()]
    if 3 * sum(len(term.split()) > 2 for term in terms) > len(terms) and "," not in text:
        cause = "its lines may be phrases or several terms: put commas between terms, or _ inside phrases"
        raise GeosocialError(f"{file}: {cause}")
    return terms


def _tabled_terms(table: Table) -> list[tuple[str, str]]:
    term, name = table.find(None, _TERM_COLUMNS), table.find(None, _MOOD_COLUMNS)
    if table.columns == ["column 1", "column 2", "column 3"] and _flags(table, "column 3"):
        term, name = table.columns[:2]  # with no header
    if not (term and name):
        raise table.error(None, f"it needs columns called term and mood, and has {listed(table.columns)}")
    # Some lexicons have a row for every word with every mood, and a 0 where the two do not go together.
    for column in table.columns:
        if column not in (term, name) and (flags := _flags(table, column)):
            table = table.rows(row for row, flag in enumerate(flags) if flag)
    pairs = list(zip(table.texts(term), table.texts(name), strict=True))
    for row, pair in enumerate(pairs):
        if not all(pair):
            raise table.error(row, "it needs both a term and a mood")
    return pairs


def _flags(table: Table, column: str) -> list[bool]:
    """For each row, if the column says yes or no. An empty cell says no."""
    texts = table.texts(column)
    if texts == list(map(str, range(len(texts)))):  # the rows' numbers
        return []
    flags = [_flag(text) if text else False for text in texts]
    stated = [flag for flag, text in zip(flags, texts, strict=True) if text]
    if not {True, False} <= set(stated) or 2 * stated.count(None) >= len(stated):
        return []
    if None in flags:
        row = flags.index(None)
        raise table.error(row, f"{texts[row][:40]!r} in {column!r} is neither 0 nor 1: mend it, or remove the column")
    return list(map(bool, flags))


def _flag(text: str) -> bool | None:
    plain = normalize("NFKC", text).lower()
    number = number_in(plain, "," if "," in plain else ".")
    return _FLAGS.get(plain if number is None else f"{number:g}")
