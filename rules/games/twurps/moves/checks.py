"""Checks and opposed rolls."""

from collections.abc import Sequence

from rules.dice import whole_percent
from rules.games.twurps.data import DIFFICULTIES, uses
from rules.games.twurps.mechanics import zero_g
from rules.games.twurps.mechanics.background import open_skills, skill_row
from rules.games.twurps.mechanics.rolls import foresee, likelihood_of_beating, roll_under
from rules.games.twurps.mechanics.skills import STAT, ability, hindered, stats_of
from rules.games.twurps.mechanics.wounds import is_tumbling, require_able, require_steady
from rules.games.twurps.rows.core import Adjustment, SkillKind
from rules.games.twurps.sheet import Person
from rules.games.twurps.vocabulary import Stat
from rules.inputs import Input, Number, Option, Pick, Values
from rules.moves import Aim, Forecast, Move, Offer, Outcome, Situation, Use
from rules.procedures import Procedure, Tell, Tone
from rules.rulebook import Rulebook
from rules.sheets import Derived
from rules.tables import TableFile
from rules.text.words import signed

CONTROL = Offer("zero-g.control", "Control", "Zero-G")
OTHER = "Other skills"
SAME = "the.same"
MODIFIER = Number("modifier", "Other modifier", low=-200, high=200)


def adjustment_input(book: Rulebook, table: TableFile[Adjustment], name: str) -> Pick:
    rows = book[table].rows
    options = [Option(row.id, row.name + (f" ({signed(row.modifier)})" if row.modifier else "")) for row in rows]
    return Pick(name, book[table].title, options, default=min(rows, key=lambda row: abs(row.modifier)).id)


def adjusted(book: Rulebook, table: TableFile[Adjustment], name: str, values: Values, chance: Derived) -> Derived:
    row = book[table][values.text(name)]
    return chance.plus(row.modifier, row.name.lower()).plus(values.number("modifier"), "modifier")


def kind_of(book: Rulebook, skill_id: str) -> str:
    row = skill_row(book, skill_id)
    return row.kind.label if row else OTHER


def by_kind(offers: Sequence[Offer]) -> list[Offer]:
    order = [*(kind.label for kind in SkillKind), OTHER]
    return sorted(offers, key=lambda offer: (order.index(offer.group), offer.label))


def own_abilities(book: Rulebook, sheet: Person) -> list[Offer]:
    skills = by_kind([Offer(skill.id, skill.name, kind_of(book, skill.id)) for skill in sheet.skills])
    return [*skills, *(Offer(STAT + stat, name, "Stats") for stat, (name, _) in stats_of(sheet).items())]


def every_ability(book: Rulebook) -> list[Offer]:
    skills = by_kind([Offer(row.id, row.name, row.kind.label) for row in open_skills(book).values()])
    return [*skills, *(Offer(STAT + stat, stat.label, "Stats") for stat in Stat)]


def _chance(situation: Situation[Person], subject: str) -> tuple[str, Derived]:
    book, sheet = situation.book, situation.actor.sheet
    name, bare = (
        (CONTROL.label, zero_g.control(book, sheet)) if subject == CONTROL.subject else ability(book, sheet, subject)
    )
    return name, adjusted(book, DIFFICULTIES, "difficulty", situation.values, hindered(book, sheet, bare))


class Check(Move[Person]):
    slug = "check"
    title = "Check"
    use = Use.CHECK

    def offers(self, book: Rulebook, sheet: Person) -> Sequence[Offer]:
        return [*[CONTROL] * zero_g.is_weightless(book, sheet), *own_abilities(book, sheet)]

    def subjects(self, book: Rulebook) -> Sequence[Offer]:
        return [*every_ability(book), *[CONTROL] * uses(book, "zero-g")]

    def inputs(self, book: Rulebook, sheet: Person, subject: str) -> Sequence[Input]:
        return [adjustment_input(book, DIFFICULTIES, "difficulty"), MODIFIER]

    def forecast(self, situation: Situation[Person]) -> Forecast:
        return foresee(_chance(situation, situation.subject)[1])

    def play(self, situation: Situation[Person]) -> Procedure[Outcome]:
        book, actor = situation.book, situation.actor
        name, chance = _chance(situation, situation.subject)
        steadying = situation.subject == CONTROL.subject and zero_g.is_weightless(book, actor.sheet)
        if steadying:
            require_able(situation)
            again = situation.turn and is_tumbling(actor.sheet)
            situation.require(not again, f"{actor.name} rolls to regain control when the next round begins.")
        elif not situation.subject.startswith(STAT):
            # Even someone who is down may be asked to hold on, or to stay awake.
            require_steady(situation)
        attempt = yield from roll_under(book, "check", name, chance)
        if steadying:
            zero_g.set_control(situation, actor, kept=attempt.passed)
        return Outcome(f"checks {name}", attempt.label, attempt.tone)


class Oppose(Move[Person]):
    slug = "oppose"
    title = "Opposed roll"
    use = Use.FREE
    fixed_aim = Aim(label="Against")

    def inputs(self, book: Rulebook, sheet: Person, subject: str) -> Sequence[Input]:
        general = every_ability(book)
        own = own_abilities(book, sheet)
        known = {offer.subject for offer in own}
        untrained = [Offer(each.subject, each.label, "Untrained") for each in general if each.subject not in known]
        return [
            Pick("mine", "You use", [each.option for each in (*own, *untrained)]),
            Pick("theirs", "They use", [Option(SAME, "The same"), *(each.option for each in general)], default=SAME),
            adjustment_input(book, DIFFICULTIES, "difficulty"),
            MODIFIER,
        ]

    def forecast(self, situation: Situation[Person]) -> Forecast:
        _, mine = _chance(situation, situation.values.text("mine"))
        if not situation.targets:
            return foresee(mine)
        _, theirs = _resistance(situation)
        chance = likelihood_of_beating(mine.value, theirs.value)
        return Forecast(
            chance, whole_percent(chance), f"{mine.breakdown} against {theirs.breakdown}", situation.targets[0].id
        )

    def play(self, situation: Situation[Person]) -> Procedure[Outcome]:
        book, actor, rival = situation.book, situation.actor, situation.targets[0]
        require_steady(situation)
        name, chance = _chance(situation, situation.values.text("mine"))
        rival_name, rival_chance = _resistance(situation)
        mine = yield from roll_under(book, "mine", name, chance)
        theirs = yield from roll_under(book, "theirs", f"{rival.name}: {rival_name}", rival_chance, who=rival.id)
        for who, attempt in ((actor, mine), (rival, theirs)):
            yield Tell(f"{who.name} {f'makes it by {attempt.margin}' if attempt.passed else 'fails'}.", about=who.id)
        title = f"pits {name} against {rival.name}"
        if mine.beats(theirs):
            return Outcome(title, f"{actor.name} wins", mine.tone)
        return Outcome(title, f"{rival.name} wins", Tone.BAD) if theirs.beats(mine) else Outcome(title, "Neither wins")


def _resistance(situation: Situation[Person]) -> tuple[str, Derived]:
    book, values, rival = situation.book, situation.values, situation.targets[0].sheet
    name, bare = ability(book, rival, values.text("mine" if values.text("theirs") == SAME else "theirs"))
    return name, hindered(book, rival, bare)
