"""The state of play, which moves, fights and scenes share."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from django.db.models import Q
from django.http import Http404

from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member
from campaigns.log.journal import Journal
from campaigns.log.journaled import Rows
from campaigns.log.models import Audience, Event
from characters.core.models import Character, CharacterKind, CharacterQuerySet, Status
from characters.core.visibility import require_editable
from foundation.db.lookups import rows_where
from play.state.encounters import Encounter
from play.state.fight_plans import Stage
from play.state.fights import Fight
from play.state.props import Prop
from play.state.runs import Run
from play.state.scenes import Scene, Token


class TableState:
    """It lasts for one page or one action, secrets included. Each part is read once, when it is first needed."""

    def __init__(self, campaign: Campaign, rows: Rows | None = None) -> None:
        self.campaign, self.book = campaign, campaign.rulebook
        self.rows = rows or Rows(campaign)
        self._party_is_read = False
        self._fights: dict[str, Fight] = {}
        self._tokens: dict[int, dict[int, Token]] = {}

    def characters(self, uids: Collection[str]) -> dict[str, Character]:
        """One that has been deleted is left out."""
        known = self.rows.of(Character)
        if missing := set(uids) - known.keys():
            self._read(Character.objects.filter(uid__in=missing))
        return {uid: known[uid] for uid in uids if uid in known}

    def character(self, uid: str) -> Character | None:
        return self.rows.find(Character, uid)

    def editable(self, member: Member, uid: str) -> Character:
        return require_editable(member, self.character(uid))

    @property
    def party(self) -> list[Character]:
        if not self._party_is_read:
            self._read(Character.objects.party())
            self._party_is_read = True
        return sorted((each for each in self.rows.of(Character).values() if each.in_party), key=Character.seniority)

    def companions_of(self, uid: str) -> list[Character]:
        """The rest of the party. Someone outside it has none."""
        party = self.party
        others = [each for each in party if each.uid != uid]
        return others if len(others) < len(party) else []

    def in_play(self, member: Member) -> list[Character]:
        """The living that the member knows of, the party first. Extras count while they are in the running fight."""
        cast = [each.id for each in self.fight.turns.combatants] if member.is_gm and self.fight else []
        living = (
            Character.objects.visible_to(member).filter(status=Status.ACTIVE).exclude(kind=CharacterKind.READY_MADE)
        )
        self._party_is_read = True
        return self._read(living.filter(Q(extra_in="") | Q(uid__in=cast)).order_by("-kind", "created_at", "pk"))

    def _read(self, characters: CharacterQuerySet) -> list[Character]:
        return [self.rows.share(each) for each in characters.filter(campaign=self.campaign).with_players()]

    @property
    def fight(self) -> Fight | None:
        """The one that is running, counting what this action has started or stopped."""
        fights = map(self._fight_of, [*self._running_as_stored, *self.rows.of(Encounter).values()])
        return next((each for each in fights if each.plan.running), None)

    def fight_with_uid(self, uid: str) -> Fight | None:
        encounter = self.rows.find(Encounter, uid)
        return self._fight_of(encounter) if encounter else None

    def find_fight(self, uid: str) -> Fight:
        """For GMs."""
        if (fight := self.fight_with_uid(uid)) is None:
            raise Http404
        return fight

    @cached_property
    def _running_as_stored(self) -> list[Encounter]:
        return self._where(Encounter, stage=Stage.RUNNING.value)

    def _fight_of(self, encounter: Encounter) -> Fight:
        if encounter.uid not in self._fights or self._fights[encounter.uid].is_outdated:
            self._fights[encounter.uid] = Fight(encounter, self.characters)
        return self._fights[encounter.uid]

    @cached_property
    def showing_scene(self) -> Scene | None:
        return next(iter(self._where(Scene, showing=True)), None)

    def tokens_on(self, scene: Scene) -> dict[int, Token]:
        """By their characters' primary keys."""
        if scene.pk not in self._tokens:
            self._tokens[scene.pk] = {each.character_id: each for each in self._where(Token, scene_id=scene.pk)}
        return self._tokens[scene.pk]

    def prop(self, member: Member, uid: str) -> Prop:
        """Raises 404 for a prop that is hidden from the member, exactly as for a missing one."""
        if (prop := self.rows.find(Prop, uid)) is None or not prop.is_known_to(member):
            raise Http404
        return prop

    @cached_property
    def runs(self) -> list[Run]:
        """The moves that wait for an answer, oldest first."""
        runs = rows_where(Run, campaign_id=self.campaign.pk)
        cast = {each.pk: each for each in self.characters({uid for run in runs for uid in run.everyone}).values()}
        for run in runs:
            run.campaign, run.actor = self.campaign, cast[run.actor_id]
            run.waits_on = cast[run.waits_on_id] if run.waits_on_id else None
        return runs

    @cached_property
    def hidden_results(self) -> list[Event]:
        """Results that wait to be applied, and that their players cannot read."""
        return self._where(Event, pending=True, undone=False, audience=(Audience.BLIND.value, Audience.SECRET.value))

    def _where(self, model: Any, **wanted: Any) -> list[Any]:
        return [self.rows.share(row) for row in rows_where(model, campaign_id=self.campaign.pk, **wanted)]


def table_in(journal: Journal) -> TableState:
    """The state under the action's lock, with its changes so far."""
    return journal.once(TableState)
