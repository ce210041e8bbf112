from typing import Any

from campaigns.groups.models import LONGEST_WORLD_NAME
from campaigns.houserules.models import TableVersion
from campaigns.houserules.proposals import Proposal
from campaigns.houserules.queries import current_uid, versions_of
from campaigns.houserules.shelf import stored_form
from campaigns.ids import random_id
from campaigns.log.happenings import Notice
from campaigns.log.journal import Journal
from campaigns.members.authority import writing_as_gm
from campaigns.members.models import Member
from rules.grids.versions import succeeding
from rules.refusal import Refusal
from rules.tables import Origin, Table, TableFile

VERSIONS_KEPT = 20
AT_DEFAULT = "back to the default"


def save(gm: Member, proposal: Proposal, key: str = "") -> None:
    """The trial takes too long to hold the lock, so it is done beforehand, and stands only if no table has changed."""
    table, change = proposal.table, proposal.difference
    assert table is not None
    with writing_as_gm(gm, key) as journal:
        if (journal.campaign.tables_stamp, current_uid(journal.campaign, proposal.file)) != (
            proposal.stamp,
            proposal.base,
        ):
            raise Refusal("Another GM changed the tables at that very moment. Nothing was saved: preview yours again.")
        if change:
            summary = change.summary if table.origin is Origin.CAMPAIGN else AT_DEFAULT
            shelve(journal, gm, proposal.file, table, summary)
            announce(journal, f"{gm.name} changed the table “{table.title}”: {summary}.")


def restore_defaults(gm: Member, key: str = "") -> None:
    """All at once, since tables that name each other's rows may be unable to go back one by one."""
    with writing_as_gm(gm, key) as journal:
        book = journal.campaign.rulebook
        files = [file for file in book.game.tables if book[file].origin is Origin.CAMPAIGN]
        for file in files:
            default = book.default(file)
            shelve(journal, gm, file, succeeding(book, file, default, default.dice), AT_DEFAULT)
        if files:
            announce(journal, f"{gm.name} put every table back to its default.")


def shelve(journal: Journal, gm: Member, file: TableFile[Any], table: Table[Any], summary: str) -> None:
    versions = versions_of(journal.campaign, file)
    versions.filter(current=True).update(current=False)
    TableVersion.objects.create(
        campaign=journal.campaign, table=file.slug, stored=stored_form(table), summary=summary, author=gm
    )
    versions.filter(pk__in=list(versions.values_list("pk", flat=True)[VERSIONS_KEPT:])).delete()


def announce(journal: Journal, text: str) -> None:
    restamp(journal)
    journal.record(Notice(text=text, icon="book"))


def restamp(journal: Journal) -> None:
    """Has every process and open page read the tables again."""
    campaign = journal.campaign
    campaign.tables_stamp = random_id()
    campaign.forget_rulebook()
    if template := campaign.game.template:
        campaign.world_name = template.name_in(campaign.rulebook)[:LONGEST_WORLD_NAME]
    campaign.save(update_fields=["tables_stamp", "world_name"])
    journal.refresh("tables", "characters")
