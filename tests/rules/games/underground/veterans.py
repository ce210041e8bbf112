"""A standing cast, and a way to play a move with scripted dice."""

from rules.games.underground.data import ENHANCEMENTS, SKILLS
from rules.games.underground.game import GAME
from rules.games.underground.mechanics.conditions import kind_of
from rules.games.underground.mechanics.enhancements import fitted
from rules.games.underground.mechanics.equipment import issue
from rules.games.underground.mechanics.skills import new_skill
from rules.games.underground.sheet import Veteran
from rules.games.underground.vocabulary import Attribute, Variant
from rules.inputs import Values
from rules.moves import Actor, Situation
from rules.moves.conditions import expire
from rules.procedures import Decision, Tell
from rules.sheets import Condition
from tests.rules.games.playing import Playthrough

BOOK = GAME.rulebook()
WHEN_NEEDED = GAME.rulebook(options={"medication": "when-needed"})

# Both sides' dice: the actor's lead by 16, trail by 16, or tie.
WIN, LOSE, TIE = (10, 9, 1, 2), (1, 2, 10, 9), (4, 6, 4, 6)


def lead(by):
    """Dice on which the actor is this far ahead, up to 16 either way."""

    def pair(total):
        return (1, total - 1) if total <= 11 else (10, total - 10)

    return (*pair(3 + max(by, 0)), *pair(3 + max(-by, 0)))


def veteran(*gear, skills=None, powers=None, limited=(), bonus=(), conditions=(), karma=0, **facts):
    scores = {each: facts.pop(each.name, 0) for each in Attribute}
    sheet = Veteran(karma=karma, conditions=[Condition(id=each, name=each) for each in conditions], **facts)
    for which, score in scores.items():
        sheet.attributes[which] = score
    sheet.skills = [new_skill(BOOK[SKILLS][each], level) for each, level in (skills or {}).items()]
    sheet.enhancements = [fitted(BOOK[ENHANCEMENTS][each], units) for each, units in (powers or {}).items()]
    for each in sheet.enhancements:
        each.variant = (
            Variant.LIMITATION if each.id in limited else Variant.BONUS if each.id in bonus else Variant.PLAIN
        )
    issue(BOOK, sheet, gear)
    return sheet


def catatonic(*gear, **facts):
    """Tolerance 8, and no attribute that a WILL Challenge uses is boosted."""
    return veteran(*gear, powers={"micro-vision": 20}, **facts)


def foe(*gear, at=None, name="Foe", **facts):
    return Actor(name.lower(), name, veteran(*gear, **facts), at)


def me(sheet):
    return sheet if isinstance(sheet, Actor) else Actor("me", "Tess", sheet)


def situation(slug, who, subject="", *, book=BOOK, targets=(), turn=None, now=0, overruled=False, **entered):
    inputs = GAME.move(slug).inputs(book, me(who).sheet, subject)
    entered = {name.replace("_", "-"): value for name, value in entered.items()}
    assert set(entered) <= {each.name for each in inputs}
    return Situation(book, me(who), subject, Values.of(inputs, entered), targets, now, turn, overruled)


class Played(Playthrough):
    @property
    def asked(self):
        return [(prompt.who, prompt.key.rpartition(".")[2]) for prompt in self.prompts(Decision)]

    @property
    def told(self):
        return " ".join(line.text for line in self.trail if isinstance(line, Tell))

    @property
    def held(self):
        return [effect.label for effect in self.effects if effect.held]


follow = Played.of


def play(slug, who, subject="", *, dice=(), answers=None, **details):
    scene = situation(slug, who, subject, **details)
    return follow(scene, GAME.move(slug).play(scene), dice, answers)


def forecast(slug, who, subject="", **details):
    return GAME.move(slug).forecast(situation(slug, who, subject, **details))


def wait(who, seconds, now=0, dice=(), book=BOOK, **entered):
    scene = Situation(book, me(who), values=Values.of(GAME.time_inputs(book), entered), now=now)
    played = follow(scene, GAME.pass_time(scene, seconds), dice)
    expire(scene, now + seconds)
    return played


def new_turn(sheet, turn, dice=(), now=0):
    scene = Situation(BOOK, me(sheet), now=now, turn=turn)
    return follow(scene, GAME.combat.round_begins(scene), dice)


def conditions(sheet):
    return {kind_of(each): each.until for each in sheet.conditions}


def offered(slug, sheet):
    return [offer.subject for offer in GAME.move(slug).offers(BOOK, sheet)]
