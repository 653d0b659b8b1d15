"""Users, with each kind of their evidence as arrays. Each is read once, when an estimator first asks."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.place import unit_vectors
from spacy_geosocial.places.coordinates import typed_point
from spacy_geosocial.users.geotags import Geotags, points_of
from spacy_geosocial.users.network.ties import ties_of
from spacy_geosocial.users.profiles.fields import Profiles
from spacy_geosocial.users.text.named import NamedPlaces
from spacy_geosocial.users.text.words import words_used
from spacy_geosocial.users.towns import NO_TOWN, towns
from spacy_geosocial.users.user import User


class Crowd(Sequence[User]):
    def __init__(self, users: Iterable[User], vocabulary: dict[str, int] | None = None) -> None:
        self.users = list(users)
        if wrong := [user for user in self.users if not isinstance(user, User)]:
            raise GeosocialError(f"each user must be a User, and one is a {type(wrong[0]).__name__}")
        # As text, since a friend 7 is the user "7".
        self.rows = {str(user.id): row for row, user in enumerate(self.users)}
        if len(self.rows) < len(self.users):
            twice = next(user.id for row, user in enumerate(self.users) if self.rows[str(user.id)] != row)
            raise GeosocialError(f"two users have the id {twice!r}: give each user once, with all their evidence")
        self.vocabulary = dict(vocabulary or {})
        self._unhidden: Crowd | None = None

    def __len__(self) -> int:
        return len(self.users)

    def __getitem__(self, row: Any) -> Any:
        return self.users[row]

    def including(self, users: Sequence[User]) -> tuple[Crowd, np.ndarray]:
        """With these users, and their rows. Their own `home` is not read: one who is here keeps what was given."""
        rows = [self.rows.get(str(user.id)) for user in users]
        if all(row is not None and self.users[row] is user for row, user in zip(rows, users, strict=True)):
            return self, np.array(rows, int)
        crowd = self.replacing(
            replace(user, home=None if row is None else self.users[row].home)
            for row, user in zip(rows, users, strict=True)
        )
        return crowd, np.array([crowd.rows[str(user.id)] for user in users], int)

    def replacing(self, users: Iterable[User]) -> Crowd:
        """Each user takes the place of the one with its id, if there is one. Words keep their columns."""
        everyone = {str(user.id): user for user in (*self.users, *Crowd(users))}
        return Crowd(everyone.values(), self.vocabulary)

    def hiding(self, rows: np.ndarray) -> Crowd:
        """With these users' homes and geotags gone. What was read from texts and ties is not read again."""
        crowd = Crowd(())
        crowd.users, crowd.rows, crowd.vocabulary, crowd._unhidden = self.users.copy(), self.rows, self.vocabulary, self
        for row in rows.tolist():
            crowd.users[row] = hidden(self.users[row])
        return crowd

    @cached_property
    def given(self) -> np.ndarray:
        """The latitude and longitude of each user's `home`, or NaN."""
        rows = [row for row, user in enumerate(self.users) if user.home is not None]
        degrees = np.full((len(self), 2), np.nan)
        degrees[rows] = points_of([self.users[row].home for row in rows], rows, self.users, "home")
        return degrees

    @cached_property
    def given_towns(self) -> np.ndarray:
        is_given, found = ~np.isnan(self.given[:, 0]), np.full(len(self), NO_TOWN, np.int32)
        found[is_given] = towns().at(unit_vectors(*self.given[is_given].T))
        return found

    def given_far_from_towns(self) -> int:
        return int((~np.isnan(self.given[:, 0]) & (self.given_towns == NO_TOWN)).sum())

    def known(self, rule: str = "median") -> np.ndarray:
        """Each user's town, where it is given or most of their geotags are around it."""
        return np.where(self.given_towns == NO_TOWN, self.geotags.settled(rule), self.given_towns)

    def true_points(self) -> np.ndarray:
        """Each known home as a unit vector: the point that was given, else the town of the geotags, else NaN."""
        known = self.known()[:, None]
        of_geotags = np.where(known == NO_TOWN, np.nan, towns().points[known[:, 0]])
        return np.where(self.given_towns[:, None] == NO_TOWN, of_geotags, unit_vectors(*self.given.T))

    @cached_property
    def geotags(self) -> Geotags:
        return Geotags(self.users)

    @cached_property
    def profiles(self) -> Profiles:
        return Profiles((user.profile, user.description, user.timezone) for user in self.users)

    @cached_property
    def texts(self) -> list[str]:
        """Each user's, as one."""
        return ["\n".join([text for text in user.texts if isinstance(text, str)]) for user in self.users]

    @cached_property
    def words(self) -> csr_array:
        return self._unhidden.words if self._unhidden else words_used(self.texts, self.vocabulary)

    @cached_property
    def named(self) -> NamedPlaces:
        return self._unhidden.named if self._unhidden else NamedPlaces(self.texts)

    @cached_property
    def ties(self) -> csr_array:
        return self._unhidden.ties if self._unhidden else ties_of(self.users, self.texts, self.rows)


def hidden(user: User) -> User:
    """Some apps write the last geotag into the profile, so coordinates go from there too."""
    has_point = isinstance(user.profile, str) and typed_point(user.profile)
    return replace(user, home=None, geotags=(), profile=None if has_point else user.profile)
