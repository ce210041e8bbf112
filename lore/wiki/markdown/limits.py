"""Keeps a drawing in proportion to its text, whatever the text is."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore

DEEPEST = 40  # elements within elements. A list takes two for each step.
TOKENS_IN_A_CELL = 3
MOST_GROWTH = 30  # of a text's addresses over the text itself


def limits_plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("table", "overgrown_table", _overgrown_table, {"alt": ["blockquote"]})
    parser.block.ruler.before("table", "overgrown_nest", _overgrown_nest)
    parser.core.ruler.push("flatten_emphasis", _flatten_emphasis)
    parser.core.ruler.push("ration_addresses", _ration_addresses)


def _overgrown_table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Ends a table whose cells outnumber its text. Short rows are padded, so a few lines could make millions."""
    return silent and state.parentType == "table" and len(state.tokens) > TOKENS_IN_A_CELL * state.bMarks[line]


def _overgrown_nest(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """The parser drops anything nested too deeply, so just short of that depth a line becomes plain text."""
    if state.level < DEEPEST - 2:
        return False
    state.push("paragraph_open", "p", 1)
    words = state.push("inline", "", 0)
    words.content, words.children = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]], []
    state.push("paragraph_close", "p", -1)
    state.line = line + 1
    return True


def _flatten_emphasis(state: StateCore) -> None:
    """Hides deeply nested emphasis, which Markdown allows but which takes an HTML parser quadratic time."""
    for block in state.tokens:
        for token in block.children or ():
            token.hidden = token.hidden or (token.nesting != 0 and token.level > DEEPEST)


def _ration_addresses(state: StateCore) -> None:
    """One long address, defined once and used thousands of times, would make a page of hundreds of megabytes."""
    left = MOST_GROWTH * len(state.src)
    for block in state.tokens:
        for token in block.children or ():
            if token.type in ("link_open", "image"):
                left -= sum(len(str(value)) for value in token.attrs.values())
                if left < 0:
                    token.attrs = dict.fromkeys(token.attrs, "")
