"""A runner against ICE: one opposed roll, and all that follows from it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from rules.games.twurps.data import WOUND_LEVELS
from rules.games.twurps.mechanics.rolls import Attempt, roll_under
from rules.games.twurps.props.computer_system.data import FIGURES
from rules.games.twurps.props.computer_system.programs import Approach, Technique
from rules.games.twurps.props.computer_system.sheet import Component, Ice, Interface, Runner, System, note
from rules.games.twurps.sheet import Person
from rules.moves import Actor, Outcome, Situation
from rules.procedures import GM, Procedure, Tell, Tone
from rules.props import part_of, require_room
from rules.sheets import MOST_ENTRIES, Derived, find


@dataclass(frozen=True)
class Run:
    """One move of one runner."""

    situation: Situation[Person]
    prop: Actor[System]

    @property
    def system(self) -> System:
        return self.prop.sheet

    @property
    def runner(self) -> Runner:
        return part_of(self.system.runners, self.situation.actor.id)

    @property
    def place(self) -> Component:
        return part_of(self.system.components, self.runner.at)

    @contextmanager
    def changing(self, label: str) -> Iterator[Runner]:
        """A move changes the system just once, so that a silent alarm adds nothing to its result."""
        actor = self.situation.actor
        with self.situation.effect(self.prop, label) as system:
            if not find(system.runners, actor.id):
                require_room(system.runners, MOST_ENTRIES, "runners")
                system.runners.append(Runner(id=actor.id, name=actor.name))
            self.runner.name = actor.name
            if "interface" in (values := self.situation.values).entered:
                self.runner.interface, self.runner.rig = Interface(values.text("interface")), values.text("rig")
            yield self.runner

    def raise_alarm(self) -> None:
        self.system.alarm = self.runner.warned = True


def ice_rolls(run: Run, component: Component, *, unseen: bool = False) -> Procedure[Attempt]:
    book, ice = run.situation.book, component.ice.label
    chance = Derived(component.ice_skill, (f"{ice} {component.ice_skill}",))
    chance = chance.plus(book[FIGURES]["alarm"].value * run.system.alarm, "alarm")
    return (yield from roll_under(book, "ice", f"The {ice}", chance, who=GM, about=GM if unseen else run.prop.id))


def confront(run: Run, component: Component, approach: Approach) -> Procedure[Outcome]:
    # The ICE rolls first: a runner with real dice could otherwise see that it is there, and cancel.
    theirs = yield from ice_rolls(run, component)
    own = yield from roll_under(run.situation.book, "runner", approach.means, approach.chance)
    if own.beats(theirs):
        return _overcome(run, component, approach)
    beaten = theirs.beats(own)
    if approach.technique is Technique.BREAK:
        return (yield from _dumped(run, component)) if beaten else _held_off(run, component)
    if beaten and run.situation.actor.id in component.suspects:
        return (yield from _dumped(run, component))
    return (yield from _slipped(run, component, suspected=beaten))


@contextmanager
def _meeting(run: Run, component: Component, label: str) -> Iterator[Runner]:
    with run.changing(label) as runner:
        note(runner.met, component.id)
        yield runner


def _the_ice(component: Component) -> str:
    return f"the {component.ice.label} on {component.name}"


def _overcome(run: Run, component: Component, approach: Approach) -> Outcome:
    breaking = approach.technique is Technique.BREAK
    with _meeting(run, component, f"In {component.name}") as runner:
        component.broken = breaking
        run.system.access(runner, component)
    if breaking:
        return Outcome(f"breaks {_the_ice(component)}", "Gone for good", Tone.GOOD)
    return Outcome(f"sleazes past {_the_ice(component)}", "Taken for a legitimate user", Tone.GOOD)


def _held_off(run: Run, component: Component) -> Outcome:
    with _meeting(run, component, "Alarm raised"):
        run.raise_alarm()
    return Outcome(f"attacks {_the_ice(component)}", "It holds, and alerts the OMS", Tone.BAD)


def _slipped(run: Run, component: Component, *, suspected: bool) -> Procedure[Outcome]:
    with _meeting(run, component, "Under suspicion" if suspected else "ICE found") as runner:
        if suspected:
            note(component.suspects, runner.id)
    if not suspected:
        return Outcome(f"tries to sleaze past {_the_ice(component)}", "Neither gives way")
    yield Tell("No alarm yet, but it will not be fooled by a second slip.")
    return Outcome(f"tries to sleaze past {_the_ice(component)}", "A slip", Tone.BAD)


def _dumped(run: Run, component: Component) -> Procedure[Outcome]:
    with _meeting(run, component, "Dumped, and the alarm raised") as runner:
        run.raise_alarm()
        run.system.put_out(runner)
    title = f"is beaten by {_the_ice(component)}"
    if component.ice is not Ice.BLACK:
        return Outcome(title, "Dumped", Tone.BAD)
    yield from _wreck_equipment(run)
    if run.runner.interface is not Interface.DIRECT:
        return Outcome(title, "Dumped and burnt out", Tone.DISASTER)
    with run.situation.effect(run.situation.actor, "Flatlined", held=True) as sheet:
        sheet.wounds.head = max(sheet.wounds.head, *(level.low for level in run.situation.book[WOUND_LEVELS]))
    return Outcome(title, "Flatlined", Tone.DISASTER)


def _wreck_equipment(run: Run) -> Procedure[None]:
    actor = run.situation.actor
    if (rig := find(actor.sheet.gear, run.runner.rig)) is None:
        yield Tell("The equipment in use burns out.", Tone.DISASTER)
        return
    with run.situation.effect(actor, f"{rig.name} destroyed", held=True) as sheet:
        if rig.quantity > 1:
            rig.quantity -= 1
        else:
            sheet.gear.remove(rig)
