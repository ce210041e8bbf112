"""What passes between a page and its sheet, where that depends on what the party has seen."""

from typing import Any

from django.db.models import Exists, OuterRef, TextField
from django.db.models.functions import Cast

from campaigns.log.journal import Journal
from characters.core.models import BESTIARY, Character, CharacterDocument, CharacterKind, CharacterQuerySet
from lore.people.actions.deaths import mark_alive, mark_dead
from lore.people.mortality import has_died
from lore.people.names import goes_by
from lore.people.queries import join_of
from play.state.fight_plans import Stage
from play.state.scenes import Token
from play.state.sight import Sight
from play.state.table import table_in


def follow_death(
    journal: Journal, character: Character, before: CharacterDocument[Any, Any], after: CharacterDocument[Any, Any]
) -> None:
    if (died := has_died(journal, character, before, after)) is not None and (joined := join_of(character)):
        seen, undone = _is_seen(journal, character), journal.retraces(character)
        (mark_dead if died else mark_alive)(journal, joined, seen=seen, undone=undone)


def _is_seen(journal: Journal, character: Character) -> bool:
    if character.kind != CharacterKind.NPC:
        return True
    table = table_in(journal)
    if table.fight and character.uid in table.fight.places:
        return table.fight.shows(character.uid)
    fight = table.fight_with_uid(journal.thread) if journal.thread else None
    if fight and fight.plan.stage is Stage.ENDED and character.uid in fight.places:  # Its summary is restated.
        return not fight.places[character.uid].hidden
    sight = Sight.showing(table)
    return bool(sight and (figure := sight.figures.get(character.uid)) and sight.is_open(figure))


def has_been_on_show(character: Character) -> bool:
    """Errs towards yes, for a map or a fight that players may have seen. For an entry, it asks of its copies."""
    cast = Character.objects.filter(pk=character.pk)
    fights = character.campaign.encounter_set.exclude(stage=Stage.PREPARED)
    if character.in_bestiary:
        cast, fights = _copies_of(character), fights.exclude(stage=Stage.ENDED)
    if Token.objects.filter(character__in=cast, hidden=False, x__isnull=False).exists():
        return True
    written = fights.alias(written=Cast("plan", TextField()))
    return cast.filter(Exists(written.filter(written__contains=OuterRef("uid")))).exists()


def _copies_of(entry: Character) -> CharacterQuerySet:
    """The NPCs made from it, but for those whose fight is over."""
    over = entry.campaign.encounter_set.filter(stage=Stage.ENDED).values("uid")
    copies = entry.campaign.character_set.filter(made_from=entry.made_from or entry.uid, kind=CharacterKind.NPC)
    return copies.exclude(extra_in__in=over).exclude(extra_in=BESTIARY)


def follow_art(
    journal: Journal, entry: Character, before: CharacterDocument[Any, Any], after: CharacterDocument[Any, Any]
) -> None:
    """An entry's new art goes to its copies, but not to one that has its own, or a name that may be a disguise."""
    if not entry.in_bestiary or before.portrait == after.portrait:
        return
    for copy in map(journal.rows.share, _copies_of(entry).filter(portrait=before.portrait)):
        if goes_by(copy.name, entry.name, copy=True):
            with journal.editing(copy) as document:
                document.portrait = after.portrait
