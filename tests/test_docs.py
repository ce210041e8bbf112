import re
import shlex
import subprocess
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from django.core.management import call_command
from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]


@cache
def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    found = tokens(page)
    headings = [found[place + 1] for place, token in enumerate(found) if token.type == "heading_open"]
    texts = ["".join(part.content for part in heading.children) for heading in headings]
    return {re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-") for text in texts}


def relative_links(page):
    """Each as the file that it leads to, and the anchor in that file."""
    parts = [part for token in tokens(page) for part in token.children or []]
    links = [urlsplit(address) for part in parts if (address := part.attrGet("href") or part.attrGet("src"))]
    return [
        ((page.parent / unquote(link.path)).resolve() if link.path else page, unquote(link.fragment))
        for link in links
        if not link.scheme
    ]


def test_every_relative_link_and_anchor_resolves():
    broken = [
        f"{page.relative_to(ROOT)}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in relative_links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    listed = {target for target, _ in relative_links(ROOT / "README.md")}
    assert set(PAGES) - listed == {ROOT / "README.md"}


def test_the_pages_that_the_code_names_exist():
    sources = [file for package in ROOT.glob("*/__init__.py") for file in package.parent.rglob("*.py")]
    named = {name for file in sources for name in re.findall(r"docs/[\w/-]+\.md", file.read_text(encoding="utf-8"))}
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_every_console_example_prints_what_it_shows(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    examples = [token.content for page in PAGES for token in tokens(page) if token.info == "console"]
    assert examples
    for example in examples:
        for command, shown in re.findall(r"^\$ (.+)\n((?:[^$].*\n)*)", example, re.MULTILINE):
            if command.startswith("tablekeep "):
                call_command(*shlex.split(command)[1:])
            else:
                subprocess.run(command, shell=True, check=True)
            assert capfd.readouterr().out == shown
