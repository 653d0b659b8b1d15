"""A spaCy augmenter that adds each post again in another letter case."""

import random
from collections.abc import Callable, Iterator

from spacy.language import Language
from spacy.training import Example
from spacy.util import filter_spans, registry

from spacy_geosocial.places.spans import PLACES, gold_places
from spacy_geosocial.training.labelled import Labelled


def _headline(text: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in text.split(" "))


@registry.augmenters("spacy_geosocial.CaseCopies.v1")
def case_copies(
    lower: float, upper: float, headline: float, gold_labels: list[str]
) -> Callable[[Language, Example], Iterator[Example]]:
    """Each figure is the share of posts that get such a copy. The copies hold only the places."""

    def augment(nlp: Language, example: Example) -> Iterator[Example]:
        yield example
        reference = example.reference
        spans = filter_spans(gold_places(reference, gold_labels))
        post = Labelled(reference.text, [(span.start_char, span.end_char) for span in spans])
        # Seeded by the text, so that a post's copies do not depend on the rest of the corpus.
        chance = random.Random(post.text)
        for share, change in ((lower, str.lower), (upper, str.upper), (headline, _headline)):
            if chance.random() < share:
                copy = post.recased(change)
                labelled = copy.to_doc(nlp)
                labelled.set_ents(list(labelled.spans[PLACES]), default="outside")  # for spaCy's `ner`
                yield Example(nlp.make_doc(copy.text), labelled)

    return augment
