"""Making a veteran, from the firm's budget to the discharge papers."""

from fractions import Fraction

from rules.dice import whole_percent
from rules.game import Created, Lost
from rules.games.underground.creation import advice, careers, recruiting, surgery
from rules.games.underground.creation.enhancements import Clinic, design
from rules.games.underground.data import ARCHETYPES, COUNSELORS, ENHANCEMENTS, SURGEONS, suggestions
from rules.games.underground.mechanics import enhancements, medication, odds
from rules.games.underground.mechanics.equipment import DOLLARS, issue, least_strength, stores
from rules.games.underground.mechanics.skills import attribute, psychosis, resting_tolerance
from rules.games.underground.rows import Archetype, Specialist
from rules.games.underground.sheet import Veteran
from rules.games.underground.vocabulary import Attribute, plain
from rules.inputs import Option
from rules.procedures import Allocate, Choose, ChooseSeveral, Notch, Procedure, Review, Slot, Stage, Tell, Write
from rules.rulebook import Rulebook
from rules.tables import Table
from rules.wares import Ware

SECTIONS = ("Budget", "Recruiting", "Enhancements", "Surgery", careers.SECTION, "Discharge")


def create(book: Rulebook) -> Procedure[Created[Veteran] | Lost]:
    sheet = Veteran()
    yield from Stage("Budget", sheet)
    archetype = yield from _choose_archetype(book, sheet)
    clinic = yield from _hire_clinic(book)
    recruitment, genetics = yield from _split_budget(book, clinic)

    yield from Stage("Recruiting", sheet)
    recruitment += yield from recruiting.take_vows(book, sheet, archetype)
    recruitment = yield from recruiting.buy_attributes(book, sheet, archetype, recruitment)
    yield from recruiting.buy_skills(book, sheet, archetype, recruitment)

    yield from Stage("Enhancements", sheet)
    yield from design(book, sheet, archetype, clinic, genetics)
    yield from Stage("Surgery", sheet)
    yield from surgery.operate(book, sheet, clinic)
    yield from Stage("Surgery", sheet, "Reconditioning")
    yield from surgery.recondition(book, sheet, clinic)
    if (tolerance := resting_tolerance(sheet).value) < 0:
        text = f"Tolerance came to {plain(tolerance)}. Start again, with fewer continuous Units or a better counselor."
        return Lost("The recruit’s mind gives way", text)
    yield from _diagnose(book, sheet)

    yield from careers.Career(book, sheet).serve()
    yield from Stage("Discharge", sheet)
    yield from _buy_gear(book, sheet, archetype)
    name = yield from Write("name", "What do they call you?", suggestions=suggestions(book, "names"))
    return Created(name, sheet)


def _choose_archetype(book: Rulebook, sheet: Veteran) -> Procedure[Archetype]:
    options = [
        Option(row.id, row.name, f"{row.about} {DOLLARS.show(row.income)} a month; base Tolerance {row.tolerance}.")
        for row in book[ARCHETYPES]
    ]
    explained = "Your life after the war. It comes first because it sets how much enhancement your mind can bear."
    row = book[ARCHETYPES][(yield from Choose("archetype", "Choose an archetype", options, help=explained))]
    sheet.archetype, sheet.income, sheet.base_tolerance = row.name, row.income, row.tolerance
    return row


def _hire_clinic(book: Rulebook) -> Procedure[Clinic]:
    budget = f"Your firm has {DOLLARS.show(book.figure('budget'))} to spend on you."
    surgeon = yield from _hire(
        book,
        "surgeon",
        book[SURGEONS],
        "surgery",
        f"{budget} Surgery is graded from A to F, and a better grade makes each enhancement stronger.",
    )
    counselor = yield from _hire(
        book,
        "counselor",
        book[COUNSELORS],
        "reconditioning",
        "Enhancements bring Stress, and too much Stress brings on a psychosis. A better grade takes more of it off.",
    )
    return Clinic(surgeon, counselor)


