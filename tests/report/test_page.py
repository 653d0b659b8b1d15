"""The report in a real browser."""

import csv
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

MARKUP = '</script><img src=x onerror="document.title=1"><b>Fire</b> in Lisbon <!-- {{ 7*7 }}'


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def open_report(browser, geosocial, tmp_path):
    """Every page is also checked to make no request and to log no error."""
    page = browser.new_page(viewport={"width": 1300, "height": 900})
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    report = tmp_path / "report.html"

    def run(source, *options):
        if isinstance(source, list):
            with (tmp_path / "posts.csv").open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([["text"], *([text] for text in source)])
            source = tmp_path / "posts.csv"
        assert geosocial("report", source, "-o", report, *options)[0] == 0
        page.goto(report.as_uri())
        page.wait_for_selector("body[aria-busy=false]")
        return page

    yield run
    page.close()
    assert set(requests) <= {report.as_uri()} and errors == []


@pytest.fixture
def demo(open_report, root):
    return open_report(root / "corpus/invented_posts.csv")


def labels(page):
    return page.locator("#map .annotation-text").all_text_contents()


def click_map(page, lon, lat):
    x, y = page.evaluate(
        """([lon, lat]) => {
            const chart = document.getElementById("map"), box = chart.getBoundingClientRect();
            return [box.left + chart._fullLayout.xaxis.l2p(lon), box.top + chart._fullLayout.yaxis.l2p(mercator(lat))];
        }""",
        [lon, lat],
    )
    page.mouse.move(x, y)
    page.wait_for_selector("#map .hovertext")
    page.mouse.click(x, y)


def test_it_opens_on_the_event(demo):
    expect(demo.locator("#summary")).to_contain_text("54 posts")
    expect(demo.locator("#places .name").first).to_have_text("Houston")
    assert {"Houston", "Port Arthur", "Galveston"} <= set(labels(demo))
    assert demo.locator("#timeline .point").count() > 10


def test_a_place_in_the_list_shows_its_posts(demo):
    row = demo.locator("#places button", has_text="Baytown")
    count = int(row.locator(".count").text_content())
    row.click()
    expect(demo.locator("#posts-title")).to_have_text(f"{count} posts naming Baytown")
    expect(demo.locator("#posts mark", has_text="Baytown")).to_have_count(count)
    demo.click("#clear")
    expect(demo.locator("#posts-title")).to_contain_text("on the map")


@pytest.mark.parametrize(("lon", "lat", "name"), [(-93.93, 29.9, "Port Arthur"), (-94.9, 30.45, "Texas")])
def test_a_click_on_the_map_shows_the_posts(demo, lon, lat, name):
    click_map(demo, lon, lat)
    expect(demo.locator("#posts-title")).to_contain_text(f"naming {name}")


def test_a_bar_of_the_timeline_narrows_the_rest(demo):
    box = demo.locator("#timeline .point path").first.bounding_box()
    demo.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    demo.wait_for_selector("#timeline .hovertext")
    demo.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(demo.locator("#posts-title")).to_have_text("4 posts on the map, 6 hours from 2026-06-14 06:00")
    expect(demo.locator("#places")).not_to_contain_text("Port Arthur")


def test_posts_with_no_place_are_one_click_away(demo):
    demo.click("#unplaced")
    expect(demo.locator("#posts")).to_contain_text("The rain is so loud")


def test_the_buttons_move_the_map(demo):
    def width():
        return demo.evaluate("(([west, east]) => east - west)(document.getElementById('map').layout.xaxis.range)")

    opening = width()
    demo.click("#whole-world")
    assert width() >= 360
    demo.click("#main-area")
    demo.click("#zoom-in")
    assert width() == pytest.approx(opening / 2, rel=0.05)


def test_countries_and_regions_are_areas_and_only_towns_are_pins(open_report):
    page = open_report(["Floods in Kenya", "Floods in Kerala", "Floods in Nairobi"])
    assert page.locator("#map .point").count() == 1
    sizes = page.evaluate("document.getElementById('map').data.filter((t) => t.meta).map((t) => t.x.length)")
    assert len(sizes) == 2 and min(sizes) > 60
    expect(page.locator("#timeline-title")).to_contain_text("no times")


def test_a_guess_is_marked(open_report):
    page = open_report(["Hail in Springfield", "Crash on Larkspur Lane in Tulsa"])
    expect(page.locator("#places button", has_text="Springfield")).to_contain_text("uncertain")
    expect(page.locator("#posts")).to_contain_text("Larkspur Lane: somewhere in Tulsa")


def test_markup_stays_text(open_report):
    page = open_report([MARKUP], "--title", "<i>Mine</i>")
    expect(page.locator("#posts p")).to_have_text(MARKUP)
    assert (page.title(), page.locator("img, #posts b, h1 i").count()) == ("<i>Mine</i>", 0)


def test_posts_with_no_place_at_all_still_give_a_page(open_report):
    expect(open_report(["so tired"]).locator("#places")).to_have_text("No place was found.")


@pytest.mark.parametrize("contacts", [False, True])
def test_only_the_responders_copy_holds_contact_details(open_report, contacts):
    page = open_report(["Stuck in Tulsa, call 918-555-0142 or @some_desk"], *["--contacts"] * contacts)
    assert [detail in page.content() for detail in ("555-0142", "some_desk", "Responders' copy")] == [contacts] * 3


def test_the_alberta_floods(open_report, root):
    source = root.parent / "shared/data/crisislext26/2013_Alberta_floods/2013_Alberta_floods-tweets_labeled.csv"
    if not source.exists():
        pytest.skip("needs CrisisLexT26")
    page = open_report(source)
    for town in ("Calgary", "Canmore", "High River"):
        assert town in labels(page)
        expect(page.locator("#places button", has_text=town).first).to_contain_text("Alberta, Canada")


def test_a_distance_is_a_spot_of_its_own_and_coordinates_are_not_masked(open_report):
    texts = ["Fire 8 km north of Denver", "Smoke 8km N of Denver", "Crash 9 miles from Boulder", "at 39.7484 -104.9857"]
    page = open_report(texts)
    for shown in ("roughly 8 km N of Denver", "somewhere around Boulder", "39.7484 -104.9857"):
        expect(page.locator("body")).to_contain_text(shown)
    spot = page.locator("button[data-place]").first
    expect(spot).to_contain_text("8 km N of Denver")
    expect(spot).to_contain_text("uncertain")


def test_a_regions_streets_lie_under_its_points(open_report, town, grid):
    page = open_report(["Crash at High St & 5th Ave", "Long Street is flooded", "cots at WSU"], "--gazetteer", town)
    traces = page.evaluate(
        "document.getElementById('map').data.map((trace) => [trace.name, trace.mode, trace.x.length])"
    )
    assert [name for name, _, points in traces if name and points] == ["side streets", "main streets"]
    assert traces[-1][1:] == ["markers", 3]
    assert {"Fifth Avenue & High Street", "Long Street", "Wichita State University"} <= set(labels(page))
    west, east = page.evaluate("document.getElementById('map').layout.xaxis.range")
    assert east - west < 0.2
    click_map(page, *grid(0, 2)[::-1])
    expect(page.locator("#posts li")).to_have_count(1)
    expect(page.locator("footer")).to_contain_text("OpenStreetMap contributors")
