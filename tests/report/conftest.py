import csv
import json
import re
import shutil

import pytest
from playwright.sync_api import sync_playwright

from spacy_geosocial.cli import main

DESKTOP = {"width": 1300, "height": 900}


@pytest.fixture(scope="session")
def data_of():
    """What a page embeds."""
    return lambda page: json.loads(re.search(r'<script id="data"[^>]*>(.*?)</script>', page)[1])


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


@pytest.fixture(scope="session")
def write_report():
    """From a file, or from posts that are texts or dicts of columns. A column `class` fixes a post's class."""

    def run(folder, source, *options):
        if isinstance(source, list):
            posts = [{"id": str(n)} | ({"text": p} if isinstance(p, str) else p) for n, p in enumerate(source, 1)]
            source = folder / "posts.csv"
            with source.open("w", encoding="utf-8", newline="") as file:
                writer = csv.DictWriter(file, list(dict.fromkeys(column for post in posts for column in post)))
                writer.writeheader()
                writer.writerows(posts)
            if lines := [f"post {post['id']} = {post['class']}\n" for post in posts if "class" in post]:
                (folder / "classes.txt").write_text("".join(lines), encoding="utf-8")
                options = ("--corrections", folder / "classes.txt", *options)
        assert main(list(map(str, ["report", source, "-o", folder / "report.html", "-q", *options]))) == 0
        return folder / "report.html"

    return run


@pytest.fixture
def visit(browser):
    """Every page is also checked to make no request and to log no error."""
    pages, requests, errors = [], [], []

    def run(report, **options):
        page = browser.new_page(**{"viewport": DESKTOP} | options)
        pages.append(page)
        page.set_default_timeout(10_000)
        page.on("request", lambda request: request.url != report.as_uri() and requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(report.as_uri())
        page.wait_for_selector("body[aria-busy=false]")
        return page

    yield run
    for page in pages:
        page.close()
    assert (requests, errors) == ([], [])


@pytest.fixture
def open_report(visit, write_report, tmp_path):
    return lambda source, *options: visit(write_report(tmp_path, source, *options))


@pytest.fixture(scope="session")
def saved():
    """The text of the file that a button writes."""

    def run(page, button):
        with page.expect_download() as download:
            page.click(button)
        return download.value.path().read_bytes().decode("utf-8-sig")

    return run


@pytest.fixture(scope="session")
def exported(saved):
    return lambda page, button: list(csv.DictReader(saved(page, button).splitlines(keepends=True)))


@pytest.fixture(scope="session")
def flood_report(write_report, tmp_path_factory):
    """With the classes fixed, so that the numbers do not depend on the classifier."""
    rows = [
        ("14T06:10", "caution_advice", "m", "Flood warning for Houston until noon"),
        ("14T07:20", "infrastructure_damage", "desk", "Bridge collapsed in Baytown"),
        ("14T07:25", "infrastructure_damage", "a", "RT @desk: Bridge collapsed in Baytown"),
        ("14T08:40", "infrastructure_damage", "b", "RT @desk: Bridge collapsed in Baytown"),
        ("14T19:00", "infrastructure_damage", "c", "Another bridge collapsed near Galveston overnight"),
        ("15T03:30", "injured_dead", "d", "Two people drowned in Houston"),
        ("15T09:00", "sympathy_support", "e", "Thinking of everyone in Texas"),
        ("15T10:00", "urgent_needs", "f", "We need drinking water in Baytown"),
        ("15T11:00", "urgent_needs", "f", "Still no water here in Baytown, anyone?"),
        ("15T12:00", "urgent_needs", "g", "Families in Baytown need water and food"),
        ("16T15:00", "infrastructure_damage", "h", "Roofs torn off the café in Port Arthur"),
        ("16T16:00", "missing_trapped_found", "i", "We are trapped at 12 Larkspur Lane in Port Arthur, 409-555-0142"),
        ("16T17:00", "missing_trapped_found", "j", "My family is stuck in the attic, please send help"),
        ("16T17:30", "other_useful", "k", "Hail in Springfield"),
        ("16T18:00", None, "l", "El agua ya entró en las casas y no hay paso por el puente"),
    ]
    posts = [
        {"time": f"2026-06-{time}:00Z", "author": f"by_{author}", "text": text}
        | {"link": f"https://twitter.com/by_{author}/status/{number}"}
        | ({"class": label} if label else {})
        for number, (time, label, author, text) in enumerate(rows, 1)
    ]
    posts.append({"text": "Power lines are down in Houston", "class": "infrastructure_damage"})
    return write_report(tmp_path_factory.mktemp("flood"), posts, "--area", "Texas", "--timezone", "america/chicago")


@pytest.fixture
def flood(visit, flood_report):
    return visit(flood_report)
