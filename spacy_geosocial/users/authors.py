"""From posts to their authors."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.place import distance_km
from spacy_geosocial.posts import Post
from spacy_geosocial.posts.values import handles_in, is_rounded, retweeted_in
from spacy_geosocial.text.patterns import without_addresses
from spacy_geosocial.users.user import Point, User

WIDEST_BOX_KM = 150  # across: a post that is tagged with a state or a country shows no town
_FIELDS = ("profile", "description", "timezone")


@dataclass(slots=True)
class _Author:
    texts: list[str] = field(default_factory=list)
    geotags: list[tuple[str, Point]] = field(default_factory=list)  # with their times
    fields: dict[str, tuple[str, str]] = field(default_factory=dict)  # the latest of each, with its time
    named: Counter[str] = field(default_factory=Counter)

    def add(self, post: Mapping[str, Any]) -> None:
        time = post.get("time") or ""
        for name in _FIELDS:
            if post.get(name):
                self.fields[name] = max(self.fields.get(name, ("", "")), (time, post[name]))
        if (geotag := post.get("geotag")) and not (geotag.get("approximate") and _is_wide(post.get("box"))):
            self.geotags.append((time, (geotag["lat"], geotag["lon"])))
        if repost := post.get("repost_of"):  # its words and its mentions are someone else's
            named = [repost["author"]]
        elif retweeted := retweeted_in(post["text"]):
            named = [retweeted.author]
        else:
            named = [*(post.get("mentions") or handles_in(post["text"])), (post.get("reply_to") or {}).get("author")]
            self.texts.append(without_addresses(post["text"], "|").replace("@", " "))
        self.named.update(list(dict.fromkeys(_folded(name) for name in named if name)))

    def absorb(self, other: _Author) -> None:
        self.texts += other.texts
        self.geotags += other.geotags
        self.named += other.named
        self.fields |= {name: max(value, self.fields.get(name, value)) for name, value in other.fields.items()}


def _is_wide(box: list[float] | None) -> bool:
    return not box or distance_km(box[1], box[0], box[3], box[2]) > WIDEST_BOX_KM


def _folded(handle: str) -> str:
    return unicodedata.normalize("NFKC", handle).casefold().removeprefix("@")


class Authors:
    """The authors of `Post`s or of annotated records. One goes by its id, or else by its handle in lower case."""

    def __init__(self, posts: Iterable[Post | Mapping[str, Any]]) -> None:
        self._authors: dict[str, _Author] = defaultdict(_Author)
        self._ids: dict[str, str] = {}  # by handle
        self._homes: dict[str, Point] = {}
        self._ties: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        self.unsigned = 0  # the posts that have no author
        by_handle: dict[str, _Author] = defaultdict(_Author)
        for given in posts:
            post = given.facts() | {"text": given.text} if isinstance(given, Post) else given
            number, handle = post.get("author_id"), _folded(post.get("author") or "")
            if number and not is_rounded(number):
                self._authors[number].add(post)
                if self._ids.setdefault(handle, number) != number:
                    self._ids[handle] = handle  # a name that two accounts share tells of neither
            elif handle and not is_rounded(handle):
                by_handle[handle].add(post)
            else:
                self.unsigned += 1
        for handle, author in by_handle.items():
            self._authors[self._ids.get(handle, handle)].absorb(author)
        if not self._authors:
            hint = "a table needs a column such as author or user_id" if self.unsigned else "there are none to read"
            raise GeosocialError(f"no post has an author: {hint}")
        self.ids = list(self._authors)

    def id_of(self, name: str) -> str:
        """From an id or a handle. One that is no author's stands for someone outside the posts."""
        return name if name in self._authors else self._ids.get(_folded(name), _folded(name))

    def give_home(self, name: str, home: Point) -> None:
        self._homes[self.id_of(name)] = home

    def give_tie(self, name: str, friend: str, count: float = 1) -> None:
        self._ties[self.id_of(name)][self.id_of(friend)] += count

    def users(self) -> list[User]:
        """The authors, and after them the others who were given a home or ties."""
        return list(map(self._user, dict.fromkeys([*self.ids, *self._homes, *self._ties])))

    def _user(self, key: str) -> User:
        author, friends = self._authors.get(key) or _Author(), Counter(self._ties.get(key, {}))
        for handle, count in author.named.items():
            friends[self.id_of(handle)] += count
        profile, description, timezone = (author.fields.get(name, (None, None))[1] for name in _FIELDS)
        geotags = [point for _, point in sorted(author.geotags, key=lambda geotag: geotag[0])]
        return User(key, author.texts, profile, description, timezone, geotags, friends, self._homes.get(key))
