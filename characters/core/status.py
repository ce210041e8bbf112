"""What follows when a character dies, retires or comes back."""

from campaigns.log.events import Notice, RecapPart
from campaigns.log.journal import Journal
from campaigns.log.models import Audience
from characters.core.models import Character, CharacterKind, Status
from foundation.registry import Hook

STATUS_CHANGED: Hook[[Journal, Character]] = Hook()
CHARACTER_APPEARED: Hook[[Journal, Character]] = Hook()  # It is restored, or stops being an NPC.


def announce_status(journal: Journal, character: Character, was: Status) -> None:
    STATUS_CHANGED.run(journal, character)
    in_party = character.kind == CharacterKind.PLAYER
    # During a fight, the fight logs its NPCs' changes of status itself.
    if not in_party and (journal.thread or Status.DEAD not in (was, character.status)):
        return
    back = ("lives after all", "heart") if was == Status.DEAD else ("is back with the party", "user-plus")
    news = {Status.DEAD: ("is dead", "skull"), Status.RETIRED: ("retires", "archive"), Status.ACTIVE: back}
    words, icon = news[Status(character.status)]
    journal.record(
        Notice(text=f"{character.name} {words}.", icon=icon, part=RecapPart.PARTY),
        Audience.TABLE if in_party else Audience.SECRET,
    )
