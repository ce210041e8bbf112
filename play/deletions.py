from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from campaigns.log.journal import Journal
from characters.models import Character
from characters.roster.deleting import character_deleted
from play.scenes.models import Token


@receiver(character_deleted)
def take_off_the_table(journal: Journal, character: Character, **_: Any) -> None:
    journal.campaign.run_set.filter(Q(actor=character) | Q(waits_on=character)).delete()
    Token.objects.filter(character=character).delete()
