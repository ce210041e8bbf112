"""What counts as a death."""

from typing import Any

from campaigns.log.journal import Journal
from characters.core.models import Character, CharacterDocument, CharacterKind, Status


def is_dead(character: Character) -> bool:
    """A player's character dies only on a GM's word, which few bother to give for an NPC whom the rules slay."""
    slain = character.kind == CharacterKind.NPC and character.summary.slain
    return not character.in_bestiary and (character.status == Status.DEAD or slain)


def has_died(
    journal: Journal, character: Character, before: CharacterDocument[Any, Any], after: CharacterDocument[Any, Any]
) -> bool | None:
    """False for one who comes back, and None for any other change. Extras are too many to remember. Takes no query."""
    if character.extra_in or (before.status == after.status and character.kind != CharacterKind.NPC):
        return None
    dead = is_dead(character)
    if before.status == after.status:
        was_slain = journal.campaign.game.summary(journal.campaign.rulebook, before.sheet).slain
        return None if after.status == Status.DEAD or was_slain == dead else dead
    if before.status == Status.DEAD:
        return dead and journal.retraces(character)  # A GM's word outweighs the wounds.
    return dead or None
