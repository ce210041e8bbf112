"""Characters changing hands: offered, claimed, given and lent."""

from django.utils import timezone

from campaigns.access.guards import require_player
from campaigns.core.members import Member
from campaigns.log.events import Notice, RecapPart
from campaigns.log.journal import Journal, writing, writing_as_gm
from campaigns.log.topics import Topic
from characters.core.models import Character, CharacterKind, Status
from characters.core.status import CHARACTER_APPEARED
from characters.core.visibility import find, find_editable
from rules.refusal import Refusal


def offer(member: Member, uid: str) -> None:
    with writing_as_gm(member) as journal:
        character = find(member, uid)
        if not character.is_spare(member):
            raise Refusal(f"{character.name} is someone else's, or is no longer in play.")
        _pass_on(journal, character, CharacterKind.READY_MADE)


def withdraw(member: Member, uid: str) -> None:
    """Takes a ready-made character off offer, and makes it an NPC."""
    with writing_as_gm(member) as journal:
        character = find(member, uid)
        if character.kind == CharacterKind.PLAYER:
            raise Refusal(f"{character.name} has already been claimed.")
        _pass_on(journal, character, CharacterKind.NPC)


def claim(member: Member, uid: str) -> Character:
    require_player(member)
    with writing(member) as journal:
        character = find(member, uid)
        if character.owner == member:
            return character
        if character.owner:
            raise Refusal(f"{character.owner.name} has already claimed {character.name}. Choose another.")
        if character.kind != CharacterKind.READY_MADE or character.status != Status.ACTIVE:
            raise Refusal(f"{character.name} is not on offer.")
        _pass_on(journal, character, CharacterKind.PLAYER, owner=member)
        journal.record(
            Notice(
                text=f"{character.name} joins the party, played by {member.name}.",
                icon="user-plus",
                part=RecapPart.PARTY,
            )
        )
        return character


def give(member: Member, uid: str, to: str) -> None:
    with writing_as_gm(member) as journal:
        character, owner = find(member, uid), _player(member, to)
        if (character.owner, character.borrower) != (owner, None):
            _pass_on(journal, character, CharacterKind.PLAYER, owner=owner)
            journal.record(Notice(text=f"{character.name} now belongs to {owner.name}.", icon="user"))


def lend(member: Member, uid: str, to: str) -> None:
    with writing_as_gm(member) as journal:
        character, borrower = find(member, uid), _player(member, to)
        if character.kind != CharacterKind.PLAYER:
            raise Refusal("Only a player's character can be lent. Give this one instead.", field="to")
        if borrower == character.owner:
            raise Refusal(f"{character.name} already belongs to {borrower.name}.", field="to")
        if borrower != character.borrower:
            _pass_on(journal, character, CharacterKind.PLAYER, owner=character.owner, borrower=borrower)
            journal.record(Notice(text=f"{borrower.name} is playing {character.name} for now.", icon="users"))


def end_loan(member: Member, uid: str) -> None:
    """A GM, the owner or the borrower may end a loan."""
    with writing(member) as journal:
        character = find_editable(member, uid)
        if character.borrower:
            _hand_back(journal, character)


def end_loans_to(journal: Journal, member: Member) -> None:
    for character in Character.objects.filter(borrower=member).select_related("owner"):
        _hand_back(journal, character)


def players_beside(member: Member) -> list[Member]:
    return [each for each in Member.objects.current().filter(campaign=member.campaign_id) if each.plays]


def _player(member: Member, uid: str) -> Member:
    for each in players_beside(member):
        if each.uid == uid:
            return each
    raise Refusal("Choose someone who plays in this campaign.", field="to")


def _hand_back(journal: Journal, character: Character) -> None:
    _pass_on(journal, character, CharacterKind.PLAYER, owner=character.owner)
    journal.record(Notice(text=f"{character.name} is no longer on loan.", icon="user"))


def _pass_on(
    journal: Journal,
    character: Character,
    kind: CharacterKind,
    owner: Member | None = None,
    borrower: Member | None = None,
) -> None:
    if character.in_bestiary:
        raise Refusal(f"{character.name} is an entry in the bestiary. Make an NPC from it first.")
    was_secret = character.kind == CharacterKind.NPC
    if is_unveiled := was_secret and kind != CharacterKind.NPC:
        character.unveiled_at = timezone.now()
    character.kind, character.owner, character.borrower = kind, owner, borrower
    character.extra_in = ""
    character.save(update_fields=["kind", "owner", "borrower", "unveiled_at", "extra_in"])
    if is_unveiled:
        CHARACTER_APPEARED.run(journal, character)
    journal.refresh(
        Topic.CHARACTERS, Topic.CHARACTER.of(character.uid), public=not (was_secret and kind == CharacterKind.NPC)
    )
