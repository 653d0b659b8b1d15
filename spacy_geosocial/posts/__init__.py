"""The `Post` record, and the files that posts are read from and written to."""

from spacy_geosocial.posts.post import Post, make_doc
from spacy_geosocial.posts.reader import PostFile, ReadOptions

__all__ = ["Post", "PostFile", "ReadOptions", "make_doc"]
