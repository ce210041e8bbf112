"""Which fallen opponents the players may loot. One that they never saw stays hidden like any NPC."""

from django.db.models import F, OuterRef, Subquery

from campaigns.core.campaigns import Campaign
from campaigns.log.journaled import Rows
from campaigns.log.models import Event
from characters.core.models import Character
from play.state.fight_plans import OPPONENTS, FightPlan, Stage
from play.state.fights import lies_fallen
from play.state.sight import Sight
from rules.combat.turns import Combatant
from rules.sheets import find

RECENT_FIGHTS = 3  # the bodies of earlier ones have been left behind


class Battlefield:
    def __init__(self, campaign: Campaign, open_fight: str, sight: Sight | None) -> None:
        plans = _recent_fights(campaign)
        self.running = next((uid for uid, plan in plans.items() if plan.running), "")
        self.opened = bool(self.running) and self.running == open_fight
        # Oldest first, so that each combatant is judged by its latest fight.
        self._places = {each.id: (plan, each) for plan in reversed(plans.values()) for each in plan.turns.combatants}
        figures = sight.figures.values() if sight else ()
        # Whoever is on the map in plain sight, however long ago they fell.
        self._in_view = {
            each.uid
            for each in figures
            if sight and each.at and each.character and not sight.in_fight(each.character) and sight.is_open(each)
        }

    def with_the_cast(self, rows: Rows, **wanted: str) -> list[Character]:
        """Some of the campaign's lasting characters, and everyone in these fights or in view."""
        lasting = rows.where(Character, extra_in="", **wanted)
        cast = {each.uid: each for each in lasting} | rows.among(Character, {*self._places, *self._in_view})
        return sorted(cast.values(), key=Character.seniority)

    def holds_body_of(self, character: Character) -> bool:
        if character.uid in self._places:
            return lies_fallen(character, self._places[character.uid][1].side)
        return character.uid in self._in_view and lies_fallen(character, OPPONENTS)

    def offers(self, character: Character) -> bool:
        if character.uid in self._in_view or character.uid not in self._places:
            return self.holds_body_of(character)
        plan, place = self._places[character.uid]
        # One that walked away from a fight and died later is not lying there.
        in_reach = self.opened if plan.running else plan.stage is Stage.ENDED and not place.able
        return in_reach and _was_seen(plan, place) and self.holds_body_of(character)  # The last reads its sheet.


def _was_seen(plan: FightPlan, place: Combatant) -> bool:
    billing = find(plan.billings, place.id)
    return not place.hidden and (billing is None or billing.number > 0)


def _recent_fights(campaign: Campaign) -> dict[str, FightPlan]:
    """By uid, the one played last coming first."""
    events = Event.objects.filter(campaign=campaign, thread=OuterRef("uid")).order_by("-sequence")
    begun = campaign.encounter_set.exclude(stage=Stage.PREPARED).annotate(last=Subquery(events.values("sequence")[:1]))
    return {each.uid: each.document() for each in begun.order_by(F("last").desc(nulls_last=True))[:RECENT_FIGHTS]}
