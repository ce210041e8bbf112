"""Finds the links and embeds in Markdown, and lets a caller rewrite them. All else is left as it was typed."""

import re
from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from html import unescape
from urllib.parse import unquote

from rules.secrets.code import inside
from rules.secrets.hidden.html import attributes_of
from rules.secrets.marks import MARK, scan

DEFINITIONS = re.compile(
    r"""^[ ]{0,3}\[(?P<defined>[^\[\]\n^][^\[\]\n]{0,400}+)\]:[ \t]*+
    (?:<(?P<far_angled>[^<>\n]{1,1000}+)>|(?P<far>\S{1,1000}+))(?:[ \t]++["'(].*)?[ \t]*+(?:\n|\Z)""",
    re.VERBOSE | re.MULTILINE,
)
PATTERN = re.compile(
    r"""
      ^[ \t>]*+(?P<fence>`{3,}+|~{3,}+)[^`\n]*+\n(?s:.*?)(?:^[ \t>]*+(?P=fence)|\Z)
    | (?<!`)(?P<ticks>`++)[^\n]{1,1000}?(?<!`)(?P=ticks)(?!`)
    | \\.
    | <(?i:img)\s(?P<img>[^<>]{1,2000}+)>
    | <[aA]\s(?P<anchor>[^<>]{1,2000}+)>(?P<anchored>(?>(?:[^<\n]|</?(?:b|i|u|em|strong|span)\b[^<>]*+>){0,400}))</[aA]>
    | (?P<embed>!)?(?:
        \[\[(?P<bracketed>(?>(?:[^\[\]\n]|\[[^\[\]\n]{0,100}+\]){1,400}))\]\]
      | \[(?P<words>(?>(?:[^\[\]\n]|(?<!!)\[[^\[\]\n]{0,100}+\]){0,400}))\]
        \([ ]?(?:<(?P<angled>[^<>\n]{1,1000}+)>|(?P<address>(?>(?:[^()\s]|\([^()\s]{0,100}+\)){1,1000})))
        [ ]?(?:"[^"\n]{0,400}+"|'[^'\n]{0,400}+')?\)
      | \[(?P<referring>[^\[\]\n]{0,400}+)\](?![:(])(?:\[(?P<referred>[^\[\]\n]{0,400}+)\])?
    )
    """,
    re.VERBOSE | re.MULTILINE,
)
TABLE_ROW = re.compile(r"[ \t>]*+\|")


@dataclass(frozen=True)
class Mention:
    target: str
    heading: str
    label: str
    embedded: bool
    bracketed: bool  # as [[target]], and not as [label](target) or in HTML
    in_table: bool
    after_word: bool = False  # Obsidian reads a ! after a word as an embed; the wiki does not.

    @property
    def bar(self) -> str:
        return "\\|" if self.in_table else "|"

    def as_link(self, name: str, heading: str, label: str) -> str:
        return f"[[{name}{'#' if heading else ''}{heading}{self.bar if label else ''}{label}]]"


def rewritten(text: str, rewrite: Callable[[Mention], str | None]) -> str:
    """Rewrites each link. Those with %% are left alone, and none gains it, so secrets stay secret."""
    return _Rewriter(text, cache(rewrite)).whole()


def as_label(words: str) -> str:
    """Words that can stand inside a link."""
    return " ".join(re.sub(r"[\[\]|\\]|%(?=%)", " ", words).split())


class _Rewriter:
    def __init__(self, text: str, rewrite: Callable[[Mention], str | None]) -> None:
        self.text, self.rewrite = text, rewrite
        self.lines = [0, *(found.end() for found in re.finditer("\n", text))]
        self.is_secret = inside(scan(text).secret)
        self.definitions = {_key(it["defined"]): it for it in reversed(list(DEFINITIONS.finditer(text)))}
        self.inlined: set[str] = set()  # the labels of definitions
        self.still_used: set[str] = set()
        self._shape = cache(self._shape_of)

    def whole(self) -> str:
        text = PATTERN.sub(self._replacement, self.text)
        spent = {self.definitions[key][0] for key in self.inlined - self.still_used if self._is_open(key)}
        if not spent:
            return text
        is_secret = inside(scan(text).secret)
        return DEFINITIONS.sub(lambda it: "" if it[0] in spent and not is_secret(it.start()) else it[0], text).rstrip()

    def _is_open(self, key: str) -> bool:
        definition = self.definitions[key]
        return MARK not in definition[0] and not self.is_secret(definition.start())

    def _replacement(self, found: re.Match[str]) -> str:
        key = _key(found["referred"] or found["referring"] or "")
        if found["referring"] is not None and key not in self.definitions:
            return found[0]
        is_row, has_marks_and_code = self._shape(bisect(self.lines, found.start()))
        new = MARK not in found[0] and (mention := self._mention(found, key, is_row)) and self.rewrite(mention)
        # Adding or removing a backtick would change which text on the line is code, and so which marks count.
        if not new or MARK in new or (has_marks_and_code and "`" in new + found[0]):
            self.still_used.add(key)
            return found[0]
        if key:
            self.inlined.add(key)
        return new

    def _shape_of(self, number: int) -> tuple[bool, bool]:
        line = self.text[self.lines[number - 1] : self.lines[number] if number < len(self.lines) else None]
        return bool(TABLE_ROW.match(line)), MARK in line and "`" in line

    def _mention(self, found: re.Match[str], key: str, is_row: bool) -> Mention | None:
        if bracketed := found["bracketed"]:
            address, _, label = bracketed.partition("|")
            target, _, heading = address.removesuffix("\\").partition("#")
        else:
            address, label = self._address_and_label(found, key)
            target, _, heading = (unquote(part).replace("\0", "") for part in address.partition("#"))
        if not address:
            return None
        embedded, before = bool(found["embed"] or found["img"]), self.text[found.start() - 1 : found.start()]
        in_table, after_word = is_row or "\\|" in found[0], before.isalnum() or before == "_"
        return Mention(target.strip(), heading.strip(), label.strip(), embedded, bool(bracketed), in_table, after_word)

    def _address_and_label(self, found: re.Match[str], key: str) -> tuple[str, str]:
        if found["img"]:
            given = attributes_of(found["img"])
            width = re.fullmatch(r"(\d{1,4})(?:px)?", given.get("width", ""))
            return given.get("src", ""), as_label(given.get("alt", "")) + (f"|{width[1]}" if width else "")
        if found["anchor"]:
            return attributes_of(found["anchor"]).get("href", ""), unescape(re.sub("<[^<>]*>", "", found["anchored"]))
        if not key:
            return found["angled"] or found["address"] or "", found["words"] or ""
        if not (self._is_open(key) or self.is_secret(found.start())):  # The address is secret, and this link is not.
            return "", ""
        return self.definitions[key]["far_angled"] or self.definitions[key]["far"], found["referring"]


def _key(label: str) -> str:
    return " ".join(label.casefold().split())
