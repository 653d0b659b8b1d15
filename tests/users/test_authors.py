from datetime import datetime

from spacy_geosocial.posts import Post, Reference
from spacy_geosocial.users import Authors


def users_of(*posts):
    return {user.id: user for user in Authors(posts).users()}


def test_posts_are_gathered_by_author_in_order_of_time():
    users = users_of(
        Post("1", "later", datetime(2026, 5, 2), author="Ann", author_id="7", profile="Leeds", geotag=(2, 2)),
        Post("2", "earlier", datetime(2026, 5, 1), author="ANN", profile="York", geotag=(1, 1), timezone="London"),
        Post("3", "hi @ann", author="Bo", mentions=("ann",), reply_to=Reference("1", "Ann")),
        Post("4", "RT @Ann: Leeds @cy", author="Bo", mentions=("Ann", "cy"), repost_of=Reference("1", "Ann")),
    )
    assert (users["7"].profile, users["7"].timezone, users["7"].geotags) == ("Leeds", "London", [(1, 1), (2, 2)])
    assert list(users) == ["7", "bo"] and users["bo"].friends == {"7": 2}
    assert len(users["bo"].texts) == 1 and "ann" not in users["bo"].texts[0]


def test_the_box_of_a_town_is_a_geotag_and_that_of_a_state_is_not():
    town, state = (-105.1, 39.6, -104.7, 39.8), (-109, 37, -102, 41)
    users = users_of(Post("1", "a", author="a", box=town), Post("2", "b", author="b", box=state))
    assert (users["a"].geotags, users["b"].geotags) == ([(39.7, -104.9)], [])


def test_ids_that_a_spreadsheet_rounded_join_nobody():
    assert list(users_of(*(Post(name, "hi", author=name, author_id="1.2E+17") for name in "ab"))) == ["a", "b"]


def test_a_hashed_id_that_looks_like_a_number_is_an_author():
    assert list(users_of(Post("1", "hi", author_id="5e123456"))) == ["5e123456"]


def test_the_text_gives_the_ties_of_a_post_that_lists_none():
    users = users_of(Post("1", "hi @Bo", author="ann"), Post("2", "RT @cy: Leeds @ann", author="bo"))
    assert (users["ann"].friends, users["bo"].friends, users["bo"].texts) == ({"bo": 1}, {"cy": 1}, [])


def test_a_name_that_two_accounts_share_leads_to_neither():
    sams = [Post(number, "hi", author="Sam", author_id=number) for number in "121"]
    assert users_of(*sams, Post("4", "hi", author="cy", mentions=("sam",)))["cy"].friends == {"sam": 1}
