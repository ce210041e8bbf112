"""Finds the links and embeds in Markdown, and lets a caller rewrite them. All else is left as it was typed."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import unquote

from rules.secrets.code import code_in, inside
from rules.secrets.marks import MARK, scan, sealed

PATTERN = re.compile(
    r"""
      ^[ \t>]*+(?P<fence>`{3,}+|~{3,}+)[^`\n]*+\n(?s:.*?)(?:^[ \t>]*+(?P=fence)|\Z)
    | (?<!`)(?P<ticks>`++)[^\n]{1,1000}?(?<!`)(?P=ticks)(?!`)
    | \\.
    | <!--(?P<comment>(?>(?s:(?!<!--|-->|%%).)*))-->
    | (?P<embed>!)?(?:
        \[\[(?P<bracketed>(?>(?:[^\[\]\n]|\[[^\[\]\n]{0,100}+\]){1,400}))\]\]
      | \[(?P<words>(?>(?:[^\[\]\n]|(?<!!)\[[^\[\]\n]{0,100}+\]){0,400}))\]
        \([ ]?(?:<(?P<angled>[^<>\n]{1,1000}+)>|(?P<address>(?>(?:[^()\s]|\([^()\s]{0,100}+\)){1,1000})))
        [ ]?(?:"[^"\n]{0,400}+")?\)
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
    bracketed: bool  # as [[target]], and not as [label](target)
    in_table: bool

    def as_link(self, name: str, heading: str, label: str) -> str:
        bar = "\\|" if self.in_table else "|"
        return f"[[{name}{'#' if heading else ''}{heading}{bar if label else ''}{label}]]"


def rewritten(text: str, rewrite: Callable[[Mention], str | None], *, hide_comments: bool = False) -> str:
    """Whatever is secret stays so: nothing with a %% in it is touched, and nothing new has one."""
    is_secret, is_code = inside(scan(text).secret), inside(code_in(text))

    def replacement(found: re.Match[str]) -> str:
        if MARK in found[0]:
            return found[0]
        if found["comment"] is not None:
            comment = rewritten(found["comment"], rewrite)
            if not (hide_comments and comment.strip()) or is_secret(found.start()):
                return f"<!--{comment}-->"
            if is_code(found.start()):  # Its end may be outside the code, where no mark could close it.
                comment = " ".join(comment.split())
            return f"{' ' * text.endswith('%', 0, found.start())}{sealed(comment.strip(' '))}"
        new = (mention := _mention(found)) and rewrite(mention)
        if not new or MARK in new or ("`" in new + found[0] and _could_enclose_a_mark(found)):
            return found[0]
        return new

    return PATTERN.sub(replacement, text)


def _could_enclose_a_mark(found: re.Match[str]) -> bool:
    """A backtick more or less would pair the others on its line anew."""
    start, end = found.string.rfind("\n", 0, found.start()) + 1, found.string.find("\n", found.end())
    rest = found.string[start : found.start()] + found.string[found.end() : end if end >= 0 else None]
    return MARK in rest and "`" in rest


def as_label(words: str) -> str:
    """Words that can stand inside a link."""
    return " ".join(re.sub(r"[\[\]|\\]|%(?=%)", " ", words).split())


def _mention(found: re.Match[str]) -> Mention | None:
    if bracketed := found["bracketed"]:
        address, _, label = bracketed.partition("|")
        target, _, heading = address.removesuffix("\\").partition("#")
    elif address := found["angled"] or found["address"]:
        target, _, heading = (unquote(part).replace("\0", "") for part in address.partition("#"))
        label = found["words"]
    else:
        return None
    in_table = "\\|" in found[0] or TABLE_ROW.match(found.string, found.string.rfind("\n", 0, found.start()) + 1)
    return Mention(
        target.strip(), heading.strip(), label.strip(), bool(found["embed"]), bool(bracketed), bool(in_table)
    )
