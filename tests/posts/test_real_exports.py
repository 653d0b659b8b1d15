"""Real exports, which are not part of the project. Each folder's SOURCE.json gives the counts."""

from datetime import UTC, datetime
from pathlib import Path

import pytest

from spacy_geosocial import GeosocialError

EXPORTS = Path(__file__).parents[3] / "shared/data/exports"
POSTS = {
    "bluesky": 9 + 9 + 85 + 14 + 9,
    "kaggle-csv": 1000,
    "mastodon": 20 + 1 + 1,
    "reddit": 426 + 145,
    "snscrape": 251 + 100,
    "telegram": 8,
    "twitter-archive": 160,
    "twitter-v1": 25 + 48 + 25 + 20,
    "twitter-v2": 1 + 1 + 42 + 2 + 7 + 1,
}
pytestmark = pytest.mark.skipif(not EXPORTS.is_dir(), reason="the real exports are not here")


@pytest.mark.parametrize("folder", POSTS)
def test_each_file_is_read_whole_with_no_flag(read_all, folder):
    files = [path for path in (EXPORTS / folder).iterdir() if path.name not in ("SOURCE.json", "counts.jsonl")]
    posts = [post for path in files for post in read_all(path)]
    together = read_all(EXPORTS / folder)
    assert (len(posts), len(together), together.counts["rejected"]) == (POSTS[folder],) * 2 + (folder == "twitter-v2",)
    assert all(datetime(2006, 1, 1, tzinfo=UTC) < post.time and not post.id.startswith("record") for post in posts)


def test_a_file_of_counts_says_that_it_holds_no_posts(read_all):
    with pytest.raises(GeosocialError, match="holds no posts"):
        read_all(EXPORTS / "twitter-v2/counts.jsonl")


def test_the_same_posts_agree_in_two_layouts(read_all):
    def facts(name, unlike):
        return {post.id: (post.text, post.facts() | dict.fromkeys(unlike)) for post in read_all(EXPORTS / name)}

    activities, originals = (f"twitter-v1/{layout}_examples.json" for layout in ("activity_streams", "original_format"))
    assert facts(activities, ["link"]) == facts(originals, ["link"])
    views = facts("bluesky/bluesky-hydrated-firehose-posts.json", ["author"])
    assert views == facts("bluesky/jetstream.jsonl", ["author"])
