"""Characters pool Reward Points towards a change, which happens the moment that it is paid for."""

from collections.abc import Sequence

from rules.clock import counted
from rules.games.underground.props.locale.changes import Change, change_inputs
from rules.games.underground.props.locale.sheet import Locale, Pledge, Pool
from rules.games.underground.sheet import Veteran
from rules.inputs import Input, Number
from rules.moves import Actor, Forecast, Offer, Outcome, Situation
from rules.procedures import Procedure, Tell, Tone
from rules.props import PropMove
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.sheets import find

POINT = "Reward Point"


def _pool(locale: Locale, pool_id: str) -> Pool | None:
    return next((pool for pool in locale.pools if pool.id == pool_id), None)


class Pledging(PropMove[Veteran, Locale]):
    """The subject is a pool to add to, or nothing for a new one."""

    slug = "pledge"
    title = "Pledge"

    def offers_on(self, book: Rulebook, actor: Actor[Veteran], known: Locale) -> Sequence[Offer]:
        group = f"{actor.name} has {counted(actor.sheet.rewards, POINT)}"
        changes = [(pool, Change.of_pool(book, known, pool)) for pool in known.pools]
        joining = [Offer(pool.id, f"Help to {it.aim}", group, f"{pool.points} of {it.cost}") for pool, it in changes]
        return [*joining, Offer("", "Pledge towards a change", group)]

    def inputs(self, book: Rulebook, sheet: Veteran, subject: str) -> Sequence[Input]:
        advice = f"You have {sheet.rewards:,}. No more is taken than the change needs."
        points = Number("points", "Reward Points", low=0, default=sheet.rewards, help=advice)
        return (points,) if subject else (*change_inputs(book, priced=True), points)

    def forecast(self, situation: Situation[Veteran]) -> Forecast:
        change, pooled, paid = self._terms(situation)
        outcome = "; ".join(change.foreseen)
        when = "At once" if pooled + paid >= change.cost else "Once it is paid for"
        return Forecast(None, f"{pooled + paid} of {change.cost}", f"{when}: {outcome}.")

    def play(self, situation: Situation[Veteran]) -> Procedure[Outcome]:
        change, pooled, paid = self._terms(situation)
        actor, prop, outcome = situation.actor, self.prop_in(situation), change.foreseen
        complete = pooled + paid >= change.cost
        if paid > actor.sheet.rewards:
            raise Refusal(f"{actor.name} has only {counted(actor.sheet.rewards, POINT)}.", field="points")
        if not (paid or complete):
            raise Refusal("Pledge at least one Reward Point.", field="points")
        with situation.effect(actor, f"{counted(paid, POINT)} pledged") as sheet:
            sheet.rewards -= paid
        with situation.effect(prop, outcome[0] if complete else f"{pooled + paid} of {change.cost} pooled") as locale:
            locale.dealings += 1
            if complete:
                locale.pools = [pool for pool in locale.pools if pool.id != change.id]
                change.make(situation.now)
            else:
                _add(locale, change, actor, paid)
        for side_effect in outcome[1:] * complete:
            yield Tell(f"{side_effect}.")
        title = f"pledges {counted(paid, POINT)} to {change.aim}"
        return Outcome(title, f"{prop.name} changes", Tone.TRIUMPH) if complete else Outcome(title)

    def _terms(self, situation: Situation[Veteran]) -> tuple[Change, int, int]:
        """The change, what is pooled for it already, and what this pledge adds."""
        book, locale = situation.book, self.prop_in(situation).sheet
        joined = _pool(locale, situation.subject)
        change = Change.of_pool(book, locale, joined) if joined else Change.chosen(book, locale, situation.values)
        change.require_possible()
        pooled = pool.points if (pool := _pool(locale, change.id)) else 0
        return change, pooled, min(situation.values.number("points"), max(change.cost - pooled, 0))


def _add(locale: Locale, change: Change, actor: Actor[Veteran], points: int) -> None:
    if (pool := _pool(locale, change.id)) is None:
        pool = Pool(id=change.id, parameter=change.parameter_id, step=change.step, manner=change.manner_id)
        locale.pools.append(pool)
    if (pledge := find(pool.pledges, actor.id)) is None:
        pool.pledges.append(pledge := Pledge(id=actor.id, name=actor.name))
    pledge.points += points


class Withdrawing(PropMove[Veteran, Locale]):
    slug = "withdraw-pledge"
    title = "Take back"

    def offers_on(self, book: Rulebook, actor: Actor[Veteran], known: Locale) -> Sequence[Offer]:
        return [
            Offer(pool.id, f"Take back {pledge.points}", "Pledged", f"to {Change.of_pool(book, known, pool).aim}")
            for pool in known.pools
            if (pledge := find(pool.pledges, actor.id))
        ]

    def play(self, situation: Situation[Veteran]) -> Procedure[Outcome]:
        actor, prop = situation.actor, self.prop_in(situation)
        pool = _pool(prop.sheet, situation.subject)
        pledge = pool and find(pool.pledges, actor.id)
        assert pool
        assert pledge
        with situation.effect(actor, f"{counted(pledge.points, POINT)} back") as sheet:
            sheet.rewards += pledge.points
        with situation.effect(prop, f"{pool.points - pledge.points} left in the pool") as locale:
            locale.dealings += 1
            pool.pledges.remove(pledge)
            locale.pools = [each for each in locale.pools if each.pledges]
        yield from ()
        return Outcome(f"takes back a pledge to {Change.of_pool(situation.book, prop.sheet, pool).aim}")
