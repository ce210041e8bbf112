"""A deleted character is hidden whole, and can be brought back until it is purged."""

from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.dispatch import Signal
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.deleted import purge_line
from campaigns.jobs.tasks import periodic
from campaigns.log.happenings import Notice
from campaigns.log.journal import Journal, writing
from campaigns.members.models import Member
from campaigns.uploads import files
from characters.history.queries import changes_of, portraits_of
from characters.models import Character, CharacterQuerySet, Kind
from characters.seen import find_editable

# Sent by Character with `journal` and `character`, for what cannot wait for it to come back.
character_deleted = Signal()


def delete(member: Member, uid: str) -> str:
    """Returns its name."""
    with writing(member) as journal:
        character = find_editable(member, uid)
        if not character.belongs_to(member):
            raise PermissionDenied("A borrowed character is not yours to delete.")
        character.deleted_at, character.borrower = timezone.now(), None
        character.save(update_fields=["deleted_at", "borrower"])
        character_deleted.send(Character, journal=journal, character=character)
        _announce(journal, character, "has been deleted", "trash")
        return character.name


def restorable_by(member: Member) -> CharacterQuerySet:
    deleted = Character.with_deleted.visible_to(member).filter(deleted_at__gt=purge_line()).order_by("-deleted_at")
    if member.is_gm:
        return deleted
    return deleted.filter(owner=member, kind=Kind.PLAYER) if member.plays else deleted.none()


def restore(member: Member, uid: str) -> Character:
    with writing(member) as journal:
        character = get_object_or_404(restorable_by(member), uid=uid)
        character.deleted_at, character.extra_in = None, ""  # An extra's fight may have gone meanwhile.
        character.save(update_fields=["deleted_at", "extra_in"])
        _announce(journal, character, "has been restored", "undo")
        return character


def _announce(journal: Journal, character: Character, news: str, icon: str) -> None:
    if character.kind == Kind.PLAYER:
        journal.record(Notice(text=f"{character.name} {news}.", icon=icon))
    journal.refresh("characters", f"character:{character.uid}", public=character.kind != Kind.NPC)


@periodic(timedelta(hours=1))
def purge_characters() -> None:
    for character in Character.with_deleted.filter(deleted_at__lte=purge_line()).select_related("campaign"):
        with transaction.atomic():
            files.discard(character.campaign, portraits_of(character, None))
            changes_of(character, None).delete()
            character.delete()
