"""A text is drawn once, for all its readers, with a gap wherever the result depends on who reads."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from threading import Condition
from typing import Any
from zlib import crc32

import nh3
from cachetools import LRUCache, cached
from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token

from lore.wiki.markdown.anchors import Anchor, Outline
from lore.wiki.markdown.brackets import SLOT
from lore.wiki.markdown.html import KEPT, TAGS
from lore.wiki.markdown.parsing import parser
from lore.wiki.references import Reference

PICTURE = "picture:"
MOST_KEPT = 32_000_000  # characters, in each process
GAP = re.compile(r'<slot name="(\d+)"></slot>')  # Typed text can never render as this, even in an attribute.
LABEL = re.compile(r"\[([^\[\]\n]{1,200})\]")
LINE = re.compile(r"\r\n?|\n")

GAP_KINDS = {"reference", "embed", "roll", "image", "secret"}

_cleaner = nh3.Cleaner(
    tags={*TAGS, "input", "section", "slot"} - {"img"},
    attributes={"*": {*KEPT, "class", "id"}, "div": {"tabindex"}, "input": {"checked"}, "slot": {"name"}},
    set_tag_attribute_values={"input": {"type": "checkbox", "disabled": "", "aria-label": "Done"}},
    url_schemes=nh3.ALLOWED_URL_SCHEMES | {"discord", "obsidian", "steam"},
    link_rel=None,
)


@dataclass(frozen=True, slots=True)
class Gap:
    kind: str  # the type of the token that stood there
    content: str
    source: str = ""  # a picture's address, or a roll's formula
    secrecy: str = ""  # of a roll
    alone: bool = False  # a secret passage that is a paragraph of its own


@dataclass(frozen=True, eq=False)
class Drawing:
    text: str
    markup: list[str]  # before each gap, and after the last
    gaps: list[Gap]
    outline: Outline
    definitions: dict[str, slice]  # the lines of each footnote and each link's address, by label
    is_one_paragraph: bool

    @cached_property
    def distinct_gaps(self) -> list[Gap]:
        return list(dict.fromkeys(self.gaps))

    @cached_property
    def references(self) -> dict[str, Reference]:
        """Of links and embeds, by what stands between their brackets."""
        return {
            it.content: Reference.read(it.content) for it in self.distinct_gaps if it.kind in ("reference", "embed")
        }

    @cached_property
    def pictures(self) -> set[str]:
        return {gap.source.removeprefix(PICTURE) for gap in self.distinct_gaps if gap.source.startswith(PICTURE)}

    def excerpt(self, place: Anchor) -> str:
        """The text of a section or a block, with the footnotes and addresses that it uses from elsewhere."""
        taken = range(len(self._lines))[place.lines]
        text = _unindented(self._lines[place.lines])
        used = (self.definitions.get(label) for label in dict.fromkeys(map(normalizeReference, LABEL.findall(text))))
        return "\n\n".join([text, *("\n".join(self._lines[it]) for it in used if it and it.start not in taken)])

    @cached_property
    def _lines(self) -> list[str]:
        return LINE.split(self.text)


def _unindented(lines: list[str]) -> str:
    """An item from deep in a list would otherwise read as code."""
    indent = lines[0][: len(lines[0]) - len(lines[0].lstrip())]
    return "\n".join(line.removeprefix(indent) for line in lines)


def _size(drawing: Drawing) -> int:
    places = len(drawing.gaps) + len(drawing.outline.named)
    return 1_000 + 2 * len(drawing.text) + sum(map(len, drawing.markup)) + 200 * places


# The condition makes concurrent requests for one text wait for a single drawing.
@cached(LRUCache(MOST_KEPT, _size), key=lambda text, anchors=True: (text, anchors), condition=Condition())
def draw(text: str, anchors: bool = True) -> Drawing:
    """An embedded text is drawn without anchors, which would clash with those of the page around it."""
    env: dict[str, Any] = {"docId": f"{crc32(text.encode(errors='replace')):x}"}
    tokens = parser.parse(text, env)
    for token in () if anchors else tokens:
        token.attrs.pop("id", None)
    gaps = list(_leave_gaps(tokens))
    pieces = GAP.split(_cleaner.clean(_scrolling_tables(parser.renderer.render(tokens, parser.options, env))))
    lines = {label: each["map"] for label, each in env.get("references", {}).items()} | env.get("footnote_lines", {})
    return Drawing(
        text,
        markup=pieces[::2],
        gaps=[gaps[int(number)] for number in pieces[1::2]],
        outline=env["outline"],
        definitions={normalizeReference(label): slice(*span) for label, span in lines.items()},
        is_one_paragraph=len(tokens) == 3 and pieces[0].startswith("<p>") and pieces[-1].endswith("</p>\n"),
    )


def _leave_gaps(tokens: list[Token]) -> Iterator[Gap]:
    number = 0
    for at, (opening, inline) in enumerate(pairwise(tokens)):
        children = inline.children or []
        alone = opening.type == "paragraph_open" and len(children) == 1 and children[0].type in ("secret", "embed")
        if alone:
            opening.hidden = tokens[at + 2].hidden = True
        for token in children:
            if (kind := token.type) in GAP_KINDS:
                content = SLOT.sub("", token.content) if kind == "image" else token.content
                yield Gap(kind, content, str(token.attrs.get("src", token.info)), token.markup, alone)
                slot, number = f'<slot name="{number}"></slot>', number + 1
                token.type, token.content = "html_inline", f"<section>{slot}</section>" if kind == "embed" else slot


def _scrolling_tables(markup: str) -> str:
    markup = markup.replace("<table", '<div class="table-scroll" tabindex="0"><table class="table"')
    return markup.replace("</table>", "</table></div>")
