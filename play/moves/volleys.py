"""A group that attacks together: with what, and who goes for whom."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from django.utils.functional import cached_property

from campaigns.core.members import Member
from characters.core.models import Character
from play.fights.tracker import Tracker
from play.moves import in_fights, previews
from play.moves.offers import Button, Offers
from play.moves.setups import Intent
from play.moves.targets import TargetChoice
from play.moves.usual import Usual
from play.scenes.ranging import Ruler
from play.state.fights import Fight
from play.state.table import TableState
from rules.geometry import Distance
from rules.inputs import Value
from rules.moves import Actor
from rules.refusal import Refusal


class Attacker(NamedTuple):
    uid: str
    name: str
    targets: list[tuple[TargetChoice, Distance | None]]  # the opponents, each with their distance if it is known
    target: str
    warning: str  # of its target, or of the one that the rules object to


@dataclass(frozen=True)
class Volley:
    table: TableState
    gm: Member
    fight: Fight

    @classmethod
    def due(cls, table: TableState, gm: Member) -> "Volley":
        if table.fight is None or not (volley := cls(table, gm, table.fight))._attacks:
            raise Refusal("No group is waiting to attack.")
        return volley

    @cached_property
    def _attacks(self) -> dict[Character, dict[str, Button]]:
        """By name, since each one's weapon has an id of its own."""
        ready = (self.fight.characters[each.uid] for each in Tracker(self.table, self.gm, self.fight).ready)
        offers = {each: Offers(self.gm, Actor(each.uid, each.name, each.sheet)).actions for each in ready}
        attacks = {each: {one.label: one for one in own if one.is_attack} for each, own in offers.items()}
        return {each: own for each, own in attacks.items() if own}

    @property
    def weapons(self) -> list[str]:
        return list(dict.fromkeys(name for own in self._attacks.values() for name in own))

    def armed_with(self, weapon: str) -> dict[Character, Button]:
        if armed := {each: own[weapon] for each, own in self._attacks.items() if weapon in own}:
            return armed
        raise Refusal("None of them has that any longer.", field="weapon")

    def attackers(self, weapon: str, wanted: str = "") -> list[Attacker]:
        """Unless someone is `wanted`, each takes the nearest opponent in sight, or the last, or they spread out."""
        ruler, attackers = Ruler.on_table(self.table, self.gm), []
        for place, (actor, button) in enumerate(self.armed_with(weapon).items()):
            side, last = self.fight.places[actor.uid].side, in_fights.last_distances(self.fight, actor)
            choices = self._usual(actor, button).targets
            foes = {each.uid: each for each in choices if self.fight.places[each.uid].side != side}
            apart = {uid: ruler.distance(actor, self.fight.characters[uid], None) if ruler else None for uid in foes}
            standing = [uid for uid in foes if not self.fight.characters[uid].summary.out_of_action]
            spread = [standing[(place + step) % len(standing)] for step in range(len(standing))]
            far = {uid: inf if distance is None else distance for uid, distance in apart.items()}
            ranks = {
                uid: (foes[uid].hidden, bool(foes[uid].obstacle), far[uid], not (foes[uid].chosen and last))
                for uid in spread
            }
            likely = min(ranks, key=ranks.__getitem__, default="")
            targets = [(each, apart[uid]) for uid, each in foes.items()]
            target = wanted if wanted in foes else likely
            usual = self._usual(actor, button, target).intent
            objection = previews.preview(self.table, self.gm, actor, usual).objection if target else ""
            far_off = "Not beside them on the map." if button.is_blow and target and foes[target].apart else ""
            attackers.append(
                Attacker(actor.uid, actor.name, targets, "" if objection else target, objection or far_off)
            )
        return attackers

    def orders(self, weapon: str, targets: Mapping[str, str], values: Mapping[str, Value]) -> dict[str, Usual]:
        """For those who have been given a target, by their uids."""
        armed = self.armed_with(weapon).items()
        aimed = ((actor, button) for actor, button in armed if targets.get(actor.uid))
        return {actor.uid: self._usual(actor, button, targets[actor.uid], values) for actor, button in aimed}

    def _usual(
        self, actor: Character, button: Button, target: str = "", values: Mapping[str, Value] | None = None
    ) -> Usual:
        bare = Intent(move=button.move, subject=button.subject, values=values or {}, volley=self.fight.turns.round)
        return Usual.of(self.table, self.gm, actor, bare, target, alone=bool(target))
