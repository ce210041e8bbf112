"""A user's own data, limited to what they may see. Fields are listed by name, so that no token is included."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, Q, QuerySet
from django.http import Http404
from django.urls import reverse

from campaigns.core.members import Member
from campaigns.core.users import User
from campaigns.log.entries import entry_seen_by, listed_for
from campaigns.pictures import files
from characters.core.models import Character
from characters.core.visibility import views_for
from foundation.db.snapshots import snapshot
from foundation.jobs.types import JobType
from lore.objectives.models import Objective
from lore.recaps.models import Note
from lore.wiki.masking import Mask
from lore.wiki.models import Page, Picture, Readership
from lore.wiki.reading import text_for
from lore.wiki.targets import Targets

ACCOUNT_FIELDS = ("username", "name", "email", "time_zone", "wants_reminders", "date_joined", "last_login")
PAGE_FIELDS = ("title", "kind", "audience", "tags", "aliases", "created_at")
GMS_PAGE_FIELDS = (*PAGE_FIELDS, "secret_tags", "secret_aliases")


def _seats_held(user: User) -> list[str]:
    return [f"{seat.pk}:{seat.role}" for seat in Member.objects.current().filter(user=user)]


class DownloadData(JobType):
    name = "personal-data"
    title = "Gathering your data"

    def allowed(self) -> bool:
        """The download holds what each seat could see, so it is refused once any seat is lost or changes role."""
        owner = self.job.owner
        return bool(owner and owner.is_active and set(self.job.notes.get("seats", ())) <= set(_seats_held(owner)))

    def back_url(self) -> str:
        return reverse("account")

    def run(self) -> None:
        user = User.objects.get(pk=self.job.owner_id or 0)
        with ZipFile(self.result(f"tablekeep-{user.username}.zip"), "w", ZIP_DEFLATED) as archive, snapshot():
            held, seats = _seats_held(user), list(user.seats.select_related("campaign"))
            _add(archive, "account.json", {name: getattr(user, name) for name in ACCOUNT_FIELDS})
            for done, seat in enumerate(seats):
                self.progress(done, len(seats), "Reading your campaigns")
                if not seat.campaign.deleted_at:
                    _add_campaign(archive, seat)
        self.note(seats=held)


def _add(archive: ZipFile, name: str, value: object) -> None:
    archive.writestr(name, json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2))


def _add_campaign(archive: ZipFile, seat: Member) -> None:
    """For a campaign that they have left, only their private things are included."""
    pages = Page.objects.visible_to(seat).filter(author=seat)
    notes = Note.objects.visible_to(seat).filter(author=seat)
    if seat.left_at:
        pages, notes = pages.filter(audience=Readership.PRIVATE), notes.filter(private=True)
    targets, fields = Targets(seat), GMS_PAGE_FIELDS if seat.is_gm else PAGE_FIELDS
    parts = {
        "seat": {"name": seat.name, "role": seat.role, "joined_at": seat.joined_at, "left_at": seat.left_at},
        "pages": [
            {name: getattr(page, name) for name in fields} | {"text": text_for(seat, page.parted, page, targets)}
            for page in pages
        ],
        "objectives": list(_objectives(seat, pages, Mask(targets))),
        "notes": [{"text": it.text_for(seat), "private": it.private, "created_at": it.created_at} for it in notes],
        "saved-rolls": list(seat.saved_rolls.values("name", "expression")),
    }
    if not seat.left_at:
        parts["campaign"] = {"name": seat.campaign.name, "game": seat.campaign.game_slug}
        parts["characters"] = list(_characters(seat))
        parts["answers"] = list(seat.answers.values("given_for", "reply"))
        parts["votes"] = list(seat.votes.values("reply", given_for=F("proposal__starts_at")))
        _add_log(archive, seat)
        _add_pictures(archive, seat)
    for name, part in parts.items():
        _add(archive, f"{seat.campaign.slug}/{name}.json", part)


def _objectives(seat: Member, quests: QuerySet[Page], mask: Mask) -> Iterator[dict[str, str]]:
    objectives = Objective.objects.visible_to(seat).filter(page__in=quests).order_by("page", "position")
    for quest, text, outcome in objectives.values_list("page__title", "text", "outcome"):
        yield {"quest": quest, "text": mask.over(text), "outcome": outcome}


def _characters(seat: Member) -> Iterator[dict[str, Any]]:
    for seen in views_for(seat, Character.objects.filter(owner=seat)):
        yield {
            "name": seen.name,
            "status": seen.status,
            "notes": seen.notes,
            "sheet": seen.sheet and seen.sheet.stored(),
        }


def _add_log(archive: ZipFile, seat: Member) -> None:
    theirs = listed_for(seat).filter(Q(author=seat) | Q(recipient=seat)).order_by("sequence")
    with archive.open(f"{seat.campaign.slug}/log.txt", "w", force_zip64=True) as file:
        for event in theirs.iterator():
            entry = entry_seen_by(seat, event)
            file.write(f"{entry.created_at:%Y-%m-%d %H:%M %Z}  {entry.words}\n".encode())


def _add_pictures(archive: ZipFile, seat: Member) -> None:
    portraits = Character.objects.visible_to(seat).filter(owner=seat).exclude(portrait="")
    uploaded = Picture.objects.visible_to(seat).filter(uploader=seat)
    for name in {*portraits.values_list("portrait", flat=True), *uploaded.values_list("file", flat=True)}:
        with suppress(Http404), files.opened(seat.campaign, name) as picture:
            archive.writestr(f"{seat.campaign.slug}/pictures/{name}", picture.read())
