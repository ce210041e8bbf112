"""HTML that a browser would not show: comments, and elements that are hidden or marked as the GM's.

Python's own HTML parser takes quadratic time on tags that never close, and knows nothing of Markdown's code.
"""

import re
from collections.abc import Callable, Container, Iterator
from html import unescape
from typing import NamedTuple

from rules.secrets.hidden.names import is_gm_label, is_gm_name
from rules.secrets.hidden.spans import Hidden, examples_in

COMMENT, ELEMENT, FOLDED = "a comment", "hidden HTML", "folded HTML"

OPENING = re.compile(r"\\[\\<]|<(?:!--|!\[CDATA\[|[!?][a-zA-Z]|/?[a-zA-Z])")
TAG = re.compile(
    r"""<(/?)([a-zA-Z][\w:-]*+)(?=[\s/>])
    ((?>(?:[^<>=]*+=\s*+(?:"[^"]*+"|'[^']*+')?){0,30})[^<>]*+|[^<>]*+)>""",
    re.VERBOSE,
)
ATTRIBUTE = re.compile(r"""([^\s/="']++)(?:\s*+=\s*+(?:"([^"]*+)"?|'([^']*+)'?|[“”]([^“”]*+)[“”]?|(\S*+)))?""")
COMMENT_ENDS = {"<!--": "-->", "<![CDATA[": "]]>"}

VOID = frozenset(["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"])
RAW = frozenset({"script", "style"})
NEVER_SHOWN = frozenset({"template", "noscript", "noembed", "noframes", "datalist"})
# Left open, these are more likely blanks to fill in, as in “the <object> is cursed”.
UNSHOWN_IF_CLOSED = frozenset(
    ["head", "title", "iframe", "object", "audio", "video", "canvas", "rp", "desc", "metadata", "defs"]
)
SHOWN_IF_OPEN = frozenset({"details", "dialog"})
SAYS_WHO_READS = re.compile(r"class|(?:data-)?(?:visibility|audience|access|role|type|callout)")
HARMLESS_CLASS = re.compile(r"overflow-\S*hidden")

NOTHING = r"[-+]?(?:0++\.?0*+|\.0++)(?:[a-z]*+|%)(?![\d.])"
HIDING_STYLE = re.compile(
    rf"""(?<![\w-])(?:display:(?:none|var)|(?:content-)?visibility:(?:hidden|collapse|var)
    |(?:opacity|font-size|font|zoom|scale|(?:max-)?(?:height|width)):{NOTHING}|opacity:0?\.0|font-size:(?:1|0?\.\d++)p[xt]
    |(?:-webkit-text-fill-)?color:(?:transparent|\#(?:\w{{3}}0|\w{{6}}00)\b|(?:rgb|hsl)a?\((?:(?:[^(),]*+,){{3}}|[^()/]*+/){NOTHING}\))
    |(?:left|right|top|text-indent|margin-left|margin-top):-\d{{3}}|clip:rect|clip-path:(?:inset\((?:50|100)%|circle\(0)
    |(?:transform|filter):(?:(?:scale[xy]?|opacity)\({NOTHING}|blur))""",
    re.VERBOSE,
)
COLOUR = re.compile(r"(?<![\w-])(color|background)(?:-color)?:([^;!]++)")
CSS_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
CSS_ESCAPE = re.compile(r"\\(?:([0-9a-f]{1,5})\s?|(.))")
STYLE_SHEET = re.compile(r"<style\b(.*?)(?:</style|\Z)", re.DOTALL | re.IGNORECASE)
SUMMARY = re.compile(r"\s*+<summary\b[^<>]*+>(.{0,300}?)</summary", re.DOTALL | re.IGNORECASE)


class Tag(NamedTuple):
    start: int
    end: int
    name: str  # empty for a comment
    attributes: str = ""
    closing: bool = False
    closed: bool = True
    whole: bool = True  # It runs to its element's end, as a comment does.


def hidden_html(text: str) -> Iterator[Hidden]:
    """All that a reader of the text in another program would not have seen."""
    return _hidden(text, from_elsewhere=True)


def html_hidden_on_purpose(text: str) -> Iterator[Hidden]:
    """Only what a wiki writer meant to hide. Folded parts, scripts and frames do not count."""
    return _hidden(text, from_elsewhere=False)


def _hidden(text: str, *, from_elsewhere: bool) -> Iterator[Hidden]:
    if "<" not in text:
        return
    tags = list(_tags(text, examples_in(text), RAW if from_elsewhere else ()))
    ends, selectors = _ends(tags), _hiding_selectors(text)
    for tag in tags:
        if not tag.name:
            if text[tag.start : tag.end].strip("<!-> \t\n"):  # An empty comment only parts two lists.
                yield Hidden(tag.start, tag.end, COMMENT, tag.closed)
        elif not tag.closing:
            closed, attributes = tag.start in ends, attributes_of(tag.attributes)
            why = _why_hidden(text, tag, attributes, selectors)
            if why := why or (_why_unseen(text, tag, attributes, closed=closed) if from_elsewhere else ""):
                yield Hidden(tag.start, ends.get(tag.start, len(text)), why, tag.closed and closed)


