"""Characters joining the campaign, and leaving it."""

from django.core.exceptions import PermissionDenied

from campaigns.access.guards import require_gm, require_player
from campaigns.core.members import Member
from campaigns.log.events import Notice, RecapPart
from campaigns.log.journal import Journal, writing
from campaigns.log.topics import Topic
from characters.core.models import Character, CharacterKind, Status
from characters.core.status import announce_status
from characters.core.visibility import find_editable
from rules.dice import SystemDice
from rules.sheets import Sheet
from rules.simulation.generation import generate


def add_character(
    journal: Journal, name: str, sheet: Sheet, *, owner: Member | None, kind: CharacterKind = CharacterKind.PLAYER
) -> Character:
    """Only a player character has an owner."""
    character = Character.objects.create(
        campaign=journal.campaign,
        name=name,
        kind=kind,
        owner=owner if kind == CharacterKind.PLAYER else None,
        stored_sheet=sheet.stored(),
    )
    if kind == CharacterKind.PLAYER:
        journal.record(Notice(text=f"{name} joins the party.", icon="user-plus", part=RecapPart.PARTY))
    journal.refresh(Topic.CHARACTERS, public=kind != CharacterKind.NPC)
    return character


def start_blank(member: Member, name: str, kind: CharacterKind, key: str) -> Character:
    (require_player if kind == CharacterKind.PLAYER else require_gm)(member)
    with writing(member, key) as journal:
        campaign = journal.campaign
        return add_character(journal, name, campaign.game.blank(campaign.rulebook), owner=member, kind=kind)


def generate_one(member: Member, kind: CharacterKind, key: str) -> Character:
    require_gm(member)
    made = generate(member.campaign.rulebook, SystemDice())
    with writing(member, key) as journal:
        return add_character(journal, made.name, made.sheet, owner=member, kind=kind)


def set_status(member: Member, uid: str, status: Status) -> None:
    with writing(member) as journal:
        character = find_editable(member, uid)
        was = Status(character.status)
        if not character.may_move(member, was, status):
            raise PermissionDenied("Only its player can retire a character, and only a GM decides who is dead.")
        if status != was:
            with journal.editing(character) as document:
                document.status = status
            announce_status(journal, character, was)
