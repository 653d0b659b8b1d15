"""The `Post` record, and the files that posts are read from and written to."""

from spacy_geosocial.posts.accounts import Reject, warnings_of
from spacy_geosocial.posts.inputs import InputFile, input_files
from spacy_geosocial.posts.options import ReadOptions
from spacy_geosocial.posts.post import Post, Reference, make_doc
from spacy_geosocial.posts.reader import Posts, read_posts

__all__ = [
    "InputFile",
    "Post",
    "Posts",
    "ReadOptions",
    "Reference",
    "Reject",
    "input_files",
    "make_doc",
    "read_posts",
    "warnings_of",
]
