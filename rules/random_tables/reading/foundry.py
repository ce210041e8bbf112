"""RollTables as Foundry VTT exports them, from any version."""

import json
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from rules.random_tables.drafts import UNSTORABLE, Draft, Entry, read_weight
from rules.random_tables.reading.contents import attempt, require_few
from rules.random_tables.reading.foundry_links import ID, Links
from rules.random_tables.reading.markup import BREAK, call_to, require_short, words_of_html
from rules.random_tables.reading.secrecy import all_words, each_piece, hidden, open_words, title_words
from rules.random_tables.table import MOST_ROWS
from rules.refusal import Refusal
from rules.text.words import loose, quoted

NOT_A_TABLE = "That JSON has no list of “results”. In Foundry, right-click one roll table and choose Export Data."
INLINE_ROLL = re.compile(r"\[\[/r(?:oll)? ((?:[^\[\]]|\[[^\[\]]{0,60}\]){1,200})\]\](?!\{)")
NOT_SPACE = re.compile(r"\S")

Document = dict[str, Any]


def read(text: str) -> list[Draft]:
    documents = _parsed(text.rstrip().removesuffix("```").replace("```json", "", 1))
    if not (tables := [table for document in documents for table in _tables_in(document)]):
        raise Refusal(NOT_A_TABLE)
    require_few(len(tables))
    links = _links_in(tables)
    drafts = [draft for table in tables for draft in attempt(lambda each: [_draft(each, links)], table)]
    for draft, table in zip(drafts, tables, strict=True):
        draft.name = title_words(_string(table, "name"))
    return drafts


def _draft(table: Document, links: Links) -> Draft:
    results = table["results"]
    if len(results) > MOST_ROWS:
        raise Refusal(f"A table holds at most {MOST_ROWS:,} rows; this has {len(results):,}.")
    draft = Draft(note=_words(_string(table, "description"), links))
    _report_links(draft, links, 0)
    if any(isinstance(result, dict) and result.get("range") for result in results):
        draft.dice = _string(table, "formula").strip()
        _add_ranged(draft, results, links)
    else:
        draft.weigh(list(_weighed(draft, results, links)))
        draft.remark("No row has a range, so the weights were used.")
    if table.get("replacement") is False:
        draft.remark("Foundry draws each of these rows only once. Here a row can come up again.")
    return draft


def _add_ranged(draft: Draft, results: list[object], links: Links) -> None:
    for number, result in enumerate(results, 1):
        words = _result(result, links) if isinstance(result, dict) else ""
        if isinstance(result, dict) and (ends := _range(result.get("range"))):
            draft.add(Entry(*ends, words), f"Result {number}")
            _report_links(draft, links, len(draft.entries))
        else:
            draft.remark(f"Result {number} was left out, since its range is not two whole numbers: {quoted(words)}.")
            links.unnamed.clear()


def _weighed(draft: Draft, results: list[object], links: Links) -> Iterator[tuple[Fraction, str]]:
    for number, result in enumerate((each for each in results if isinstance(each, dict)), 1):
        yield read_weight(_string(result, "weight") or "1"), _result(result, links)
        _report_links(draft, links, number)


def _report_links(draft: Draft, links: Links, row: int) -> None:
    for stand_in in dict.fromkeys(links.unnamed):
        draft.remark(f"A link has no label, and the file does not name its target. Replace {quoted(stand_in)}.", row)
    links.unnamed.clear()


def _parsed(text: str) -> list[object]:
    """A compendium's file has a document on each line."""
    decoder = json.JSONDecoder(strict=False)  # Tables edited by hand have line breaks inside their strings.
    documents, at = [], 0
    try:
        while start := NOT_SPACE.search(text, at):
            document, at = decoder.raw_decode(text, start.start())
            documents.append(document)
    except json.JSONDecodeError as error:
        near = " ".join(text[max(error.pos - 30, 0) : error.pos + 20].split())
        raise Refusal(
            f"That is not valid JSON: {error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}, "
            f"near {quoted(near)}. Mend it there, or export the table from Foundry again."
        ) from None
    except (ValueError, RecursionError):
        raise Refusal("That JSON is nested too deeply, or has a number that is far too long.") from None
    return documents


def _tables_in(document: object) -> list[Document]:
    """One table, a list of them, or an adventure's."""
    if isinstance(document, dict) and "results" not in document:
        document = document.get("tables")
    listed = document if isinstance(document, list) else [document]
    return [each for each in listed if isinstance(each, dict) and isinstance(each.get("results"), list)]


def _links_in(tables: list[Document]) -> Links:
    links = Links()
    for table in tables:
        links.know(_string(table, "_id"), title_words(_string(table, "name")))
        for result in (each for each in table["results"] if isinstance(each, dict)):
            texts = [_string(result, key) for key in ("name", "text", "description")]
            # A label that is hidden in one row must not turn up in another.
            links.learn(open_words(_hidden(text)) for text in texts if "]{" in text)
            if (address := _address(result)) and not re.search(r"[<@%]", name := texts[0] or texts[1]):
                links.know(address, name)
    return links


def _string(holder: Document, key: str) -> str:
    value = holder.get(key)
    return UNSTORABLE.sub("", str(value)) if type(value) in (str, int, float) else ""


def _range(value: object) -> tuple[int, int] | None:
    if isinstance(value, list) and len(value) == 2:
        ends = [re.fullmatch(r"(-?[0-9]{1,9})(?:\.0)?", str(end)) for end in value if type(end) in (int, float, str)]
        if len(ends) == 2 and ends[0] and ends[1]:
            return int(ends[0][1]), int(ends[1][1])
    return None


def _address(result: Document) -> str:
    """The address of the document that a result links to, if the result is not text."""
    if result.get("type") in (0, "0", "text"):
        return ""
    steps = (_string(result, key) for key in ("collection", "documentCollection", "resultId", "documentId"))
    return all_words(_string(result, "documentUuid") or ".".join(filter(None, steps)))


def _result(result: Document, links: Links) -> str:
    """The words are in `text` up to version 12, and from 13 in `description`, `name` or both."""
    name = _words(_string(result, "name"), links)
    words = _words(_string(result, "description"), links) or _words(_string(result, "text"), links)
    address = _address(result)
    label = name or words
    if address and (not label or (label in address and ID.fullmatch(label))):
        return f"{links.words_for('UUID', address)} {words if name else ''}"
    if "RollTable" in address:
        name, words = (name, words if loose(words) != loose(name) else "") if name else (words, "")
        return f"{each_piece(name, lambda piece: call_to(piece) if piece.strip() else piece)} {words}"
    return f"{name}: {words}" if name and words and loose(name) not in loose(open_words(words)) else words or name


def _hidden(markup: str) -> str:
    return hidden(BREAK.sub(r"\n\g<0>", markup)) if re.search("[<%:]", markup) else markup


def _words(markup: str, links: Links) -> str:
    require_short(markup)
    words = each_piece(_hidden(markup), lambda piece: links.as_words(words_of_html(piece)))
    return INLINE_ROLL.sub(r"[[\1]]", words).strip()
