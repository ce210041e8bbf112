"""A RollTable as Foundry VTT exports it, from any version."""

import json
import re
from fractions import Fraction
from html import unescape
from typing import Any

import nh3

from rules.dice.chat import COMMANDS
from rules.random_tables.drafts import UNSTORABLE, Draft, Entry, read_weight
from rules.random_tables.results import callable_name
from rules.random_tables.table import LONGEST_RESULT, MOST_ROWS
from rules.refusal import Refusal
from rules.words import loose, quoted

NOT_A_TABLE = "That JSON has no list of “results”. In Foundry, right-click one roll table and choose Export Data."
LONGEST_MARKUP = 5 * LONGEST_RESULT
BREAK = re.compile(r"(?i)<(?:br|/?(?:p|div|li|tr|h[1-6]|blockquote|section))\b")
CELL = re.compile(r"(?i)<t[dh]\b")
# A browser would drop <name>, but a GM who typed it meant it.
NOT_A_TAG = re.compile(rf"(?i)<(?!!--|/?(?:{'|'.join(sorted(nh3.ALLOWED_TAGS))}|section|font|script|style|iframe)\b)")
LINK = re.compile(r"[@&](\w{1,30})\[([^\[\]]{0,300})\](?:\{([^{}]{0,300})\})?")
ROLL_COMMAND = f"/(?:{'|'.join(COMMANDS)})"
INLINE_ROLL = re.compile(rf"\[\[{ROLL_COMMAND} " r"((?:[^\[\]]|\[[^\[\]]{0,60}\]){1,200})\]\](?:\{[^{}]{0,300}\})?")


def read(text: str) -> Draft:
    document = _table_in(_parsed(text.rstrip().removesuffix("```").replace("```json", "", 1)))
    results = document["results"]
    if len(results) > MOST_ROWS:
        raise Refusal(f"A table holds at most {MOST_ROWS:,} rows; this has {len(results):,}.")
    draft = Draft(name=_string(document, "name"), note=_words(_string(document, "description")))
    if not any(isinstance(result, dict) and result.get("range") for result in results):
        draft.weigh([(_weight(result), _result(result)) for result in results if isinstance(result, dict)])
        draft.remark("No row has a range, so the weights were used.")
        return draft
    draft.dice = _string(document, "formula").strip()
    for number, result in enumerate(results, 1):
        words = _result(result) if isinstance(result, dict) else ""
        if isinstance(result, dict) and (ends := _range(result.get("range"))):
            draft.add(Entry(*ends, words), f"Result {number}")
        else:
            draft.remark(f"Result {number} was left out, since its range is not two whole numbers: {quoted(words)}.")
    if document.get("replacement") is False:
        draft.remark("Foundry draws each of these rows only once. Here a row can come up again.")
    return draft


def _parsed(text: str) -> object:
    try:
        return json.loads(text, strict=False)  # Tables edited by hand have line breaks inside their strings.
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and text[error.pos] == "{":
            raise Refusal("That file holds several documents. Export one roll table at a time.") from None
        near = " ".join(text[max(error.pos - 30, 0) : error.pos + 20].split())
        raise Refusal(
            f"That is not valid JSON: {error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}, "
            f"near {quoted(near)}. Mend it there, or export the table from Foundry again."
        ) from None
    except (ValueError, RecursionError):
        raise Refusal("That JSON is nested too deeply, or has a number that is far too long.") from None


def _table_in(document: object) -> dict[str, Any]:
    match document:
        case {"results": list()} if isinstance(document, dict):
            return document
        case [dict() as only]:
            return _table_in(only)
        case [{"results": _}, *_]:
            raise Refusal("That file holds several tables. Export one roll table at a time.")
    raise Refusal(NOT_A_TABLE)


def _string(holder: dict[str, Any], key: str) -> str:
    value = holder.get(key)
    return UNSTORABLE.sub("", str(value)) if type(value) in (str, int, float) else ""


def _range(value: object) -> tuple[int, int] | None:
    if isinstance(value, list) and len(value) == 2:
        ends = [re.fullmatch(r"(-?[0-9]{1,9})(?:\.0)?", str(end)) for end in value if type(end) in (int, float, str)]
        if len(ends) == 2 and ends[0] and ends[1]:
            return int(ends[0][1]), int(ends[1][1])
    return None


def _weight(result: dict[str, Any]) -> Fraction:
    return read_weight(_string(result, "weight") or "1")


def _result(result: dict[str, Any]) -> str:
    """The words are in `text` up to version 12, and from 13 in `description`, `name` or both."""
    name = _words(_string(result, "name"))
    words = _words(_string(result, "description")) or _words(_string(result, "text"))
    linked = " ".join(_string(result, key) for key in ("collection", "documentCollection", "documentUuid"))
    if result.get("type") not in (0, "text") and "RollTable" in linked and (name or words):
        return f"{_call(name)} {words if loose(words) != loose(name) else ''}" if name else _call(words)
    return f"{name}: {words}" if name and words and loose(name) not in loose(words) else words or name


def _call(name: str) -> str:
    return f"[[table:{callable_name(name)}]]"


def _words(markup: str) -> str:
    if len(markup) > LONGEST_MARKUP:
        raise Refusal(f"A result is longer than {LONGEST_RESULT:,} characters: {quoted(markup)}.")
    if "<" in markup:
        spaced = CELL.sub(r" \g<0>", BREAK.sub(r"\n\g<0>", NOT_A_TAG.sub("&lt;", markup)))
        markup = nh3.clean(spaced, tags=set())
    return INLINE_ROLL.sub(r"[[\1]]", LINK.sub(_linked, unescape(markup))).strip()


def _linked(link: re.Match[str]) -> str:
    kind, target, label = link.groups()
    if kind == "RollTable" or (label and "RollTable." in target):
        return _call(label or target)
    return label or target.rpartition(".")[2]
