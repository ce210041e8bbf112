"""A scene in play: whose tokens it has, where they are, and who may see each. Markup, distances and blasts ask here."""

from dataclasses import dataclass
from typing import Self

from django.http import Http404
from django.utils.functional import cached_property

from campaigns.core.cache import kept_with
from campaigns.core.members import Member
from characters.core.models import Character
from play.state.fight_plans import Stage
from play.state.fights import Fight
from play.state.scenes import Scene, Token
from play.state.table import TableState
from rules.geometry import Point


@dataclass(frozen=True)
class Sight:
    table: TableState
    scene: Scene

    @classmethod
    def showing(cls, table: TableState) -> Self | None:
        return cls(table, table.showing_scene) if table.showing_scene else None

    @classmethod
    def find(cls, table: TableState, member: Member, uid: str) -> Self:
        """Raises 404 for a player unless the scene is showing."""
        if (scene := table.rows.find(Scene, uid)) is None or not (scene.showing or member.is_gm):
            raise Http404
        return cls(table, scene)

    @cached_property
    def fight(self) -> Fight | None:
        """At the table, the one that is running. Otherwise, the one that the scene was prepared for."""
        running = self.table.fight
        if (running and self.scene.showing) or not self.scene.layout.fight:
            return running
        prepared = self.table.fight_with_uid(self.scene.layout.fight)
        return prepared if prepared and prepared.plan.stage is not Stage.ENDED else running

    @property
    def cast(self) -> list[Character]:
        """Everyone who has a token, secrets included."""
        fighting = fight.characters.values() if (fight := self.fight) else ()
        everyone = {each.pk: each for each in (*self.table.party, *fighting)}
        return [everyone[pk] for pk in sorted(everyone) if self.has(everyone[pk])]

    @property
    def places(self) -> dict[int, Point]:
        """By each character's primary key, secrets included."""
        tokens = self.table.tokens_on(self.scene).items()
        return {pk: place for pk, token in tokens if (place := self._place_of(token))}

    def _place_of(self, token: Token) -> Point | None:
        return kept_with(token, Point, lambda: token.at and self.scene.stand(token.at), given=(self.scene.layout,))

    def in_fight(self, character: Character) -> bool:
        return bool((fight := self.fight) and character.uid in fight.places)

    def has(self, character: Character) -> bool:
        return character.in_party or self.in_fight(character)

    def is_open(self, character: Character, at: Point | None) -> bool:
        """Whether the whole table sees a token there."""
        if not self.scene.showing or (at and self.scene.layout.covers(at)):
            return False
        if (fight := self.fight) and fight.plan.running and character.uid in fight.places:
            return fight.shows(character.uid)
        return character.in_party

    def reaches(self, member: Member, character: Character, at: Point | None) -> bool:
        """A player never loses their own token, wherever it goes."""
        own = self.scene.showing and character.player_id == member.pk and character.answers_to(member)
        return self.has(character) if member.is_gm or own else self.is_open(character, at)
