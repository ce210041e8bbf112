"""The parser, with its plug-ins."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from lore.wiki.markdown.anchors import anchors_plugin
from lore.wiki.markdown.brackets import brackets_plugin, label_of
from lore.wiki.markdown.callouts import callouts_plugin
from lore.wiki.markdown.footnotes import footnotes_plugin
from lore.wiki.markdown.highlights import highlights_plugin
from lore.wiki.markdown.html import html_plugin
from lore.wiki.markdown.limits import DEEPEST, limits_plugin

DEEPEST_LABEL = 4  # brackets within brackets


def parse(text: str) -> list[Token]:
    return parser.parse(text)


def words_of(inline: Token) -> str:
    """A heading or a paragraph as plain text."""
    return "".join(map(_words, inline.children)) if inline.children else inline.content


def _words(token: Token) -> str:
    if token.type in ("reference", "embed"):
        return label_of(token.content)
    if token.type == "html_inline":
        return "\n" if token.content == "<br>" else ""
    return "\n" if token.type in ("softbreak", "hardbreak") else token.content


def _fit_the_page(state: StateCore) -> None:
    for token in state.tokens:
        if token.tag == "h1":  # The page has its own.
            token.tag = "h2"
        if alignment := token.attrs.pop("style", ""):  # The content security policy forbids inline styles.
            token.attrSet("class", f"align-{str(alignment).partition(':')[2]}")


def _where_marks_begin() -> re.Pattern[str]:
    """The parser would try every rule at each sign of punctuation. This stops it only where a rule may apply."""
    inside = r"(?>(?:[^\[\]`\\]++|\\.)*)"
    for _ in range(DEEPEST_LABEL):
        inside = rf"(?>(?:[^\[\]`\\]++|\\.|\[{inside}(?:\]|(?=`)))*)"
    label = rf"\[{inside}[\]`]"  # Code may hold any brackets, so after a backtick the parser decides.
    return re.compile(rf"[\n\\`*_\]@]|~~|==|://|www\.|%%\d|&[#\w]|<[^\s<]|[!^]?{label}", re.DOTALL)


parser = MarkdownIt("commonmark", {"html": False, "breaks": True, "maxNesting": DEEPEST})
parser.enable(["table", "strikethrough"]).use(tasklists_plugin).use(gfm_autolink_plugin)
parser.use(footnotes_plugin).use(highlights_plugin).use(callouts_plugin).use(anchors_plugin)
parser.use(html_plugin).use(brackets_plugin).use(limits_plugin)
parser.core.ruler.push("fit_the_page", _fit_the_page)
parser.inline.terminator_re = _where_marks_begin()
