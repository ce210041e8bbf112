"""A character in the making, and how it spends its skill points."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from pydantic import JsonValue

from rules.dice import Dice, Die
from rules.games.twurps.mechanics.background import B, for_status, open_skills, ways_of
from rules.games.twurps.mechanics.skills import learn, starting_point
from rules.games.twurps.rows.background import People, Ways
from rules.games.twurps.rows.core import SkillRow
from rules.games.twurps.sheet import Person
from rules.procedures import Allocate, Procedure, Slot
from rules.rulebook import Rulebook
from rules.sheets import Entry, free_id
from rules.tables import TableFile

HANDFUL = 5


@dataclass
class Life:
    book: Rulebook
    sheet: Person
    people: People
    status: str = ""
    common_skills: list[str] = field(default_factory=list)

    @property
    def ways(self) -> Ways:
        return ways_of(self.book, self.people.id)

    def by_status(self, table: TableFile[B]) -> B:
        row = for_status(self.book, table, self.status)
        assert row, "The background's obstacles are checked before creation begins."
        return row

    def learnable(self, skill_ids: Iterable[str]) -> list[SkillRow]:
        """Every skill reaches the sheet through here, so none that the background excludes can."""
        allowed = open_skills(self.book, self.people.id)
        return [allowed[each] for each in dict.fromkeys(skill_ids) if each in allowed]

    def gain(self, skill_id: str, points: int) -> str:
        """Returns the gain in words, or nothing if the skill is excluded."""
        for row in self.learnable([skill_id]):
            learn(self.sheet, row, points)
            return f"{row.name} +{points}"
        return ""

    def remember(self, text: str) -> None:
        self.sheet.past.append(Entry(id=free_id(self.sheet.past, "chapter"), name=text[:120]))

    def study(self, key: str, title: str, skill_ids: Sequence[str], points: int, about: str) -> Procedure[None]:
        """Shares points among skills. List the most useful first, since generated characters favour those."""
        rows = self.learnable(skill_ids)
        slots = [slot for row in rows if (slot := self._slot(row)).high]
        if not (points := min(points, sum(slot.high for slot in slots))):
            return
        advice = partial(_in_handfuls, slots, points)
        shares = yield from Allocate(key, title, slots, points=points, help=about, advice=advice)
        for row in rows:
            if shares.get(row.id):
                learn(self.sheet, row, shares[row.id])

    def _slot(self, row: SkillRow) -> Slot:
        now = starting_point(self.sheet, row)
        room = min(self.book.figure("most-in-a-term"), self.book.figure("highest-starting-skill") - now)
        return Slot(row.id, row.name, 0, max(room, 0), f"Now {now}%")


def _in_handfuls(slots: Sequence[Slot], points: int, dice: Dice) -> JsonValue:
    shares = dict.fromkeys((slot.id for slot in slots), 0)
    while points:
        roomy = [slot for slot in slots if shares[slot.id] < slot.high]
        slot = roomy[min(dice.throw(Die(len(roomy))), dice.throw(Die(len(roomy)))) - 1]
        given = min(HANDFUL, points, slot.high - shares[slot.id])
        shares[slot.id] += given
        points -= given
    return {**shares}
