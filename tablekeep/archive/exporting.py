"""Writes what one GM may see of a campaign, as it stood at one moment, while people play on."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from shutil import copyfileobj
from typing import Any
from zipfile import ZipFile, ZipInfo

from django.db.models import SET_NULL, Exists, ForeignKey, Model, OuterRef
from django.http import Http404
from django.utils import timezone

from campaigns.core.members import Member
from campaigns.log.events import Quiet
from campaigns.log.models import Audience, Change, Event
from campaigns.pictures import files
from characters.core.models import Character
from characters.history.queries import portraits_of
from foundation.db.snapshots import snapshot
from foundation.jobs.types import Progress, unwatched
from lore.relations.models import Fact
from play.scenes.pictures import uploads_of
from tablekeep.archive import visibility
from tablekeep.archive.format import MANIFEST, ArchiveManifest, rows_file, upload_file
from tablekeep.archive.tables import CAMPAIGN, CHANGES, EVENTS, POINTED_TO, TABLES, ArchiveTable
from tablekeep.zipping import as_text, new_zip

ROWS_A_READ = 500
Row = dict[str, Any]
# Replaces a private event that changed a sheet. The history keeps the change, but the event says nothing.
MUTED: Row = {
    "kind": Quiet.kind,
    "payload": {},
    "audience": Audience.SECRET,
    "recipient": None,
    "thread": "",
    "topics": [],
    "gm_topics": [],
    "revealed": False,
    "starred": False,
}

encode = json.JSONEncoder(default=as_text, ensure_ascii=False, separators=(",", ":")).encode


def export(gm: Member, target: Path, progress: Progress = unwatched) -> ArchiveManifest:
    with new_zip(target) as archive, snapshot():
        gm = Member.objects.select_related("campaign").get(pk=gm.pk)
        return _Export(gm, archive, progress).write()


class _Export:
    def __init__(self, gm: Member, archive: ZipFile, progress: Progress) -> None:
        self.gm, self.campaign, self.archive, self.progress = gm, gm.campaign, archive, progress
        self.uids: dict[type[Model], dict[int, str]] = {model: {} for model in POINTED_TO}
        self.counts = Counter[str]()

    def write(self) -> ArchiveManifest:
        uploads = self._add_uploads()  # First, since a file may be deleted at any moment.
        for done, table in enumerate(TABLES):
            self.progress(0.2 + 0.2 * done / len(TABLES), 1, "Writing the characters, pages and sessions")
            self._add(table, self._rows(table))
        self._add(EVENTS, self._events())
        manifest = ArchiveManifest(
            made_at=timezone.now(),
            made_by=self.gm.uid,
            campaign=json.loads(encode(self._row(CAMPAIGN, self.campaign))),
            rows=self.counts,
            uploads=uploads,
        )
        self.archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
        return manifest

    def _add_uploads(self) -> list[str]:
        names, added = sorted(self._upload_names()), []
        for done, name in enumerate(names):
            self.progress(0.2 * done, len(names), "Copying the pictures")
            entry = ZipInfo(upload_file(name), timezone.now().timetuple()[:6])  # WebP is packed already.
            with suppress(Http404), files.opened(self.campaign, name) as file, self.archive.open(entry, "w") as copy:
                copyfileobj(file, copy)
                added.append(name)
        return added

    def _upload_names(self) -> set[str]:
        cast = Character.with_deleted.filter(campaign=self.campaign).only("campaign", "uid", "portrait")
        return {
            *(name for character in cast for name in portraits_of(character, self.gm)),
            *filter(None, [self.campaign.cover]),
            *uploads_of(self.campaign, list(self.campaign.scene_set.defer("stored_layout"))),
            *visibility.pictures(self.gm).values_list("file", flat=True),
        }

    def _add(self, table: ArchiveTable, rows: Iterable[Row]) -> None:
        self.counts[table.name] = 0
        with self.archive.open(rows_file(table.name), "w", force_zip64=True) as file:
            for row in rows:
                file.write(f"{encode(row)}\n".encode())
                self.counts[table.name] += 1

    def _rows(self, table: ArchiveTable) -> Iterator[Row]:
        for stored in table.rows_for(self.gm).iterator(ROWS_A_READ):
            if row := self._row(table, stored):
                if table.model in self.uids:
                    self.uids[table.model][stored.pk] = stored.uid
                yield row

    def _row(self, table: ArchiveTable, stored: Model) -> Row:
        """A link to an omitted row becomes null. If it cannot be null, this row is omitted too, and returned empty."""
        row: Row = {}
        for name, column in table.columns.items():
            value = getattr(stored, column.attname)
            if column.many_to_many:
                value = sorted(value.values_list("uid", flat=True))
            elif isinstance(column, ForeignKey) and value is not None:
                value = self.uids[column.related_model].get(value)
                if value is None and column.remote_field.on_delete is not SET_NULL:
                    return {}
            row[name] = value
        return row

    def _events(self) -> Iterator[Row]:
        step = None
        for event, changes in self._log():
            if not event.seen:  # Changes to a private entry itself, or to a private page's facts, are private too.
                changes = [change for change in changes if change["model"] not in (Event.label(), Fact.label())]
            if event.seen or changes:
                row = self._row(EVENTS, event) | ({} if event.seen else MUTED)
                yield row | {"continues": event.step == step, "changes": changes}
                step = event.step

    def _log(self) -> Iterator[tuple[Any, list[Row]]]:
        seen = Exists(Event.objects.visible_to(self.gm).filter(pk=OuterRef("pk")))
        log = Event.objects.filter(campaign=self.campaign).annotate(seen=seen).order_by("sequence")
        for start in range(0, self.campaign.head, ROWS_A_READ):
            self.progress(0.4 + 0.6 * start / self.campaign.head, 1, "Writing the log")
            events = list(log.filter(sequence__range=(start + 1, start + ROWS_A_READ)))
            changes: dict[int, list[Row]] = {event.pk: [] for event in events}
            for change in Change.objects.filter(event__in=list(changes)):
                changes[change.event_id].append(self._row(CHANGES, change))
            yield from ((event, changes[event.pk]) for event in events)
