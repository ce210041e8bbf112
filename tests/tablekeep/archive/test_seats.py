import pytest

from campaigns.models import Answer, Member
from lore.recaps.actions import jot
from lore.wiki.actions import editing as wiki
from lore.wiki.content import Content
from play.chat.actions import save_roll
from tests.support.cast import fresh, make_character, make_member
from tests.support.table import Seated, words


@pytest.fixture
def seat(campaign):
    return Member.objects.create(campaign=campaign, name="Pavel", role="gm")


def test_the_members_page_offers_a_gm_each_empty_seat_with_its_namesake_chosen(gm, seat, player, other_player):
    make_character(seat, "Okafor")
    page = Seated(gm).get("members")
    assert "Pavel GM · Okafor" in words(page)
    assert f'value="{player.uid}" selected' in page.text
    assert f'value="{other_player.uid}" selected' not in page.text
    assert "Seats to hand back" not in Seated(player).get("members").text


def test_someone_who_takes_a_seat_keeps_their_role_and_all_that_they_did_meanwhile(gm, seat, player):
    old, new = make_character(seat, "Okafor", borrower=player), make_character(player, "Stand-in")
    page = wiki.create(gm, Content("Letter", "For you"), wiki.Sharing("chosen", [seat.uid, player.uid]))
    late = wiki.create(gm, Content("Postscript"), wiki.Sharing("chosen", [player.uid]))
    evening = gm.campaign.evening_set.create(zone="UTC", minutes=60, starts_at=gm.joined_at, ends_at=gm.joined_at)
    for member, reply in ((seat, "no"), (player, "yes")):
        gm.campaign.answer_set.create(evening=evening, member=member, reply=reply, given_for=gm.joined_at)
    jot(player, "A pumpkin", private=True)
    assert "A <mark>pumpkin" in Seated(player).get("search", q="pumpkin").text

    assert Seated(gm).post("seat_hand_back", seat.uid, to=player.uid).status_code == 204
    taken = Member.objects.get(user=player.user)
    assert (taken.uid, taken.role) == (seat.uid, "player")
    assert [(fresh(each).owner, fresh(each).borrower) for each in (old, new)] == [(taken, None)] * 2
    assert (Answer.objects.get().reply, page.readers.get().member) == ("yes", taken)
    assert late.revisions.get().was_open_to(taken)
    assert "A <mark>pumpkin" in Seated(taken).get("search", q="pumpkin").text
    assert "Pavel takes their old seat." in Seated(taken).log


def test_of_two_saved_rolls_with_one_name_the_newer_stays_and_can_be_saved_again(gm, seat, player):
    for member, name, expression in ((seat, "Stab", "d4"), (seat, "Shoot", "d8"), (player, "Stab", "d6")):
        gm.campaign.savedroll_set.create(member=member, name=name, expression=expression)
    Seated(gm).post("seat_hand_back", seat.uid, to=player.uid)
    assert list(seat.saved_rolls.values_list("name", "expression")) == [("Shoot", "d8"), ("Stab", "d6")]
    save_roll(fresh(seat), "Stab", "d10")
    assert seat.saved_rolls.get(name="Stab").expression == "d10"


def test_only_an_empty_seat_goes_and_only_to_someone_else_who_is_here(gm, seat, player, other_player, outsider):
    gone = make_member(gm.campaign, "Gone")
    Seated(gone).post("member_leave")
    for nobody in ("", gm.uid, outsider.uid, gone.uid, seat.uid):
        assert "Choose someone" in words(Seated(gm).post("seat_hand_back", seat.uid, to=nobody))
    assert "already has this seat" in words(Seated(gm).post("seat_hand_back", player.uid, to=other_player.uid))
    assert fresh(seat).user is None
