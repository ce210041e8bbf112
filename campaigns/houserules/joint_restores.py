"""Restores an old version of a table together with the other tables that it depends on."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from campaigns.core.campaigns import Campaign
from campaigns.core.stored_tables import tables_of
from campaigns.houserules.models import TableVersion
from campaigns.houserules.queries import setting_of, version_at
from rules.grids.difference import difference
from rules.grids.repricing import repriced
from rules.grids.versions import succeeding
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.simulation.trial import try_out
from rules.tables import TableFile, references


@dataclass(frozen=True)
class JointRestore:
    title: str  # of the table that was asked for
    book: Rulebook
    changes: list[tuple[str, str]]  # each table's title, and what becomes of it
    stamp: str


def joint_restore_for(campaign: Campaign, file: TableFile[Any], uid: str) -> JointRestore | None:
    """Finds the fewest tables to restore with this version. An unknown version means the default."""
    now, version = campaign.rulebook, version_at(campaign, file, uid)
    for then in _rulebooks_with(campaign, version) if version else [replace(now, replaced={})]:
        for files in (_needed(now, then, file), now.game.tables):
            book = _borrowing(now, then, files)
            with suppress(Refusal):
                if not book.faults():
                    try_out(book := repriced(now, book))
                    return JointRestore(now[file].title, book, list(_changes(now, book)), campaign.tables_stamp)
    return None


def _rulebooks_with(campaign: Campaign, version: TableVersion) -> Iterator[Rulebook]:
    """The rulebook when this version was last current. If its setting is unknown, one for each that fits."""
    stored = {each.table: each.stored for each in _saved_until_replaced(campaign, version)}
    known = setting_of(campaign, version)
    for setting in [known] if known else [campaign.setting, *(each.id for each in campaign.game.starting_points)]:
        book = campaign.game.rulebook(setting, campaign.options, tables_of(campaign.game_slug, setting, stored))
        if not book.faults():
            yield book


def _saved_until_replaced(campaign: Campaign, version: TableVersion) -> Sequence[TableVersion]:
    """The newest version of each table at that time. Saves in a row with one summary count as one step."""
    saves = list(TableVersion.objects.filter(campaign=campaign).order_by("pk").defer("stored"))
    later = (place for place, each in enumerate(saves) if each.table == version.table and each.pk > version.pk)
    end = next(later, len(saves))
    while end < len(saves) and saves[end - 1] != version and saves[end - 1].summary == saves[end].summary:
        end -= 1
    newest = {each.table: each.pk for each in saves[:end]}
    return list(TableVersion.objects.filter(pk__in=newest.values()))


def _needed(now: Rulebook, then: Rulebook, first: TableFile[Any]) -> list[TableFile[Any]]:
    """The first table, plus every table that must come back with it for references between rows to hold."""
    files = [first]
    while faulty := _borrowing(now, then, files).faults():
        named = {
            slug
            for file in files
            if file.slug in faulty
            for slugs in references(file.row_type).values()
            for slug in slugs
        }
        if not (more := [file for file in now.game.tables if file.slug in {*faulty, *named} and file not in files]):
            break
        files += more
    return files


def _borrowing(now: Rulebook, then: Rulebook, files: Sequence[TableFile[Any]]) -> Rulebook:
    tables = {file.slug: succeeding(now, file, then[file], then[file].dice) for file in files}
    return now.game.rulebook(now.setting, now.options.entered, {**now.replaced, **tables})


def _changes(now: Rulebook, book: Rulebook) -> Iterator[tuple[str, str]]:
    for file in now.game.tables:
        if change := difference(now, file, book[file]):
            yield book[file].title, change.summary
