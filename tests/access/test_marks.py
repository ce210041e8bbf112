"""Wherever a GM can type the %% marks, they either hide the words or are refused."""

from django.urls import reverse

from campaigns.core.campaigns import Campaign
from tests.access.fields import OTHERS
from tests.access.planting import Planted
from tests.access.walking import Walker, first
from tests.characters.editing import edit
from tests.support.cast import client_of, fresh, make_character
from tests.support.programs import Program, fault
from tests.support.table import Seated, words

TYPED = "Kind %%MARKER%%"


def test_no_field_of_any_form_carries_marked_words_to_a_player(gm, player, other_player):
    Planted(gm, player, other_player)
    greta, pavel = Walker(gm), Walker(player)
    assert len(list(greta.walk(method="POST", pick=first, data=dict.fromkeys(OTHERS - {"key"}, TYPED)))) > 100
    assert [page.address for page in [*pavel.walk(pick=first), pavel.stream()] if "MARKER" in page.text] == []


def test_chat_and_sheets_refuse_a_gms_marks_and_take_a_players(gm, player):
    okafor, greta = make_character(player), Seated(gm)
    for sent in (greta.say(TYPED), greta.post("sheet_field", okafor.uid, path="notes", value=TYPED, seen="")):
        assert (sent.status_code, "marks hide nothing here" in words(sent)) == (422, True)
    edit(gm, okafor, "gm_notes", TYPED)
    assert (fresh(okafor).notes, fresh(okafor).gm_notes) == ("", TYPED)
    Seated(player).say("100%% sure")
    assert "100%% sure" in greta.log


def test_the_api_refuses_them_too_but_lets_a_gm_take_a_players_out(gm, player):
    okafor = make_character(player, notes="100%% sure")

    def change(after):
        changes = [{"path": "notes", "before": "100%% sure", "after": after}]
        return Program(gm).patch(f"characters/{okafor.uid}", {"changes": changes})

    assert fault(change(TYPED)) == (422, "refused", "after")
    assert change("Sure").status_code == 200


def test_a_plain_form_that_is_refused_keeps_what_was_typed(gm):
    page = client_of(gm).post(reverse("campaign_new"), {"name": TYPED, "game": "freeform"}).text
    assert f'<textarea name="name">{TYPED}</textarea>' in page
    assert 'name="game" value="freeform"' in page
    assert Campaign.objects.count() == 1
