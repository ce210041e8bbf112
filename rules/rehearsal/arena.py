"""The fighters of one run, and the game's procedures applied to them."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from rules.clock import ClockFace
from rules.combat.arms import Reload
from rules.combat.turns import Turns
from rules.dice import Dice
from rules.geometry import Distance
from rules.inputs import Values
from rules.moves import Move, Outcome, Situation, Turn
from rules.procedures import Procedure
from rules.refusal import Refusal
from rules.rehearsal.account import Blow
from rules.rehearsal.bodies import Body
from rules.rehearsal.cast import Cast
from rules.rehearsal.dice_memory import DiceMemory
from rules.rehearsal.playing import Sandbox, Trail, play_aloud, play_out
from rules.rehearsal.supplies import supplies
from rules.rulebook import Rulebook

T = TypeVar("T")
Targets = Sequence[tuple[Body, Distance | None]]
Chore = Callable[[Situation[Any]], Procedure[None]]
NO_VALUES = Values()


class Arena:
    def __init__(
        self,
        book: Rulebook,
        cast: Cast,
        turns: Turns,
        bodies: list[Body],
        dice: Dice,
        memory: DiceMemory,
        account: list[Blow] | None,
    ) -> None:
        self.book, self.turns, self.bodies, self.dice, self.account = book, turns, bodies, dice, account
        self.now, self.round, self._calendar, self._party = cast.now, 1, ClockFace(cast.clock_start), cast.party
        self._answer, self._memory = book.game.combat.tactics.answer, memory

    def make(self, body: Body, move: Move[Any], subject: str, values: Values, targets: Targets = ()) -> bool:
        """Returns False, with nothing changed, if the rules refuse it."""
        turn = Turn(self.round, list(body.marks))
        situation = self._situation(body, values, turn)
        situation.subject, situation.targets = subject, [each.actor(distance) for each, distance in targets]
        if move.heeds_party:
            allies = (each for each in self.bodies if each.fighter.side == body.fighter.side and each is not body)
            situation.companions = [each.actor() for each in allies]
        involved = [body, *(each for each, _ in targets)]
        try:
            outcome, trail = self._play(move.play(situation))
        except Refusal:
            for each in involved:
                if before := situation.before.get(each.fighter.id):
                    each.sheet = type(each.sheet).model_validate_json(before)
            return False
        body.marks = turn.marks
        # Rounds that go from a box into a gun are not spent yet.
        self._take_stock(situation, involved, is_spending=not isinstance(move, Reload))
        self._settle(situation, involved, outcome, trail)
        return True

    def undergo(self, body: Body, chore: Chore, values: Values | None = None) -> None:
        """What the rules do by themselves. Passing time, which takes `values`, is no part of a turn."""
        situation = self._situation(body, values or NO_VALUES, None if values else Turn(self.round))
        _, trail = self._play(chore(situation))
        if situation.before or situation.secret_effects or trail:
            self._take_stock(situation, [body], is_spending=False)  # A daily dose is no cost of the fight.
            self._settle(situation, [body], None, trail)

    def roll_initiative(self, body: Body) -> tuple[int, ...]:
        score, trail = self._play(self.book.game.combat.initiative(self._situation(body, NO_VALUES, Turn(self.round))))
        if self.account is not None:
            self.account.append(Blow(self.round, body.fighter, None, trail, [], [], score))
        return score

    def tell(self, body: Body, deed: str) -> None:
        if self.account is not None:
            self.account.append(Blow(self.round, body.fighter, Outcome(deed), [], [], []))

    def _situation(self, body: Body, values: Values, turn: Turn | None) -> Sandbox:
        labelled = self.account is not None
        return Sandbox(
            self.book, body.actor(), values=values, now=self.now, turn=turn, calendar=self._calendar, labelled=labelled
        )

    def _play(self, procedure: Procedure[T]) -> tuple[T, Trail]:
        if self.account is None:
            return play_out(procedure, self.dice, self._answer, self._memory), []
        return play_aloud(procedure, self.dice, self._answer)

    def _take_stock(self, situation: Sandbox, involved: list[Body], *, is_spending: bool) -> None:
        for body in involved:
            if body.fighter.side == self._party and body.fighter.id in situation.before:
                had, body.supplies = body.supplies, supplies(self.book, body.sheet)
                if is_spending and had != body.supplies:
                    body.spent += Counter(had) - Counter(body.supplies)

    def _settle(self, situation: Sandbox, involved: list[Body], outcome: Outcome | None, trail: Trail) -> None:
        fallen = []
        for body, actor in zip(involved, (situation.actor, *situation.targets), strict=True):
            body.secrets = actor.secrets
            if actor.id in situation.before and self._has_worsened(body):
                fallen.append((actor.name, body.summary.state))
        if self.account is not None:
            names = {each.fighter.id: each.fighter.name for each in involved}
            effects = [(names[each.actor], each.label) for each in situation.effects if each.label]
            if outcome or trail or effects or fallen:
                self.account.append(Blow(self.round, involved[0].fighter, outcome, trail, effects, fallen))

    def _has_worsened(self, body: Body) -> bool:
        """Reads the sheet again, and says whether they have just gone down or died."""
        if body.standing and not self.book.game.combat.is_down(self.book, body.sheet):
            return False
        was, body.summary = body.summary, self.book.game.summary(self.book, body.sheet)
        if (down := body.summary.out_of_action) != was.out_of_action:
            body.place.down = down
            body.downed |= down
        return down > was.out_of_action or body.summary.slain > was.slain
