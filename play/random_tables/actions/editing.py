from collections.abc import Callable
from dataclasses import replace
from itertools import count

from campaigns.access.marks import refuse_marks
from campaigns.core.members import Member
from campaigns.log.journal import Journal, writing_as_gm
from campaigns.log.topics import Topic
from lore.wiki.disclosure import opened, require_consent
from lore.wiki.passages import Parted, Passage, part
from play.random_tables.models import RandomTable
from play.random_tables.visibility import find, uids_by_key
from rules.random_tables.loops import loop_through
from rules.random_tables.results import keys_called, table_key, with_call_renamed
from rules.random_tables.table import LONGEST_NAME, RollableTable
from rules.refusal import Clash, Refusal
from rules.secrets.marks import MARK, require_paired, scan
from rules.text.words import quoted

MOST_TABLES = 2_000
FORMER_NAMES_KEPT = 20


def create(member: Member, table: RollableTable, key: str = "") -> RandomTable:
    """A new table is for GMs only."""
    with writing_as_gm(member, key) as journal:
        return _add(journal, table)


def change(
    member: Member, uid: str, revision: int | None, edit: Callable[[RollableTable], RollableTable], consent: str = ""
) -> RandomTable:
    """Secret words are disclosed only with the `consent` that `WouldDisclose` gave for them."""
    with writing_as_gm(member) as journal:
        stored = find(member, uid)
        if revision != stored.revision:
            raise Clash("This table has been saved since you opened it.", stored.revision)
        before, after = stored.table, edit(stored.table)
        _store(journal, stored, after)
        if any(MARK in text for text in _texts(before)):
            require_consent(opened(_parted(before), _parted(after), [before.name], [after.name]), consent)
        return stored


def _texts(table: RollableTable) -> list[str]:
    return [table.note, *(row.text for row in table.rows)]


def _parted(table: RollableTable) -> Parted:
    """The table's description and rows as one text. Marks are paired within each of them."""
    texts, passages, reached = list[str](), list[Passage](), 0
    for each in map(part, _texts(table)):
        texts.append(each.text)
        passages += [(reached + place, cut) for place, cut in each.passages]
        reached += len(each.text) + 1
    return Parted("\n".join(texts), passages)


def replace_rows(member: Member, uid: str, table: RollableTable, key: str = "") -> RandomTable:
    """Also unshares the table, so that a GM can read the imported rows before players do."""
    with writing_as_gm(member, key) as journal:
        stored = find(member, uid)
        journal.refresh(Topic.RANDOM_TABLES, public=stored.shared)
        stored.shared = False
        return _store(journal, stored, replace(table, note=table.note or stored.note))


def copy(member: Member, uid: str, key: str = "") -> RandomTable:
    with writing_as_gm(member, key) as journal:
        table = find(member, uid).table
        return _add(journal, replace(table, name=free_name(member, table.name)))


def share(member: Member, uid: str, *, shared: bool) -> None:
    with writing_as_gm(member) as journal:
        stored = find(member, uid)
        journal.refresh(Topic.RANDOM_TABLES, public=stored.shared or shared)
        stored.shared = shared
        stored.save(update_fields=["shared"])


def delete(member: Member, uid: str) -> None:
    with writing_as_gm(member) as journal:
        stored = find(member, uid)
        journal.refresh(Topic.RANDOM_TABLES, public=stored.shared)
        stored.delete()


def free_name(member: Member, wanted: str) -> str:
    taken = uids_by_key(member)
    if table_key(wanted) not in taken:
        return wanted
    names = (f"{wanted[: LONGEST_NAME - 7].strip()} ({number})" for number in count(2))
    return next(name for name in names if table_key(name) not in taken)


def check(stored: RandomTable, table: RollableTable) -> None:
    """Refuses what could not be kept in that row: a name that is taken, marks that do not pair, or a loop."""
    if not table.name:
        raise Refusal("Give the table a name.", field="name")
    refuse_marks({"name": table.name})
    require_paired(table.note, field="note")
    for number, row in enumerate(table.rows, 1):
        if fault := scan(row.text).fault:
            raise Refusal(f"Row {number}: a %% {fault.reason}.")
    others = RandomTable.objects.filter(campaign=stored.campaign_id).exclude(uid=stored.uid)
    known = list(others.values_list("key", "name", "calls"))
    own, names = table_key(table.name), {key: name for key, name, _ in known}
    if own in names:
        raise Refusal(f"There is already a table called {quoted(names[own])}.", field="name")
    called = {own: {key for row in table.rows for key in keys_called(row.text)}} | {key: it for key, _, it in known}
    calls = {key: {own if each == stored.key else each for each in keys} for key, keys in called.items()}
    if loop := loop_through(own, calls):
        chain = " → ".join(names.get(key, table.name) for key in loop)
        raise Refusal(f"That would make a loop: {chain}. Take out one of those calls.")


def _add(journal: Journal, table: RollableTable) -> RandomTable:
    if RandomTable.objects.filter(campaign=journal.campaign).count() >= MOST_TABLES:
        raise Refusal(f"A campaign holds at most {MOST_TABLES:,} random tables. Delete one first.")
    return _store(journal, RandomTable(campaign=journal.campaign), table)


def _store(journal: Journal, stored: RandomTable, table: RollableTable) -> RandomTable:
    check(stored, table)
    if stored.pk and stored.name != table.name:
        _rename_calls(stored, table.name)
        stored.former_names = [*stored.former_names, [stored.name, stored.shared]][-FORMER_NAMES_KEPT:]
    stored.adopt(table)
    stored.save()
    journal.refresh(Topic.RANDOM_TABLES, public=stored.shared)
    return stored


def _rename_calls(renamed: RandomTable, name: str) -> None:
    tables = RandomTable.objects.filter(campaign=renamed.campaign_id)
    for caller in tables.filter(pk__in=[pk for pk, calls in tables.values_list("pk", "calls") if renamed.key in calls]):
        rows = (row._replace(text=with_call_renamed(row.text, renamed.name, name)) for row in caller.table.rows)
        caller.adopt(replace(caller.table, rows=tuple(rows)))
        caller.save()
