"""What was stored before its spelling was refused still opens, and rolls as it did."""

import pytest
from pydantic import ValidationError

from campaigns.core.stored_tables import stored_form, table_of
from rules.games.freeform.data import LAYOUT
from rules.games.twurps.data import WEAPONS
from rules.games.twurps.rows.background import Weapon
from rules.layouts.faults import faults_in

CLUB = {"id": "club", "name": "Club", "skill": "brawling", "damage": "1d8 crushing + 3"}


def test_a_house_weapon_opens():
    table = table_of(WEAPONS, "fantasy", {"rows": [CLUB]})
    assert stored_form(table)["rows"][0]["damage"] == "1d8 # crushing + 3"


def test_the_same_weapon_is_refused_with_offers_when_typed():
    with pytest.raises(ValidationError, match=r"Write 1d8\[crushing\]\+3"):
        Weapon.model_validate(CLUB)


def test_a_layout_opens():
    luck = {"id": "luck", "name": "Luck", "kind": "number", "formula": "d66"}
    rows = table_of(LAYOUT, "story", {"rows": [luck]}).rows
    assert (rows[0].formula, faults_in(rows)) == ("1d66", [])
