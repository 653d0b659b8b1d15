"""The files that the page writes, and what it keeps to itself."""

import json

import pytest
from playwright.sync_api import expect

from spacy_geosocial.gazetteer import world

MARKUP = '</script><img src=x onerror="document.title=1"><b>Fire</b> in Lisbon <!-- {{ 7*7 }}, we need water'


def test_the_worklist_is_ranked_and_exports(flood, exported):
    expect(flood.locator("#worklist .spot b")).to_have_text(["12 Larkspur Lane, Port Arthur", "No place", "Baytown"])
    expect(flood.locator("#worklist tr").first).to_contain_text("within 3.4 km")
    expect(flood.locator("#worklist a").first).to_have_attribute("href", "https://twitter.com/i/status/12")
    rescue, _, water = exported(flood, "#export-worklist")
    assert [rescue[name] for name in ("need", "address", "place", "time", "post_ids")] == [
        *("Rescue", "12 Larkspur Lane", "Port Arthur", "2026-06-16T11:00:00-05:00", "id 12")
    ]
    assert (water["need"], water["posts"], water["independent_posts"]) == ("Water; Food", "3", "2")
    flood.get_by_text("2 independent posts").click()
    expect(flood.locator("#sources-list li")).to_have_count(3)


def test_the_table_of_areas_adds_up(flood, exported):
    flood.get_by_text("All classes").click()
    flood.get_by_label("Harris County by day").click()
    expect(flood.locator("#area-rows .day th")).to_have_text(["14 Jun", "15 Jun", "No time"])
    rows = exported(flood, "#export-areas")
    assert [sum(int(row[name]) for row in rows) for name in ("posts", "reposts", "infrastructure_damage")] == [14, 2, 4]
    assert {"Wider than one area", "Uncertain place", "No place"} < {row["area"] for row in rows}
    flood.select_option("#level", "Regions")
    expect(flood.locator("#area-rows tr")).to_have_count(1)
    expect(flood.locator("#area-rows td").first).to_have_text("11")


def test_days_are_those_of_the_chosen_zone_with_its_summer_time(open_report, exported):
    times = ["2026-03-28T23:30Z", "2026-03-29T22:30Z", "2026-03-29T23:30Z", "2026-10-25T23:30Z"]
    posts = [
        {"time": time, "text": f"{n} roofs damaged in Leeds", "class": "Damage"} for n, time in enumerate(times, 2)
    ]
    page = open_report(posts, "--timezone", "UTC+5:45")

    def days():
        return [(row["day"][5:], row["posts"]) for row in exported(page, "#export-areas")]

    assert days() == [("03-29", "1"), ("03-30", "2"), ("10-26", "1")]
    page.select_option("#zone", "Europe/London")
    assert days() == [("03-28", "1"), ("03-29", "1"), ("03-30", "1"), ("10-25", "1")]
    expect(page.locator("#period")).to_have_text("28 Mar 2026, 23:30 to 25 Oct 2026, 23:30")
    expect(page.locator("#posts li").nth(1)).to_contain_text("30 Mar, 00:30")


def test_markup_stays_text_and_formulas_stay_inert(open_report, exported, tmp_path):
    ring = [[-10, 38], [-8, 38], [-8, 40], [-10, 40], [-10, 38]]
    area = {
        "properties": {"code": "007", "name": "=1+1<img src=x>"},
        "geometry": {"type": "Polygon", "coordinates": [ring]},
    }
    (tmp_path / "areas.json").write_text(json.dumps({"type": "Feature"} | area), encoding="utf-8")
    posts = [{"text": MARKUP, "link": "javascript:alert(1)", "author": "<img src=x>"}, {"text": '=HYPERLINK("x") help'}]
    options = "--title", "<i>Mine</i>", "--boundaries", tmp_path / "areas.json", "--contacts"
    page = open_report([post | {"class": "urgent_needs"} for post in posts], *options)
    page.locator("#posts li", has_text="Lisbon").get_by_text("Correct").click()
    expect(page.locator("#correction blockquote")).to_have_text(MARKUP)
    page.click("#cancel-correction")
    expect(page.locator("#posts p").first).to_have_text(MARKUP)
    expect(page.locator("#area-rows .link")).to_have_text("=1+1<img src=x>")
    expect(page.locator("h1")).to_have_text("<i>Mine</i>")
    assert page.locator("img, p b:text-is('Fire'), a:not([href^='#'])").count() == 0
    assert [row["text"] for row in exported(page, "#export-worklist")] == [MARKUP, '\'=HYPERLINK("x") help']
    assert list(exported(page, "#export-areas")[0].values())[:3] == ["007", "code 007", "'=1+1<img src=x>"]


