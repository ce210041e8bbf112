from collections.abc import Sequence
from dataclasses import dataclass

from rules.clock import counted
from rules.dice import Dice, roll
from rules.games.underground.props.locale.changes import Change, change_inputs
from rules.games.underground.props.locale.data import PARAMETERS, SCALES, STARTS
from rules.games.underground.props.locale.drawing import Trend, trends
from rules.games.underground.props.locale.moves import POINT, Pledging, Withdrawing
from rules.games.underground.props.locale.sheet import HIGHEST, LOWEST, Locale, Parameter, Pledge, Pool, Shift
from rules.inputs import Input, Option, Pick, Values
from rules.props import Named, Onlooker, PropKind, Tool, Work
from rules.rulebook import Rulebook


class MoveParameter(Tool[Locale]):
    """For what the story does, free of charge."""

    slug = "move"
    title = "Move a Parameter"
    asks = True
    told = True

    def inputs(self, book: Rulebook, sheet: Locale, subject: str) -> Sequence[Input]:
        return change_inputs(book, priced=False)

    def use(self, work: Work[Locale]) -> str:
        change = Change.chosen(work.book, work.prop.sheet, work.values)
        change.require_possible()
        outcome = "; ".join(change.foreseen)
        change.make(work.now)
        return f"changes: {outcome}"


@dataclass(frozen=True)
class Pooled:
    pool: Pool
    change: Change


@dataclass(frozen=True)
class Past:
    shift: Shift
    moved: tuple[str, ...]


@dataclass(frozen=True)
class Layout:
    trends: tuple[Trend, ...]
    pools: tuple[Pooled, ...]
    history: tuple[Past, ...]  # newest first
    cost: int


class Locales(PropKind[Locale]):
    slug = "locale"
    title = "Locale"
    plural = "Locales"
    blurb = "Places that the group can change, by pooling Reward Points to move their seven Parameters."
    icon = "map"
    page_kind = "place"

    sheet_type = Locale
    tools = (MoveParameter(),)
    moves = (Pledging(), Withdrawing())

    def generation_inputs(self, book: Rulebook) -> Sequence[Input]:
        options = [Option(row.id, row.name + ", rolled" * bool(row.varies)) for row in book[STARTS]]
        return (Pick("start", "Start from", options, default="neighbourhood"),)

    def blank(self, book: Rulebook) -> Locale:
        return Locale(parameters=[Parameter(id=row.id, name=row.name) for row in book[PARAMETERS]])

    def generate(self, book: Rulebook, values: Values, dice: Dice) -> Named[Locale]:
        start, locale = book[STARTS][values.text("start")], self.blank(book)
        locale.scale = start.scale
        for parameter, level in zip(locale.parameters, start.levels, strict=True):
            parameter.level = max(LOWEST, min(level + roll(start.varies or "0", dice).total, HIGHEST))
        return Named(start.name, locale)

    def faults(self, book: Rulebook, prop: Named[Locale]) -> Sequence[str]:
        return [
            f"{each.name} is {each.level}, but permanent changes keep it from {each.floor} to {each.ceiling}."
            for each in prop.sheet.parameters
            if not each.floor <= each.level <= each.ceiling
        ]

    def seen_by(self, sheet: Locale, onlooker: Onlooker) -> Locale:
        """An NPC's points count, but its name is the GM's."""
        seen = sheet.model_copy(deep=True)
        for pool in seen.pools:
            others = sum(pledge.points for pledge in pool.pledges if pledge.id not in onlooker.party)
            pool.pledges = [pledge for pledge in pool.pledges if pledge.id in onlooker.party]
            pool.pledges += [Pledge(id="others", name="Others", points=others)] * bool(others)
        return seen

    def brief(self, book: Rulebook, prop: Named[Locale]) -> str:
        scale, pooled = book[SCALES][prop.sheet.scale], sum(pool.points for pool in prop.sheet.pools)
        return f"{scale.name}, {counted(scale.cost, POINT)} a level" + f", {pooled:,} pooled" * bool(pooled)

    def layout(self, book: Rulebook, prop: Named[Locale]) -> Layout:
        locale = prop.sheet
        return Layout(
            trends=trends(locale),
            pools=tuple(Pooled(pool, Change.of_pool(book, locale, pool)) for pool in locale.pools),
            history=tuple(Past(shift, _moved(locale, shift)) for shift in reversed(locale.shifts)),
            cost=book[SCALES][locale.scale].cost,
        )

    def as_text(self, book: Rulebook, prop: Named[Locale]) -> str:
        return "\n".join([self.brief(book, prop), *(f"{each.name} {each.level}" for each in prop.sheet.parameters)])


def _moved(locale: Locale, shift: Shift) -> tuple[str, ...]:
    levels = zip(locale.parameters, shift.before, shift.after, strict=True)
    return tuple(f"{each.name} {before} → {after}" for each, before, after in levels if before != after)
