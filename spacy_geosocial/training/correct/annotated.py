"""Reading what `annotate` wrote."""

from collections.abc import Iterator
from pathlib import Path

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts import Post, read_posts
from spacy_geosocial.run.earlier import damage


def read_annotated(path: Path) -> Iterator[Post]:
    for post in read_posts(path):
        if "places" not in post.analysis:
            raise GeosocialError(f"{path}: post {post.id} has no places: give an output of `geosocial annotate`")
        if cause := damage(post, ["places"]):
            raise GeosocialError(f"{path}: post {post.id}: {cause}")
        yield post


def extents_of(post: Post) -> list[list[int]]:
    return sorted([mention["start"], mention["end"]] for mention in post.analysis["places"])
