"""Reading the report and choosing in it, in a real browser."""

import re

import numpy as np
import pytest
import spacy
from playwright.sync_api import expect

OPENING = "Showing 11 posts (and 2 reposts)"


def chip(page, title):
    return page.locator("#classes button", has_text=title)


def bars(page):
    return [int(re.search(r": (\d+) post", label)[1]) for label in labels_of(page.locator("#timeline button"))]


def labels_of(buttons):
    return buttons.evaluate_all("(all) => all.map((button) => button.ariaLabel)")


def test_the_top_says_what_where_and_when(flood):
    assert flood.locator("header dd").all_inner_texts()[:3] == [
        "Texas, United States",
        "14 Jun 2026, 01:10 to 16 Jun 2026, 13:00",
        "16 Jun 2026, 13:00",
    ]
    expect(flood.locator("#zone")).to_have_value("America/Chicago")
    expect(flood.locator("#total")).to_have_text("14 distinct, and 2 reposts")
    expect(flood.locator("#where-named")).to_contain_text("Baytown (4), Houston (3)")
    expect(flood.locator("#summaries article", has_text="Injured or dead")).to_contain_text("Two people drowned")
    expect(flood.locator("#top-requests li").first).to_contain_text("Rescue 12 Larkspur Lane, Port Arthur")
    for section in ("#happened", "#needs", "#news"):
        expect(flood.locator(section)).to_be_in_viewport(ratio=1)


def test_a_sentence_opens_its_posts(flood):
    flood.locator("#summaries .sentence", has_text="drowned").click()
    expect(flood.locator("#sources-list p")).to_have_text(["Two people drowned in Houston"])
    flood.click("#close-sources")
    flood.click("#other-classes summary")
    expect(flood.locator("#other-summaries")).to_contain_text("Sympathy and support 1 post")


def test_the_top_leads_to_the_map(flood):
    expect(flood.locator("#news")).to_contain_text("Named for the first time: Port Arthur (2)")
    flood.locator("#news").get_by_text("3 posts on impact and needs").click()
    expect(flood.locator("#posts li")).to_have_count(3)
    flood.locator("#where-named").get_by_text("Baytown").click()
    expect(flood.locator("#selected")).to_have_text("Showing 4 posts (and 2 reposts)")
    flood.locator("#summaries article", has_text="Urgent needs").get_by_text("3 posts").click()
    expect(flood.locator("#posts li")).to_have_count(3)


def test_it_opens_on_impact_and_needs_and_the_rest_is_one_click_away(flood):
    expect(flood.locator("#selected")).to_have_text(OPENING)
    expect(flood.locator("#posts")).not_to_contain_text("Thinking of")
    chip(flood, "Sympathy").click()
    expect(flood.locator("#posts")).to_contain_text("Thinking of")
    chip(flood, "All classes").click()
    expect(flood.locator("#placed")).to_have_text("12 posts on the map, 2 with no place")
    assert sum(map(int, flood.locator("#classes .count").all_inner_texts())) == 14
    flood.get_by_text("Start again").click()
    expect(flood.locator("#selected")).to_have_text(OPENING)


@pytest.mark.parametrize("facet", ["place", "sub-event", "search", "period", "area"])
def test_a_choice_in_one_filters_the_rest(flood, facet):
    controls = {
        "place": flood.locator("#places button", has_text="Galveston"),
        "sub-event": flood.locator("#sub-events button", has_text="bridge collapsed"),
        "period": flood.get_by_label("14 Jun, 12:00 to 15:00"),
        "area": flood.locator("#area-rows .link", has_text="Galveston County"),
    }
    controls[facet].click() if facet in controls else flood.fill("#search", 'OVERNIGHT "another bridge"')
    count = 2 if facet == "sub-event" else 1
    expect(flood.locator("#posts li")).to_have_count(count)
    expect(chip(flood, "Damage")).to_have_text(f"Damage {count}")
    assert sum(bars(flood)) == (10 if facet == "period" else count)
    assert flood.locator("#map .dot").count() == (4 if facet == "place" else count)
    expect(flood.locator("#sub-events li", has_text="drowned")).to_have_count(int(facet == "sub-event"))
    expect(flood.locator("#help-count")).to_contain_text("0 of 3")
    flood.click("#choices .choice")
    expect(flood.locator("#selected")).to_have_text(OPENING)
    expect(flood.locator("#search")).to_have_value("")


def test_classes_filter_the_rest_and_search_ignores_accents(flood):
    chip(flood, "Damage").click()
    assert (sum(bars(flood)), flood.locator("#places .name").all_inner_texts().count("Galveston")) == (7, 0)
    flood.fill("#search", "cafe")
    expect(flood.locator("#posts")).to_have_text("No post fits these choices.")
    expect(chip(flood, "Damage")).to_have_text("Damage 1")


def test_shift_chooses_a_range_of_bars(flood):
    flood.locator("#timeline button").first.click()
    flood.get_by_label("14 Jun, 21:00 to 00:00").click(modifiers=["Shift"])
    expect(flood.locator("#choices .choice")).to_have_text("14 Jun")
    expect(flood.locator("#posts li")).to_have_count(4)


