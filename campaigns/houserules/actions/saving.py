from typing import Any

from campaigns.core.campaigns import LONGEST_WORLD_NAME
from campaigns.core.members import Member
from campaigns.core.stored_tables import stored_form
from campaigns.houserules.hooks import TABLES_CHANGING
from campaigns.houserules.models import TableVersion
from campaigns.houserules.proposals import Proposal
from campaigns.houserules.queries import current_uid, versions_of
from campaigns.log.events import Notice
from campaigns.log.journal import Journal, writing_as_gm
from campaigns.log.models import Audience
from campaigns.log.topics import Topic
from foundation.ids import random_id
from rules.grids.difference import difference
from rules.grids.repricing import repriced
from rules.reference.secrecy import open_part
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.tables import Origin, Table, TableFile

VERSIONS_KEPT = 20
AT_DEFAULT = "back to the default"


def save(gm: Member, proposal: Proposal, key: str = "") -> None:
    """The proposal's slow trial run was made without the lock, so this refuses if a table has changed since."""
    file, table, change = proposal.file, proposal.table, proposal.difference
    assert table is not None
    with writing_as_gm(gm, key) as journal:
        if (journal.campaign.tables_stamp, current_uid(journal.campaign, file)) != (proposal.stamp, proposal.base):
            raise Refusal("Another GM changed the tables at that very moment. Nothing was saved: preview yours again.")
        if not change:
            return
        before = journal.campaign.rulebook
        after, summary = before.with_table(table), change.summary if table.origin is Origin.CAMPAIGN else AT_DEFAULT
        adopt(journal, gm, repriced(before, after), summary)
        open_summary = _open_summary(before, after, file)
        if open_summary:
            announce(journal, f"{gm.name} changed the table “{table.title}”: {open_summary}.")
        if open_summary != summary:
            announce(journal, f"{gm.name} changed the table “{table.title}”: {summary}.", public=False)


def _open_summary(before: Rulebook, after: Rulebook, file: TableFile[Any]) -> str:
    """What has changed in the rows that players can read."""
    old, new = open_part(before, file), open_part(after, file)
    if old is None or new is None or not (change := difference(before.with_table(old), file, new)):
        return ""
    return change.summary if new.origin is Origin.CAMPAIGN else AT_DEFAULT


def adopt(journal: Journal, gm: Member, book: Rulebook, summary: str) -> bool:
    """Makes the book's setting and tables the campaign's. Returns whether players can see a difference."""
    campaign, before = journal.campaign, journal.campaign.rulebook
    changed = [file for file in book.game.tables if book[file] != before[file]]
    titles = [book[file].title for file in changed if open_part(book, file) != open_part(before, file)]
    TABLES_CHANGING.run(journal, book, titles)
    if book.setting != before.setting:
        campaign.setting = book.setting
        campaign.save(update_fields=["setting"])
    for file in changed:
        store_version(journal, gm, file, book[file], summary)
    renew_tables_stamp(journal, public=bool(titles))
    return bool(titles)


def store_version(journal: Journal, gm: Member, file: TableFile[Any], table: Table[Any], summary: str) -> None:
    campaign, versions = journal.campaign, versions_of(journal.campaign, file)
    versions.filter(current=True).update(current=False)
    stored = stored_form(table) | {"setting": campaign.setting}
    TableVersion.objects.create(campaign=campaign, table=file.slug, stored=stored, summary=summary, author=gm)
    versions.filter(pk__in=list(versions.values_list("pk", flat=True)[VERSIONS_KEPT:])).delete()


def announce(journal: Journal, text: str, *, public: bool = True) -> None:
    journal.record(Notice(text=text, icon="book"), Audience.TABLE if public else Audience.SECRET)


def renew_tables_stamp(journal: Journal, *, public: bool = True) -> None:
    """Invalidates the cached rulebook in every process, and refreshes open pages."""
    campaign = journal.campaign
    campaign.tables_stamp = random_id()
    campaign.forget_rulebook()
    if template := campaign.game.template:
        campaign.world_name = template.name_in(campaign.rulebook)[:LONGEST_WORLD_NAME]
    campaign.save(update_fields=["tables_stamp", "world_name"])
    journal.refresh(Topic.RULE_TABLES, Topic.CHARACTERS, public=public)
