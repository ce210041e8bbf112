"""A game's secret values, shown with Underground's medication."""

import pytest

from campaigns.log.journal import writing
from characters.core.models import Character
from rules.clock import HOUR
from tests.play.moves.ward import Ward
from tests.support.table import head_of, last_entry


@pytest.fixture
def ward(db):
    return Ward()


@pytest.mark.parametrize("take", [Ward.medicate, lambda ward: ward.wait(HOUR)], ids=["by a move", "as time passes"])
def test_the_gm_alone_is_sent_the_dose_and_its_bonus(ward, take):
    take(ward)
    assert ward.secrets["bonus"] == 4
    for_gm, for_player = ward.everything_sent_to(ward.gm), ward.everything_sent_to(ward.player)
    for secret in ("adds 4 to Tolerance", "True Tolerance 12", "Tolerance from medication", "grade A"):
        assert (secret in for_gm, secret in for_player) == (True, False), secret


def test_a_player_is_sent_the_same_whether_or_not_the_dose_holds(db):
    def strained(bonus):
        ward = Ward()
        ward.medicate()
        Character.objects.filter(pk=ward.tess.pk).update(stored_secrets=ward.secrets | {"bonus": bonus})
        ward.strain(9)
        return "WILL at Tolerance" in ward.gm.log, ward.everything_sent_to(ward.player)

    (challenged, weak), (also_challenged, strong) = strained(0), strained(4)
    assert (challenged, also_challenged) == (True, False)
    assert weak == strong


def test_changing_only_a_secret_tells_no_player_to_refresh(ward):
    ward.medicate()
    since = head_of(ward.campaign)
    with writing(ward.gm.member) as journal, journal.editing(Character.objects.get(pk=ward.tess.pk)) as document:
        document.secrets.bonus = 1
    assert (ward.player.streamed(since), ward.tess.uid in ward.gm.streamed(since)) == ("", True)


def test_a_player_can_neither_save_nor_revert_a_secret(ward):
    ward.medicate()
    event = last_entry(ward.campaign).uid
    saved = ward.player.post("sheet_field", ward.tess.uid, path="secrets.bonus", value="4", seen="")
    reverted = ward.player.post("character_revert", ward.tess.uid, path="secrets.bonus", event=event, events=event)
    assert (saved.status_code, reverted.status_code, ward.secrets["bonus"]) == (422, 422, 4)


def test_undoing_a_move_undoes_its_secret(ward):
    ward.medicate()
    ward.gm.post("undo_result", last_entry(ward.campaign).uid)
    assert ward.secrets == {"bonus": 0, "dose_ends": None}