def test_what_the_map_cannot_show_is_counted_and_listed(flood):
    listed = {
        "urgent-unplaced": "stuck in the attic",
        "uncertain-places": "Springfield: perhaps Springfield",
        "foreign-posts": "El agua",
        "other-unplaced": "El agua",
        "undated-posts": "Power lines",
    }
    for name, text in listed.items():
        flood.click(f"#{name} summary")
        expect(flood.locator(f"#{name} summary b")).to_have_text("1")
        expect(flood.locator(f"#{name} li")).to_contain_text(text)
    expect(flood.locator("#uncertain-places li")).to_contain_text("It could be Springfield, ")
    flood.get_by_text("1 with no place").last.click()
    expect(flood.locator("#posts p")).to_have_text(["My family is stuck in the attic, please send help"])


def test_a_long_list_says_how_many_are_left(open_report):
    page = open_report([{"text": f"{number} houses are damaged", "class": "Damage"} for number in range(2, 62)])
    page.locator("#evidence").get_by_text("35 more posts").click()
    expect(page.locator("#posts li")).to_have_count(60)
    expect(page.locator("#places")).to_have_text("No place was found.")
    expect(page.locator("#timeline-title")).to_contain_text("no times")


def test_posts_that_were_left_out_or_not_understood_are_owned_up_to(open_report):
    page = open_report(["Flood in Tulsa", "so tired", "El agua ya entró en las casas de Tulsa"], "--keyword", "tulsa")
    expect(page.locator(".notice").first).to_contain_text("filters left out (1)")
    page.locator("#foreign-notice").get_by_text("1 post (50%)").click()
    expect(page.locator("#sources-list")).to_contain_text("El agua")


def test_it_works_by_keyboard(flood):
    reached = set()
    for _ in range(150):
        flood.keyboard.press("Tab")
        reached.add(flood.evaluate("document.activeElement.closest('[id]')?.id"))
    assert reached >= {"zone", "summaries", "top-requests", "classes", "search", "map", "timeline", "places"}
    assert reached >= {"sub-events", "posts", "worklist", "export-worklist", "area-rows", "urgent-unplaced"}

    flood.locator("#timeline button").first.focus()
    for key in ("End", "ArrowLeft", "Enter"):
        flood.keyboard.press(key)
    expect(flood.locator("#posts li")).to_have_count(2)
    expect(flood.locator("#timeline [aria-pressed=true]")).to_be_focused()
    flood.locator("#places button").first.press("Space")
    expect(flood.locator("#places [aria-pressed=true]")).to_be_focused()
    sentence = flood.locator("#summaries .sentence").first
    sentence.press("Enter")
    expect(flood.locator("#sources")).to_be_visible()
    flood.keyboard.press("Escape")
    expect(sentence).to_be_focused()


def test_it_fits_a_phone(visit, flood_report):
    page = visit(flood_report, viewport={"width": 360, "height": 740}, is_mobile=True, has_touch=True)
    expect(page.locator("#needs")).to_be_in_viewport()
    page.locator("#places button", has_text="Galveston").tap()
    expect(page.locator("#posts li")).to_have_count(1)
    page.get_by_text("Start again").tap()
    assert page.evaluate("[document.documentElement.scrollWidth, innerWidth]") == [360, 360]
    assert page.locator("#worklist .words").first.bounding_box()["width"] > 280


def test_it_prints_without_its_controls(flood):
    flood.emulate_media(media="print")
    for hidden in ("#search", "#zoom-in", "#zone", "#export-worklist"):
        expect(flood.locator(hidden)).to_be_hidden()
    for shown in (
        "#zone-name",
        "#summaries",
        "#map .land",
        "#map .dot >> nth=0",
        "#timeline",
        "#worklist",
        "#area-rows",
        "#gaps",
    ):
        expect(flood.locator(shown)).to_be_visible()
    assert 2 <= len(re.findall(rb"/Type\s*/Page\b", flood.pdf(format="A4"))) <= 4
    expect(flood.locator("#urgent-unplaced li")).to_be_visible()


def test_marks_differ_to_a_colour_blind_reader(flood):
    """Machado, Oliveira and Fernandes' matrices for protanopia, deuteranopia and tritanopia, on linear RGB."""
    sights = [
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ]
    marks = [flood.locator(f"#map {mark}").first for mark in ("circle.dot", "path.request")]
    fills = [re.findall(r"\d+", mark.evaluate("(mark) => getComputedStyle(mark).fill")) for mark in marks]
    for sight in sights:
        dot, request = (np.clip(np.dot(sight, (np.array(rgb, float) / 255) ** 2.2), 0, 1) ** (1 / 2.2) for rgb in fills)
        assert np.linalg.norm(dot - request) > 0.5


def test_a_filter_that_leaves_nothing_still_gives_a_page(open_report):
    expect(open_report(["so tired"], "--keyword", "flood").locator("#total")).to_have_text("0 distinct, and 0 reposts")


def test_a_pipeline_that_finds_only_places_still_gives_a_map(open_report, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("geo_ruler")
    nlp.add_pipe("geo_resolver")
    nlp.to_disk(tmp_path / "own")
    page = open_report(["We need water in Tulsa"], "--model", tmp_path / "own")
    expect(page.locator("#classes .chip")).to_have_text("Not classified 1")
    expect(page.locator(".notice").first).to_contain_text("no geo_concepts")
    expect(page.locator("#map .request")).to_have_count(1)
