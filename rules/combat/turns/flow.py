"""Commands that move the turn."""

from dataclasses import dataclass

from rules.combat import Order
from rules.combat.turns.policies import POLICIES
from rules.combat.turns.state import Combatant, Command, Phase, Turns, Unit
from rules.refusal import Refusal


class Begin(Command):
    def carry_out(self, turns: Turns) -> None:
        if turns.phase is not Phase.MUSTER:
            raise Refusal("The fight has already begun.")
        if all(each.fallen for each in turns.combatants):
            raise Refusal("Add someone to the fight first.")
        turns.phase, turns.round = Phase.OPENING, 1


class Proceed(Command):
    """Moves from the top of the round to its first turn."""

    def carry_out(self, turns: Turns) -> None:
        if turns.phase is not Phase.OPENING or turns.unrolled:
            raise Refusal("Initiative is not settled yet.")
        turns.phase = Phase.TURNS
        _call_the_hidden(turns)
        if turns.waiting:
            POLICIES[turns.order].hand_over(turns)


@dataclass(frozen=True)
class EndTurn(Command):
    """Does nothing if the token's turn is already over."""

    token: str
    by_gm: bool = False

    def carry_out(self, turns: Turns) -> None:
        if self.by_gm and turns.due and self.token == turns.gm_token:
            for each in turns.due:
                each.due = False
            release(turns)
        elif self.token == turns.token and turns.phase is Phase.TURNS:
            _call_the_hidden(turns)
            if self.by_gm and turns.due:
                turns.held = True
            else:
                _pass_on(turns)


@dataclass(frozen=True)
class GiveTurn(Command):
    """Gives a combatant the turn at once. Whoever was acting gets their turn back afterwards."""

    id: str

    def carry_out(self, turns: Turns) -> None:
        one = _in_order(turns, self.id)
        unit = [each for each in turns.unit_of(one) if each.able or each is one]
        if one.hidden:
            for each in unit:
                each.due = each.done = True
        elif one.id not in turns.acting or turns.held:
            take_over(turns, unit)


@dataclass(frozen=True)
class StepIn(Command):
    """A side chooses who goes, or someone who has delayed asks to go next."""

    id: str

    def carry_out(self, turns: Turns) -> None:
        one = _in_order(turns, self.id)
        if one in turns.choosers:
            # The turn keeps its token: it was this side's already.
            turns.acting = [each.id for each in turns.unit_of(one) if each in turns.choosers]
        elif not one.delayed and one.id not in turns.acting:
            raise Refusal("It is not their side’s go." if turns.order is Order.SIDES else "It is not their turn.")
        for each in turns.unit_of(one):
            each.delayed = False


@dataclass(frozen=True)
class Delay(Command):
    """Puts the acting turn off until they step in, or until everyone else has acted."""

    token: str

    def carry_out(self, turns: Turns) -> None:
        if self.token != turns.token or not turns.acting:
            return
        if all(each.delayed for each in turns.waiting):
            raise Refusal("Nobody else is left to go first.")
        for each in turns.acting:
            turns.get(each).delayed = True
        turns.acting = []
        move_on(turns)


@dataclass(frozen=True)
class Skip(Command):
    """Takes away one combatant's turn in this round, or gives it back."""

    id: str
    skipped: bool = True

    def carry_out(self, turns: Turns) -> None:
        one = _in_order(turns, self.id)
        one.done, one.delayed = self.skipped, False
        if self.skipped:
            withdraw(turns, one)


def move_on(turns: Turns) -> None:
    _call_the_hidden(turns)
    _pass_on(turns)


def release(turns: Turns) -> None:
    if turns.held and not turns.due:
        _pass_on(turns)


def withdraw(turns: Turns, one: Combatant) -> None:
    """Moves on if the turn was waiting for this combatant alone."""
    one.due = False
    was_acting = one.id in turns.acting
    turns.acting = [each for each in turns.acting if each != one.id]
    was_choosing = not one.hidden and turns.phase is Phase.TURNS and one.side == turns.side
    if (was_acting or was_choosing) and not (turns.acting or turns.choosers):
        move_on(turns)
    release(turns)


def take_over(turns: Turns, unit: Unit) -> None:
    if turns.held:
        _finish_acting(turns)
    for each in unit:
        each.done = each.delayed = False
    turns.acting, turns.held = [each.id for each in unit], False
    turns.serial += 1
    if turns.order is Order.SIDES:
        turns.side = unit[0].side


def _call_the_hidden(turns: Turns) -> None:
    if turns.held:
        return
    lurking = [each for each in turns.combatants if each.hidden and each.able and not each.done]
    for each in POLICIES[turns.order].hidden_first(turns, lurking) if turns.waiting else lurking:
        each.due = each.done = True


def _pass_on(turns: Turns) -> None:
    _finish_acting(turns)
    turns.acting, turns.held = [], False
    turns.serial += 1
    if turns.waiting:
        POLICIES[turns.order].hand_over(turns)
        return
    turns.phase, turns.round = Phase.OPENING, turns.round + 1
    for each in turns.combatants:
        each.done = each.delayed = False
    POLICIES[turns.order].reset(turns)


def _finish_acting(turns: Turns) -> None:
    for each in map(turns.get, turns.acting):
        each.done, each.delayed = True, False


def _in_order(turns: Turns, combatant_id: str) -> Combatant:
    one = turns.get(combatant_id)
    if turns.phase is not Phase.TURNS:
        raise Refusal("Nobody has a turn until initiative is settled.")
    if one.fallen:
        raise Refusal("They have left the order.")
    return one
