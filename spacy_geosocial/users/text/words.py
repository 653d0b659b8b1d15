"""The words that each user has used."""

import re
from array import array
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from spacy_geosocial.text.patterns import without_addresses

_WORD = re.compile(r"\w{2,30}")


def words_used(texts: Sequence[str], vocabulary: dict[str, int]) -> csr_array:
    """Counts, with a row for each text. A word that `vocabulary` lacks is added, with the next column."""
    columns, counts, ends = array("i"), array("f"), array("i", [0])
    for text in texts:
        if text:
            used = Counter(_WORD.findall(without_addresses(text, "").lower()))
            columns.extend([vocabulary.setdefault(word, len(vocabulary)) for word in used])
            counts.extend(used.values())
        ends.append(len(columns))
    return csr_array((np.array(counts), np.array(columns), np.array(ends)), shape=(len(texts), len(vocabulary)))
