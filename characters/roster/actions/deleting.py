"""A deleted character is hidden whole, and can be brought back until it is purged."""

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.core.cache import locked
from campaigns.core.members import Member
from campaigns.log.events import Notice
from campaigns.log.journal import Journal, writing
from campaigns.log.topics import Topic
from characters.core.models import BESTIARY, Character, CharacterKind, CharacterQuerySet
from characters.core.status import CHARACTER_APPEARED
from characters.core.visibility import find_editable
from characters.history.queries import changes_of
from characters.portraits.actions import discard_portraits
from foundation.db.restorable import purge_line
from foundation.registry import Hook
from rules.creatures import Revealed

# Runs at deletion, not at the purge. The character may yet be restored, so do only what cannot wait.
CHARACTER_DELETED: Hook[[Journal, Character]] = Hook()


def delete(member: Member, uid: str) -> Character:
    with writing(member) as journal:
        character = find_editable(member, uid)
        if not character.belongs_to(member):
            raise PermissionDenied("A borrowed character is not yours to delete.")
        character.deleted_at, character.borrower = timezone.now(), None
        character.save(update_fields=["deleted_at", "borrower"])
        CHARACTER_DELETED.run(journal, character)
        _announce(journal, character, "has been deleted", "trash")
        return character


def restorable_by(member: Member) -> CharacterQuerySet:
    deleted = Character.with_deleted.visible_to(member).filter(deleted_at__gt=purge_line()).order_by("-deleted_at")
    if member.is_gm:
        return deleted
    return deleted.filter(owner=member, kind=CharacterKind.PLAYER) if member.plays else deleted.none()


def restore(member: Member, uid: str) -> Character:
    with writing(member) as journal:
        character = get_object_or_404(restorable_by(member), uid=uid)
        if not character.in_bestiary:
            character.extra_in = ""  # An extra's fight may have gone meanwhile.
        elif journal.campaign.character_set.filter(extra_in=BESTIARY, made_from=character.made_from).exists():
            character.made_from = ""  # Another entry has replaced that stock opponent since.
        character.deleted_at = None
        character.save(update_fields=["deleted_at", "extra_in", "made_from"])
        _announce(journal, character, "has been restored", "undo")
        CHARACTER_APPEARED.run(journal, character)
        return character


def _announce(journal: Journal, character: Character, news: str, icon: str) -> None:
    if character.in_bestiary:
        journal.refresh(Topic.BESTIARY, public=character.profile.revealed is not Revealed.NOTHING)
    if character.kind == CharacterKind.PLAYER:
        journal.record(Notice(text=f"{character.name} {news}.", icon=icon))
    journal.refresh(Topic.CHARACTERS, Topic.CHARACTER.of(character.uid), public=character.kind != CharacterKind.NPC)


def purge_characters() -> None:
    for character in Character.with_deleted.filter(deleted_at__lte=purge_line()).select_related("campaign"):
        with locked(character.campaign_id):
            discard_portraits(character.campaign, [character])
            changes_of(character, None).delete()
            character.delete()
