"""Tells people that the fight is waiting for them."""

from campaigns.core.members import Member
from campaigns.log.journal import Journal
from campaigns.log.models import Audience
from characters.core.models import Character
from play.fights.events import Called
from play.state.fight_plans import FightPlan

ROLL, ACT, CHOOSE = "Roll initiative for {}", "Your turn: {}", "Your side’s go: {} may act"


def call_those_due(journal: Journal, before: FightPlan, after: FightPlan) -> None:
    known = _wanted(before)
    news = {uid: words for uid, (words, when) in _wanted(after).items() if known.get(uid, ("", ""))[1] != when}
    if not news:
        return
    called: dict[Member | None, list[Character]] = {}
    for character in journal.campaign.character_set.filter(uid__in=news).with_players():
        called.setdefault(character.player, []).append(character)
    for player, (first, *others) in called.items():
        text = news[first.uid].format(f"{first.name} and {len(others)} more" if others else first.name)
        journal.record(Called(text=text, for_gms=not player), Audience.PRIVATE if player else Audience.SECRET, player)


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
