"""The tables that one file holds, and the choice among them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from rules.random_tables.drafts import Draft
from rules.random_tables.reading.markup import with_calls_named
from rules.random_tables.reading.secrecy import is_hidden, wholly_hidden
from rules.random_tables.results import callable_name
from rules.random_tables.table import LONGEST_NAME
from rules.refusal import Refusal
from rules.text.words import loose, plain, quoted

MOST_TABLES = 2_000
MOST_NAMED = 5

T = TypeVar("T")


class Offer(NamedTuple):
    number: int  # counted from 1
    name: str
    summary: str


class Unchosen(Refusal):
    """The file holds several tables, and none of them has been chosen."""

    def __init__(self, message: str, offers: Sequence[Offer]) -> None:
        super().__init__(message)
        self.offers = offers


def attempt(read: Callable[[T], list[Draft]], source: T) -> list[Draft]:
    """Records a refusal as that table's fault, so that the file's other tables can still be imported."""
    try:
        return read(source)
    except Refusal as refusal:
        return [Draft(fault=refusal.message)]


def require_few(tables: int) -> None:
    if tables > MOST_TABLES:
        raise Refusal(f"That holds more than {MOST_TABLES:,} tables. Split it, or paste the one that you want.")


@dataclass(frozen=True)
class Contents:
    drafts: Sequence[Draft]

    @classmethod
    def of(cls, drafts: Sequence[Draft], file_name: str = "") -> "Contents":
        require_few(len(drafts))
        _name_apart(drafts, file_name)
        return cls(drafts)

    @property
    def offers(self) -> list[Offer]:
        return [Offer(at, each.name or f"Table {at}", _summary(each)) for at, each in enumerate(self.drafts, 1)]

    def number_of(self, choice: str) -> int:
        """By number, name, sheet or block id. Without a choice, the only table that is plainly for rolling on."""
        numbered = list(enumerate(self.drafts, 1))
        if not (choice := plain(choice)):
            found = [at for at, each in numbered if not each.incidental] or [at for at, _ in numbered]
            fault = f"That holds {len(numbered):,} tables."
        else:
            found = (
                [at for at, _ in numbered if str(at) == choice]
                or [at for at, each in numbered if plain(each.name) == choice]
                or [at for at, each in numbered if plain(each.source).lstrip("^") == choice.lstrip("^")]
            )
            fault = f"{'More than one' if found else 'No'} table there is called {quoted(choice)}."
        if len(found) != 1:
            raise Unchosen(fault, self.offers)
        return found[0]

    def chosen(self, choice: str = "") -> Draft:
        number = self.number_of(choice)
        draft = self.drafts[number - 1]
        if draft.fault:
            raise Refusal(draft.fault)
        if not choice and (others := [quoted(each.name) for each in self.offers if each.number != number]):
            named = ", ".join(others[:MOST_NAMED]) + (" and more" if others[MOST_NAMED:] else "")
            draft.remark(f"Nothing else there looks like a random table, so this was read, and not {named}.")
        names = {each.source.casefold(): each.name for each in self.drafts if each.source and each.name}
        draft.entries = [entry._replace(text=with_calls_named(entry.text, names)) for entry in draft.entries]
        _report_hidden(draft)
        return draft


def is_all_hidden(draft: Draft) -> bool:
    return bool(draft.entries) and all(is_hidden(entry.text) for entry in draft.entries)


def _report_hidden(draft: Draft) -> None:
    hidden = [number for number, entry in enumerate(draft.entries, 1) if is_hidden(entry.text)]
    if is_all_hidden(draft):
        draft.remark("Its author hid this table, so every result is secret, even if you share it.")
    elif hidden:
        more = f" In all, {len(hidden):,} rows are." if hidden[1:] else ""
        draft.remark(f"The whole result is secret, so players would see nothing of it.{more}", hidden[0])


def _summary(draft: Draft) -> str:
    rows = f"{len(draft.entries):,} row{'' if len(draft.entries) == 1 else 's'}"
    told = ["cannot be read"] if draft.fault else ["" if draft.weighted else draft.dice[:40], rows]
    return " · ".join(filter(None, [*told, "" if loose(draft.source) == loose(draft.name) else draft.source]))


def _name_apart(drafts: Sequence[Draft], file_name: str) -> None:
    """Tables under one heading are told apart by their columns, then by their block ids, and lastly by number."""
    for draft in drafts:
        by_id = draft.source[1:].replace("-", " ") if draft.source.startswith("^") and drafts[1:] else ""
        draft.name = draft.name or draft.column or by_id[:1].upper() + by_id[1:] or file_name
    _tell_apart(drafts, lambda draft: draft.column)
    _tell_apart(drafts, lambda draft: draft.source.lstrip("^"))
    seen = Counter[str]()
    for draft in drafts:
        if draft.column and loose(draft.column) not in loose(draft.name):
            column = wholly_hidden(draft.column) if is_all_hidden(draft) else draft.column
            draft.note = f"{draft.note}\n{column}".strip()
        draft.name = callable_name(draft.name)[: LONGEST_NAME - (7 if drafts[1:] else 0)].strip()
        seen[key := plain(draft.name)] += 1
        if draft.name and seen[key] > 1:
            draft.name += f" ({seen[key]})"


def _tell_apart(drafts: Sequence[Draft], mark_of: Callable[[Draft], str]) -> None:
    """An incidental table does not take the name from one that is for rolling on."""
    bearers = Counter(plain(draft.name) for draft in drafts if not draft.incidental)
    for draft in drafts:
        shared = bearers[plain(draft.name)] > (0 if draft.incidental else 1)
        if shared and (mark := mark_of(draft)) and loose(mark) not in loose(draft.name):
            draft.name = f"{draft.name}: {mark}".removeprefix(": ")
