"""What the game clock does: episodes end, Stress eases, wounds heal or kill, doses run out and pay comes in."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rules.clock import DAY, HOUR
from rules.games.underground.data import RECOVERY
from rules.games.underground.mechanics import conditions, medication, stress, units
from rules.games.underground.mechanics.equipment import DOLLARS
from rules.games.underground.mechanics.rolls import Challenge, Side, difficulty, resolve
from rules.games.underground.mechanics.scene import Scene
from rules.games.underground.mechanics.skills import attribute, showing, tolerance, wound_row
from rules.games.underground.sheet import Timers, Veteran
from rules.games.underground.vocabulary import TURN, Attribute, Grade, Wound
from rules.inputs import Flag, Option, Pick
from rules.moves import Situation
from rules.moves.conditions import expire
from rules.procedures import Procedure, Tell, Tone
from rules.rulebook import Rulebook

MONTH = 30 * DAY
A_DAY_IN_UNITS = 44
INCOME = Flag("income", "Pay monthly income", help="Every 30 days on the game clock.", default=True)
PLACES = [Option("ordinary", "Ordinary"), Option("calm", "Calm: the country"), Option("anxious", "Anxious: the city")]
TIME_INPUTS = (
    Flag("resting", "Resting", help="Nothing strenuous since the last Stress."),
    Pick("place", "Surroundings", PLACES, default="ordinary"),
    Flag("treated", "Under Medical Treatment"),
)

Event = Callable[[], Procedure[None]]


def healing_interval(book: Rulebook, sheet: Veteran) -> int:
    starved = sheet.is_limited_in("regeneration") and conditions.state(sheet, "unfed")
    return units.seconds(book, A_DAY_IN_UNITS - (0 if starved else sheet.units_of("regeneration")))


def timers_at(book: Rulebook, sheet: Veteran, now: int) -> Timers:
    """The timers, once whatever has been gained since they were last set has restarted them."""
    timers = sheet.timers.model_copy(update={"stress_seen": sheet.stress, "wounds_seen": sheet.wounds})
    if not sheet.stress:
        timers.recovers = None
    elif sheet.stress > sheet.timers.stress_seen or timers.recovers is None:
        timers.recovers = now + max(book.figure("recovery-hours"), 1) * HOUR
    if not Wound.OK < sheet.wound < (Wound.KL if sheet.operated else Wound.IN):
        timers.heals = None
    elif sheet.wounds > sheet.timers.wounds_seen or timers.heals is None:
        timers.heals = now + healing_interval(book, sheet)
    if sheet.wound is not Wound.IN or sheet.stabilised or sheet.operated:
        timers.dies = None
    elif timers.dies is None:
        timers.dies = now + max(attribute(book, sheet, Attribute.RES).value, book.figure("least-hours")) * HOUR
    return timers


class Passage:
    """One character's stretch of time, lived an event at a time so that slicing it changes nothing."""

    def __init__(self, situation: Situation[Veteran], seconds: int) -> None:
        self.scene = Scene(situation, asks=False)
        self.book, self.actor, self.sheet = situation.book, situation.actor, situation.actor.sheet
        self.values = situation.values
        self.end = situation.now + seconds
        self.raged = self.paid = situation.now

    def live(self) -> Procedure[None]:
        while self.sheet.wound is not Wound.KL:
            self._set_timers()
            due = [event for event in self._coming() if event[0] <= self.end]
            if not due:
                return
            when, event = min(due, key=lambda event: event[0])
            self.scene.now = max(when, self.scene.now)
            if event != self._end_episode:
                expire(self.scene.situation, self.scene.now - 1)
            yield from event()

    def _set_timers(self) -> None:
        if (timers := timers_at(self.book, self.sheet, self.scene.now)) != self.sheet.timers:
            with self.scene.change(self.actor, ""):
                self.sheet.timers = timers

    def _coming(self) -> Iterator[tuple[int, Event]]:
        sheet, timers = self.sheet, self.sheet.timers
        yield from self._episode_events()
        for when, event in ((timers.dies, self._die), (timers.recovers, self._recover), (timers.heals, self._heal)):
            if when is not None:
                yield when, event
        if sheet.medicates and medication.due(self.book, sheet):
            yield self.scene.now, self._medicate
        for dose in sheet.doses:
            yield dose.until, self._medicate
        if sheet.income and self.book.options.flag(INCOME.name):
            yield (self.paid // MONTH + 1) * MONTH, self._pay

    def _episode_events(self) -> Iterator[tuple[int, Event]]:
        if not (episode := conditions.state(self.sheet, "episode")) or conditions.state(self.sheet, "insane"):
            return
        if episode.until is not None:
            yield episode.until, self._end_episode
        elif (start := conditions.began(episode)) is not None and showing(self.book, self.sheet):
            yield start + TURN * max((self.raged - start) // TURN + 1, 2), self._master_rage

    def _end_episode(self) -> Procedure[None]:
        stress.come_round(self.scene, self.actor)
        yield from ()

    def _master_rage(self) -> Procedure[None]:
        episode, self.raged = conditions.state(self.sheet, "episode"), self.scene.now
        assert episode
        against = difficulty(stress.rage_difficulty(self.book, episode, self.scene.now))
        challenge = self._own("rage", "WILL to master the rage", Attribute.WILL, against)
        if (yield from resolve(self.scene, replace(challenge, ordered=self.sheet.karma_orders.psychosis))):
            stress.come_round(self.scene, self.actor)

    def _recover(self) -> Procedure[None]:
        each, place = self.book.figure("recovery-modifier"), self.values.text("place")
        modifiers = [
            ("rest", -each * self.values.flag("resting")),
            (f"{place} surroundings", {"calm": -each, "anxious": each}.get(place, 0)),
            ("therapy", -each * bool(conditions.state(self.sheet, "attended"))),
        ]
        challenge = self._own("recovery", "Stress recovery", Attribute.WILL, difficulty(0))
        eased = [min(self.book[RECOVERY][grade.id].value, self.sheet.stress) for grade in Grade]
        results, ordered = [f"{amount} Stress removed" for amount in eased], self.sheet.karma_orders.recovery
        grade = yield from resolve(
            self.scene, replace(challenge, modifiers=modifiers, results=results, ordered=ordered)
        )
        with self.scene.change(self.actor, results[grade]) as sheet:
            sheet.stress -= eased[grade]
            sheet.timers.recovers = None

    def _heal(self) -> Procedure[None]:
        row = wound_row(self.book, self.sheet)
        assert row
        treated = self.values.flag("treated") or conditions.state(self.sheet, "treated")
        challenge = self._own("healing", "Healing", Attribute.RES, difficulty(row.healing))
        helped = [("Medical Treatment", -self.book.figure("treatment") * bool(treated))]
        # The wound has set this Difficulty already.
        challenge = replace(challenge, modifiers=helped, hindered=False, ordered=self.sheet.karma_orders.healing)
        healed = yield from resolve(self.scene, challenge)
        with self.scene.change(self.actor, f"Heals to {Wound(self.sheet.wound - 1).name}" if healed else "") as sheet:
            sheet.wounds -= bool(healed)
            sheet.timers.heals = None

    def _die(self) -> Procedure[None]:
        with self.scene.change(self.actor, "Dies without aid") as sheet:
            sheet.wounds, sheet.timers.dies = int(Wound.KL), None
        yield from ()

    def _medicate(self) -> Procedure[None]:
        scene, actor, sheet = self.scene, self.actor, self.sheet
        was_helped = medication.helping(self.book, sheet) is not None
        before = yield from self._limit()
        yield from self._take_doses()
        dose = medication.helping(self.book, sheet)
        # A dose that comes and goes while Stress is low decides nothing, so it is not worth the GM's reading.
        if medication.is_secret(self.book) and dose and dose.until > self.end:
            yield from medication.bonus(scene, actor)
        if before > sheet.stress >= (yield from self._limit()):
            yield from stress.face_tolerance(scene, actor, medicated=was_helped)

    def _limit(self) -> Procedure[int]:
        """Tolerance, with the dose's bonus if Stress is high enough for that to matter."""
        limit = tolerance(self.sheet).value
        return limit + ((yield from medication.bonus(self.scene, self.actor)) if self.sheet.stress >= limit else 0)

    def _take_doses(self) -> Procedure[None]:
        with self.scene.change(self.actor, "") as sheet:
            sheet.doses = [dose for dose in sheet.doses if dose.until > self.scene.now]
            supplies = medication.due(self.book, sheet) if sheet.medicates else []
            for supply in supplies:
                medication.swallow(sheet, supply, self.scene.now)
        for supply in supplies:
            if not medication.supplies(sheet, str(supply.row["id"])):
                yield from Tell(f"{self.actor.name} takes the last dose of {supply.name}.", Tone.BAD)

    def _pay(self) -> Procedure[None]:
        self.paid = self.scene.now
        with self.scene.change(self.actor, f"{DOLLARS.show(self.sheet.income)} income") as sheet:
            sheet.money += sheet.income
        yield from ()

    def _own(self, key: str, title: str, using: Attribute, against: Side) -> Challenge:
        return Challenge(key, Side.of(self.book, self.actor, using), against, title=title)
