import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_geosocial.posts import Post
from spacy_geosocial.report import render_report
from spacy_geosocial.report.masking import masked
from spacy_geosocial.run import annotate

MASKED = {
    **dict.fromkeys(
        [
            "409-555-0142",
            "(409) 555 0142",
            "+44 7700 900123",
            "4095550142",
            "409.555.0142",
            "555-0142",
            "1-800-555-HELP",
        ],
        "[phone]",
    ),
    "help@example.org": "[e-mail]",
    "@some_desk": "[handle]",
    "@desk@social.example.org": "[handle]",
    **dict.fromkeys(["409—555—0142", "409\u202f555\u202f0142", "409.5550142", "912 345 000", "700-1200"], "[phone]"),
    **dict.fromkeys(["a.desk@müller.example", "a.desk@example"], "[e-mail]"),
    **dict.fromkeys(["@some.desk", "@Some-Desk"], "[handle]"),
    "Oslo...a.desk@example.org": "Oslo...[e-mail]",
    "https://twitter.com/some_desk/status/1234567890123456789": "https://twitter.com/[handle]",
    "venmo.com/u/somedesk": "venmo.com/[handle]",
    "cash.app/$somedesk": "cash.app/[handle]",
    "desk.bsky.social": "[handle]",
    **dict.fromkeys(["desk[at]example[dot]org", "desk at gmail dot com", "desk%40example.org"], "[e-mail]"),
    "call 700-1200 people trapped": "call [phone] people trapped",
    "409-555-0142 12 people trapped": "[phone] 12 people trapped",
    "409-555-0142 10450 Elm St": "[phone] 10450 Elm St",
    "TX 77640 409-555-0142": "TX 77640 [phone]",
    "555-0142 2nd floor": "[phone] 2nd floor",
    **dict.fromkeys(["jane.doe @ example.org", "jane dot doe at example dot org", "jane@ example.org"], "[e-mail]"),
    **dict.fromkeys(["jane.doe at example.org", "jane@example dot org", "jane&#64;example.org"], "[e-mail]"),
    "email jane at example.org": "email [e-mail]",
    "@ jane_doe": "[handle]",
    "ig: janedoe99": "ig: [handle]",
    "snap: janedoe": "snap: [handle]",
    "my instagram is jane.doe": "my instagram is [handle]",
    "cashapp $janedoe": "cashapp [handle]",
    "RT janedoe99: flood": "RT [handle]: flood",
    "linktr.ee/janedoe": "linktr.ee/[handle]",
    **dict.fromkeys(["409*555*0142", "409 555 O142", "409\n555\n0142", "409\u200b555\u200b0142"], "[phone]"),
    "four zero nine five five five zero one four two": "[phone]",
    "409 555 0142. 1,200 evacuated": "[phone]. 1,200 evacuated",
    "555 0142. 14 dead": "[phone]. 14 dead",
    "09175550142 63 Quince St": "[phone] 63 Quince St",
    "Lot 14 09175550142": "Lot 14 [phone]",
    "+63 917 555 1142 Quince St": "[phone] Quince St",
    "tel 555014": "tel [phone]",
    **{f"{phone} injured man": "[phone] injured man" for phone in ("555 1142", "9123 4567", "98765 43210")},
}
KEPT = [
    "1,200,000 people",
    "12 dead",
    "Ml:2.4 2024-03-25 10:46:47",
    "10.30 - 11.45 am",
    "5000-6000",
    "2024-03-25",
    "2019-2024",
    "10450 Elm St",
    "29.76043, -95.36980",
    "$1500000",
    "911",
    *("700-1200 dead", "1 234 567 displaced", "1500000 people", "5,000-10,000 homes"),
    *("10450 249th St", "144-25 231st St", "1234-1240 Main St", "@517 Elm St", "@5pm"),
    *("death toll 1200-1500", "toll rises to 1127. 2500 injured", "1127 (2500 injured)", "1234567 people affected"),
    *("12345 1/2 Elm St", "Apt 1204 10450 Elm St", "#204-10450 Elm St", "10450 34 Ave NW", "77040 12 people"),
    *("shelter @ Lincoln High", "more at example.org", "Twitter: a lifeline", "300, 500, 1000"),
]


@pytest.fixture(scope="module")
def shown(nlp, data_of):
    """Each text has a number of its own, or those that are masked alike might be grouped as copies."""
    posts = [Post(text, f"see {text} now, case {number}") for number, text in enumerate([*MASKED, *KEPT])]
    data = data_of(render_report(annotate(nlp, posts), "Masks"))
    texts = ("".join(p if isinstance(p, str) else data["readings"][p][0] for p in post[0]) for post in data["posts"])
    return dict(zip([*MASKED, *KEPT], (text.rpartition(", case")[0] for text in texts), strict=True))


@pytest.mark.parametrize("text", [*MASKED, *KEPT])
def test_contact_details_are_masked_and_figures_are_not(shown, text):
    assert shown[text] == f"see {MASKED.get(text, text)} now"


@given(
    st.sampled_from(["409-555-0142", "(409) 555 0142", "+1 409.555.0142", "4095550142", "555-0142", "07700 900142"]),
    st.lists(st.sampled_from([*KEPT, "call", "Elm St", "people", "2nd", "#help", "-", "😢"]), max_size=4),
    st.integers(0, 4),
)
def test_no_neighbours_unmask_a_phone_number(phone, words, position):
    assert "0142" not in masked(" ".join([*words[:position], phone, *words[position:]]))


def test_a_contact_detail_is_no_sub_event(nlp, data_of):
    posts = [Post("1", "My family is stuck in the attic, please send help janedoe at gmail dot com")]
    events = data_of(render_report(annotate(nlp, posts), "Masks"))["subEvents"]
    assert not [event for event in events if "[" in event["text"] or "janedoe" in event["text"]]


def test_text_made_from_posts_hides_what_they_hid():
    source = "@some_desk says call 555-0142 in Tulsa, says @Tulsa"
    assert masked("Some_desk says call 0142 in Tulsa", [source]) == "[handle] says call [phone] in Tulsa"


@pytest.mark.parametrize(
    ("link", "shown"),
    [
        ("https://x.com/some_desk/status/123?s=20", "https://x.com/i/status/123"),
        (
            "https://social.example.org/@desk/110000000000000001",
            "https://social.example.org/web/statuses/110000000000000001",
        ),
        ("https://www.reddit.com/r/tulsa/comments/ab1/call_5550142/", "https://www.reddit.com/comments/ab1"),
        ("https://bsky.app/profile/did:plc:abc/post/3k", "https://bsky.app/profile/did:plc:abc/post/3k"),
        ("https://bsky.app/profile/desk.example.org/post/3k", ""),
        ("https://t.me/some_desk/5", ""),
        ("https://example.org/some_desk/5", ""),
    ],
)
def test_a_link_names_no_account(nlp, data_of, link, shown):
    [post] = data_of(render_report(annotate(nlp, [Post("1", "Flood in Tulsa", link=link)]), "Links"))["posts"]
    assert post[6] == shown
