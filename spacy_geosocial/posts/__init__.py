"""The `Post` record, and the files that posts are read from and written to."""

from spacy_geosocial.posts.inputs import InputFile, Posts, Reject, input_files, read_posts, warnings_of
from spacy_geosocial.posts.post import Post, Reference, make_doc
from spacy_geosocial.posts.reader import PostFile, ReadOptions

__all__ = [
    "InputFile",
    "Post",
    "PostFile",
    "Posts",
    "ReadOptions",
    "Reference",
    "Reject",
    "input_files",
    "make_doc",
    "read_posts",
    "warnings_of",
]
