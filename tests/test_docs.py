"""The docs point at things that exist, and so does whatever points at the docs."""

import re
from collections import Counter

import pytest

from tests.support.cases import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SOURCE_FOLDERS = (".ci", ".github", "benchmarks", "explorer", "packaging", "resources", "tests")
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    """As GitHub makes them: a repeated heading gets a number."""
    seen = Counter()
    for heading in re.findall(r"^#+ (.*)", prose(page), re.MULTILINE):
        slug = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        yield f"{slug}-{seen[slug]}" if seen[slug] else slug
        seen[slug] += 1


def links(page):
    return re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page))


def resolves(link, page):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


@each_page
def test_every_link_and_anchor_resolves(page):
    assert [link for link in links(page) if not resolves(link, page)] == []


@each_page
def test_every_path_into_the_repository_exists(page):
    folders = "|".join(map(re.escape, SOURCE_FOLDERS))
    paths = re.findall(rf"[` ]((?:{folders})/[\w./-]*[\w/])", page.read_text("utf-8"))
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_readme_leads_to_every_page():
    readme, *others = PAGES
    assert set(others) <= {ROOT / link.partition("#")[0] for link in links(readme)}


def test_every_page_that_the_source_names_exists():
    files = [ROOT / "run.py", ROOT / "pyproject.toml"]
    files += (path for folder in SOURCE_FOLDERS for path in (ROOT / folder).rglob("*"))
    named = {
        (str(path.relative_to(ROOT)), link.decode())
        for path in files
        if path.is_file() and path.suffix != ".pyc"
        for link in re.findall(rb"\bdocs/[\w-]+\.md(?:#[\w-]+)?", path.read_bytes())
    }
    assert named
    assert {(path, link) for path, link in named if not resolves(link, PAGES[0])} == set()
