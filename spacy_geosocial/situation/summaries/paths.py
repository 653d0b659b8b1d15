"""The word graph, whose nodes are two words with their tags, and its paths that join two or three posts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from spacy_geosocial.situation.digest import Digest
from spacy_geosocial.situation.summaries.joins import join
from spacy_geosocial.situation.summaries.pieces import Line, ended
from spacy_geosocial.situation.summaries.steps import NOMINAL, Path, plain_sentences, wording

MOST_PER_NODE = 30
MOST_HOURS_APART = 48
MOST_WORDS = 32
MOST_PATHS = 500

Node = tuple[tuple[str, str], ...]


def joined_lines(lines: Sequence[Line], digests: Sequence[Digest]) -> list[Line]:
    """Each says more than any one of its posts, and nothing that they do not."""
    sentences = plain_sentences(lines, digests)
    graph: dict[Node, list[tuple[Path, int]]] = defaultdict(list)
    for sentence in sentences:
        for end, node in _nodes(sentence):
            if len(graph[node]) < MOST_PER_NODE:
                graph[node].append((sentence, end))
    found: dict[tuple[str, ...], Path | None] = dict.fromkeys(map(wording, sentences))

    def onward(path: Path) -> Iterator[Path]:
        posts = {step.post for step in path}
        for end, node in _nodes(path):
            for other, start in graph.get(node, ()):
                post = other[0].post
                if post in posts or not all(_are_close(digests[post], digests[own]) for own in posts):
                    continue
                if (joined := join(path, end, other, start)) and wording(joined) not in found:
                    found[wording(joined)] = joined
                    yield joined

    of_two = list(islice((path for sentence in sentences for path in islice(onward(sentence), 6)), MOST_PATHS))
    of_three = [longer for path in of_two for longer in islice(onward(path), 2)]
    return [
        Line(ended([step.piece for step in path]), [step.post for step in (*path, path[-1])])
        for path in of_two + of_three
        if len(path) <= MOST_WORDS
    ]


def _are_close(one: Digest, other: Digest) -> bool:
    return not (one.timestamp and other.timestamp) or abs(one.timestamp - other.timestamp) < MOST_HOURS_APART * 3600


def _nodes(path: Path) -> Iterator[tuple[int, Node]]:
    """Each with the position that follows it."""
    tagged = [(step.word, "NOUN" if step.tag in NOMINAL else step.tag) for step in path]
    return ((end, (tagged[end - 2], tagged[end - 1])) for end in range(2, len(path) + 1))
