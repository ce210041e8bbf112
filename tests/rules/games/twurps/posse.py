"""A standing cast, and a way to play a move with scripted dice."""

from dataclasses import replace

from rules.clock import DAY, ClockFace
from rules.dice import SeededDice
from rules.games.twurps.game import GAME
from rules.games.twurps.mechanics.background import skill_row
from rules.games.twurps.mechanics.equipment import issue
from rules.games.twurps.sheet import Person, Skill, Stats, Wounds
from rules.inputs import Values
from rules.moves import Actor, Situation
from rules.procedures import Record, Roll, Step, Tell, autopilot, replay
from tests.rules.games.playing import Playthrough

WEST, ORBIT, FANTASY = (GAME.rulebook(each) for each in ("wild-west", "cyberpunk", "fantasy"))
REVOLVER = "single-action-revolver"
YEAR = 360 * DAY
# Faces of the location die.
HEAD, CHEST, SHOULDER, LEG = 1, 3, 11, 20


def person(book, *gear, skills=None, stats=None, wounds=None, **facts):
    sheet = Person(stats=Stats(**stats or {}), wounds=Wounds(**wounds or {}), **facts)
    sheet.skills = [Skill(id=each, name=skill_row(book, each).name, score=n) for each, n in (skills or {}).items()]
    issue(book, sheet, gear)
    return sheet


def beckett(**facts):
    return person(WEST, "peacemaker", skills={REVOLVER: 65}, stats={"coordination": 15, "intellect": 17}, **facts)


def dixon(**facts):
    return person(WEST, "peacemaker", skills={REVOLVER: 40}, stats={"coordination": 16, "intellect": 20}, **facts)


def foe(sheet, at=None, name="Dixon"):
    return Actor(name.lower(), name, sheet, at)


def altered(book, table, rows):
    return book.with_table(replace(book[table], rows=tuple(rows)))


class Played(Playthrough):
    @property
    def result(self):
        return self.outcome

    @property
    def steps(self):
        return [step for step in self.trail if isinstance(step, Step)]

    @property
    def rolls(self):
        return {step.prompt.key: step.prompt for step in self.steps if isinstance(step.prompt, Roll)}

    @property
    def tells(self):
        return [line.text for line in self.trail if isinstance(line, Tell)]

    @property
    def held(self):
        return [(effect.actor, effect.label) for effect in self.effects if effect.held]


follow = Played.of


def situation(book, slug, sheet, subject="", *, targets=(), turn=None, now=0, **entered):
    inputs = GAME.move(slug).inputs(book, sheet, subject)
    assert set(entered) <= {each.name for each in inputs}
    return Situation(book, Actor("beckett", "Beckett", sheet), subject, Values.of(inputs, entered), targets, now, turn)


def play(book, slug, sheet, subject="", *, dice=(), answers=None, **details):
    scene = situation(book, slug, sheet, subject, **details)
    return follow(scene, GAME.move(slug).play(scene), dice, answers)


def forecast(book, slug, sheet, subject="", **details):
    return GAME.move(slug).forecast(situation(book, slug, sheet, subject, **details))


def offered(book, slug, sheet):
    return [offer.subject for offer in GAME.move(slug).offers(book, sheet)]


def wait(book, sheet, seconds, now=0, dice=(), calendar=None, **entered):
    values = Values.of(GAME.time_inputs(book), {name.replace("_", "-"): value for name, value in entered.items()})
    scene = Situation(
        book, Actor("beckett", "Beckett", sheet), values=values, now=now, calendar=calendar or ClockFace()
    )
    return follow(scene, GAME.pass_time(scene, seconds), dice)


def live(book, answers=None, faces=None, seed=0):
    """A whole creation, with these answers and these faces by key, and chance for the rest."""
    chance = autopilot(SeededDice(seed))

    def fill(prompt, record):
        if prompt.key in (faces or {}):
            record.enter(prompt, faces[prompt.key])
        else:
            chance(prompt, record)

    progress = replay(GAME.create(book), Record(answers=answers or {}), fill)
    assert progress.waiting is None
    return Played(progress.result, [], progress.trail)
