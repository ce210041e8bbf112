"""CommonMark with tables, and what a campaign adds: links by name, dice, callouts and the places of secret passages.

Raw HTML is not part of it, so whatever is typed comes out as text.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaigns.wiki.linkables import sort_out
from campaigns.wiki.references import Reference, anchor_for
from rules import dice

BRACKETED = re.compile(r"\[\[((?>(?:[^\[\]\n]|\[[^\[\]\n]*\]){1,400}))\]\]")
SLOT = re.compile(r"%%(\d+)%%")
BARE_DICE = re.compile(r"(?<![\w/.@#=-])(\d{0,3}[dD](?:\d{1,3}|%)(?:[-+−×](?:\d{0,3}[dD])?\d{1,4}){0,9})(?![\w/])")
HAS_DICE = re.compile(r"(?<![a-z])d[\d%f]", re.IGNORECASE)
CALLOUT = re.compile(r"\[!(\w+)\][-+]? *([^\n]*)")
PICTURE = "picture:"
TOKENS_IN_A_CELL = 3
MOST_GROWTH = 30  # of a text's addresses over the text itself


def parse(text: str) -> list[Token]:
    return parser.parse(text)


def walk(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        if token.type == "inline":
            yield from token.children or ()


def references_in(tokens: Sequence[Token]) -> list[Reference]:
    return [Reference.read(token.content) for token in walk(tokens) if token.type == "reference"]


def pictures_in(tokens: Sequence[Token]) -> set[str]:
    sources = (str(token.attrs["src"]) for token in walk(tokens) if token.type == "image")
    return {source.removeprefix(PICTURE) for source in sources if source.startswith(PICTURE)}


def words_of(inline: Token) -> str:
    """A heading or a paragraph as plain text."""
    return "".join(map(_words, inline.children)) if inline.children else inline.content


def _words(token: Token) -> str:
    if token.type in ("reference", "roll"):
        return label_of(token.content)
    return "\n" if token.type in ("softbreak", "hardbreak") else token.content


def label_of(bracketed: str) -> str:
    """What a reader sees of the link or the dice between double brackets."""
    if is_roll(bracketed.partition("|")[0]):
        return bracketed.rpartition("|")[2]
    _, reference = sort_out(Reference.read(bracketed))
    return reference.label if "|" in bracketed else reference.name or reference.heading


def with_labels(text: str) -> str:
    return BRACKETED.sub(lambda found: label_of(found[1]), text)


@lru_cache(maxsize=1024)
def is_roll(text: str) -> bool:
    if Reference.read(text).uid:  # It may happen to read as dice, as "7d5" does.
        return False
    try:
        return bool(HAS_DICE.search(text) and dice.validate(text))
    except dice.DiceError:
        return False


def _bracketed(state: StateInline, silent: bool) -> bool:
    if not (found := BRACKETED.match(state.src, state.pos, state.posMax)) or not found[1].strip():
        return False
    if not silent:
        state.push("roll" if is_roll(found[1].partition("|")[0]) else "reference", "", 0).content = found[1]
    state.pos = found.end()
    return True


def _slot(state: StateInline, silent: bool) -> bool:
    if not (found := SLOT.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("secret", "", 0).content = found[1]
    state.pos = found.end()
    return True


def _overgrown_table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Short rows are padded, so a few lines could make millions of cells. A table ends once they outnumber the text."""
    return silent and state.parentType == "table" and len(state.tokens) > TOKENS_IN_A_CELL * state.bMarks[line]


def _ration_addresses(state: StateCore) -> None:
    """One long address, defined once and used thousands of times, would make a page of hundreds of megabytes."""
    left = MOST_GROWTH * len(state.src)
    for token in walk(state.tokens):
        if token.type in ("link_open", "image"):
            left -= sum(len(str(value)) for value in token.attrs.values())
            if left < 0:
                token.attrs = dict.fromkeys(token.attrs, "")


def _bare_dice(state: StateCore) -> None:
    for block in state.tokens:
        if block.children:
            block.children = list(_with_rolls(block.children))


def _with_rolls(tokens: list[Token]) -> Iterator[Token]:
    linked = 0
    for token in tokens:
        linked += {"link_open": 1, "link_close": -1}.get(token.type, 0)
        if token.type != "text" or linked:
            yield token
            continue
        for place, piece in enumerate(BARE_DICE.split(token.content)):
            yield Token("roll" if place % 2 and is_roll(piece) else "text", "", 0, content=piece)


def _callouts(state: StateCore) -> None:
    for quote, inline in zip(state.tokens, state.tokens[2:], strict=False):
        if quote.type == "blockquote_open" and inline.type == "inline" and (found := CALLOUT.match(inline.content)):
            quote.attrSet("class", "callout")
            inline.content = f"**{found[2].strip() or found[1].capitalize()}**{inline.content[found.end() :]}"


def _fit_the_page(state: StateCore) -> None:
    for token, following in zip(state.tokens, [*state.tokens[1:], None], strict=False):
        if token.tag == "h1":  # The page has its own.
            token.tag = "h2"
        if token.type == "heading_open" and following:
            token.attrSet("id", anchor_for(with_labels(SLOT.sub("", following.content))))
        if alignment := token.attrs.pop("style", ""):  # The content security policy forbids inline styles.
            token.attrSet("class", f"align-{str(alignment).partition(':')[2]}")


parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
parser.block.ruler.before("table", "overgrown_table", _overgrown_table, {"alt": ["blockquote"]})
parser.inline.ruler.before("link", "bracketed", _bracketed)
parser.inline.ruler.before("link", "slot", _slot)
parser.core.ruler.before("inline", "callouts", _callouts)
parser.core.ruler.push("ration_addresses", _ration_addresses)
parser.core.ruler.push("bare_dice", _bare_dice)
parser.core.ruler.push("fit_the_page", _fit_the_page)
