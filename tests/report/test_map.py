"""The map, in a real browser."""

import re

import pytest
from playwright.sync_api import expect


def labels(page):
    return set(page.locator("#map text").all_text_contents())


def point(page, lon, lat):
    page.locator("#map").scroll_into_view_if_needed()
    box, (x, y) = (
        page.locator("#map").bounding_box(),
        page.evaluate("(p) => map.viewport.pixelOf(p)", {"lon": lon, "lat": lat}),
    )
    return box["x"] + x, box["y"] + y


def degrees_wide(page):
    return page.evaluate("map.viewport.width / map.viewport.scale")


def test_it_opens_on_the_event(open_report, root):
    page = open_report(root / "corpus/invented_posts.csv")
    assert {"Port Arthur", "Rosenberg", "Galveston"} <= labels(page) and degrees_wide(page) < 6


def test_a_click_on_a_dot_or_an_area_chooses_it(flood):
    flood.mouse.click(*point(flood, -93.93, 29.9))
    expect(flood.locator("#choices .choice")).to_have_text("Port Arthur")
    expect(flood.locator("#posts li")).to_have_count(2)
    expect(flood.locator("#map")).to_have_attribute("title", re.compile("Port Arthur, .*: 2 posts, help is asked for"))
    flood.get_by_text("All classes").click()
    flood.mouse.click(*point(flood, -94.5, 30.0))
    expect(flood.locator("#posts p")).to_have_text(["Thinking of everyone in Texas"])


def test_a_chosen_place_comes_into_view(flood):
    flood.get_by_text("All classes").click()
    flood.locator("#places button", has_text="Springfield").click()
    expect(flood.locator("#map .dot.uncertain.chosen")).to_be_visible()


def test_buttons_keys_and_the_pointer_move_it(flood):
    opening = degrees_wide(flood)
    flood.click("#whole-world")
    assert degrees_wide(flood) >= 360
    for button in ("#main-area", "#zoom-out", "#zoom-in", "#zoom-in"):
        flood.click(button)
    assert degrees_wide(flood) == pytest.approx(opening / 2)
    flood.locator("#map").press("-")
    x, y = point(flood, -93.93, 29.9)
    flood.keyboard.press("ArrowRight")
    flood.mouse.move(x - 80, y)
    flood.mouse.down()
    flood.mouse.move(x - 120, y + 30, steps=3)
    flood.mouse.up()
    assert point(flood, -93.93, 29.9) == pytest.approx((x - 120, y + 30), abs=1)
    expect(flood.locator("#choices .choice")).to_have_count(0)
    flood.keyboard.down("Control")
    flood.mouse.wheel(0, -100)
    flood.wait_for_function(f"() => map.viewport.width / map.viewport.scale < {0.6 * opening}")
    assert point(flood, -93.93, 29.9) == pytest.approx((x - 120, y + 30), abs=2)


def test_areas_guesses_distances_and_geotags_are_told_apart(open_report):
    texts = ["Floods in Kenya", "Floods in Kerala", "Crash on Larkspur Lane in Tulsa", "Crash 9 miles from Boulder"]
    texts += ["Fire 8 km north of Denver", "Smoke 8km N of Denver", "at 39.7484 -104.9857"]
    posts = [{"text": text} for text in texts] + [{"text": "So much smoke", "lat": "36.15401", "lon": "-95.99301"}]
    page = open_report([post | {"class": "Damage"} for post in posts], "--area", "world")
    expect(page.locator("#map .areas path")).to_have_count(2)
    for shown in ("Larkspur Lane: somewhere in Tulsa", "roughly 8 km N of Denver", "somewhere around Boulder"):
        expect(page.locator("#posts")).to_contain_text(shown)
    expect(page.locator("#posts")).to_contain_text("at 39.7484 -104.9857")
    expect(page.locator("#places button", has_text="8 km N of Denver")).to_contain_text("uncertain")
    expect(page.locator("#posts li", has_text="So much smoke")).to_contain_text("sent from Tulsa")
    assert "36.15401" not in page.content()


def test_a_regions_streets_lie_under_its_points(open_report, town, grid):
    texts = ["Crash at High St & 5th Ave", "Long Street is flooded", "cots at WSU"]
    page = open_report([{"text": text, "class": "Damage"} for text in texts], "--gazetteer", town)
    for layer in (".side-streets", ".main-streets", ".courses path"):
        assert "L" in page.locator(layer).get_attribute("d")
    assert {"Fifth Avenue & High Street", "Long Street", "Wichita State University"} <= labels(page)
    assert degrees_wide(page) < 0.2
    page.mouse.click(*point(page, *grid(0, 2)[::-1]))
    expect(page.locator("#posts li")).to_have_count(1)
    expect(page.locator("footer")).to_contain_text("OpenStreetMap contributors")


def test_the_alberta_floods(open_report, root):
    source = root.parent / "shared/data/crisislext26/2013_Alberta_floods/2013_Alberta_floods-tweets_labeled.csv"
    if not source.exists():
        pytest.skip("needs CrisisLexT26")
    page = open_report(source)
    for town in ("Calgary", "Canmore", "High River"):
        assert town in labels(page)
        expect(page.locator("#where-named")).to_contain_text(town)
