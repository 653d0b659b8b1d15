"""The `geo_normalizer` component."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import compress, count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import regex
import srsly
from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.training import Example

from spacy_geosocial import packed
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.extensions import TokenValue
from spacy_geosocial.gazetteer.atlas import Atlas, atlas_of
from spacy_geosocial.memo import Memo
from spacy_geosocial.text.hashtags import HASHTAGS
from spacy_geosocial.text.normalizing.oov import KIND_OF_LABEL, KINDS_OF_CHANGE, kind_of_change, kind_of_word
from spacy_geosocial.text.normalizing.usage import plain_word, usage
from spacy_geosocial.text.segmenter import Segmenter
from spacy_geosocial.text.words import words_of

if TYPE_CHECKING:
    from spacy_geosocial.text.normalizing.ranking import Ranker

FORMAT_VERSION = 1
OOV = TokenValue("oov")
_WORDLIKE = re.compile(r"[^\W\d_]+(?:['’][a-z]+)?").fullmatch
# The corpus's standard spelling of some slang is a slur, which the author did not write.
_SLUR = re.compile(r"\b(?:nigger|faggot|whore)")
_ONE_TOKEN = regex.compile(r"[\p{L}\p{N}\p{M}]+(?:'(?!(?:t|s|m|d|re|ve|ll)$)\p{L}+)?").fullmatch
_GLUE = frozenset("#＃@＠$_")


class Normalizer:
    """Writes each noisy word's standard form as `token.norm_`, and each unknown one's sort as `token._.oov`."""

    def __init__(self, name: str, atlas: Atlas) -> None:
        self.name = name
        self._atlas = atlas
        self.words: set[str] = set()
        self.replacements: dict[str, str] = {}

    @cached_property
    def _ranker(self) -> Ranker:
        from spacy_geosocial.text.normalizing.ranking import BUNDLED_NORMALIZER, FORMAT, Ranker

        return Ranker(
            packed.Packed(BUNDLED_NORMALIZER, *FORMAT), lambda word: self._atlas.derived(Segmenter).split(word)
        )

    @cached_property
    def _kinds(self) -> Memo[str, str | None]:
        return Memo(self._kind_of)

    @cached_property
    def _kinds_of_change(self) -> Memo[tuple[str, str], str]:
        return Memo(lambda change: kind_of_change(usage(), *change, self._ranker.file.meta["sorts"]), 20_000)

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("name", "_atlas", "words", "replacements")}

    def __call__(self, doc: Doc) -> Doc:
        _forget(doc)
        words = words_of(doc)
        kinds = list(map(self._kinds.__getitem__, words))
        named = _named_tokens(doc)
        norms = self._ranker(words, named)
        if self.words or self.replacements:
            plain = list(map(plain_word, words))
            norms = {index: norm for index, norm in norms.items() if plain[index] not in self.words}
            norms |= {
                n: self.replacements[word]
                for n, word in enumerate(plain)
                if word in self.replacements and n not in named
            }
        for index, norm in norms.items():
            if not _is_part_of_a_word(token := doc[index], words):
                token.norm_, kinds[index] = norm, self._kinds_of_change[plain_word(words[index]), norm]
        for index in compress(count(), kinds):
            if kind := named.get(index, kinds[index]):
                token = doc[index]
                # The "ca" of "can't" and the "gon" of spaCy's "gonna" are no words.
                if index in named or token.whitespace_ or not _is_cut(words, index):
                    OOV.set(token, kind)
        return doc

    def _kind_of(self, token: str) -> str | None:
        word = plain_word(token)
        if len(word) < 2 or not _WORDLIKE(word) or word in self.words or word in ("n't", "rt"):
            return None
        return (
            None
            if usage().of(word).standing or usage().of(word.removesuffix("'s")).standing
            else kind_of_word(usage(), token, self._ranker.file.meta["sorts"])
        )

    def add_words(self, words: Iterable[str]) -> None:
        """Words that are right as they are, in any case."""
        added = {self._one_word(word) for word in ([words] if isinstance(words, str) else words)}
        self.words.update(added)
        self.replacements = {word: norm for word, norm in self.replacements.items() if word not in added}
        vars(self).pop("_kinds", None)

    def add_replacements(self, replacements: Mapping[str, str]) -> None:
        """Each word, in any case, always gets this norm, unless it is in a name or a hashtag."""
        if not isinstance(replacements, Mapping) or not all(
            isinstance(norm, str) and norm.strip() for norm in replacements.values()
        ):
            raise GeosocialError(f"{self.name}: replacements must map each word to a text that is not blank")
        added = {self._one_word(word): " ".join(norm.split()) for word, norm in replacements.items()}
        self.replacements |= added
        self.words -= added.keys()
        vars(self).pop("_kinds", None)

    def _one_word(self, word: Any) -> str:
        if not isinstance(word, str) or not _ONE_TOKEN(plain_word(word.strip())):
            raise GeosocialError(f"{self.name}: {word!r} is not one word of letters and digits, as a token is")
        return plain_word(word.strip())

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        words: list[str] | None = None,
        replacements: dict[str, str] | None = None,
    ) -> None:
        self.add_words(words or ())
        self.add_replacements(replacements or {})

    def to_bytes(self, **_: Any) -> bytes:
        stored = {"version": FORMAT_VERSION, "words": sorted(self.words), "replacements": self.replacements}
        return srsly.json_dumps(stored).encode()

    def from_bytes(self, data: bytes, **_: Any) -> Normalizer:
        stored: Any = srsly.json_loads(data)
        packed.check_version(self.name, stored["version"], FORMAT_VERSION)
        self.words, self.replacements = set(), {}
        self.add_words(stored["words"])
        self.add_replacements(stored["replacements"])
        return self

    def to_disk(self, path: Path | str, **_: Any) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, "words.json").write_bytes(self.to_bytes())

    def from_disk(self, path: Path | str, **_: Any) -> Normalizer:
        return self.from_bytes(Path(path, "words.json").read_bytes())


def norm_of(token: Token) -> str | None:
    """What to show people in a word's place, if anything. spaCy has norms of its own, as for "n't"."""
    is_ours = OOV.get(token) in KINDS_OF_CHANGE and token.norm_ != token.lower_
    return token.norm_ if is_ours and not _SLUR.search(token.norm_) else None


