"""What moving a Parameter costs, and what else it moves."""

from dataclasses import dataclass
from typing import Self

from rules.games.underground.props.locale.data import MANNERS, PARAMETERS, SCALES, Manner
from rules.games.underground.props.locale.sheet import Locale, Parameter, Pool, Shift
from rules.inputs import Option, Pick, Values
from rules.props import part_of
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.sheets import MOST_ENTRIES, free_id


@dataclass(frozen=True)
class Change:
    book: Rulebook
    locale: Locale
    parameter_id: str
    step: int
    manner_id: str

    @classmethod
    def chosen(cls, book: Rulebook, locale: Locale, values: Values) -> Self:
        step = 1 if values.text("direction") == "raise" else -1
        return cls(book, locale, values.text("parameter"), step, values.text("manner"))

    @classmethod
    def of_pool(cls, book: Rulebook, locale: Locale, pool: Pool) -> Self:
        return cls(book, locale, pool.parameter, pool.step, pool.manner)

    @property
    def id(self) -> str:
        return f"{'raise' if self.step > 0 else 'lower'}-{self.parameter_id}-{self.manner_id}"

    @property
    def parameter(self) -> Parameter:
        return part_of(self.locale.parameters, self.parameter_id)

    @property
    def manner(self) -> Manner:
        return self.book[MANNERS][self.manner_id]

    @property
    def cost(self) -> int:
        return self.book[SCALES][self.locale.scale].cost * self.manner.times

    @property
    def aim(self) -> str:
        """Such as "raise Safety, permanently"."""
        how = f", {self.manner.name.lower()}" if self.manner.permanent or not self.manner.side_effects else ""
        return f"{'raise' if self.step > 0 else 'lower'} {self.parameter.name}{how}"

    @property
    def moves(self) -> list[tuple[Parameter, int]]:
        """The Parameter's own step, then any side effects."""
        row = self.book[PARAMETERS][self.parameter_id]
        sides = [(row.raises, self.step), (row.lowers, -self.step)] * self.manner.side_effects
        return [(part_of(self.locale.parameters, each), step) for each, step in [(row.id, self.step), *sides]]

    @property
    def foreseen(self) -> list[str]:
        return [
            f"{each.name} {'rises' if step > 0 else 'falls'} to {each.level + step}"
            if each.can_move(step)
            else f"{each.name} holds at {each.level}"
            for each, step in self.moves
        ]

    def require_possible(self) -> None:
        if not self.parameter.can_move(self.step):
            way = "higher" if self.step > 0 else "lower"
            raise Refusal(f"{self.parameter.name} can go no {way} than {self.parameter.level}.", field="parameter")

    def make(self, now: int) -> None:
        locale, before = self.locale, self.locale.levels
        for parameter, step in self.moves:
            parameter.level += step * parameter.can_move(step)
        if self.manner.permanent and self.step > 0:
            self.parameter.floor = self.parameter.level
        elif self.manner.permanent:
            self.parameter.ceiling = self.parameter.level
        name = f"{self.parameter.name[:80]} {'raised' if self.step > 0 else 'lowered'}"
        name += " for good" * self.manner.permanent
        shift = Shift(id=free_id(locale.shifts, "shift"), name=name, at=now, before=before, after=locale.levels)
        locale.shifts = [*locale.shifts, shift][-MOST_ENTRIES:]


def change_inputs(book: Rulebook, *, priced: bool) -> tuple[Pick, ...]:
    manners = [Option(row.id, row.name + f" (×{row.times})" * (priced and row.times > 1)) for row in book[MANNERS]]
    return (
        Pick("direction", "Change", [Option("raise", "Raise"), Option("lower", "Lower")]),
        Pick("parameter", "Parameter", [Option(row.id, row.name) for row in book[PARAMETERS]]),
        Pick("manner", "How", manners),
    )
