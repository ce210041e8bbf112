"""A quotation that opens with `[!kind|options]- Title` is a box. With `-` or `+` it folds."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from rules.text.words import loose, spelt_out

OPENING = re.compile(r"\[!(?P<kind>[^\[\]|\n]{1,60})(?:\|(?P<options>[^\[\]\n]{0,200}))?\](?P<fold>[-+]?)(?P<title>.*)")
KINDS_BY_LOOK = {
    "info": "info note todo abstract summary tldr",
    "success": "success check done tip hint important",
    "warning": "warning caution attention question help faq",
    "danger": "danger error failure fail missing bug",
    "read-aloud": "readaloud read boxed boxedtext narration recite quote cite",
    "infobox": "infobox",
}
LOOKS = {kind: look for look, kinds in KINDS_BY_LOOK.items() for kind in kinds.split()}
UNTITLED = {"no-title", "no-t", "notitle"}


def callouts_plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("table", "callout", _opening)
    parser.core.ruler.after("block", "close_callouts", _close)


def _opening(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if not state.tokens or (box := state.tokens[-1]).type != "blockquote_open" or "class" in box.attrs:
        return False
    if not (found := OPENING.match(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line])):
        return False
    look, options = LOOKS.get(loose(found["kind"]), ""), set(re.split(r"[\s|]+", (found["options"] or "").lower()))
    side = "left" if "left" in options else "right" if "right" in options or look == "infobox" else ""
    box.attrSet("class", " ".join(filter(None, ["callout", look and f"callout-{look}", side and f"beside-{side}"])))
    box.tag = "details" if found["fold"] else "div"
    if found["fold"] == "+":
        box.attrSet("open", "")
    untitled = not found["fold"] and (look == "infobox" or options & UNTITLED)
    if title := found["title"].strip() or ("" if untitled else spelt_out(found["kind"])):
        _push_title(state, "summary" if found["fold"] else "p", title)
    state.line = line + 1
    if state.line < end and state.sCount[state.line] < 0:  # A line without its > still belongs to the box.
        state.sCount[state.line] = state.blkIndent
    return True


def _push_title(state: StateBlock, tag: str, title: str) -> None:
    state.push("callout_title_open", tag, 1).attrSet("class", "callout-title")
    words = state.push("inline", "", 0)
    words.content, words.children = title, []
    state.push("callout_title_close", tag, -1)


def _close(state: StateCore) -> None:
    boxes: list[Token] = []
    for token in state.tokens:
        if token.type == "blockquote_open":
            boxes.append(token)
        elif token.type == "blockquote_close":
            token.tag = boxes.pop().tag
