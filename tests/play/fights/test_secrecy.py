import re
from contextlib import contextmanager

import pytest

from characters.core.models import Status
from characters.roster.actions.joining import set_status
from play.fights.actions import rulings, staging
from tests.play.fights.fighting import RIFLE, shoot
from tests.support.cast import fresh
from tests.support.table import Seated, allow_real_dice, head_of, last_entry, words


def all_that_is_served(who, okafor):
    pages = [who.get("table"), who.get("characters"), who.get("move", okafor.uid, "attack", subject=RIFLE)]
    # Tokens against forgery and double clicks differ on every request.
    return [re.sub(r'\w{64}|name="key" value="[^"]+"', "", page.content.decode()) for page in pages]


@pytest.fixture
def unnoticed(pavel, spectator, okafor, campaign):
    allow_real_dice(campaign)

    @contextmanager
    def block():
        people = (pavel, Seated(spectator))
        before, since = [all_that_is_served(who, okafor) for who in people], head_of(campaign)
        yield
        assert head_of(campaign) > since
        assert [who.streamed(since) for who in people] == ["", ""]
        assert [all_that_is_served(who, okafor) for who in people] == before

    return block


def test_nothing_that_players_receive_changes_until_the_next_visible_turn(ambush, unnoticed, greta, lind, campaign):
    staged, sniper = ambush.staged, ambush.sniper
    with unnoticed():
        staged.end_turn()
        assert "Sniper to act" in words(greta.get("table_part", "turn"))
        assert shoot(greta, sniper, lind).status_code == 204
        assert "Apply to Lind" in greta.log
        staged.undo(2)
        staged.redo(2)
    staged.end_turn()
    assert staged.acting == ["Lind"]


def test_a_hidden_foe_is_nowhere_in_what_players_are_sent(ambush, pavel, okafor, gm):
    ambush.staged.end_turn(4)
    served = all_that_is_served(pavel, okafor)
    staging.end(gm, ambush.staged.uid)
    received = "".join([*served, pavel.log, pavel.streamed()])
    assert not [secret for secret in ("Sniper", "Smugglers", "Lurkers in", ambush.sniper.uid) if secret in received]


def test_whatever_the_gm_does_with_the_hidden_goes_unnoticed(ambush, unnoticed, gm, greta, okafor):
    staged, sniper = ambush.staged, ambush.sniper
    with unnoticed():
        extra, _ = staged.add("drone", 2, hidden=True)
        greta.post("gm_move", "damage", characters=sniper.uid, amount=5)
        greta.check(sniper, "physical", audience="public")
        greta.say("Hold your fire.", voice=sniper.uid)
        rulings.rearrange(gm, staged.uid, sniper.uid, score=50, side="Others", before=okafor.uid)
        rulings.show_figures(gm, staged.uid, sniper.uid)
        rulings.give_turn(gm, staged.uid, sniper.uid)
        set_status(gm, sniper.uid, Status.DEAD)
        rulings.remove(gm, staged.uid, extra.uid)
        staged.undo(6)


def test_preparing_a_fight_goes_unnoticed(staged, unnoticed, greta, lind):
    with unnoticed():
        (guard,) = staged.add("company-guard")
        greta.check(guard, "physical", audience="public")


def test_a_player_who_ends_their_turn_never_waits_for_a_hidden_foe(ambush, pavel, greta):
    pavel.post("end_turn", ambush.staged.uid, turn=ambush.staged.turns.token)
    assert "Lind to act" in words(pavel.get("table_part", "turn"))
    assert "Sniper to act" in words(greta.get("table_part", "turn"))


def test_a_hidden_target_is_refused_like_one_that_never_was(ambush, pavel, okafor):
    def answers(uid):
        attack = pavel.post("move", okafor.uid, "attack", subject=RIFLE, target=uid)
        others = [pavel.post(name, ambush.staged.uid, uid).status_code for name in ("step_in", "roll_initiative")]
        return attack.status_code, attack.content, others

    assert answers(ambush.sniper.uid) == answers("neverexisted")


def test_numbers_leave_no_gap_for_the_hidden(staged, gm, pavel):
    first, second, third = staged.add("drone", 3)
    rulings.hide(gm, staged.uid, second.uid)
    staged.start()
    assert [fresh(each).name for each in (first, second, third)] == ["Drone 1", "Drone B", "Drone 2"]
    assert "2 × Drone" in pavel.log
    rulings.reveal(gm, staged.uid, second.uid)
    assert "Drone 3 appears." in pavel.log


def test_one_in_sight_has_no_number_to_hint_at_more(staged):
    (seen,), _ = staged.add("drone"), staged.add("drone", 2, hidden=True)
    staged.start()
    assert fresh(seen).name == "Drone"


def test_players_see_an_opponents_state_in_words_and_its_figures_if_allowed(duel, gm, greta, pavel, raider, campaign):
    since = head_of(campaign)
    greta.post("gm_move", "damage", characters=raider.uid, amount=40)
    assert '"fight"' in pavel.streamed(since)
    assert f"Raider {fresh(raider).summary.state}" in words(pavel.get("table_part", "party"))
    assert "37/77" not in words(pavel.get("table"))
    rulings.show_figures(gm, duel.uid, raider.uid)
    assert "37/77" in words(pavel.get("table"))


def test_an_opponents_chance_shows_in_its_rolls_only_if_allowed(duel, gm, greta, pavel, raider, lind, campaign):
    duel.end_turn()
    shoot(greta, raider, lind, "90")
    assert "62" not in words(pavel.get("log_entry", last_entry(campaign).uid))
    rulings.show_figures(gm, duel.uid, raider.uid)
    shoot(greta, raider, lind, "90")
    assert "62" in words(pavel.get("log_entry", last_entry(campaign).uid))


def test_an_opponents_ammunition_shows_only_with_its_figures(duel, gm, greta, pavel, raider, lind, campaign):
    duel.end_turn()
    since = head_of(campaign)
    shoot(greta, raider, lind)
    assert "199 left" in greta.log
    assert "9 damage" in pavel.log
    assert "199 left" not in pavel.log + pavel.streamed(since)
    rulings.show_figures(gm, duel.uid, raider.uid)
    shoot(greta, raider, lind)
    assert "198 left" in pavel.log
