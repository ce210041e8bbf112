"""Commands that change who is in the order, and where."""

from dataclasses import dataclass

from rules.combat.turns.flow import release, take_over, withdraw
from rules.combat.turns.state import Combatant, Command, Phase, Turns, Unit, units
from rules.refusal import Refusal

MOST_COMBATANTS = 100


@dataclass(frozen=True)
class Join(Command):
    id: str
    side: str
    group: str = ""
    hidden: bool = False

    def carry_out(self, turns: Turns) -> None:
        if turns.find(self.id):
            raise Refusal("They are already in the fight.")
        if len(turns.combatants) >= MOST_COMBATANTS:
            raise Refusal(f"A fight holds at most {MOST_COMBATANTS} combatants.")
        turns.combatants.append(Combatant(id=self.id, side=self.side, group=self.group, hidden=self.hidden))
        _close_ranks(turns)


@dataclass(frozen=True)
class Leave(Command):
    id: str

    def carry_out(self, turns: Turns) -> None:
        one = turns.get(self.id)
        Fall(self.id).carry_out(turns)
        turns.combatants.remove(one)


@dataclass(frozen=True)
class Fall(Command):
    """Takes a dead combatant out of the order. Its place is kept, in case the GM brings it back."""

    id: str
    fallen: bool = True

    def carry_out(self, turns: Turns) -> None:
        one = turns.get(self.id)
        was, one.fallen = one.fallen, self.fallen
        if self.fallen and not was:
            withdraw(turns, one)


@dataclass(frozen=True)
class Score(Command):
    """Sets the initiative of a whole group. A latecomer whose place has passed waits for the next round."""

    id: str
    initiative: tuple[int, ...]

    def carry_out(self, turns: Turns) -> None:
        band = turns.get(self.id).band
        for unit in units(each for each in turns.combatants if each.band == band):
            late = [each for each in unit if each.initiative is None and turns.phase is Phase.TURNS]
            for each in unit:
                each.initiative = self.initiative
            _insert(turns, unit, _rank(_without(turns, unit), self.initiative, hidden=unit[0].hidden))
            for each in late:
                each.done = each.id not in turns.acting and _has_passed(turns, each)


@dataclass(frozen=True)
class Reorder(Command):
    """Moves a unit ahead of another combatant, or to the end."""

    id: str
    before: str = ""

    def carry_out(self, turns: Turns) -> None:
        unit = turns.unit_of(turns.get(self.id))
        rest = _without(turns, unit)
        following = turns.unit_of(turns.get(self.before)) if self.before else []
        if following != unit:
            _insert(turns, unit, rest.index(following[0]) if following else len(rest))


@dataclass(frozen=True)
class Hide(Command):
    """Someone revealed on their own turn goes on with it in the open."""

    id: str
    hidden: bool = True

    def carry_out(self, turns: Turns) -> None:
        one = turns.get(self.id)
        if one.hidden == self.hidden:
            return
        if self.hidden:
            _conceal(turns, one)
        else:
            _reveal(turns, one)
        _close_ranks(turns)


@dataclass(frozen=True)
class Separate(Command):
    """From now on, a member of a group takes turns of its own."""

    id: str

    def carry_out(self, turns: Turns) -> None:
        turns.get(self.id).group = ""
        _close_ranks(turns)


@dataclass(frozen=True)
class ChangeSide(Command):
    id: str
    side: str

    def carry_out(self, turns: Turns) -> None:
        one = turns.get(self.id)
        if one.side != self.side:
            one.side = self.side
            Separate(self.id).carry_out(turns)


def _conceal(turns: Turns, one: Combatant) -> None:
    was_acting, was_fallen = one.id in turns.acting, one.fallen
    Fall(one.id).carry_out(turns)
    one.hidden, one.fallen, one.delayed, one.due = True, was_fallen, False, was_acting
    one.done |= was_acting and turns.phase is Phase.TURNS


def _reveal(turns: Turns, one: Combatant) -> None:
    its_turn = one.due and turns.phase is Phase.TURNS
    one.hidden = one.due = False
    if its_turn and not turns.held and any(each.id in turns.acting for each in turns.unit_of(one)):
        one.done = False
        turns.acting.append(one.id)
    elif its_turn:
        take_over(turns, [one])
    release(turns)


def _rank(others: list[Combatant], initiative: tuple[int, ...], *, hidden: bool) -> int:
    """Where a score belongs in the order. Hidden combatants never affect the order of the visible ones."""

    def slower(each: Combatant) -> bool:
        return each.initiative is None or each.initiative < initiative

    rivals = (place for place, each in enumerate(others) if slower(each) and (hidden or not each.hidden))
    place = next(rivals, len(others))
    while place and others[place - 1].hidden and slower(others[place - 1]):
        place -= 1
    return place


def _has_passed(turns: Turns, one: Combatant) -> bool:
    from_here = turns.combatants[turns.combatants.index(one) :]
    return any(each.id in turns.acting for each in from_here)


def _without(turns: Turns, unit: Unit) -> list[Combatant]:
    ids = {each.id for each in unit}
    return [each for each in turns.combatants if each.id not in ids]


def _insert(turns: Turns, unit: Unit, place: int) -> None:
    rest = _without(turns, unit)
    turns.combatants = rest[:place] + unit + rest[place:]
    _close_ranks(turns)


def _close_ranks(turns: Turns) -> None:
    turns.combatants = [each for unit in units(turns.combatants) for each in unit]
