"""A fight with its characters, for reading and for changing within a step."""

from collections.abc import Callable, Sequence
from typing import Any

from django.utils.functional import cached_property

from characters.core.models import Character, CharacterKind, Status
from play.state.encounters import Encounter
from play.state.fight_plans import PARTY
from rules.combat import Combat
from rules.combat.turns import Combatant, Command, Turns
from rules.refusal import Refusal
from rules.sheets import find


class Fight:
    def __init__(self, encounter: Encounter, read_characters: Callable[[list[str]], dict[str, Character]]) -> None:
        self.encounter, self.uid = encounter, encounter.uid
        self.plan = encounter.reading.model_copy()  # Its values are shared, so replace them and never edit them.
        self.combat: Combat[Any] = encounter.campaign.game.combat
        self._stored, self._read_characters = encounter.plan, read_characters
        self._indexed: tuple[Turns | None, dict[str, Combatant]] = None, {}

    @property
    def is_outdated(self) -> bool:
        """Whether a journal has changed its row since."""
        return self.encounter.plan is not self._stored

    @cached_property
    def characters(self) -> dict[str, Character]:
        """One that has been deleted is missing here until the next step drops it from the order."""
        return self._read_characters([each.id for each in self.turns.combatants])

    @property
    def turns(self) -> Turns:
        return self.plan.turns

    @property
    def places(self) -> dict[str, Combatant]:
        """By uid."""
        if self._indexed[0] is not self.plan.turns:
            self._indexed = self.plan.turns, {each.id: each for each in self.plan.turns.combatants}
        return self._indexed[1]

    def do(self, *commands: Command) -> None:
        for command in commands:
            self.plan.turns = self.turns.after(command)

    def note_the_wounded(self) -> None:
        down = {uid for uid, character in self.characters.items() if character.summary.out_of_action}
        if down != {each.id for each in self.turns.combatants if each.down}:
            self.plan.turns = self.turns.with_down(down)

    def character(self, uid: str) -> Character:
        if not (self.places.get(uid) and uid in self.characters):
            raise Refusal("They are no longer in the fight.")
        return self.characters[uid]

    def shows(self, uid: str) -> bool:
        """Whether the players can see this combatant now."""
        one = self.places.get(uid)
        return self.plan.running and one is not None and not one.hidden

    def name_of(self, unit: Sequence[Combatant]) -> str:
        """Such as "Okafor", or "6 × Drone"."""
        present = [self.characters[each.id] for each in unit if each.id in self.characters]
        if len(present) > 1 and (billing := find(self.plan.billings, present[0].uid)):
            return f"{len(present)} × {billing.name}"
        return ", ".join(each.name for each in present)


def has_gone(fight: Fight | None, character: Character) -> bool:
    if not (fight and (one := fight.places.get(character.uid))):
        return False
    return (one.done and not one.due) or any(deed.marks for deed in fight.plan.deeds_of(one.id, this_round=True))


def conceals(fight: Fight | None, character: Character) -> bool:
    """Whether a character is hidden from the players, so that nothing it does may reach them."""
    if fight and (one := fight.places.get(character.uid)):
        return one.hidden
    return bool(character.extra_in)


def lies_fallen(character: Character, side: str) -> bool:
    """Whether an NPC is there to be looted. The party's helpers keep their things for as long as they live."""
    if character.kind != CharacterKind.NPC:
        return False
    is_dead = character.status == Status.DEAD or character.summary.slain
    return is_dead or (character.summary.out_of_action and side != PARTY)
