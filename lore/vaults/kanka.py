"""An entry in Kanka's Markdown export: its name, a list of facts, its description, and a section for each other part.

The export says whether the entry is private, but not which of its posts, properties, relations, members or aliases are.
So only what Kanka shows to all who can see an entry stays open.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from django.utils.text import slugify

from rules.secrets.hidden.spans import Hidden

NUMBERED_SLUG = re.compile(r"[a-z0-9-]*_\d+")  # a file's name, such as `dock-nine_4021`
NAME = re.compile(r"\s*+(?>(?:!\[.*+\s*+)*)# (.++)")
# Kanka underlines the larger headings within a description or a post, so these are its own.
SECTION = re.compile(r"^(?:(---)[ ]*+\n)?(?:## ++(.*)|### Notes[ ]*+$)", re.MULTILINE)
FACT = re.compile(r"^(?:[-*] )?\*\*([^*\n]{1,60}?)(?::\*\*|\*\*:) *+(.*)", re.MULTILINE)
OWN_FACT = re.compile(
    r"(?:Public|Private)\s*+|<https?://\S+/entities/\d++>\s*+|\[.{1,200}?\]\(tags/[a-z0-9-]*_\d++\).*"
)
TAG = re.compile(r"\[([^\[\]\n]{1,120})\]\((?:\.\./)?tags/[a-z0-9-]*_\d+(?:\.md)?\)")
LINK = re.compile(r"\[(?>(?:[^\[\]\\]|\\.)*)\]\(([\w./-]{1,300}_\d++(?:\.md)?)\)")
ENDED = re.compile(r"^[-*] [^*\n]{0,60}\b(dead|defunct|destroyed)\.?$", re.MULTILINE | re.IGNORECASE)
CLOSING_RULE = re.compile(r"\n---\s*+\Z")

DESCRIPTIONS = {"description", "entry"}
BEFORE_A_PROFILE = {"", "profile", "properties", "attributes", "relations", "connections", *DESCRIPTIONS}
PROFILE_FACTS = {"location", "locations", "families", "organisations", "organizations", "status"}
OPEN_FACTS = {"type", "title", "age", "sex", "gender", "pronouns", "price", "size", "weight", "date"}


def is_entry(stem: str, text: str) -> bool:
    if not (name := NAME.match(text)):
        return False
    facts = FACT.findall(_head(text))
    if NUMBERED_SLUG.fullmatch(stem):
        own = any(OWN_FACT.fullmatch(value) or label == "Visibility" for label, value in facts)
        return own or _letters(name[1]) == _letters(stem.rpartition("_")[0])
    return any(OWN_FACT.fullmatch(value) and label in ("Visibility", "Source") for label, value in facts)


def is_private(text: str) -> bool:
    return any(label == "Visibility" and value.strip() != "Public" for label, value in FACT.findall(_head(text)))


def tags_of(text: str) -> list[str]:
    plain = (value for label, value in FACT.findall(_head(text)) if label == "Tags" and "](" not in value)
    return [*TAG.findall(_head(text)), *(tag.strip() for value in plain for tag in value.split(","))]


def facts_of(text: str) -> Iterator[tuple[str, str, bool]]:
    """Where it is, what it belongs to and so on: a name, a value, and whether that may be private in Kanka."""
    yield from (("parent", value, False) for label, value in FACT.findall(_head(text)) if label == "Parent")
    for number, (section, following) in enumerate(pairwise([*SECTION.finditer(text), None])):
        assert section
        name, body = (section[2] or "").strip().lower(), text[section.end() : following.start() if following else None]
        if name in ("relations", "connections"):
            yield from (("relations", f"{role}: {link}", True) for role, link in FACT.findall(body))
        elif name == "profile":
            for label, value in FACT.findall(body):
                if label.lower() in PROFILE_FACTS:
                    parts = [found[0] for found in LINK.finditer(value)] or [value]
                    yield from ((label.lower(), each, bool(number) or label != "Locations") for each in parts)
            yield from (("status", ending, True) for ending in ENDED.findall(body))


def unshown_parts(text: str) -> Iterator[Hidden]:
    for fact in FACT.finditer(_head(text)):
        if fact[1].lower() not in OPEN_FACTS:
            yield Hidden(*fact.span(), "a fact that may be private in Kanka")
    described, before_posts = False, True
    for section, following in pairwise([*SECTION.finditer(text), None]):
        assert section
        name, end = (section[2] or "").strip().lower(), following.start() if following else len(text)
        if before_posts and not described and (section[1] or name in DESCRIPTIONS):
            described = True
            if rule := CLOSING_RULE.search(text, section.end(), end):
                yield Hidden(rule.start() + 1, end, "")
            continue
        described = described or name != "profile"
        before_posts = before_posts and name in BEFORE_A_PROFILE
        if before_posts and name == "profile" and _has_open_facts(text, section.end(), end):
            yield from _unshown_lines(text, section.end(), end)
        else:
            yield Hidden(section.start(), end, "a part that may be private in Kanka")


def _head(text: str) -> str:
    section = SECTION.search(text)
    return text[: section.start()] if section else text


def _letters(name: str) -> str:
    return re.sub("[-_]", "", slugify(name))


def _has_open_facts(text: str, start: int, end: int) -> bool:
    return any(fact[1].lower() in OPEN_FACTS for fact in FACT.finditer(text, start, end))


def _unshown_lines(text: str, start: int, end: int) -> Iterator[Hidden]:
    for line in re.compile(r"^.++", re.MULTILINE).finditer(text, start, end):
        if not _has_open_facts(text, *line.span()):
            yield Hidden(*line.span(), "a fact that may be private in Kanka")
