import random
from datetime import UTC, datetime, timedelta

import pytest

START = datetime(2026, 6, 10, tzinfo=UTC)
WORDS = """apple basket candle drum engine fiddle garden hammer island jacket kettle ladder mirror needle orange pencil
    quilt ribbon saddle table umbrella violin window yarn zipper anchor button carpet dolphin feather""".split()


def post(hours, ending, label="other_useful"):
    """Of random words, so that it is no copy of another."""
    words = " ".join(random.Random(f"{hours}{ending}").sample(WORDS, 8))
    return {
        "time": (START + timedelta(hours=hours)).isoformat(),
        "text": f"We saw the {words} {ending}",
        "class": label,
    }


USUAL = [post(hour, "in Dallas #outside") for hour in range(96)]
ENDING = "in Baytown #BoilWater #4095550142 #call4095550143 @jane_doe #<img/src=x>"
NOTICES = [post(90 + number / 10, ENDING, "caution_advice") for number in range(15)]


@pytest.fixture(scope="module")
def report(write_report, tmp_path_factory):
    return write_report(tmp_path_factory.mktemp("rising"), USUAL + NOTICES, "--area", "Texas")


def test_what_is_rising_opens_its_posts(visit, report):
    page = visit(report)
    assert page.locator("#bursts b").all_inner_texts() == [
        "#boilwater",
        "Baytown, Texas, United States",
        "Caution and advice",
    ]
    assert (
        page.inner_text("#bursts li") == "#boilwater 15 posts against under 1 expected 13 Jun, 18:00 to 13 Jun, 19:24"
    )
    page.click("#bursts button")
    assert page.locator("#sources-list .post").count() == 15


def test_contact_details_do_not_rise(report):
    page = report.read_text("utf-8")
    assert not [secret for secret in ("4095550142", "4095550143", "jane_doe", "<img") if secret in page]


def test_a_short_history_says_nothing(visit, write_report, tmp_path):
    page = visit(write_report(tmp_path, [post(-300, "long ago"), *USUAL[-40:], *NOTICES]))
    assert page.locator("#news").is_visible() and page.locator("#rising").is_hidden()


def test_reposts_do_not_rise(write_report, data_of, tmp_path):
    shares = [notice | {"text": f"RT @desk: {NOTICES[0]['text']}"} for notice in NOTICES * 3]
    assert data_of(write_report(tmp_path, USUAL + shares).read_text("utf-8"))["rising"] == []
