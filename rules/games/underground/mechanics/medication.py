"""Daily medication. Its bonus is rolled for the GM alone and kept off the sheet."""

from rules.clock import DAY
from rules.games.underground.data import DRUGS, MEDICATION
from rules.games.underground.mechanics.rolls import STANDARD, Challenge, Side, difficulty, throw
from rules.games.underground.mechanics.scene import Person, Scene
from rules.games.underground.mechanics.skills import MIND_PROBE_DRUG, psychosis
from rules.games.underground.sheet import Chart, Dose, Veteran
from rules.games.underground.vocabulary import Attribute
from rules.inputs import Option, Pick
from rules.procedures import Procedure
from rules.rulebook import Rulebook
from rules.sheets import Item, find

METHOD = Pick(
    "medication",
    "Medication",
    [
        Option("secret", "The GM rolls it each day, in secret"),
        Option("when-needed", "Rolled only when Stress reaches Tolerance"),
    ],
    help="Players never see the bonus. The first method also hides the WILL Challenges that would give it away.",
    default="secret",
)


def is_secret(book: Rulebook) -> bool:
    return book.options.text(METHOD.name) == "secret"


def prescribed(book: Rulebook, sheet: Veteran) -> list[str]:
    own = row.drug if (row := psychosis(book, sheet)) else ""
    return list(dict.fromkeys(filter(None, (own, MIND_PROBE_DRUG if sheet.is_limited_in("mind-probe") else ""))))


def supplies(sheet: Veteran, drug: str) -> list[Item]:
    return [item for item in sheet.gear if item.table == DRUGS.slug and item.row.get("id") == drug and item.quantity]


def due(book: Rulebook, sheet: Veteran) -> list[Item]:
    """A supply of each drug that is needed and has not been taken today."""
    return [
        held[0] for drug in prescribed(book, sheet) if not find(sheet.doses, drug) and (held := supplies(sheet, drug))
    ]


def swallow(sheet: Veteran, supply: Item, now: int) -> None:
    supply.quantity -= 1
    sheet.doses.append(Dose(id=str(supply.row["id"]), name=str(supply.row["name"]), until=now + DAY))


def helping(book: Rulebook, sheet: Veteran) -> Dose | None:
    row = psychosis(book, sheet)
    dose = find(sheet.doses, row.drug) if row else None
    return dose if dose and not dose.spent else None


def known_bonus(book: Rulebook, person: Person) -> int | None:
    """None while today's dose has not been rolled."""
    if not (dose := helping(book, person.sheet)):
        return 0
    chart = person.secrets_as(Chart)
    return chart.bonus if chart.dose_ends == dose.until else None


def bonus(scene: Scene, person: Person) -> Procedure[int]:
    """What today's dose adds to Tolerance, rolled now if it has not been."""
    if (known := known_bonus(scene.book, person)) is not None:
        return known
    dose, will = helping(scene.book, person.sheet), Side.of(scene.book, person, Attribute.WILL)
    assert dose
    challenge = Challenge(scene.key("dose"), will, difficulty(0), results=STANDARD, title=dose.name, secret=True)
    gained = scene.book[MEDICATION][(yield from throw(scene, challenge)).id].value
    with scene.situation.secret_effect(person, f"{dose.name} adds {gained} to Tolerance", Chart) as chart:
        chart.bonus, chart.dose_ends = gained, dose.until
    return gained
