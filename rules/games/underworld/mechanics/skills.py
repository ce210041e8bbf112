"""The skills that a rule calls for by name."""

from rules.games.underworld.data import SKILLS
from rules.games.underworld.rows.play import SkillRow
from rules.rulebook import Rulebook

STREETWISE = "streetwise"
BRIBERY = "bribery"
MEDICAL = "medical"
UNSKILLED = SkillRow(id="any-other-skill", name="Any other skill")


def skill_row(book: Rulebook, skill_id: str) -> SkillRow:
    """A rule or a weapon can still use a skill that the GM has struck from the list."""
    return (
        book[SKILLS].get(skill_id)
        or SKILLS.default.get(skill_id)
        or SkillRow(id=skill_id, name=skill_id.replace("-", " ").capitalize())
    )
