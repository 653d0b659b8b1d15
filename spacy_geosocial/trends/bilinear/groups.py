"""Groups of authors that the user supplies: in a table, or in a field of the posts."""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from unicodedata import normalize

from spacy_geosocial.posts.records import listed
from spacy_geosocial.posts.values import as_id
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.trends.tables import read_table

_AUTHOR_COLUMNS = ("author", "handle", "user", "username", "screen_name", "account", "author_id", "user_id", "name")


def groups_in_table(path: Path, column: str | None = None, encoding: str | None = None) -> Callable[[Annotated], str]:
    """By an author's handle, in any case and with or without its @, or by their id."""
    table = read_table(path, encoding, "groups-", (*_AUTHOR_COLUMNS, column or "group"))
    authors = table.find(None, _AUTHOR_COLUMNS)
    others = [name for name in table.columns if name != authors and any(table.texts(name))]
    chosen = table.find(column, ["group"]) or (others[0] if len(others) == 1 else None)
    if authors is None:
        raise table.error(None, f"it needs a column called author, and has {listed(table.columns)}")
    if chosen is None:
        raise table.error(None, f"choose the groups' column among {listed(table.columns)} with --group-column")
    groups: dict[str, str] = {}
    spellings: dict[str, str] = {}
    for row, (author, group) in enumerate(zip(table.texts(authors), table.texts(chosen), strict=True)):
        group = spellings.setdefault(_key(group), group)
        if author and group and groups.setdefault(_key(author), group) != group:
            raise table.error(row, f"{author} is in two groups, {groups[_key(author)]} and {group}: keep one")
    return lambda record: groups.get(_key(record.get("author"))) or groups.get(_key(record.get("author_id")), "")


def groups_in_posts(field: str) -> Callable[[Annotated], str]:
    """By a column of the export, or a dotted JSON field such as user.lang. A group keeps its first spelling."""
    spellings: dict[str, str] = {}

    def group_of(record: Annotated) -> str:
        value = _inside(record["source"], field)
        if value is None:
            value = record["source"]
            for part in field.split("."):
                value = _inside(value, part)
        group = "" if value is None else str(value).strip()
        return spellings.setdefault(_key(group), group)

    return group_of


def _key(name: str | None) -> str:
    return as_id(normalize("NFKC", name or "").removeprefix("@").casefold())


def _inside(fields: Any, name: str) -> Any:
    if not isinstance(fields, dict):
        return None
    return next((value for key, value in fields.items() if key.casefold() == name.casefold()), None)
