"""What passes between a page and its sheet, where that depends on what the party has seen."""

from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast

from campaigns.log.journal import Journal
from characters.core.models import Character, CharacterDocument, CharacterKind
from lore.people.actions.deaths import mourn, revive
from lore.people.actions.joining import know_as, take_title
from lore.people.mortality import has_died
from lore.people.names import openly_called, same
from lore.people.queries import is_public, join_of, sheet_join_of
from lore.wiki.models import Page, Readership
from play.state.fight_plans import Stage
from play.state.scenes import Token
from play.state.sight import Sight
from play.state.table import table_in


def follow_death(
    journal: Journal, character: Character, before: CharacterDocument[Any, Any], after: CharacterDocument[Any, Any]
) -> None:
    if (died := has_died(journal, character, before, after)) is not None and (joined := join_of(character)):
        seen, undone = _is_seen(journal, character), journal.retraces(character)
        (mourn if died else revive)(journal, joined, seen=seen, undone=undone)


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


def follow_title(journal: Journal, page: Page, old: str) -> None:
    """A sheet takes its page's new title, unless players would learn it that way."""
    joined, editor = sheet_join_of(journal, page), journal.author
    if not (joined and editor and joined.known) or joined.character.name == page.title:
        return
    character, is_open = joined.character, page.audience == Readership.EVERYONE
    tells_nothing = is_open or not editor.is_gm or not _has_been_on_show(character)
    if same(old, character.name) and character.answers_to(editor) and tells_nothing:
        take_title(journal, joined)
    elif editor.is_gm and not is_open and not openly_called(page, character.name):
        know_as(journal, joined, "")  # Or sharing the page would give away who they have been dealing with.


def _has_been_on_show(character: Character) -> bool:
    """Errs towards yes, for a map or a fight that players may have seen."""
    if is_public(character) or Token.objects.filter(character=character, hidden=False, x__isnull=False).exists():
        return True
    begun = character.campaign.encounter_set.exclude(stage=Stage.PREPARED).alias(written=Cast("plan", TextField()))
    return begun.filter(written__contains=character.uid).exists()


def follow_art(
    journal: Journal, entry: Character, before: CharacterDocument[Any, Any], after: CharacterDocument[Any, Any]
) -> None:
    """An entry's new art goes to its copies, but for those that have their own or whose fight is over."""
    if not entry.in_bestiary or before.portrait == after.portrait:
        return
    over = journal.campaign.encounter_set.filter(stage=Stage.ENDED).values("uid")
    copies = journal.campaign.character_set.filter(made_from=entry.made_from or entry.uid, portrait=before.portrait)
    for copy in map(journal.rows.share, copies.exclude(extra_in__in=over).exclude(extra_in=entry.extra_in)):
        with journal.editing(copy) as document:
            document.portrait = after.portrait