def _tags(text: str, is_example: Callable[[int], bool], raw: Container[str]) -> Iterator[Tag]:
    at, last_bracket = 0, text.rfind(">")
    while opening := OPENING.search(text, at):
        start, at = opening.span()
        if opening[0].startswith("\\") or is_example(start):
            continue
        if opening[0] in COMMENT_ENDS or (opening[0][1] in "!?" and start < last_bracket):
            ending = COMMENT_ENDS.get(opening[0], ">")
            found = text.find(ending, start + 2)
            at = len(text) if found < 0 else found + len(ending)
            yield Tag(start, at, "", closed=found >= 0)
        elif tag := TAG.match(text, start):
            name, at, closed = tag[2].lower(), tag.end(), True
            if whole := name in raw and not tag[1]:
                closing = re.compile(rf"</{name}\s*+>", re.IGNORECASE).search(text, at)
                at, closed = (closing.end(), True) if closing else (len(text), False)
            yield Tag(start, at, name, tag[3], bool(tag[1]), closed, whole)


def _ends(tags: list[Tag]) -> dict[int, int]:
    """Where each element ends, by where it starts. A browser may end one sooner, but never later."""
    ends: dict[int, int] = {}
    waiting: dict[str, list[int]] = {}
    for tag in tags:
        if tag.closing:
            if waiting.get(tag.name):
                ends[waiting[tag.name].pop()] = tag.end
        elif tag.name in VOID or tag.whole:
            ends[tag.start] = tag.end
        else:
            waiting.setdefault(tag.name, []).append(tag.start)
    return ends


def _why_hidden(text: str, tag: Tag, attributes: dict[str, str], selectors: set[str]) -> str:
    names = {tag.name, f"#{attributes.get('id', '')}", *(f".{name}" for name in attributes.get("class", "").split())}
    if tag.name in NEVER_SHOWN or is_gm_name(tag.name) or any(name.lower() in selectors for name in names):
        return ELEMENT
    if any(_hides(name, value) for name, value in attributes.items()):
        return ELEMENT
    summary = tag.name in SHOWN_IF_OPEN and SUMMARY.match(text, tag.end)
    return FOLDED if summary and is_gm_label(summary[1]) else ""


def _why_unseen(text: str, tag: Tag, attributes: dict[str, str], *, closed: bool) -> str:
    if tag.name in RAW or (closed and tag.name in UNSHOWN_IF_CLOSED):
        return ELEMENT
    folded = tag.name in SHOWN_IF_OPEN and "open" not in attributes and (closed or SUMMARY.match(text, tag.end))
    return FOLDED if folded else ""


def attributes_of(written: str) -> dict[str, str]:
    """Of two with one name a browser takes the first, but the author may have meant either."""
    values: dict[str, list[str]] = {}
    for name, *value in ATTRIBUTE.findall(written):
        values.setdefault(name.lower(), []).append(unescape("".join(value)))
    styles = values.get("style", [])
    if styles and ":" in written and not re.search(r"""style\s*+=\s*+["']""", written, re.IGNORECASE):
        styles.append(written.replace("=", ";"))  # Without quotes, `display: none` falls into two.
    return {name: (";" if name == "style" else " ").join(each) for name, each in values.items()}


def _hides(name: str, value: str) -> bool:
    if name == "style":
        return _is_hiding_style(value)
    if SAYS_WHO_READS.fullmatch(name) or name == "type":
        words = value.split()
        return any(word == "d-none" or (is_gm_name(word) and not HARMLESS_CLASS.fullmatch(word)) for word in words)
    if name.startswith("data-"):
        return is_gm_name(name.removeprefix("data-")) and value.lower() != "false"
    return name in ("hidden", "popover", "secret", "gm-only") or (name, value) == ("display", "none")


def _is_hiding_style(style: str) -> bool:
    bare = CSS_ESCAPE.sub(lambda found: found[2] or chr(int(found[1], 16)), CSS_COMMENT.sub("", style.lower()))
    bare = "".join(bare.lower().split())
    colours = dict(COLOUR.findall(bare))
    return bool(HIDING_STYLE.search(bare)) or (len(colours) == 2 and colours["color"] == colours["background"])


def _hiding_selectors(text: str) -> set[str]:
    """The tags, classes and ids that the text's own style sheets hide, wherever they stand."""
    selectors: set[str] = set()
    for sheet in STYLE_SHEET.findall(text):
        for rule in CSS_COMMENT.sub("", sheet.partition(">")[2]).split("}"):
            chosen, _, style = rule.rpartition("{")
            if _is_hiding_style(style):
                lasts = (re.split(r"[\s>+~{]", each.strip())[-1] for each in chosen.lower().split(","))
                for last in lasts:
                    selectors.update(re.findall(r"[.#][\w-]+", last) or re.findall(r"^\w+", last))
    return selectors
