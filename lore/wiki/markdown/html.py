"""HTML within Markdown. Harmless tags are rebuilt without their styles, and any others show as text."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass
from html import escape, unescape

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from lore.wiki.markdown.limits import DEEPEST
from rules.secrets.code import code_in, inside

VALUE = r"""(?:\s*+=\s*+("[^"<]*+"|'[^'<]*+'|[^\s"'=<>`]++))?"""
ATTRIBUTE = re.compile(rf"([A-Za-z][\w:.-]*+){VALUE}")
TAG = re.compile(rf"<(?P<end>/)?(?P<name>[A-Za-z][A-Za-z0-9]*+)(?P<attributes>(?>(?:\s++{ATTRIBUTE.pattern})*))\s*+/?>")
OPENING = re.compile(r"(?<!\\)(\\*+)<(?=[A-Za-z/!?])")
# Markdown's own uses of < and >: an address alone, in a link, or in a link's definition.
ADDRESS = re.compile(
    r"""<[\w+.-]{2,32}:[^\s<>]*+> | <[\w.+-]++@[\w.-]++>
      | (?<=\]\()<[^<>\n]*+>(?:\ "[^"<\n]*+")?\) | (?<=\]:\ )<[^<>\n]*+>(?:\ "[^"<\n]*+")?$""",
    re.VERBOSE | re.MULTILINE,
)

IN_A_LINE = set("a abbr b cite code del em i ins kbd mark q s samp small span strong sub sup u var".split())  # noqa: SIM905
BLOCKS = {"blockquote", "details", "div", "dl", "h2", "h3", "h4", "h5", "h6", "ol", "p", "pre", "table", "ul"}
SECTIONS = {"thead", "tbody", "tfoot"}
PARENTS = {  # of the tags that are valid only inside another
    "li": {"ul", "ol"},
    "summary": {"details"},
    "tr": {"table", *SECTIONS},
    **dict.fromkeys(("dt", "dd"), frozenset({"dl"})),
    **dict.fromkeys(("td", "th"), frozenset({"tr", "table", *SECTIONS})),
    **dict.fromkeys(("caption", *SECTIONS), frozenset({"table"})),
}
EMPTY = {"br", "hr", "wbr", "img"}
STAND_INS = {"h1": "h2", "font": "span", "big": "span", "strike": "s", "tt": "code", "colgroup": "wbr", "col": "wbr"}
STAND_INS |= dict.fromkeys(("article", "aside", "center", "figcaption", "figure", "footer", "header", "section"), "div")
TAGS = {*IN_A_LINE, *BLOCKS, *PARENTS, *EMPTY}

KEPT = {"colspan", "href", "open", "rowspan", "start", "title"}
HARMLESS = re.compile(
    r"align|alt|bgcolor|border|cell(?:padding|spacing)|class|color|dir|face|height|hidden|id|lang|loading|markdown|name"
    rf"|rel|role|scope|size|span|src|style|target|type|valign|width|(?:aria|data)-.*|{'|'.join(KEPT)}"
)
ALIGNMENT = re.compile(r"(?:\A|text-align\s*:\s*)(center|right)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Tag:
    name: str
    ends: bool
    attributes: dict[str, str]

    @property
    def opening(self) -> str:
        kept = {name: value for name, value in self.attributes.items() if name in KEPT}
        if found := ALIGNMENT.match(self.attributes.get("align", "")) or ALIGNMENT.search(
            self.attributes.get("style", "")
        ):
            kept["class"] = f"align-{found[1].lower()}"
        written = "".join(f' {name}="{escape(value)}"' for name, value in kept.items())
        return "<table>" if self.name == "table" else f"<{self.name}{written}>"


def harmless(found: re.Match[str] | None) -> Tag | None:
    if not found:
        return None
    typed = found["name"].lower()
    attributes = {name.lower(): unescape(_unquoted(value)) for name, value in ATTRIBUTE.findall(found["attributes"])}
    if (name := STAND_INS.get(typed, typed)) not in TAGS or not all(map(HARMLESS.fullmatch, attributes)):
        return None
    return Tag(name, bool(found["end"]), attributes | ({"align": "center"} if typed == "center" else {}))


def _unquoted(value: str) -> str:
    return value[1:-1] if value.startswith(("'", '"')) else value


def without_tags(text: str) -> str:
    return TAG.sub(lambda found: _as_space(harmless(found), found[0]), text) if "<" in text else text


def _as_space(tag: Tag | None, typed: str) -> str:
    return typed if not tag else "" if tag.name in IN_A_LINE else " "


def escape_inert_html(text: str) -> str:
    """Escapes the HTML that the wiki shows as text, so that another program will not run or hide it."""
    is_code = inside(code_in(text))

    def escaped(found: re.Match[str]) -> str:
        slashes, at = len(found[1]), found.end() - 1
        if is_code(at) or (slashes % 2 == 0 and (ADDRESS.match(text, at) or harmless(TAG.match(text, at)))):
            return found[0]
        return found[1][: slashes - slashes % 2] + "&lt;"

    return OPENING.sub(escaped, text)


def html_plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.after("autolink", "tag", _tag)
    parser.core.ruler.push("pair_tags", _pair_tags)


def _tag(state: StateInline, silent: bool) -> bool:
    if not (tag := harmless(found := TAG.match(state.src, state.pos, state.posMax))) or not found:
        return False
    state.pos = found.end()
    if silent:
        return True
    if tag.name == "img" and not tag.ends:
        picture = state.push("image", "img", 0)
        picture.attrSet("src", tag.attributes.get("src", ""))
        picture.content = "|".join(tag.attributes.get(name, "") for name in ("alt", "width")).rstrip("|")
    else:
        state.push("tag", "", 0).meta["tag"] = tag
        state.linkLevel += (-1 if tag.ends else 1) * (tag.name == "a")
    return True


class _OpenTags:
    """Closes every tag that is opened, and drops those that are out of place."""

    def __init__(self) -> None:
        self.names: list[str] = []

    def take(self, tag: Tag) -> str:
        if tag.name in EMPTY:
            return "" if tag.ends and tag.name != "br" else tag.opening
        if tag.ends:
            return self.close_from(self._latest({tag.name})) if tag.name in self.names else ""
        closed = ""
        if parents := PARENTS.get(tag.name):
            if parents.isdisjoint(self.names):
                return " "
            closed = self.close_from(self._latest(parents) + 1)
        elif tag.name in BLOCKS and self.names[-1:] == ["p"]:
            closed = self.close_from(-1)
        if len(self.names) >= DEEPEST:
            return closed + " "
        self.names.append(tag.name)
        return closed + tag.opening

    def end_paragraph(self) -> str:
        return self.close_from(self._latest(TAGS - IN_A_LINE) + 1) if self.names else ""

    def close_from(self, depth: int) -> str:
        self.names, closing = self.names[:depth], self.names[depth:]
        return "".join(f"</{name}>" for name in reversed(closing))

    def _latest(self, names: Set[str]) -> int:
        return max((depth for depth, name in enumerate(self.names) if name in names), default=-1)


def _pair_tags(state: StateCore) -> None:
    tags = _OpenTags()
    for at, block in enumerate(state.tokens):
        if block.children and any(token.type == "tag" for token in block.children):
            if _is_block(block.children[0]) and state.tokens[at - 1].type == "paragraph_open":
                state.tokens[at - 1].hidden = state.tokens[at + 1].hidden = True
            block.children = [
                *_written(block.children, tags),
                Token("html_inline", "", 0, content=tags.end_paragraph()),
            ]
    if tags.names:
        state.tokens.append(Token("html_block", "", 0, content=tags.close_from(0)))


def _written(tokens: list[Token], tags: _OpenTags) -> Iterator[Token]:
    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        if token.type == "tag":
            yield Token("html_inline", "", 0, content=tags.take(token.meta["tag"]))
        elif token.type == "softbreak" and (_is_block(before) or _is_block(after) or _is_break(before)):
            yield Token("text", "", 0, content="\n")
        else:
            yield token


def _is_block(token: Token | None) -> bool:
    return bool(token and token.type == "tag" and token.meta["tag"].name not in IN_A_LINE | {"br"})


def _is_break(token: Token | None) -> bool:
    return bool(token and token.type == "tag" and token.meta["tag"].name == "br")
