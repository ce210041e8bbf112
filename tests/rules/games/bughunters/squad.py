"""A standing cast, and a way to play a move with scripted dice."""

from rules.games.bughunters.data import AREAS
from rules.games.bughunters.game import GAME
from rules.games.bughunters.mechanics.equipment import issue_by_id
from rules.games.bughunters.mechanics.skills import new_area
from rules.games.bughunters.sheet import TraitScore, Trooper
from rules.inputs import Values
from rules.moves import Actor, Situation
from rules.sheets import Condition, find
from tests.rules.games.playing import Playthrough

BOOK = GAME.rulebook()
SMALL_ARMS, HEAVY_ARMS, SPECIAL = "weapons-small-arms", "weapons-heavy-arms", "weapons-special-skills"
HIGH_G, LOW_G = "maneuvering-high-g", "maneuvering-low-g"
GRUNT = {SMALL_ARMS: 62, HEAVY_ARMS: 57, SPECIAL: 52, HIGH_G: 57, "combat-hand-to-hand-lethal": 52, "street-wise": 40}


def trooper(*gear, areas=None, mental=45, physical=65, spiritual=40, wounds=0, conditions=(), **facts):
    sheet = Trooper(
        mental=TraitScore(score=mental),
        physical=TraitScore(score=physical, damage=wounds),
        spiritual=TraitScore(score=spiritual),
        gear=[issue_by_id(BOOK, each) for each in gear],
        conditions=[Condition(id=each, name=each) for each in conditions],
        **facts,
    )
    for area_id, steep in (GRUNT | (areas or {})).items():
        if steep:
            sheet.areas.append(new_area(sheet, BOOK[AREAS][area_id], steep))
    return sheet


def foe(*gear, at=None, name="Foe", **facts):
    return Actor(name.lower(), name, trooper(*gear, **facts), at)


def situation(slug, sheet, subject="", *, targets=(), turn=None, now=0, overruled=False, book=BOOK, **entered):
    inputs = GAME.move(slug).inputs(book, sheet, subject)
    entered = {name.replace("_", "-"): value for name, value in entered.items()}
    assert set(entered) <= {each.name for each in inputs}
    actor, values = Actor("me", "Vasko", sheet), Values.of(inputs, entered)
    return Situation(book, actor, subject, values, targets, now=now, turn=turn, overruled=overruled)


class Played(Playthrough):
    @property
    def held(self):
        return {effect.actor: effect.label for effect in self.effects if effect.held}


follow = Played.of


def play(slug, sheet, subject="", *, dice=(), answers=None, **details):
    scene = situation(slug, sheet, subject, **details)
    return follow(scene, GAME.move(slug).play(scene), dice, answers)


def forecast(slug, sheet, subject="", **details):
    return GAME.move(slug).forecast(situation(slug, sheet, subject, **details))


def wait(sheet, seconds, now=0, **entered):
    scene = Situation(BOOK, Actor("me", "Vasko", sheet), values=Values.of(GAME.time_inputs(BOOK), entered), now=now)
    return follow(scene, GAME.pass_time(scene, seconds))


def offered(slug, sheet):
    return [offer.subject for offer in GAME.move(slug).offers(BOOK, sheet)]


def summary(sheet):
    return GAME.summary(BOOK, sheet)


def tracks(sheet):
    """Physical, Mental and Spiritual as they now stand."""
    return tuple(track.value for track in summary(sheet).tracks)


def item(sheet, item_id):
    return find(sheet.gear, item_id)


def steep(sheet, area_id):
    return find(sheet.areas, area_id).steep
