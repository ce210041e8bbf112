"""Whose tokens a scene has, and who may see each. Markup, hints, distances and blasts all ask here."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from campaigns.core.members import Member
from characters.core.models import Character, CharacterKind, Status
from play.state.fight_plans import Stage
from play.state.fights import Fight, running_fight
from rules.geometry import Point

if TYPE_CHECKING:
    from play.state.scenes import Scene


@dataclass(frozen=True)
class Sight:
    scene: "Scene"
    fight: Fight | None

    def in_fight(self, character: Character) -> bool:
        return bool(self.fight and self.fight.turns.find(character.uid))

    def has(self, character: Character) -> bool:
        return self.in_fight(character) or _in_the_party(character)

    def is_open(self, character: Character, at: Point | None) -> bool:
        """Whether the whole table sees a token there."""
        if not self.scene.showing or (at and self.scene.layout.covers(at)):
            return False
        if self.fight and self.fight.plan.running and self.in_fight(character):
            return self.fight.shows(character.uid)
        return _in_the_party(character)

    def reaches(self, member: Member, character: Character, at: Point | None) -> bool:
        """A player never loses their own token, wherever it goes."""
        own = self.scene.showing and character.player_id == member.pk and character.answers_to(member)
        return self.has(character) if member.is_gm or own else self.is_open(character, at)


def fight_on(scene: "Scene") -> Fight | None:
    return choose_fight(scene, running_fight(scene.campaign))


def choose_fight(scene: "Scene", running: Fight | None) -> Fight | None:
    """At the table, the one that is running. Otherwise, the one that the scene was prepared for."""
    if (running and scene.showing) or not scene.layout.fight:
        return running
    prepared = scene.campaign.encounter_set.exclude(stage=Stage.ENDED).filter(uid=scene.layout.fight).first()
    return Fight(prepared) if prepared else running


def _in_the_party(character: Character) -> bool:
    return character.kind == CharacterKind.PLAYER and character.status == Status.ACTIVE
