from collections.abc import Sequence

from django.http import Http404

from campaigns.core.members import Member
from characters.core.models import Character, CharacterKind, Status
from play.state.sight import Figure, Sight


def chosen(member: Member, sight: Sight, uids: Sequence[str]) -> list[Figure]:
    """Raises 404 unless the member sees one of them."""
    known = (sight.figures[uid] for uid in dict.fromkeys(uids) if uid in sight.figures)
    if not (figures := [each for each in known if sight.reaches(member, each)]):
        raise Http404
    return figures


def could_fight(sight: Sight, figures: list[Figure]) -> list[Figure]:
    fighting = sight.table.fight.places if sight.table.fight else {}

    def is_free(character: Character | None) -> bool:
        if not character or character.kind != CharacterKind.NPC or character.uid in fighting:
            return False
        return character.status == Status.ACTIVE and not character.summary.out_of_action

    return [each for each in figures if is_free(each.character)]


def could_be_added(sight: Sight) -> list[Character]:
    living = sight.scene.campaign.character_set.saved().castable().defer("stored_sheet")
    placed = {each.uid for each in sight.figures.values() if each.at}
    return [each for each in living if each.uid not in placed]
