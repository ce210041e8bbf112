"""A game's secret values, shown with Underground's medication."""

import re

import pytest

from campaigns.core.members import Role
from campaigns.log.journal import writing
from characters.core.models import Character
from play.clock import actions as clock
from play.clock.plans import Interval, plan_for
from play.moves import actions
from play.moves.setups import Intent
from play.state.table import TableState
from rules.clock import HOUR
from tests.cast import make_campaign, make_character, make_member
from tests.rules.games.underground.veterans import catatonic
from tests.table import Seated, head_of, last_entry, words


class Ward:
    """Tess has Tolerance 8, and a WILL that no Challenge will trouble."""

    def __init__(self):
        self.campaign = make_campaign("underground")
        self.gm, self.player = (
            Seated(make_member(self.campaign, "Greta", Role.GM)),
            Seated(make_member(self.campaign, "Pavel")),
        )
        self.tess = make_character(self.player.member, "Tess", sheet=catatonic("clozapine", WILL=99))

    @property
    def secrets(self):
        return Character.objects.get(pk=self.tess.pk).stored_secrets

    def medicate(self):
        actions.make_move(self.player.member, self.tess.uid, Intent(move="medicate"))

    def wait(self, seconds):
        gm, interval = self.gm.member, Interval(seconds)
        gm.campaign.refresh_from_db()
        clock.pass_time(gm, interval, plan_for(TableState(gm.campaign), gm, interval).fingerprint)

    def strain(self, amount):
        actions.make_gm_move(self.gm.member, [self.tess.uid], Intent(move="stress", values={"amount": amount}))

    def everything_sent_to(self, seat):
        pages = [
            *(seat.get(name, self.tess.uid) for name in ("sheet", "sheet_live", "character_history")),
            *(seat.get(name) for name in ("table", "prompts", "characters")),
            seat.get("odds", expression="2d10+@tolerance", character=self.tess.uid),
        ]
        assert {page.status_code for page in pages} == {200}
        sent = "\n".join([*(page.text for page in pages), seat.streamed()])
        return words(re.sub(rf"(?s)<time.*?</time>|\bid: ?\S+|{self.tess.uid}", "", sent))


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