def _named_tokens(doc: Doc) -> dict[int, str | None]:
    """The tokens of hashtags, places and other names, which stay as they are; each with its sort, if that is known."""
    named: dict[int, str | None] = {}
    for group, kind in ((HASHTAGS, None), ("places", "location")):
        for span in doc.spans.get(group, ()):
            named.update(dict.fromkeys(range(span.start, span.end), kind))
    for entity in doc.ents:
        # A stock recogniser takes much slang for a name, which it seldom is in lower case.
        if entity.start not in named and entity.label_ in KIND_OF_LABEL and entity[0].is_title:
            named.update(dict.fromkeys(range(entity.start, entity.end), KIND_OF_LABEL[entity.label_]))
    return named


def _forget(doc: Doc) -> None:
    """What an earlier run wrote, since the words or the places may have changed."""
    for token in doc if OOV.is_in(doc) else ():
        if OOV.get(token) in KINDS_OF_CHANGE:
            token.norm_ = token.lex.norm_
        OOV.set(token, None)


def _is_cut(words: list[str], index: int) -> bool:
    """Of a token with no space after it."""
    return "".join(words[index + 1 : index + 2])[:1].isalnum()


def _is_part_of_a_word(token: Token, words: list[str]) -> bool:
    """Of a word that a tokenizer has cut, as spaCy's cuts "dont"; or of a code, such as "$ur" or "n/a"."""
    index, doc = token.i, token.doc
    if index and not doc[index - 1].whitespace_:
        before = words[index - 1]
        if (
            before[-1].isalnum()
            or before in _GLUE
            or (before in "-/.'’" and len(token) < 4 and index > 1 and not doc[index - 2].whitespace_)
        ):
            return True
    if token.whitespace_ or index + 1 == len(words):
        return False
    after = words[index + 1]
    if after == "…" or (after == "..." and (index + 2 == len(words) or words[index + 2].startswith("http"))):
        return True  # the post was cut short in it
    is_joined = after in "-/." and len(token) < 4 and not doc[index + 1].whitespace_ and index + 2 < len(words)
    return after[0].isalnum() or after in _GLUE or is_joined


@Language.factory("geo_normalizer", assigns=["token.norm", "token._.oov"])
def make_normalizer(nlp: Language, name: str) -> Normalizer:
    return Normalizer(name, atlas_of(nlp))
