from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import Http404

from campaigns.groups.models import Campaign
from campaigns.houserules.models import TableVersion
from campaigns.houserules.shelf import table_of
from rules.tables import Origin, Table, TableFile


@dataclass(frozen=True)
class Shelved:
    """A line of the list of tables."""

    slug: str
    title: str
    origin: Origin
    rows: int
    version: TableVersion | None  # of a table that is the campaign's own


def file_named(campaign: Campaign, slug: str) -> TableFile[Any]:
    for file in campaign.game.tables:
        if file.slug == slug:
            return file
    raise Http404("This game has no such table.")


def versions_of(campaign: Campaign, file: TableFile[Any]) -> QuerySet[TableVersion]:
    return TableVersion.objects.filter(campaign=campaign, table=file.slug)


def current_uid(campaign: Campaign, file: TableFile[Any]) -> str:
    """Empty for a table that has never been saved."""
    return versions_of(campaign, file).filter(current=True).values_list("uid", flat=True).first() or ""


def table_at(campaign: Campaign, file: TableFile[Any], uid: str) -> Table[Any]:
    """The default, for a version that is unknown or no longer kept."""
    version = versions_of(campaign, file).filter(uid=uid).first() if uid.isascii() and uid.isprintable() else None
    return table_of(file, campaign.setting, version.stored) if version else campaign.rulebook.default(file)


def shelved(campaign: Campaign) -> list[Shelved]:
    """A table that has fallen out of use stays on the list while it is the campaign's own, so that it can be reset."""
    in_use = {file.slug for file in campaign.game.tables_in_use(campaign.rulebook)}
    current = TableVersion.objects.filter(campaign=campaign, current=True).select_related("author").defer("stored")
    versions = {version.table: version for version in current}
    return [
        Shelved(
            slug,
            table.title,
            table.origin,
            len(table.rows),
            versions.get(slug) if table.origin is Origin.CAMPAIGN else None,
        )
        for slug, table in campaign.rulebook.tables.items()
        if slug in in_use or table.origin is Origin.CAMPAIGN
    ]
