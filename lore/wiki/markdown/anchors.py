"""The places in a text that a link or an embed can name: its headings, and blocks that end in a `^name`."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from lore.wiki.markdown.brackets import SLOT, with_labels
from lore.wiki.markdown.html import without_tags
from lore.wiki.references import anchor_for

NAME_ALONE = re.compile(r"(\^[A-Za-z0-9-]{1,100})[ \t]*")
NAME_AT_THE_END = re.compile(r"(?<=\s)\^[A-Za-z0-9-]{1,100}\Z")
MOST_NAMESAKES = 1_000  # headings of one name, among which a path can choose


@dataclass
class Anchor:
    anchor: str
    lines: slice  # of a heading, with all that stands under it
    words: str = ""
    plain_anchor: str = ""  # which headings of one name share
    depth: int = 0
    under: tuple[str, ...] = ()  # the plain anchors of the headings above it


@dataclass
class Outline:
    headings: list[Anchor] = field(default_factory=list)
    named: dict[str, list[Anchor]] = field(default_factory=lambda: defaultdict(list))  # by their plain anchors

    def find(self, path: str) -> Anchor | None:
        """By what follows a link's first #: `Heading`, `Part#Chapter` or `^name`."""
        if places := self.named.get(anchor_for(path)):  # A heading may have a # in it.
            return places[0]
        *above, last = map(anchor_for, path.split("#"))
        return next((it for it in self.named.get(last, [])[:MOST_NAMESAKES] if _in_order(above, it.under)), None)


def _in_order(wanted: list[str], present: tuple[str, ...]) -> bool:
    rest = iter(present)
    return all(each in rest for each in wanted)


def anchors_plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("table", "block_name", _name_alone, {"alt": ["paragraph", "blockquote"]})
    parser.core.ruler.before("inline", "anchors", _anchors)


def _name_alone(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    found = NAME_ALONE.fullmatch(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line])
    if not found or state.is_code_block(line):
        return False
    if not silent:
        token = state.push("block_name", "", 0)
        token.info, token.hidden, state.line = found[1], True, line + 1
    return True


def _anchors(state: StateCore) -> None:
    outline = state.env["outline"] = Outline()
    _name_blocks(state.tokens, outline)
    _name_headings(state.tokens, outline)


def _name_blocks(tokens: list[Token], outline: Outline) -> None:
    latest: dict[int, Token] = {}  # by level
    for token in tokens:
        if token.type == "block_name":
            _name(latest, token.level, token.info, outline)
        elif token.type == "inline":
            found = NAME_AT_THE_END.search(token.content, max(len(token.content) - 102, 0))
            if found and latest[token.level - 1].type == "paragraph_open":
                token.content = token.content[: found.start()].rstrip()
                _name(latest, token.level - 1, found[0], outline)
        elif token.nesting >= 0:
            latest[token.level] = token
            latest.pop(token.level + 1, None)


def _name(latest: dict[int, Token], level: int, name: str, outline: Outline) -> None:
    """Gives the name to the block at that level, or to the list item or quotation that contains it."""
    block, around, anchor = latest.get(level), latest.get(level - 1), anchor_for(name)
    if around and (not block or (block.type == "paragraph_open" and (around.tag == "li" or around.map == block.map))):
        block = around
    if block and block.map and block.type != "heading_open" and anchor not in outline.named:
        anchor_in_use = str(block.attrs.setdefault("id", anchor))
        outline.named[anchor].append(Anchor(anchor_in_use, slice(*block.map)))


def _name_headings(tokens: list[Token], outline: Outline) -> None:
    above: list[Anchor] = []
    block: list[int] = []  # the lines of the outermost one
    for token, following in pairwise(tokens):
        block = token.map if token.level == 0 and token.map else block
        if token.type != "heading_open" or not token.map:
            continue
        place = _heading(token, following, outline)
        while token.level == 0 and above and above[-1].depth >= place.depth:
            ended = above.pop()
            ended.lines = slice(ended.lines.start, token.map[0])
        place.under = tuple(each.plain_anchor for each in above)
        # A heading inside a callout or a list does not start a section of the page.
        place.lines = slice(token.map[0], block[1] if token.level else None)
        above += [] if token.level else [place]


def _heading(opening: Token, inline: Token, outline: Outline) -> Anchor:
    words = with_labels(without_tags(SLOT.sub("", inline.content))).strip()
    namesakes = outline.named[plain := anchor_for(words)]
    anchor = str(opening.attrs.setdefault("id", f"{plain}--{len(namesakes) + 1}" if namesakes else plain))
    namesakes.append(place := Anchor(anchor, slice(0), words, plain, int(opening.tag[1])))
    outline.headings.append(place)
    return place
