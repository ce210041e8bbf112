"""The fast draw: two people face off, and each has a say from their own screen."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.combat.arms import Arm
from rules.dice import whole_percent
from rules.games.twurps.data import MISHAPS, uses
from rules.games.twurps.mechanics.equipment import arm_of, arms, is_loaded
from rules.games.twurps.mechanics.hits import (
    at_range,
    in_reach,
    initiative,
    land_hit,
    spend_shots,
    strike_chance,
    wound,
)
from rules.games.twurps.mechanics.rolls import Attempt, likelihood_of_beating, roll_under
from rules.games.twurps.mechanics.skills import hindered, skill_score
from rules.games.twurps.mechanics.wounds import is_able, require_steady
from rules.games.twurps.moves.attacks import DISTANCE, shots_left
from rules.games.twurps.rows.background import Weapon
from rules.games.twurps.sheet import Person
from rules.games.twurps.vocabulary import Location
from rules.moves import Actor, Aim, Forecast, Move, Offer, Outcome, Situation, Use
from rules.procedures import GM, Choose, Option, Procedure, Roll, Tell, Tone
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.sheets import Derived
from rules.text.words import signed

BACK_DOWN = "back.down"
STEP = 5


@dataclass
class Duellist:
    key: str
    actor: Actor[Person]
    gun: Arm[Weapon]
    circumstances: int = 0

    @property
    def name(self) -> str:
        return self.actor.name


def holstered(sheet: Person) -> list[Arm[Weapon]]:
    return [arm for arm in arms(sheet) if arm.weapon.holstered and is_loaded(arm)]


def draw_chance(book: Rulebook, duellist: Duellist, rival: Actor[Person]) -> Derived:
    sheet = duellist.actor.sheet
    lead = max(initiative(sheet).value - initiative(rival.sheet).value, 0)
    chance = hindered(book, sheet, skill_score(book, sheet, duellist.gun.weapon.skill))
    return chance.plus(lead * book.figure("fast-draw"), "Initiative").plus(duellist.circumstances, "circumstances")


class Showdown(Move[Person]):
    slug = "showdown"
    title = "Fast draw"
    use = Use.FREE
    watched = True
    fixed_aim = Aim(label="Rival", distance=DISTANCE)

    def in_use(self, book: Rulebook) -> bool:
        return uses(book, "fast-draw")

    def offers(self, book: Rulebook, sheet: Person) -> Sequence[Offer]:
        guns = holstered(sheet) if self.in_use(book) else []
        return [Offer(gun.id, f"Showdown with {gun.name}", self.title, shots_left(gun)) for gun in guns]

    def forecast(self, situation: Situation[Person]) -> Forecast | None:
        book, actor, rival = situation.book, situation.actor, next(iter(situation.targets), None)
        if not rival or not (guns := holstered(rival.sheet)):
            return None
        mine = draw_chance(book, Duellist("", actor, arm_of(actor.sheet, situation.subject)), rival)
        theirs = draw_chance(book, Duellist("", rival, guns[0]), actor)
        chance = likelihood_of_beating(mine.value, theirs.value)
        return Forecast(
            chance, whole_percent(chance), f"To draw first: {mine.breakdown} against {theirs.breakdown}", rival.id
        )

    def play(self, situation: Situation[Person]) -> Procedure[Outcome]:
        actor, rival = situation.actor, situation.targets[0]
        challenger = Duellist("challenger", actor, arm_of(actor.sheet, situation.subject))
        self._require_standoff(situation, challenger.gun, rival)
        yield Tell(f"{actor.name} calls {rival.name} out.")
        if (gun := (yield from _answer_challenge(actor, rival))) is None:
            return Outcome(f"calls {rival.name} out", f"{rival.name} backs down")
        pair = (challenger, Duellist("rival", rival, gun))
        yield Tell(f"{rival.name} stands ready. Hands hover over holsters.")
        yield from _judge_circumstances(situation.book, pair)
        if not (yield from _keeps_nerve(challenger, rival)):
            return Outcome(f"calls {rival.name} out", f"{actor.name} backs down")
        yield from _shoot_it_out(situation, pair, (yield from _draw(situation, pair)))
        return _aftermath(situation.book, actor, rival)

    def _require_standoff(self, situation: Situation[Person], gun: Arm[Weapon], rival: Actor[Person]) -> None:
        require_steady(situation)
        situation.require(self.in_use(situation.book), "This world has no fast draws.")
        situation.require(gun.weapon.holstered and is_loaded(gun), "A fast draw needs a loaded gun in a holster.")
        situation.require(in_reach(situation.book, gun.weapon, rival.distance), f"{rival.name} is out of reach.")
        situation.require(is_able(situation.book, rival.sheet), f"{rival.name} is in no state for a showdown.")
        if not holstered(rival.sheet):
            raise Refusal(f"{rival.name} has no gun ready to draw. Make an ordinary attack instead.")


def _answer_challenge(challenger: Actor[Person], rival: Actor[Person]) -> Procedure[Arm[Weapon] | None]:
    guns = {gun.id: gun for gun in holstered(rival.sheet)}
    options = [Option(item_id, f"Stand, and draw {gun.name}", shots_left(gun)) for item_id, gun in guns.items()]
    retreat = Option(BACK_DOWN, "Back down", "Nobody shoots.", weight=0)
    return guns.get(
        (yield from Choose("answer", f"Will you face {challenger.name}?", [*options, retreat], who=rival.id))
    )


def _judge_circumstances(book: Rulebook, pair: Sequence[Duellist]) -> Procedure[None]:
    most = book.figure("fast-draw-circumstances")
    options = [
        Option("fair", "A fair fight"),
        Option(
            "uneven",
            "Something favours one of them",
            f"The sun, the footing, the whisky: up to {most} either way.",
            weight=0,
        ),
    ]
    if (yield from Choose("ground", "Is it an even match?", options, who=GM)) == "fair":
        return
    amounts = sorted({*range(-(most // STEP) * STEP, most, STEP), -most, most})
    choices = [Option(str(each), signed(each) if each else "None") for each in amounts]
    for duellist in pair:
        title, about = f"Modifier for {duellist.name}", "It counts for the draw and for the shot."
        duellist.circumstances = int(
            (yield from Choose(f"{duellist.key}.modifier", title, choices, help=about, who=GM))
        )
        if duellist.circumstances:
            side = "favours" if duellist.circumstances > 0 else "is against"
            yield Tell(f"The ground {side} {duellist.name}, by {abs(duellist.circumstances)}.")


def _keeps_nerve(challenger: Duellist, rival: Actor[Person]) -> Procedure[bool]:
    options = [
        Option("draw", "Draw!", "Both guns come out."),
        Option(BACK_DOWN, "Back down", "Nobody shoots.", weight=0),
    ]
    answer = yield from Choose("nerve", f"{rival.name} is waiting for your move", options, who=challenger.actor.id)
    return answer == "draw"


def _draw(situation: Situation[Person], pair: Sequence[Duellist]) -> Procedure[list[Attempt]]:
    book, draws = situation.book, []
    for duellist, other in zip(pair, reversed(pair), strict=True):
        chance, title = draw_chance(book, duellist, other.actor), f"{duellist.name} draws"
        roll = roll_under(book, f"{duellist.key}.draw", title, chance, who=duellist.actor.id, about=other.actor.id)
        draws.append((yield from roll))
    for duellist, draw in zip(pair, draws, strict=True):
        if draw.fumbled:
            yield from _mishap(situation, duellist)
        elif not draw.passed:
            yield Tell(f"{duellist.name} fails to draw in time.", Tone.BAD)
    return draws


def _mishap(situation: Situation[Person], duellist: Duellist) -> Procedure[None]:
    book, key, actor = situation.book, f"{duellist.key}.mishap", duellist.actor
    mishap = book[MISHAPS].at((yield from Roll(key, "Mishap", book.dice_of(MISHAPS), who=actor.id)).total)
    yield Tell(f"{actor.name} {mishap.name}.", Tone.DISASTER)
    if mishap.shoots_self:
        spend_shots(situation, actor, duellist.gun, 1)
        rolled = yield from Roll(f"{key}.damage", "Damage", duellist.gun.weapon.damage, who=actor.id)
        result = yield from wound(situation, key, actor, Location.LEG, Derived(rolled.total))
        yield Tell(f"{actor.name}: {result}.")


def _shoot_it_out(situation: Situation[Person], pair: Sequence[Duellist], draws: Sequence[Attempt]) -> Procedure[None]:
    book, distance = situation.book, situation.targets[0].distance
    ready = sorted((place for place in (0, 1) if draws[place].passed), key=lambda place: -draws[place].margin)
    together = len(ready) == 2 and draws[0].margin == draws[1].margin

    def aim(duellist: Duellist) -> Derived:
        chance = at_range(
            book, duellist.gun.weapon, distance, strike_chance(book, duellist.actor.sheet, duellist.gun.weapon)
        )
        return chance.plus(duellist.circumstances, "circumstances")

    # Shots that go off together are both aimed before either lands.
    unhurt = [aim(duellist) for duellist in pair]
    if ready:
        margins = "; ".join(f"{pair[place].name} makes the draw by {draws[place].margin}" for place in ready)
        yield Tell(f"{margins}.", about=tuple(each.actor.id for each in pair))
        yield Tell("Both guns come up at the same instant." if together else f"{pair[ready[0]].name} is the faster.")
    for place in ready:
        firer, target = pair[place], pair[1 - place]
        if together or is_able(book, firer.actor.sheet):
            yield from _take_shot(situation, firer, target, unhurt[place] if together else aim(firer))
        else:
            yield Tell(f"{firer.name} never gets a shot off.")


def _take_shot(situation: Situation[Person], firer: Duellist, target: Duellist, chance: Derived) -> Procedure[None]:
    book, key, weapon = situation.book, f"{firer.key}.shot", firer.gun.weapon
    options = [
        Option("fire", "Fire", f"Strike Chance {max(chance.value, 0)}%."),
        Option("hold", "Hold your fire", weight=0),
    ]
    answer = yield from Choose(f"{key}.choice", f"You have {target.name} in your sights", options, who=firer.actor.id)
    if answer == "hold":
        yield Tell(f"{firer.name} holds fire.")
        return
    spend_shots(situation, firer.actor, firer.gun, 1)
    shot = yield from roll_under(book, key, f"{firer.name} fires", chance, who=firer.actor.id)
    if shot.passed:
        result = yield from land_hit(situation, key, firer.actor, target.actor, weapon, shot)
        yield Tell(f"{firer.name} hits {target.name}: {result}.", shot.tone)
    else:
        yield Tell(f"{firer.name} misses.", Tone.BAD)


def _aftermath(book: Rulebook, actor: Actor[Person], rival: Actor[Person]) -> Outcome:
    title = f"faces {rival.name} in a showdown"
    match [each for each in (actor, rival) if is_able(book, each.sheet)]:
        case [winner]:
            return Outcome(title, f"{winner.name} is left standing", Tone.GOOD if winner is actor else Tone.BAD)
        case []:
            return Outcome(title, "Both are down", Tone.DISASTER)
    return Outcome(title, "Both are still standing")