@pytest.mark.parametrize("contacts", [False, True])
def test_only_the_responders_copy_holds_contact_details(open_report, saved, tmp_path, contacts):
    post = {
        "id": "https://social.example.org/@in_the_id/1",
        "text": "@some_desk says 12 people are trapped at 10450 Elm St in Tulsa, call 918-555-0142 or help@example.org",
        "author": "the_author",
        "link": "https://twitter.com/in_the_link/status/20",
    }
    source, fixes = tmp_path / "from @in_the_name 918-555-0143.jsonl", tmp_path / "by 918-555-0144.txt"
    source.write_text(json.dumps(post), encoding="utf-8")
    fixes.write_text(f"post {post['id']} = urgent_needs # ask @in_the_comment", encoding="utf-8")
    page = open_report(source, "--corrections", fixes, *["--contacts"] * contacts)
    written = page.content() + saved(page, "#export-worklist") + saved(page, "#save-corrections")
    details = ["some_desk", "help@", "the_author", "in_the_id", "in_the_link", "in_the_name", "in_the_comment"]
    details += ["555-0142", "555-0143", "555-0144"]
    assert [detail for detail in details if detail in written] == details * contacts
    assert json.loads(page.locator("#run").text_content())["gazetteers"] == [world().about]
    expect(page.locator("#contacts-notice")).to_have_count(int(contacts))
    expect(page.locator("#worklist")).to_contain_text("12 people are trapped at 10450 Elm St")


def test_the_page_writes_corrections_that_the_next_run_applies(open_report, saved, tmp_path):
    posts = [
        {"id": "@desk/1", "text": "Roof torn off in Tulsa", "class": "Damage"},
        {"text": "Hail in Springfield, tell @some_desk on 918-555-0142"},
        {"text": "Greetings from Denver and Boulder"},
    ]
    page = open_report(posts, "--area", "world")
    page.get_by_text("All classes").click()
    page.locator("#posts li", has_text="Hail").get_by_text("Correct").click()
    page.get_by_label("This post's class is").select_option("displaced_evacuated")
    page.get_by_label("“Springfield” means").select_option(index=2)
    meant = page.get_by_label("“Springfield” means").evaluate("(select) => select.selectedOptions[0].text")
    page.get_by_text("Add to the corrections").click()
    page.locator("#posts li", has_text="Greetings").get_by_text("Correct").click()
    page.get_by_label("“Denver” means").select_option("no place")
    page.get_by_label("“Boulder” means").select_option("typed")
    page.get_by_label("The place that Boulder means").fill("Boulder City, Nevada")
    page.keyboard.press("Enter")
    expect(page.locator("#save-corrections")).to_have_text("Save 4 new corrections")
    (tmp_path / "new.txt").write_text(saved(page, "#save-corrections"), encoding="utf-8")

    page = open_report(tmp_path / "posts.csv", "--area", "world", "--corrections", tmp_path / "new.txt")
    page.get_by_text("All classes").click()
    expect(page.locator("#posts li", has_text="Hail")).to_contain_text("Displaced or evacuated")
    titles = page.locator("#posts mark").evaluate_all("(marks) => marks.map((mark) => mark.title)")
    assert titles == ["Tulsa, Oklahoma, United States", meant, "Boulder City, Nevada, United States"]
    again = saved(page, "#save-corrections")
    assert (
        again == (tmp_path / "new.txt").read_text(encoding="utf-8") and "post hidden:" in again and "desk" not in again
    )


def test_a_request_in_a_regions_street_keeps_its_house_number(open_report, town):
    texts = ["We are trapped at 125 E Main St, please help", "I need insulin at 12 Larkspur Lane off Long Street"]
    page = open_report([{"text": text, "class": "urgent_needs"} for text in texts], "--gazetteer", town)
    expect(page.locator("#worklist .spot b")).to_contain_text(["125 East Main Street", "12 Larkspur Lane"])
