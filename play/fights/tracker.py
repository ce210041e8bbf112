"""A fight as one member may see it. Templates are given this, never the fight."""

from dataclasses import dataclass
from functools import cached_property

from campaigns.core.members import Member
from characters.core.models import Character, kinds_known_to
from characters.core.visibility import CharacterView, view_for
from play.fights.actions import rounds
from play.state.fights import Fight
from play.state.health import Health
from play.undo.queries import UndoStep, to_redo, to_undo
from rules.combat import Order
from rules.combat.turns import Combatant, Phase
from rules.combat.turns.state import units
from rules.dice import simplified


@dataclass(frozen=True)
class TrackerRow:
    uid: str
    name: str
    health: Health
    place: Combatant
    score: int | None
    mine: bool  # the member plays it: their own character or, for a GM, one that has no player
    has_acted: bool  # has taken an action in this round
    halted: bool  # stunned or the like, which is worked out only for whoever plays it
    character: CharacterView | None  # for those who may open its sheet

    @property
    def can_act(self) -> bool:
        return not (self.health.down or self.halted)


@dataclass(frozen=True)
class Slot:
    """Those who take one turn together."""

    name: str
    rows: list[TrackerRow]
    acting: bool

    @property
    def first(self) -> TrackerRow:
        return self.rows[0]

    @property
    def mine(self) -> bool:
        return any(row.mine for row in self.rows)

    @property
    def has_acted(self) -> bool:
        return all(row.has_acted or not row.can_act for row in self.rows)

    @property
    def down(self) -> bool:
        return all(row.health.down for row in self.rows)

    @property
    def done(self) -> bool:
        return not self.acting and all(row.place.done and not row.place.due for row in self.rows)


class Tracker:
    def __init__(self, member: Member, fight: Fight) -> None:
        fight.note_the_wounded()
        self._member, self._fight = member, fight
        self._turns = fight.turns if member.is_gm else fight.turns.for_players()
        self.uid = fight.uid
        self.stage = fight.plan.stage
        self.name = fight.plan.name if member.is_gm else ""
        self.round = self._turns.round
        self.round_name = fight.combat.round_name
        self.token = self._turns.gm_token
        self.alternates = self._turns.order is Order.SIDES
        self.in_turns = self._turns.phase is Phase.TURNS
        self.side = self._turns.side

    @cached_property
    def rows(self) -> dict[str, TrackerRow]:
        characters = self._fight.characters
        return {
            each.id: self._row(each, characters[each.id]) for each in self._turns.combatants if each.id in characters
        }

    @cached_property
    def order(self) -> list[Slot]:
        return self._slots([each for each in self._turns.combatants if not each.fallen])

    @property
    def fallen(self) -> list[TrackerRow]:
        return [row for row in self.rows.values() if row.place.fallen]

    @property
    def unopposed(self) -> bool:
        return len({row.place.side for row in self.rows.values()}) < 2

    @property
    def is_decided(self) -> bool:
        """Whether no two sides still have someone on their feet."""
        standing = {row.place.side for row in self.rows.values() if not (row.place.fallen or row.health.down)}
        return len(standing) < 2 and not self.unopposed

    @cached_property
    def acting(self) -> Slot | None:
        """As the players see it."""
        return next(iter(self._slots([self._turns.get(uid) for uid in self._turns.acting])), None)

    @cached_property
    def current(self) -> Slot | None:
        """Whose turn End turn would end: for a GM, a hidden one comes first."""
        return next(iter(self._slots(self._turns.due)), self.acting)

    @property
    def next_up(self) -> str:
        waiting = [] if self.alternates or not self.in_turns else self._slots(self._turns.waiting)
        return waiting[0].name if waiting else ""

    @property
    def may_delay(self) -> bool:
        return bool(self.acting) and not self._turns.due and not all(each.delayed for each in self._turns.waiting)

    @cached_property
    def choosers(self) -> list[Slot]:
        return self._slots(self._turns.choosers)

    @property
    def my_choosers(self) -> list[Slot]:
        return [slot for slot in self.choosers if slot.mine or self._member.is_gm]

    @property
    def my_delayed(self) -> list[Slot]:
        waiting = [slot for slot in self.order if slot.first.place.delayed and not slot.acting]
        return [slot for slot in waiting if slot.mine and slot not in self.choosers]

    @cached_property
    def unrolled(self) -> list[TrackerRow]:
        return [self.rows[each.id] for each in self._turns.unrolled if each.id in self.rows]

    @property
    def my_rolls(self) -> list[tuple[TrackerRow, str]]:
        """Each with its dice."""
        prompts = ((row, rounds.initiative_prompt(self._fight, row.uid)) for row in self.unrolled if row.mine)
        return [(row, simplified(prompt.dice) if prompt else "") for row, prompt in prompts]

    @property
    def to_play(self) -> list[TrackerRow]:
        """The member's own combatants whose turn it is."""
        return [row for row in self.current.rows if row.mine] if self.current else []

    @cached_property
    def undo(self) -> UndoStep | None:
        return to_undo(self._member, self.uid) if self._member.is_gm else None

    @cached_property
    def redo(self) -> UndoStep | None:
        return to_redo(self._member, self.uid) if self._member.is_gm else None

    def _slots(self, combatants: list[Combatant]) -> list[Slot]:
        current = {each.id for each in self._turns.due} or set(self._turns.acting)
        return [
            Slot(self._fight.name_of(unit), [self.rows[each.id] for each in unit], any(e.id in current for e in unit))
            for unit in units(each for each in combatants if each.id in self.rows)
        ]

    def _row(self, one: Combatant, character: Character) -> TrackerRow:
        member = self._member
        figures = member.is_gm or not character.veiled
        mine = character.answers_to(member) and character.player_id in (None, member.pk)
        return TrackerRow(
            uid=character.uid,
            name=character.name,
            health=Health.of(member.campaign, character.sheet, character.summary, figures=figures),
            place=one if figures else one.model_copy(update={"initiative": None}),
            score=one.initiative[0] if figures and one.initiative else None,
            mine=mine,
            has_acted=(member.is_gm or mine) and bool(self._fight.plan.deeds_of(one.id, this_round=True)),
            halted=mine and self._fight.combat.is_halted(member.campaign.rulebook, character.sheet),
            character=view_for(character, member) if character.kind in kinds_known_to(member) else None,
        )
