"""Who follows a move while it waits, shown with a showdown."""

import pytest

from campaigns.log.models import Audience
from play.fights.actions import joining
from play.fights.actions.joining import Entrance
from play.moves import actions
from play.moves.prompts import waiting_for
from play.moves.setups import Intent
from rules.game import Created
from rules.refusal import Refusal
from tests.play.fights.fighting import Staged
from tests.rules.games.twurps.posse import WEST, person
from tests.support.cast import make_campaign, make_character
from tests.support.systems import switch_game


@pytest.fixture
def campaign(db):
    return make_campaign("twurps", setting="wild-west")


def call_out(member, challenger, rival, audience=Audience.TABLE):
    gun = challenger.sheet.gear[0].id
    intent = Intent(move="showdown", subject=gun, targets=((rival.uid, None),), audience=audience)
    actions.make_move(member, challenger.uid, intent)


@pytest.mark.parametrize(("audience", "seen"), [(Audience.TABLE, [("Dixon", None, False)]), (Audience.GM, [])])
def test_onlookers_follow_only_an_open_showdown_and_have_no_say(player, other_player, spectator, audience, seen):
    beckett = make_character(player, "Beckett", sheet=person(WEST, "peacemaker"))
    call_out(player, beckett, make_character(other_player, "Dixon", sheet=person(WEST, "peacemaker")), audience)
    assert [(each.name, each.prompt, each.may_cancel) for each in waiting_for(spectator)] == seen


def test_nobody_follows_a_showdown_with_a_hidden_challenger(gm, player):
    beckett, staged = make_character(player, "Beckett", sheet=person(WEST, "peacemaker")), Staged(gm)
    [lurker] = joining.add_extras(gm, staged.uid, Created("Lurker", person(WEST, "peacemaker")), Entrance(hidden=True))
    staged.start(lurker, beckett)
    call_out(gm, lurker, beckett)
    assert (len(waiting_for(gm)), waiting_for(player)) == (1, [])


def test_a_move_that_the_setting_does_without_cannot_be_made_from_a_stale_page(campaign, player, other_player):
    beckett = make_character(player, "Beckett", sheet=person(WEST, "peacemaker"))
    dixon = make_character(other_player, "Dixon", sheet=person(WEST, "peacemaker"))
    switch_game(campaign, "twurps", "fantasy")
    with pytest.raises(Refusal, match="is not in use in this campaign"):
        call_out(player, beckett, dixon)