def _hire(book: Rulebook, role: str, table: Table[Specialist], task: str, explained: str) -> Procedure[Specialist]:
    def option(row: Specialist) -> Option:
        chance = whole_percent(sum(odds.grade_chances(book, row.skill - book.figure(task))[2:], start=Fraction()))
        return Option(
            row.id, row.name, f"{DOLLARS.show(row.price)}. Skill {row.skill}: a C or better {chance} of the time."
        )

    fair = [row for row in table if row.price * 10 <= book.figure("budget")] or [min(table, key=lambda row: row.price)]
    advised = max(fair, key=lambda row: row.skill).id
    options = [option(row) for row in table]
    return table[(yield from Choose(role, f"Hire a {role}", options, help=explained, advice=lambda _: advised))]


def spare_points(book: Rulebook, fees: int) -> int:
    return (book.figure("budget") - fees) // max(book.figure("step"), 1)


def cheapest_enhancement(book: Rulebook) -> int:
    return min(enhancements.cost(book, row, 1) for row in book[ENHANCEMENTS])


def _split_budget(book: Rulebook, clinic: Clinic) -> Procedure[tuple[int, int]]:
    points, least = spare_points(book, clinic.surgeon.price + clinic.counselor.price), cheapest_enhancement(book)
    even = {"recruiting": min(points // 2, points - least), "design": max(points - points // 2, least)}
    step = book.figure("step")

    def slot(name: str, label: str, low: int, high: int, detail: str) -> Slot:
        notches = [Notch(each, note=DOLLARS.show(each * step)) for each in range(low, high + 1)]
        return Slot(name, label, low, high, detail, even[name], notches)

    slots = [
        slot("recruiting", "Recruiting", 0, points - least, "Recruitment Points buy attributes and skills."),
        slot("design", "Genetic design", least, points, "Enhancement Points buy enhancements."),
    ]
    title = f"Split the other {DOLLARS.show(points * step)}"
    explained = f"Each point is {DOLLARS.show(step)}. An even split makes a well-rounded veteran."
    shares = yield from Allocate("split", title, slots, points=points, help=explained, advice=lambda _: {**even})
    return shares["recruiting"], shares["design"]


def _diagnose(book: Rulebook, sheet: Veteran) -> Procedure[None]:
    row = psychosis(book, sheet)
    yield from Tell(
        f"Tolerance {resting_tolerance(sheet).value}." + (f" Under Stress: {row.name}. {row.about}" if row else "")
    )
    yield from Review("diagnosis", "You wake up boosted")
    if row and row.id == "multiple-personality":
        egos, explained = suggestions(book, "alter-egos"), "Usually your opposite. They take over in an episode."
        sheet.alter_ego = yield from Write("alter-ego", "Who is your alter ego?", suggestions=egos, help=explained)


def _buy_gear(book: Rulebook, sheet: Veteran, archetype: Archetype) -> Procedure[None]:
    wares = [ware for ware in stores(book) if not ware.item.id.endswith("-pharmacy")]
    options = [
        Option(
            ware.item.id, ware.item.name, ware.detail, group=ware.group, cost=ware.price, barred=_bar(book, sheet, ware)
        )
        for ware in wares
    ]
    needed = [*medication.prescribed(book, sheet), *filter(None, (each.power.needs for each in sheet.enhancements))]
    needed += ["speech-device"] * sheet.is_limited_in("sonic-discharge")
    ticked = "Your medication is ticked already. " if medication.prescribed(book, sheet) else ""
    chosen = yield from ChooseSeveral(
        "gear",
        "Buy gear",
        options,
        least=0,
        most=len(options),
        budget=sheet.money,
        ticked=tuple(needed),
        help=f"Prices are in dollars. {ticked}You keep what you do not spend.",
        advice=lambda _: advice.pick(options, [*needed, *archetype.gear], sheet.money),
    )
    issue(book, sheet, chosen)
    sheet.money -= sum(ware.price for ware in wares if ware.item.id in chosen)


def _bar(book: Rulebook, sheet: Veteran, ware: Ware) -> str:
    if ware.group == "Armour" and sheet.enhancement("gills"):
        return "Gills rule out body armour."
    least, strength = least_strength(ware.item), attribute(book, sheet, Attribute.STR).value
    if least is not None and strength < least:
        return f"It needs STR {plain(least)}, and you have {plain(strength)}."
    return ""
