"""Makes a new campaign from an archive. It stays hidden until its last row is in."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import ForeignKey, Model
from django.template.defaultfilters import filesizeformat

from campaigns.core.campaigns import LONGEST_NAME
from campaigns.core.members import Role
from campaigns.core.users import User
from campaigns.lifecycle.actions.deleting import purge
from campaigns.lifecycle.actions.founding import slug_for
from campaigns.members.actions.seating import names_beside
from campaigns.members.names import free_name, tell_apart
from campaigns.models import Campaign, Event, GameSession, Member
from campaigns.pictures import files
from campaigns.pictures.quota import allowance
from characters.core.models import Character
from foundation.db import bulk
from foundation.db.restorable import purge_line
from foundation.ids import random_id
from foundation.jobs.types import Progress, unwatched
from foundation.uploads import images, tiles
from lore.progress_clocks.queries import dials_in_play
from lore.search.indexing import catch_up
from lore.search.models import SearchIndex
from lore.wiki import upgrading
from play.moves.prompts import waiting_for
from play.scenes.pictures import Tiles
from rules.refusal import Refusal
from tablekeep.archive import checks
from tablekeep.archive.batches import batches_of, save
from tablekeep.archive.checks import blaming
from tablekeep.archive.format import LONGEST_WHOLE_PICTURE, MANIFEST, damaged, rows_file, upload_file
from tablekeep.archive.reading import Archive, ArchiveLine
from tablekeep.archive.shapes import Column
from tablekeep.archive.tables import CHANGES, EVENTS, POINTED_TO, TABLES, ArchiveTable
from tablekeep.personal.forgetting import forget_those_deleted

# An unfinished import is marked as deleted long ago, so that the usual purge removes it after this time.
LONGEST_IMPORT = timedelta(days=1)
COPY = " (copy)"
ROWS_SHARE = 0.75  # of the progress bar; the search index has the rest


def import_campaign(archive: Archive, user: User, warn: Callable[[str], object] = print) -> Campaign:
    importing = Import(archive)
    campaign = importing.begin()
    try:
        importing.fill()
        importing.hand_to(user)
    except BaseException:
        discard(campaign.pk)
        raise
    for warning in importing.warnings:
        warn(warning)
    return campaign


def discard(campaign_id: int) -> None:
    """Removes an import that did not finish."""
    unfinished = Campaign.with_deleted.filter(pk=campaign_id).exclude(deleted_at=None)
    if campaign := unfinished.exclude(member__user__isnull=False).first():
        purge(campaign)


class Import:
    campaign: Campaign
    gm: Member

    def __init__(self, archive: Archive, progress: Progress = unwatched) -> None:
        self.archive, self.progress = archive, progress
        # A uid is looked up only here, so that no row can point into another campaign.
        self.keys: dict[type[Model], dict[str, int]] = {model: {} for model in POINTED_TO}
        self.warnings: list[str] = []
        self.done, self.total = 0, sum(archive.manifest.rows.values()) + len(archive.manifest.uploads)

    def begin(self) -> Campaign:
        """Creates the campaign, keeping its slug if that is free, so that links typed into its pages still work."""
        self._check_room()
        values = self.archive.campaign()
        stamp = random_id() if self.archive.manifest.rows.get("table_versions") else ""
        campaign = Campaign(**values | {"live_session": None}, tables_stamp=stamp)
        campaign.deleted_at = purge_line() + LONGEST_IMPORT
        campaign.slug = campaign.slug.lower() or slug_for(campaign.name)
        try:
            with transaction.atomic():
                campaign.save()
        except IntegrityError:
            campaign.slug = slug_for(campaign.name)
            campaign.save()
        campaign.created_at = values["created_at"]
        self.campaign = campaign
        return campaign

    def _check_room(self) -> None:
        if (pictures := self.archive.picture_bytes) > (allowed := allowance()):
            raise Refusal(
                f"Its pictures take {filesizeformat(pictures)}, and this site allows a campaign "
                f"{filesizeformat(allowed)}. Ask the site’s administrator for more."
            )
        needed, free = sum(self.archive.files.sizes.values()), shutil.disk_usage(settings.DATA_DIR).free
        if needed > free:
            raise Refusal(f"The archive unpacks to {filesizeformat(needed)}, and the server has no room for that.")

    @bulk.room_for_large_indexes()
    def fill(self) -> None:
        for table in TABLES:
            self._load(table)
        self._settle()
        if self.archive.manifest.version == 1:
            upgrading.upgrade(apps, campaign=self.campaign.pk)
        self._load_uploads()
        self._load_log()
        forget_those_deleted(apps, campaign=self.campaign)
        while not catch_up(self.campaign, seconds=1):
            indexed = SearchIndex.objects.get(campaign=self.campaign).head / (self.campaign.head or 1)
            self.progress(ROWS_SHARE + (1 - ROWS_SHARE) * indexed, 1, "Indexing it for search")

    @transaction.atomic
    def hand_to(self, user: User) -> None:
        """The user takes the seat of the GM who exported it. The other seats wait for their people."""
        campaign = self.campaign
        if Member.objects.current().filter(user=user, campaign__name=campaign.name).exists():
            campaign.name = campaign.name[: LONGEST_NAME - len(COPY)] + COPY
        campaign.deleted_at = None
        campaign.save(force_update=True)
        tell_apart(campaign.member_set.current().exclude(pk=self.gm.pk))
        self.gm.user, self.gm.name = user, free_name(user.name, user.username, names_beside(self.gm))
        self.gm.save(update_fields=["user", "name"])

    def _load(self, table: ArchiveTable) -> None:
        for lines in self._batches(table, "Reading the characters, pages and sessions"):
            save([self._row(table, line.values, line.place) for line in lines], rows_file(table.name))
            if table.model in self.keys:
                uids = [line.values["uid"] for line in lines]
                saved = table.model._base_manager.filter(campaign=self.campaign, uid__in=uids)
                self.keys[table.model].update(saved.values_list("uid", "pk"))
            if table.model is GameSession:
                save([row for line in lines for row in self._attendance(line)], rows_file(table.name))

    def _batches(self, table: ArchiveTable, step: str) -> Iterator[list[ArchiveLine]]:
        for lines in batches_of(self.archive.lines(table)):
            with self._step(len(lines), step):
                yield lines

    @contextmanager
    def _step(self, size: int, step: str) -> Iterator[None]:
        self.progress(ROWS_SHARE * self.done, self.total, step)
        yield
        self.done += size

    def _row(self, table: ArchiveTable, values: dict[str, Any], place: str) -> Any:
        with blaming(place):
            fields = {
                column.attname: self._stored(column, values[name])
                for name, column in table.columns.items()
                if name in values and not column.many_to_many
            }
            row = table.model(campaign=self.campaign, **fields)
            if table.check:
                table.check(row)
        return row

    def _stored(self, column: Column, value: Any) -> Any:
        return self._key(column.related_model, value) if isinstance(column, ForeignKey) else value

    def _key(self, model: type[Model], uid: str | None) -> int | None:
        if uid is not None and uid not in self.keys[model]:
            raise Refusal(f"it names the {model._meta.verbose_name} “{uid}”, which the archive lacks")
        return None if uid is None else self.keys[model][uid]

    def _attendance(self, line: ArchiveLine) -> list[Model]:
        session = self.keys[GameSession][line.values["uid"]]
        with blaming(line.place):
            members = [self._key(Member, uid) for uid in line.values.get("attendees", ())]
        return [GameSession.attendees.through(gamesession_id=session, member_id=member) for member in members]

    def _settle(self) -> None:
        """What can be checked only when the rows are in."""
        campaign, made_by = self.campaign, self.archive.manifest.made_by
        if not (gm := campaign.member_set.filter(uid=made_by, role=Role.GM, left_at=None).first()):
            raise damaged(f"{MANIFEST}: made_by is not the seat of a GM")
        self.gm = gm
        campaign.dials = dials_in_play(campaign)
        with blaming(MANIFEST):
            campaign.live_session_id = self._key(GameSession, self.archive.campaign().get("live_session"))
            checks.campaign(campaign)
        with blaming(rows_file("table_versions")):
            checks.house_rules(campaign)
        with blaming(rows_file("runs")):
            waiting_for(gm)

    def _load_uploads(self) -> None:
        for name in dict.fromkeys(self.archive.manifest.uploads):
            with self._step(1, "Copying the pictures"):
                try:
                    content = self._vetted(name)
                except images.BadPicture as fault:
                    self._do_without(name, fault.message)
                else:
                    files.store_as(self.campaign, name, content)

    def _vetted(self, name: str) -> bytes:
        if not name.endswith(files.TILES):
            return images.vetted(
                self.archive.upload(name), longest_side=LONGEST_WHOLE_PICTURE, limits=images.MAP_LIMITS
            )
        content = images.vetted_tiles(self.archive.upload(name))
        # Tiles of another size would be painted out in the wrong places.
        if any(
            Tiles(each, None).size != tiles.size_of(content) for each in self.campaign.scene_set.filter(picture=name)
        ):
            raise images.BadPicture("It is not the size that its scene gives.")
        return content

    def _do_without(self, name: str, why: str) -> None:
        """A character gets its initial back, and a scene a blank board under its grid and markers."""
        cast = Character.with_deleted.filter(campaign=self.campaign, portrait=name)
        scenes = self.campaign.scene_set.filter(picture=name)
        uses = [f"the portrait of {each.name}" for each in cast] + [f"the map of {each.layout.name}" for each in scenes]
        if self.campaign.cover == name:
            self.campaign.cover, uses = "", ["the cover art", *uses]
        cast.update(portrait="")
        scenes.update(picture="")
        if self.campaign.token_set.filter(art=name).update(art=""):
            uses.append("the art of a token")
        other = "an earlier map" if name.endswith(files.TILES) else "a wiki picture or an earlier portrait"
        use = uses[0] if uses else other
        self.warnings.append(f"{upload_file(name)}, {use}, is left out. {why}")
        listed = self.archive.manifest.uploads
        listed[:] = [each for each in listed if each != name]  # The summary counts what arrived.

    def _load_log(self) -> None:
        campaign, step = self.campaign, 1
        for lines in self._batches(EVENTS, "Reading the log"):
            events = [self._row(EVENTS, line.values, line.place) for line in lines]
            for event, line in zip(events, lines, strict=True):
                campaign.head += 1
                step = step if line.values.get("continues") else campaign.head
                event.sequence, event.step = campaign.head, step
            save(events, rows_file(EVENTS.name))
            self._load_changes([line for line in lines if line.values.get("changes")])

    def _load_changes(self, lines: list[ArchiveLine]) -> None:
        events = Event.objects.filter(campaign=self.campaign, uid__in=[line.values["uid"] for line in lines])
        keys, changes = dict(events.values_list("uid", "pk")), []
        for line in lines:
            for values in line.values["changes"]:
                changes.append(self._row(CHANGES, values, line.place))
                changes[-1].event_id = keys[line.values["uid"]]
        save(changes, rows_file(EVENTS.name))
