"""Tells people that the fight waits for them, and keeps what they see of it up to date."""

from typing import Any

from campaigns.core.members import Member
from campaigns.log.journal import Journal
from campaigns.log.models import Audience
from campaigns.log.topics import Topic
from characters.core.models import Character, CharacterDocument, CharacterKind
from play.fights.events import Called
from play.state.encounters import Encounter
from play.state.fight_plans import FightPlan
from play.state.health import Health
from play.state.table import table_in

ROLL, ACT, CHOOSE = "Roll initiative for {}", "Your turn: {}", "Your side’s go: {} may act"


def call_those_due(journal: Journal, row: Encounter, before: FightPlan, after: FightPlan) -> None:
    known = _wanted(before)
    news = {uid: words for uid, (words, when) in _wanted(after).items() if known.get(uid, ("", ""))[1] != when}
    called: dict[Member | None, list[Character]] = {}
    for character in sorted(table_in(journal).characters(news).values(), key=Character.seniority):
        called.setdefault(character.player, []).append(character)
    for player, (first, *others) in called.items():
        text = news[first.uid].format(f"{first.name} and {len(others)} more" if others else first.name)
        journal.record(Called(text=text, for_gms=not player), Audience.PRIVATE if player else Audience.SECRET, player)


def refresh_combatant(
    journal: Journal, row: Character, before: CharacterDocument[Any, Any], after: CharacterDocument[Any, Any]
) -> None:
    """Refreshes the tracker when an opponent looks different, since players do not follow an NPC's own topic."""
    looks_different = row.kind == CharacterKind.NPC and _outwardly(row, before) != _outwardly(row, after)
    fight = table_in(journal).fight if looks_different or before.status != after.status else None
    if fight and fight.turns.find(row.uid):
        journal.refresh(Topic.FIGHT, public=fight.shows(row.uid))


def _outwardly(character: Character, document: CharacterDocument[Any, Any]) -> tuple[str, Health]:
    summary = character.campaign.game.summary(character.campaign.rulebook, document.sheet)
    return document.name, Health.of(character.campaign, document.sheet, summary, figures=not character.veiled)


def _wanted(plan: FightPlan) -> dict[str, tuple[str, str]]:
    """For each combatant who is waited for, what to say, and a name for the occasion."""
    if not plan.running:
        return {}
    turns = plan.turns
    return {
        **{each.id: (ROLL, f"roll {turns.round}") for each in turns.unrolled},
        **{each.id: (CHOOSE, turns.token) for each in turns.choosers},
        **dict.fromkeys(turns.acting, (ACT, turns.token)),
        **{each.id: (ACT, "hidden") for each in turns.due},
    }
