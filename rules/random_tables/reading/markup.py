"""Strips Markdown and HTML from a result, keeping its rolls and its calls to other tables."""

import re
from collections.abc import Mapping
from html import unescape
from urllib.parse import unquote

import nh3

from rules.dice.prose import marked_roll
from rules.random_tables.reading.secrecy import each_piece, marked
from rules.random_tables.results import CALLS, callable_name
from rules.random_tables.table import LONGEST_RESULT
from rules.refusal import Refusal
from rules.secrets.marks import pieces_by_secrecy
from rules.text.words import quoted

LONGEST_MARKUP = 5 * LONGEST_RESULT
BREAK = re.compile(r"(?i)<(?:br|/?(?:p|div|li|tr|h[1-6]|blockquote|section))\b")
LINE_BREAK = re.compile(r"(?i)<br ?/?>")
CELL = re.compile(r"(?i)<t[dh]\b")
TAGS = "|".join(sorted({*nh3.ALLOWED_TAGS, "section", "font", "script", "style", "iframe", "template", "tfoot"}))
# A browser would drop <name>, but a GM who typed it meant it.
NOT_A_TAG = re.compile(rf"(?i)<(?!/?(?:{TAGS})(?:/?>|\s[^<>]*+>))")
ENTITY = re.compile(r"&#?\w{2,30};")
ANY_MARKUP = re.compile(r"[*_`\[<&\\~=%]")

ADDRESS = r"\((?P<address>(?>(?:[^()\n]|\([^()\n]{0,100}+\)){0,500}))\)"
INLINE = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|(?<!`)(?P<ticks>`{1,3})(?P<code>[^`\n]{1,500}+)(?P=ticks)(?: \(`(?P<echo>[^`\n]{1,60}+)`\))?"
    r"|(?P<embed>!?)\[\[(?P<wiki>(?>(?:[^\[\]\n]|\[[^\[\]\n]{0,60}+\]){1,300}))\]\]"
    rf"|(?P<image>!?)\[(?P<label>[^\[\]\n]{{0,300}}+)\]{ADDRESS}"
    r"|\[\^[\w-]{1,30}\]"
)
# In "1d6*10 gp and 1d4*100 sp", the stars multiply.
EMPHASIS = re.compile(
    r"(\*\*\*?|==|~~|(?<!\w)__)(?=\S)((?>(?:(?!\1).){1,1000}))(?<=\S)\1"
    r"|(?<![\w*)])([*_])(?=[^\s*_])([^*_\n]{1,1000}+)(?<=\S)\3(?!\w)"
)
# Obsidian's Dice Roller draws on another table as `dice: 2d[[Note#^id]]` or `dice: [](note.md#^id)`.
ROLLER = re.compile(
    r"dice[-+]?: *(?:(?P<times>[0-9]+(?:d[0-9]+)?) *d?)?"
    rf"(?:\[\[(?P<link>[^\[\]]+)\]\]|\[[^\[\]]*\]{ADDRESS})(?: *\|.*)?"
)
PICTURE = re.compile(r"(?i)\.(?:png|jpe?g|gif|webp|svg|avif)(?:\||$)")
HELD = re.compile("\ue002([0-9]+)\ue003")
BY_BLOCK_ID = re.compile(r"table:(\^[\w-]+)\]\]")


def words_of_html(markup: str) -> str:
    require_short(markup)
    if "<" in markup:
        spaced = CELL.sub(r" \g<0>", BREAK.sub(r"\n\g<0>", NOT_A_TAG.sub("&lt;", markup)))
        markup = nh3.clean(spaced, tags=set())
    return ENTITY.sub(lambda entity: unescape(entity[0]), markup)


def words_of_markdown(text: str) -> str:
    if not ANY_MARKUP.search(text):
        return text
    require_short(text)
    return each_piece(text, _plain).strip()


def words_as_typed(text: str) -> str:
    """A sheet's cell is no markup, but for its line breaks and the tags that hid a secret."""
    if "<" not in text:
        return text
    pieces = pieces_by_secrecy(text)
    return marked((words_of_html(each) if secret else LINE_BREAK.sub("\n", each), secret) for each, secret in pieces)


def require_short(markup: str) -> None:
    if len(markup) > LONGEST_MARKUP:
        raise Refusal(f"A result is longer than {LONGEST_RESULT:,} characters: {quoted(markup)}.")


def call_to(name: str, times: str = "") -> str:
    return f"[[{f'{times} x ' if times not in ('', '1') else ''}table:{callable_name(name)}]]"


def with_calls_named(text: str, names: Mapping[str, str]) -> str:
    """A call by block id takes the name of that table in the same note, or else the id as words."""

    def named(call: re.Match[str]) -> str:
        words = re.sub("[-_]", " ", call[1][1:])
        return f"table:{names.get(call[1].casefold()) or words[:1].upper() + words[1:]}]]"

    return BY_BLOCK_ID.sub(named, text)


def _plain(text: str) -> str:
    held: list[str] = []

    def hold(found: re.Match[str]) -> str:
        if found["label"] is not None:
            return "" if found["image"] else found["label"]
        held.append(_inline(found))
        return f"\ue002{len(held) - 1}\ue003"

    text = INLINE.sub(hold, text.replace("\ue002", ""))
    for _ in range(2):  # bold within italics
        text = EMPHASIS.sub(lambda found: found[0] if found[1] == "~~" else found[2] or found[4], text)
    return HELD.sub(lambda found: held[int(found[1])], words_of_html(text))


def _inline(found: re.Match[str]) -> str:
    if found["code"]:
        return _code(found)
    if not (link := found["wiki"]):
        return found["escaped"] or ""
    if CALLS.fullmatch(found[0]) or link.startswith("/") or ((roll := marked_roll(found[0], 0)) and roll.is_valid):
        return found[0]
    target, _, label = link.replace("\\|", "|").partition("|")
    return "" if found["embed"] and PICTURE.search(link) else label or _name_of(target)


def _code(found: re.Match[str]) -> str:
    code, echo = found["code"].strip().replace("\\|", "|"), f" ({found['echo']})" if found["echo"] else ""
    if roller := ROLLER.fullmatch(code):
        target = (roller["link"] or unquote(roller["address"])).partition("|")[0]
        block_id = re.search(r"\^[\w-]+$", target)
        return call_to(block_id[0] if block_id else _name_of(target), roller["times"] or "") + echo
    # A roller may be followed by its formula, for readers without the plug-in. That is one roll, not two.
    if roll := marked_roll(f"`{code}`", 0):
        repeats = echo.replace(" ", "") == f"({roll.expression.replace(' ', '')})"
        return f"`{code}`{'' if repeats else echo}"
    return code + echo


def _name_of(target: str) -> str:
    """What a link to "Folder/Note.md#Heading" is called."""
    note, _, heading = re.sub(r"#?\^[\w-]+$", "", target).partition("#")
    return heading.rpartition("#")[2] or note.rpartition("/")[2].removesuffix(".md") or target.lstrip("#^")
