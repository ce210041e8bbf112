"""The chat commands that Roll20's TableExport script writes, for one rollable table or several."""

import re
from fractions import Fraction

from rules.random_tables.drafts import Draft, read_weight
from rules.random_tables.reading.contents import attempt, require_few
from rules.random_tables.reading.markup import call_to, words_of_html
from rules.random_tables.reading.secrecy import each_piece, hidden_cells, title_words
from rules.refusal import Refusal
from rules.text.words import plain, quoted

START = re.compile(r"(?im)^[^!\n]{0,40}+!import-table(?:-item)?\s+[-–—]")
COMMAND = re.compile(r"(?i)!import-table(-item)?(?=\s)")
# A word processor makes a dash of the two hyphens.
ARGUMENT, DASHED_ARGUMENT = re.compile(r"(?<=\s)--"), re.compile(r"(?<=\s)(?:--|[–—](?=\S|$))")
ESCAPE = re.compile(r"<%%([0-9]{1,5}|-)%%>|\[TABLEEXPORT:ESCAPE\]")
TABLE_ROLL = re.compile(r"\[\[ *(?:\[\[)?([0-9]{1,3}(?:d[0-9]{1,3})?)?(?:\]\])? ?t\[([^\[\]]{1,200})\] *\]\]")

Item = tuple[int, list[str]]  # its line, and its words, weight and picture


def is_export(text: str) -> bool:
    return bool(START.search(text))


def read(text: str) -> list[Draft]:
    tables: dict[str, tuple[str, list[Item]]] = {}
    strays = []
    for number, line in enumerate(text.split("\n"), 1):
        before, *commands = COMMAND.split(line)
        if not commands and before.strip() and not before.lstrip().startswith(("//", "```")):
            strays.append(f"Line {number} was left out, since it is no !import-table command: {quoted(before)}.")
        for is_item, arguments in zip(commands[::2], commands[1::2], strict=True):
            name, *fields = _arguments(arguments) or [""]
            _, items = tables.setdefault(plain(name), (name.strip(), []))
            items += [(number, fields)] if is_item else []
        require_few(len(tables))
    return [_named(draft, name, strays) for name, items in tables.values() for draft in attempt(_table, items)]


def _arguments(written: str) -> list[str]:
    written = re.sub(r"(?i)<br ?/?>$", "", written.rstrip())
    parting = ARGUMENT if written.lstrip().startswith("--") else DASHED_ARGUMENT
    return [ESCAPE.sub(_unescaped, each).rstrip() for each in parting.split(written)[1:]]


def _unescaped(escape: re.Match[str]) -> str:
    return " --" if escape[1] is None else "--" if escape[1] == "-" else chr(int(escape[1]))


def _named(draft: Draft, name: str, strays: list[str]) -> Draft:
    draft.name = title_words(name)
    for stray in strays[:10]:
        draft.remark(stray)
    return draft


def _table(items: list[Item]) -> list[Draft]:
    draft, weighed = Draft(), list[tuple[Fraction, str]]()
    for number, fields in items:
        # Hyphens that nobody escaped are part of the words, if a weight and a picture still follow.
        overfull = fields[3:] and fields[-2].isdecimal()
        words, weight = (" --".join(fields[:-2]), fields[-2]) if overfull else [*fields, "", ""][:2]
        result = each_piece(hidden_cells([words.strip()])[0], _plain)
        try:
            weighed.append((read_weight(weight.strip() or "1"), result))
        except Refusal as refusal:
            draft.remark(f"Line {number}, {quoted(result)}, was left out. {refusal.message}")
    draft.weigh(weighed)
    return [draft]


def _plain(words: str) -> str:
    return TABLE_ROLL.sub(lambda roll: call_to(roll[2], roll[1] or ""), words_of_html(words))
