"""What a campaign adds to Markdown: links and embeds by name, dice, and the slots where secret passages stood."""

import re
from collections.abc import Iterator
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from lore.wiki.linkables import split_prefix
from lore.wiki.references import Reference
from rules.dice.prose import ProseRoll, bare_rolls, marked_roll

BRACKETED = re.compile(r"\[\[((?>(?:[^\[\]\n]|\[[^\[\]\n]{0,400}+\]){1,400}))\]\]")
EMBEDDING = re.compile(r"(?<![\w\\])!")  # Straight after a word, it is punctuation.
SLOT = re.compile(r"%%(\d+)%%")
MAY_BE_DICE = re.compile(r"[dDｄＤ] ?[\d%fF]")
LABELLED = re.compile(BRACKETED.pattern + r"(?:\{[^{}\n]{1,200}\})?")


def label_of(bracketed: str) -> str:
    """What a reader sees of the link between double brackets."""
    _, reference = split_prefix(Reference.read(bracketed))
    return reference.label if "|" in bracketed else reference.name or reference.heading


def with_labels(text: str) -> str:
    def words(found: re.Match[str]) -> str:
        if is_roll(found[1].partition("|")[0]) and (roll := marked_roll(found[0], 0)):
            return roll.shown
        return label_of(found[1]) + found[0][len(found[1]) + 4 :]

    return LABELLED.sub(words, text)


@lru_cache(maxsize=4096)
def is_roll(target: str) -> bool:
    """Whether what stands between double brackets, before any bar, is meant as dice."""
    roll = marked_roll(f"[[{target}]]", 0)
    # A uid may happen to read as dice, as "7d5" does.
    return bool(roll and (roll.certain or (roll.is_valid and not Reference.read(target).uid)))


def brackets_plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("backticks", "dice_in_code", _dice_in_code)
    parser.inline.ruler.before("link", "bracketed", _bracketed)
    parser.inline.ruler.before("link", "slot", _slot)
    parser.core.ruler.push("bare_dice", _bare_dice)


def _bracketed(state: StateInline, silent: bool) -> bool:
    embedded = bool(EMBEDDING.match(state.src, state.pos))
    if not (found := BRACKETED.match(state.src, state.pos + embedded, state.posMax)) or not found[1].strip():
        return False
    if is_roll(found[1].partition("|")[0]):
        return _push_roll(state, marked_roll(state.src, state.pos, state.posMax), silent)
    if not silent:
        state.push("embed" if embedded else "reference", "", 0).content = found[1]
    state.pos = found.end()
    return True


def _dice_in_code(state: StateInline, silent: bool) -> bool:
    roll = marked_roll(state.src, state.pos, state.posMax) if state.src[state.pos] == "`" else None
    return bool(roll and _can_be_rolled(roll.expression)) and _push_roll(state, roll, silent)


def _push_roll(state: StateInline, roll: ProseRoll | None, silent: bool) -> bool:
    """A roll that cannot be made here, such as one with Foundry's variables, becomes plain text."""
    if not roll:
        return False
    if not silent:
        token = state.push("roll" if _can_be_rolled(roll.expression) else "text", "", 0)
        token.content, token.info = roll.shown, roll.labelled.strip()
        token.markup = roll.secrecy or ""
    state.pos = roll.end
    return True


@lru_cache(maxsize=4096)
def _can_be_rolled(expression: str) -> bool:
    return ProseRoll(0, 0, expression, 0).is_valid


def _slot(state: StateInline, silent: bool) -> bool:
    if not (found := SLOT.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("secret", "", 0).content = found[1]
    state.pos = found.end()
    return True


def _bare_dice(state: StateCore) -> None:
    for block in state.tokens:
        if block.children:
            block.children = list(_with_rolls(block.children))


def _with_rolls(tokens: list[Token]) -> Iterator[Token]:
    linked = 0
    for token in tokens:
        linked += {"link_open": 1, "link_close": -1}.get(token.type, 0)
        words, reached = token.content, 0
        for roll in bare_rolls(words) if token.type == "text" and not linked and MAY_BE_DICE.search(words) else ():
            yield Token("text", "", 0, content=words[reached : roll.start])
            yield Token("roll", "", 0, content=words[roll.start : roll.end], info=roll.expression)
            reached = roll.end
        token.content = words[reached:]
        yield token
