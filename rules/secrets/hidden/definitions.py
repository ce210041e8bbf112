"""Footnotes and link definitions that no open words use. No reader is shown those, so `[//]: # (this)` is a comment."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rules.secrets.hidden.blocks import MarkdownLine, end_of_paragraph, lines_of
from rules.secrets.hidden.spans import Hidden

COMMENT, FOOTNOTE, ADDRESS = "a comment", "a footnote that no open words use", "an address that no open words use"

DEFINITION = re.compile(r"\[((?>(?:[^\[\]\\]|\\.){1,999}))\]:[ \t]*+(.*)")
ADDRESS_AND_TITLE = re.compile(r"""(?:<[^<>]*+>|\S++)(?:\s++["'(].*)?""")
NO_ADDRESS = re.compile(r"(?:#|<>)(?:\s|$|[(\"'])")
USE = re.compile(r"\[((?>(?:[^\[\]\\]|\\.){1,999}))\](?!\()")


def unused_definitions(text: str) -> Iterator[Hidden]:
    if "]:" not in text:
        return
    defined: dict[str, list[Hidden]] = defaultdict(list)
    prose, reached = [], 0
    for label, definition in _definitions(lines_of(text)):
        defined[label].append(definition)
        prose.append(text[reached : definition.start])
        reached = definition.end
    prose.append(text[reached:])
    while prose:
        for label in USE.findall(prose.pop()):
            prose += (text[each.start + 1 : each.end] for each in defined.pop(_key(label), []))
    for definitions in defined.values():
        yield from definitions


def _definitions(lines: Sequence[MarkdownLine]) -> Iterator[tuple[str, Hidden]]:
    heads = [at for at, line in enumerate(lines) if not line.is_example and DEFINITION.match(line.words)]
    for at, following in zip(heads, [*heads[1:], len(lines)], strict=False):
        own = lines[at:following]
        label, rest = DEFINITION.findall(own[0].words)[0]
        if label.startswith("^"):
            why, length = FOOTNOTE, end_of_paragraph(own, 0)
        elif label == "//" or NO_ADDRESS.match(rest):
            why, length = COMMENT, _length_of_address(own, rest)
        elif ADDRESS_AND_TITLE.fullmatch(rest):
            why, length = ADDRESS, _length_of_address(own, rest)
        else:
            continue
        key = "" if why == COMMENT and label in ("//", "comment") else _key(label)
        yield key or "]", Hidden(own[0].start + len(own[0].lead), own[length - 1].end, why)


def _length_of_address(lines: Sequence[MarkdownLine], rest: str) -> int:
    """In lines. Its title may start on the next, and run over several."""
    at = 1
    if len(rest.split()) < 2 and not rest.endswith((")", '"', "'")) and len(lines) > 1:
        at += lines[1].words.startswith(("(", '"', "'"))
    if at > 1 or re.search(r"""\s["'(]""", rest):
        while at < len(lines) and lines[at].words and not lines[at - 1].words.endswith((")", '"', "'")):
            at += 1
    return at


def _key(label: str) -> str:
    return " ".join(label.casefold().split())
