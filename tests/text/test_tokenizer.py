import pytest

WHOLE = [
    *("https://example.org/a/b?x=1&y=2#part", "www.example.org/help", "example.com", "bit.ly/3abc"),
    *("http://example.org/wiki/Tide_(sea)", "relief@example.org", "@some_desk", "@desk@social.example.org"),
    *("@desk.bsky.social", "👨‍👩‍👧", "👍🏽", "☔️", "🇳🇿", "7️⃣", ":-(", ";)", ":D", "<3", "^_^", "&amp;"),
    *("2,400", "7.25", "M5.8", "14:05", "555-0100", "3/4", "21st", "U.S.", "O'Fallon", "St.", "São", "Київ", "..."),
]


@pytest.mark.parametrize("token", WHOLE)
@pytest.mark.parametrize("frame", ["see {} now", "see “{}” now", "{}"])
def test_stays_whole(nlp, token, frame):
    assert token in [each.text for each in nlp.make_doc(frame.format(token))]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("school.west", "school . west"),
        ("done.it was", "done . it was"),
        ("dry,warm/safe", "dry , warm / safe"),
        ("wanted:Drivers", "wanted : Drivers"),
        ("help!!@desk🔥now", "help !! @desk 🔥 now"),
        ("@desk.Thanks", "@desk . Thanks"),
        ("(http://example.org/a).", "( http://example.org/a ) ."),
        ("lookhttp://example.org", "look http://example.org"),
        ("Lima's can't", "Lima 's ca n't"),
        ("so...a.desk@example.org", "so ... a.desk@example.org"),
        ("Oslo-bound", "Oslo - bound"),
        ("🇫🇷🇩🇪", "🇫🇷 🇩🇪"),
        ("#HoustonFlood", "# Houston Flood"),
        ("#stay_safe#now", "# stay _ safe # now"),
        ("we're #1", "we 're # 1"),
    ],
)
def test_comes_apart(nlp, text, tokens):
    assert [token.text for token in nlp.make_doc(text)] == tokens.split()


@pytest.mark.parametrize("unit", ["rain", "a.", "#a", "@a", "1-", "🇯", "(", "a'", "\u0301"])
@pytest.mark.parametrize("start", ["#", "http://a", "."])
def test_a_very_long_run_passes_through(nlp, start, unit):
    text = start + unit * 3000
    assert nlp(text).text == text
