"""Characters joining the campaign, and leaving it."""

from django.core.exceptions import PermissionDenied

from campaigns.log.happenings import Notice, Part
from campaigns.log.journal import Journal, writing
from campaigns.log.models import Audience
from campaigns.members.access import require_gm, require_player
from campaigns.members.models import Member
from characters.models import Character, Kind, Status
from characters.seen import find_editable
from rules.dice import SystemDice
from rules.sheets import Sheet
from rules.simulation.generation import generate


def enlist(journal: Journal, name: str, sheet: Sheet, *, owner: Member | None, kind: Kind = Kind.PLAYER) -> Character:
    """Only a player character has an owner."""
    character = Character.objects.create(
        campaign=journal.campaign,
        name=name,
        kind=kind,
        owner=owner if kind == Kind.PLAYER else None,
        stored_sheet=sheet.stored(),
    )
    if kind == Kind.PLAYER:
        journal.record(Notice(text=f"{name} joins the party.", icon="user-plus", part=Part.PARTY))
    journal.refresh("characters", public=kind != Kind.NPC)
    return character


def start_blank(member: Member, name: str, kind: Kind, key: str) -> Character:
    (require_player if kind == Kind.PLAYER else require_gm)(member)
    with writing(member, key) as journal:
        campaign = journal.campaign
        return enlist(journal, name, campaign.game.blank(campaign.rulebook), owner=member, kind=kind)


def generate_one(member: Member, kind: Kind, key: str) -> Character:
    require_gm(member)
    made = generate(member.campaign.rulebook, SystemDice())
    with writing(member, key) as journal:
        return enlist(journal, made.name, made.sheet, owner=member, kind=kind)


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


def announce_status(journal: Journal, character: Character, was: Status) -> None:
    in_party = character.kind == Kind.PLAYER
    # A fight tells of its own NPCs.
    if not in_party and (journal.thread or Status.DEAD not in (was, character.status)):
        return
    back = ("lives after all", "heart") if was == Status.DEAD else ("is back with the party", "user-plus")
    news = {Status.DEAD: ("is dead", "skull"), Status.RETIRED: ("retires", "archive"), Status.ACTIVE: back}
    words, icon = news[Status(character.status)]
    journal.record(
        Notice(text=f"{character.name} {words}.", icon=icon, part=Part.PARTY),
        Audience.TABLE if in_party else Audience.SECRET,
    )
