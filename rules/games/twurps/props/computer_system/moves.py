"""A run through a system, a component at a time."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from rules.games.twurps.mechanics.rolls import Attempt, foresee, roll_under
from rules.games.twurps.mechanics.wounds import is_able, take_round
from rules.games.twurps.props.computer_system.data import FIGURES
from rules.games.twurps.props.computer_system.ice import Run, confront, ice_rolls
from rules.games.twurps.props.computer_system.programs import Approach, Technique, approaches, computing
from rules.games.twurps.props.computer_system.sheet import Component, Interface, Runner, System, note
from rules.games.twurps.sheet import Person
from rules.inputs import Input, Option, Pick
from rules.moves import Actor, Forecast, Offer, Outcome, Situation, Use
from rules.procedures import GM, Procedure, Tell, Tone
from rules.props import PropMove, part_of
from rules.rulebook import Rulebook
from rules.sheets import Derived, find

INTERFACES = (
    Option(Interface.TERMINAL, "A terminal"),
    Option(Interface.VR, "A VR rig"),
    Option(Interface.DIRECT, "A direct interface, over which Black ICE kills"),
)
NO_RIG = "-"


def _approach(situation: Situation[Person], approach_id: str) -> Approach:
    return next(each for each in approaches(situation.book, situation.actor.sheet) if each.id == approach_id)


class Enter(PropMove[Person, System]):
    slug = "hack-enter"
    title = "Access the system"
    use = Use.ACTION

    def offers_on(self, book: Rulebook, actor: Actor[Person], known: System) -> Sequence[Offer]:
        if known.crashed or known.place_of(find(known.runners, actor.id)) or not is_able(book, actor.sheet):
            return ()
        ways_in = [each for each in known.components if each.entrance and each.opens]
        return [Offer(each.id, f"Enter by {each.name}", "Ways in", each.type.label) for each in ways_in]

    def inputs(self, book: Rulebook, sheet: Person, subject: str) -> Sequence[Input]:
        ways = approaches(book, sheet)
        best = max(ways, key=lambda each: each.chance.value)
        gear = [Option(NO_RIG, "Nothing of my own"), *(Option(item.id, item.name) for item in sheet.gear)]
        rig = next((each for each in ("vr-rig", "net-link") if find(sheet.gear, each)), NO_RIG)
        return (
            Pick("interface", "Connected by", INTERFACES, default="vr" if rig == "vr-rig" else "terminal"),
            Pick("rig", "Equipment", gear, default=rig, help="Black ICE would destroy it."),
            Pick(
                "approach", "If ICE guards it", [Option(w.id, f"{w.label} ({w.detail})") for w in ways], default=best.id
            ),
        )

    def forecast(self, situation: Situation[Person]) -> Forecast:
        chance = computing(situation.book, situation.actor.sheet)
        return foresee(Derived(chance.value, ("If there is no ICE:", *chance.working)))

    def play(self, situation: Situation[Person]) -> Procedure[Outcome]:
        run, book = Run(situation, self.prop_in(situation)), situation.book
        take_round(situation)
        port = part_of(run.system.components, situation.subject)
        if port.guarded:
            return (yield from confront(run, port, _approach(situation, situation.values.text("approach"))))
        attempt = yield from roll_under(book, "runner", "Computing", computing(book, situation.actor.sheet))
        if not attempt.passed:
            return Outcome(f"tries to enter by {port.name}", "Access denied", attempt.tone)
        with run.changing(f"In {port.name}") as runner:
            run.system.access(runner, port)
        return Outcome(f"enters by {port.name}", "Access granted", attempt.tone)


@dataclass(frozen=True)
class Vantage:
    """Where a runner is, and what they know from there."""

    book: Rulebook
    sheet: Person
    known: System
    runner: Runner
    place: Component


class Inside(PropMove[Person, System]):
    """A move of a runner who is in the system."""

    def offers_on(self, book: Rulebook, actor: Actor[Person], known: System) -> Sequence[Offer]:
        runner = find(known.runners, actor.id)
        if runner is None or (place := known.place_of(runner)) is None or not is_able(book, actor.sheet):
            return ()
        return self.offers_at(Vantage(book, actor.sheet, known, runner, place))

    @abstractmethod
    def offers_at(self, view: Vantage) -> Sequence[Offer]: ...

    def play(self, situation: Situation[Person]) -> Procedure[Outcome]:
        if self.use is Use.ACTION:
            take_round(situation)
        return self.act(Run(situation, self.prop_in(situation)))

    @abstractmethod
    def act(self, run: Run) -> Procedure[Outcome]: ...


class Go(Inside):
    slug = "hack-go"
    title = "Follow a data line"

    def offers_at(self, view: Vantage) -> Sequence[Offer]:
        if view.runner.challenged:
            onward = Offer(view.place.id, f"Go on into {view.place.name}", "The ICE has gone")
            return () if view.place.guarded else (onward,)
        return [
            Offer(each.id, each.name, f"From {view.place.name}, go to", _what_is_known(each))
            for each in view.known.neighbours(view.place.id)
        ]

    def act(self, run: Run) -> Procedure[Outcome]:
        there = part_of(run.system.components, run.situation.subject)
        with run.changing(f"{'Stopped at' if there.guarded else 'In'} {there.name}") as runner:
            if runner.at != there.id:
                runner.came_from = runner.at
            if there.guarded:
                runner.at, runner.challenged = there.id, True
                note(runner.met, there.id)
            else:
                run.system.access(runner, there)
        if not there.guarded:
            return Outcome(f"moves to {there.name}")
        yield Tell("Sleaze past it, break it, or back out.")
        return Outcome(f"heads for {there.name}", f"{there.ice.label} bars the way", Tone.BAD)


def _what_is_known(component: Component) -> str:
    return f"{component.type.label}, {component.ice.label}" if component.guarded else component.type.label


class FaceIce(Inside):
    slug = "hack-ice"
    title = "Take on the ICE"
    use = Use.ACTION

    def offers_at(self, view: Vantage) -> Sequence[Offer]:
        """ICE that has been sleazed can still be broken from within."""
        ways = [
            each
            for each in approaches(view.book, view.sheet)
            if view.runner.challenged or each.technique is Technique.BREAK
        ]
        group = f"{view.place.ice.label} on {view.place.name}"
        return [Offer(each.id, each.label, group, each.detail) for each in ways] if view.place.guarded else ()

    def act(self, run: Run) -> Procedure[Outcome]:
        return confront(run, run.place, _approach(run.situation, run.situation.subject))


class BackOut(Inside):
    slug = "hack-back"
    title = "Back out"

    def offers_at(self, view: Vantage) -> Sequence[Offer]:
        barred = view.runner.challenged and view.place.guarded
        return (Offer("", "Back out", "Retreat", "It may still spot you"),) if barred else ()

    def act(self, run: Run) -> Procedure[Outcome]:
        place, behind = run.place, find(run.system.components, run.runner.came_from)
        spotted = (yield from ice_rolls(run, place, unseen=True)).critical
        with run.changing(f"In {behind.name}" if behind else "Out of the system") as runner:
            run.system.alarm |= spotted
            run.system.put_out(runner)
            runner.at = behind.id if behind else ""
        if spotted:
            yield Tell("The ICE spots the runner and tells the OMS. The runner does not know.", Tone.BAD, GM)
        return Outcome(f"backs out of {place.name}")


class AtTheOms(Inside):
    """A Computing roll by whoever holds the OMS. The subject is the id of its modifier."""

    use = Use.ACTION

    def chance(self, book: Rulebook, sheet: Person, job: str) -> Derived:
        return computing(book, sheet).plus(book[FIGURES][job].value, "for the job")

    def offer(self, view: Vantage, job: str) -> Offer:
        chance = foresee(self.chance(view.book, view.sheet, job))
        return Offer(job, self.title, "Holding the OMS", f"Computing: {chance.figure}")

    def attempt(self, run: Run) -> Procedure[Attempt]:
        book, sheet = run.situation.book, run.situation.actor.sheet
        return roll_under(book, "runner", "Computing", self.chance(book, sheet, run.situation.subject))


class Crash(AtTheOms):
    slug = "hack-crash"
    title = "Crash the system"

    def offers_at(self, view: Vantage) -> Sequence[Offer]:
        return (self.offer(view, "crash"),) if view.known.holds_oms(view.runner) else ()

    def act(self, run: Run) -> Procedure[Outcome]:
        attempt = yield from self.attempt(run)
        if not attempt.passed:
            with run.changing("Alarm raised"):
                run.raise_alarm()
            return Outcome("tries to crash the OMS", "It stays up, on full alert", attempt.tone)
        with run.changing("Crashed"):
            run.system.crashed = True
            run.system.clear_alarm()
            for runner in run.system.runners:
                run.system.put_out(runner)
        return Outcome("crashes the OMS", "The whole system goes down", Tone.TRIUMPH)


class Silence(AtTheOms):
    slug = "hack-silence"
    title = "Silence the alarm"

    def offers_at(self, view: Vantage) -> Sequence[Offer]:
        return (self.offer(view, "silence"),) if view.known.holds_oms(view.runner) and view.known.alarm else ()

    def act(self, run: Run) -> Procedure[Outcome]:
        attempt = yield from self.attempt(run)
        if not attempt.passed:
            return Outcome("tries to silence the alarm", "It goes on", attempt.tone)
        with run.changing("Alarm cleared"):
            run.system.clear_alarm()
        return Outcome("silences the alarm", "All quiet", attempt.tone)


class Leave(PropMove[Person, System]):
    slug = "hack-leave"
    title = "Leave the system"

    def offers_on(self, book: Rulebook, actor: Actor[Person], known: System) -> Sequence[Offer]:
        return (Offer("", self.title, "Retreat"),) if known.place_of(find(known.runners, actor.id)) else ()

    def play(self, situation: Situation[Person]) -> Procedure[Outcome]:
        run = Run(situation, self.prop_in(situation))
        with run.changing("Out of the system") as runner:
            run.system.put_out(runner)
        yield from ()
        return Outcome("leaves the system")


MOVES = (Enter(), Silence(), Crash(), FaceIce(), Go(), BackOut(), Leave())
