"""Gaining Stress, the WILL Challenge at Tolerance, and the episodes that follow."""

from rules.games.underground.mechanics import conditions, medication, odds, units
from rules.games.underground.mechanics.rolls import Challenge, Side, difficulty, resolve
from rules.games.underground.mechanics.scene import Person, Scene
from rules.games.underground.mechanics.skills import attribute, psychosis, tolerance
from rules.games.underground.rows import Psychosis
from rules.games.underground.vocabulary import TURN, Attribute, Wound, plain
from rules.games.underground.vocabulary.quantities import Measure
from rules.inputs import Flag
from rules.procedures import GM, Procedure, Roll, Tell, Tone
from rules.rulebook import Rulebook
from rules.sheets import Condition

INSANITY = Flag("insanity", "Permanent insanity", help="Double 1s when a psychosis shows, and it never ends.")


def gain(scene: Scene, person: Person, amount: int, cause: str) -> Procedure[None]:
    if amount and psychosis(scene.book, person.sheet):
        with scene.harm(person, f"{amount} Stress from {cause}") as sheet:
            sheet.stress += amount
        yield from face_tolerance(scene, person)


def face_tolerance(scene: Scene, person: Person, *, medicated: bool = False) -> Procedure[None]:
    """`medicated` says that a dose was at work until a moment ago."""
    book, sheet = scene.book, person.sheet
    row, limit = psychosis(book, sheet), tolerance(sheet).value
    if not row or sheet.stress < limit or conditions.state(sheet, "episode") or sheet.wound is Wound.KL:
        return
    # An open Challenge would tell the player that Stress had passed whatever the dose adds.
    secret = medication.is_secret(book) and (medicated or medication.helping(book, sheet) is not None)
    if sheet.stress < limit + (yield from medication.bonus(scene, person)):
        yield from Tell(f"The medication holds for {person.name}.", about=GM)
        return
    sides = Side.of(book, person, Attribute.WILL), difficulty(book.figure("tolerance"))
    results, title = (f"{row.name} shows", "Holds on"), f"{person.name}’s WILL at Tolerance"
    # In a move, Karma comes after the episode has begun, so nothing need be spent on a Challenge that nobody saw.
    ordered = sheet.karma_orders.psychosis and not scene.asks
    challenge = Challenge("tolerance", *sides, results=results, title=title, secret=secret, ordered=ordered)
    if not (yield from resolve(scene, challenge)):
        yield from break_down(scene, person, row, unasked=secret or not scene.asks)


def break_down(scene: Scene, person: Person, row: Psychosis, *, unasked: bool) -> Procedure[None]:
    """Someone who was not asked for Karma has a whole Turn in which to spend it."""
    book = scene.book
    yield from Tell(f"{person.name}’s {row.name} shows. {row.about}", Tone.DISASTER)
    for_good = book.options.flag(INSANITY.name) and (yield from _goes_insane(scene, person))
    seconds = None if for_good or row.base is None else (yield from _length(scene, person, row.base))
    with scene.harm(person, "Permanently insane" if for_good else row.name) as sheet:
        conditions.impose(book, sheet, "episode", scene.now, seconds, row.name)
        if for_good:
            conditions.impose(book, sheet, "insane", scene.now, None)
        if sheet.karma and unasked:
            conditions.impose(book, sheet, "slipping", scene.now, 2 * TURN if scene.asks else TURN)


def _goes_insane(scene: Scene, person: Person) -> Procedure[bool]:
    rolled = yield from Roll(scene.key("insanity"), "Permanent insanity", "2d10", who=person.id, target="on a 2")
    return rolled.total == 2


def _length(scene: Scene, person: Person, base: int) -> Procedure[int]:
    will = attribute(scene.book, person.sheet, Attribute.WILL).value
    working = f"{base} Units, less the dice and WILL {plain(will)}"
    rolled = yield from Roll(scene.key("episode"), "Length of the episode", odds.DICE, who=person.id, working=working)
    length = base - will - rolled.total
    words = units.worded(scene.book, Measure.TIME, length)
    yield from Tell(f"It lasts {plain(length)} Units: {words}.", about=person.id)
    return units.seconds(scene.book, length)


def come_round(scene: Scene, person: Person) -> None:
    episode = conditions.state(person.sheet, "episode")
    assert episode
    left = max(min(person.sheet.stress, tolerance(person.sheet).value - 1), 0)
    with scene.change(person, f"{episode.name} ends") as sheet:
        conditions.lift(sheet, "episode", "counselled", "slipping")
        sheet.stress = left
        if dose := medication.helping(scene.book, sheet):
            dose.spent = True


def rage_difficulty(book: Rulebook, episode: Condition, now: int) -> int:
    """For the Turn that ends now. It first applies after a whole Turn of rage, and falls by one each Turn after."""
    start = conditions.began(episode)
    return book.figure("rage") - (0 if start is None else max((now - start) // TURN - 2, 0))
