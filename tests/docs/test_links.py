"""Every relative link leads to a file, and to a heading in it."""

import re

import pytest
from support.docs import ROOT, page, prose

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def links_in(path):
    links = re.findall(r"\]\(([^)]+)\)", prose(path.read_text("utf-8")))
    return [link for link in links if "://" not in link]


def anchors_in(path):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(path.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, origin):
    name, _, anchor = link.partition("#")
    target = origin.parent / name if name else origin
    return target.exists() and (not anchor or anchor in anchors_in(target))


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_resolve(path):
    assert [link for link in links_in(path) if not resolves(link, path)] == []


def test_the_readme_leads_to_every_page():
    assert [
        path.name
        for path in PAGES[1:]
        if f"({path.relative_to(ROOT).as_posix()})" not in page("README")
    ] == []
