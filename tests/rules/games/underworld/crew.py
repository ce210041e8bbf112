"""Characters for the tests, and ways to live a year or play a move with scripted dice."""

from dataclasses import dataclass, replace

from rules.clock import ClockFace
from rules.dice import Scripted
from rules.games.underworld.creation.life import Life
from rules.games.underworld.creation.ranks import hold_rank, join
from rules.games.underworld.data import RANKS, SKILLS
from rules.games.underworld.game import GAME
from rules.games.underworld.mechanics.equipment import give, goods
from rules.games.underworld.sheet import Characteristics, Skill, UnderworldSheet
from rules.games.underworld.vocabulary import Area, Organisation
from rules.inputs import Values
from rules.moves import Actor, Situation
from rules.procedures import Record, Replay, Roll, Step, Tell, autopilot, replay
from rules.tables import Origin

BOOK = GAME.rulebook()
PASS, FAIL = (6, 5), (1, 1)


def crook(profile="777777", *gear, skills=None, **facts):
    known = [Skill.from_row(BOOK[SKILLS][skill], level) for skill, level in (skills or {}).items()]
    sheet = UnderworldSheet(characteristics=Characteristics.from_profile(profile), skills=known, **facts)
    for each in gear:
        give(sheet, next(row for row in goods(BOOK) if row.id == each))
    return sheet


def member(organisation="independent", rank=None, *, profile="777777", terms=2, area="on-planet", book=BOOK, **facts):
    """Someone in mid-career, with a year open. Keys begin with "y"."""
    life = Life(book, crook(profile, terms=terms, **facts), place="y", area=Area(area))
    join(life, Organisation(organisation))
    if rank:
        hold_rank(life, [row.name for row in book[RANKS]].index(rank))
    life.open_year("A year")
    return life


def house_ruled(table, *rows, **options):
    rows = tuple(table.row_type.model_validate({"id": f"row-{number}", **row}) for number, row in enumerate(rows))
    book = GAME.rulebook("", options, {table.slug: replace(table.default, origin=Origin.CAMPAIGN, rows=rows)})
    assert book.faults() == {}
    return book


@dataclass
class Lived:
    progress: Replay

    @property
    def rolls(self):
        steps = [entry for entry in self.progress.trail if isinstance(entry, Step)]
        return {step.prompt.key: step.prompt for step in steps if isinstance(step.prompt, Roll)}

    @property
    def tells(self):
        return [entry for entry in self.progress.trail if isinstance(entry, Tell)]

    @property
    def story(self):
        return " ".join(tell.text for tell in self.tells)

    @property
    def offered(self):
        return [option.id for option in self.progress.waiting.options if not option.barred]

    @property
    def result(self):
        assert self.progress.waiting is None
        return self.progress.result


def live(procedure, *faces, answers=None, until=""):
    """Uses every face, and stops at the end or at the prompt whose key is `until`."""
    dice = Scripted(*faces)
    throw = autopilot(dice, decide=False)
    progress = replay(
        procedure, Record(answers=answers or {}), lambda prompt, record: prompt.key == until or throw(prompt, record)
    )
    assert (progress.waiting.key if progress.waiting else "") == until
    assert dice.unused == ()
    return Lived(progress)


def situation_for(slug, sheet, subject="", *, target=None, distance=None, now=0, turn=None, book=BOOK, **entered):
    values = Values.of(GAME.move(slug).inputs(book, sheet, subject), entered)
    targets = [Actor("them", "Voss", target, distance)] if target else []
    return Situation(book, Actor("me", "Kesh", sheet), subject, values, targets, now, turn)


def play(slug, sheet, subject="", *faces, answers=None, until="", **circumstances):
    situation = situation_for(slug, sheet, subject, **circumstances)
    lived = live(GAME.move(slug).play(situation), *faces, answers=answers, until=until)
    lived.effects = situation.effects
    return lived


def wait(sheet, now, seconds, *faces, calendar=None, **entered):
    values = Values.of(GAME.time_inputs(BOOK), entered)
    situation = Situation(BOOK, Actor("me", "Kesh", sheet), values=values, now=now, calendar=calendar or ClockFace())
    lived = live(GAME.pass_time(situation, seconds), *faces)
    lived.effects = situation.effects
    return lived
