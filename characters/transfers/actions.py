"""Bringing a character from another campaign, which takes a GM's consent."""

from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.shortcuts import get_object_or_404

from campaigns.access.guards import require_gm, require_player
from campaigns.core.members import Member
from campaigns.log.events import Notice
from campaigns.log.journal import Journal, writing, writing_as_gm
from campaigns.log.models import Audience
from campaigns.log.topics import Topic
from campaigns.pictures.files import store
from characters.core.models import Character, CharacterKind
from characters.core.visibility import find
from characters.roster.actions.joining import add_character
from characters.transfers import files
from characters.transfers.files import CharacterFile
from characters.transfers.fitting import settle
from characters.transfers.models import Arrival
from rules.refusal import Refusal

MOST_WAITING = 5  # for one player
LONGEST_REMARKS = 5_000


def export(member: Member, uid: str) -> CharacterFile:
    if not (character := find(member, uid)).belongs_to(member):
        raise PermissionDenied("Only its player or a GM can download a character.")
    return files.file_of(character)


def find_arrival(member: Member, uid: str) -> Arrival:
    return get_object_or_404(member.campaign.arrival_set.visible_to(member).select_related("owner"), uid=uid)


def bring(member: Member, upload: UploadedFile[bytes] | None, key: str = "") -> Arrival:
    require_player(member)
    file = files.read(upload, member.campaign)
    settle(file, member.campaign)
    with writing(member, key) as journal:
        if Arrival.objects.filter(owner=member).count() >= MOST_WAITING:
            raise Refusal(f"You have {MOST_WAITING} characters waiting or declined. Remove one from Characters first.")
        arrival = Arrival.objects.create(
            campaign=journal.campaign, owner=member, name=file.name, stored_file=file.model_dump(mode="json")
        )
        _tell(journal, arrival, f"{member.name} asks to bring {file.name}. A GM decides, under Characters.")
        return arrival


def bring_as_gm(gm: Member, upload: UploadedFile[bytes] | None, kind: CharacterKind, key: str = "") -> Character:
    require_gm(gm)
    file = files.read(upload, gm.campaign)
    with writing(gm, key) as journal:
        return _admit(journal, file, gm, kind)


def accept(gm: Member, uid: str, key: str = "") -> Character:
    with writing_as_gm(gm, key) as journal:
        arrival = find_arrival(gm, uid)
        character = _admit(
            journal, CharacterFile.model_validate(arrival.stored_file), arrival.owner, CharacterKind.PLAYER
        )
        arrival.delete()
        return character


def decline(gm: Member, uid: str, key: str = "") -> None:
    with writing_as_gm(gm, key) as journal:
        arrival = find_arrival(gm, uid)
        arrival.declined = True
        arrival.save(update_fields=["declined"])
        _tell(journal, arrival, f"{gm.name} declines {arrival.owner.name}’s character, {arrival.name}.")


def withdraw(member: Member, uid: str, key: str = "") -> None:
    with writing(member, key) as journal:
        get_object_or_404(Arrival, owner=member, uid=uid).delete()
        journal.refresh_for(member, Topic.CHARACTERS)


def drop_arrivals_of(journal: Journal, member: Member) -> None:
    if Arrival.objects.filter(owner=member).delete()[0]:
        journal.refresh(Topic.CHARACTERS, public=False)


def _admit(journal: Journal, file: CharacterFile, owner: Member, kind: CharacterKind) -> Character:
    settled = settle(file, journal.campaign)
    character = add_character(journal, file.name, settled.sheet, owner=owner, kind=kind)
    character.notes = file.notes
    if settled.remarks:
        character.gm_notes = "\n".join(["Brought from a file.", *settled.remarks])[:LONGEST_REMARKS]
    if file.portrait:
        character.portrait = store(journal.campaign, file.picture)
    character.save()
    return character


def _tell(journal: Journal, arrival: Arrival, news: str) -> None:
    journal.record(Notice(text=news, icon="user-plus"), Audience.GM, arrival.owner)
    journal.refresh_for(arrival.owner, Topic.CHARACTERS)
