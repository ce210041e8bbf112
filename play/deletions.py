from django.db.models import Q

from campaigns.log.journal import Journal
from characters.core.models import Character
from play.state.scenes import Token


def take_off_the_table(journal: Journal, character: Character) -> None:
    journal.campaign.run_set.filter(Q(actor=character) | Q(waits_on=character)).delete()
    Token.objects.filter(character=character).delete()
