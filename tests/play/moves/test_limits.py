"""Undo, Redo and Revert never reach a state that play could not."""

import pytest

from campaigns.core.members import Role
from play.moves import actions
from play.moves.setups import Intent
from play.results import actions as results
from play.undo.actions import retrace_fight
from play.undo.queries import to_undo
from rules.dice import SeededDice
from rules.refusal import Refusal
from rules.simulation.generation import generate
from tests.play.fights.fighting import RIFLE, Staged, shoot
from tests.rules.games.bughunters.squad import trooper
from tests.support.books import every_game_with_guns
from tests.support.cast import fresh, make_campaign, make_character, make_member
from tests.support.changes import edit, set_to
from tests.support.table import Seated, last_entry, words


def revert(seat, character, change, **more):
    return seat.post("character_revert", character.uid, path=change.path, events=change.event.uid, **more)


def test_a_shot_is_not_undone_into_a_magazine_that_was_reloaded(pavel, greta, lind, campaign):
    rifleman = make_character(pavel.member, sheet=trooper(RIFLE))
    shoot(pavel, rifleman, lind)
    shot = last_entry(campaign)
    pavel.post("move", rifleman.uid, "reload", subject=RIFLE)
    reload = last_entry(campaign)
    refusal = "That would leave Okafor with 201 in the Assault Rifle, which holds 200. Take back the later change first"
    assert refusal in words(greta.post("undo_result", shot.uid))
    assert refusal in words(revert(pavel, rifleman, shot.changes.get()))
    assert (fresh(rifleman).sheet.gear[0].charges, fresh(shot).undone) == (200, False)
    assert [greta.post("undo_result", each.uid).status_code for each in (reload, shot)] == [204, 204]
    assert refusal in words(greta.post("redo_result", reload.uid))
    assert fresh(rifleman).sheet.gear[0].charges == 200


@every_game_with_guns
def test_no_game_lets_a_revert_overfill_a_weapon(db, slug):
    player = make_member(make_campaign(slug), "Pavel")
    game, book = player.campaign.game, player.campaign.rulebook
    gun = next(item for item in game.stock(book, "gear") if game.capacity(item) > 1)
    armed = make_character(player, sheet=game.blank(book).model_copy(update={"gear": [gun]}))
    fired = edit(player, armed, lambda sheet: setattr(sheet.gear[0], "charges", gun.charges - 1))
    edit(player, armed, lambda sheet: setattr(sheet.gear[0], "charges", gun.charges))
    assert f"which holds {gun.charges:,}" in words(revert(Seated(player), armed, fired))


def test_the_trackers_undo_leaves_a_refilled_magazine_alone(gm, pavel, lind):
    rifleman = make_character(pavel.member, sheet=trooper(RIFLE))
    staged = Staged(gm).start(rifleman, lind)
    shoot(pavel, rifleman, lind)
    edit(gm, rifleman, lambda sheet: setattr(sheet.gear[0], "charges", 200))
    left_alone = retrace_fight(gm, staged.uid, to_undo(gm, staged.uid).uid, back=True)
    assert (left_alone, fresh(rifleman).sheet.gear[0].charges) == (["Okafor’s Gear › Assault Rifle › Charges"], 200)


def test_money_that_has_been_spent_is_not_taken_back(pavel, player, okafor):
    edit(player, okafor, set_to("money", 0))
    gained = edit(player, okafor, set_to("money", 200))
    edit(player, okafor, set_to("money", 0))
    assert "That would leave Okafor 200 BUCs in debt." in words(revert(pavel, okafor, gained))
    assert fresh(okafor).sheet.money == 0


def test_a_debt_that_was_written_down_can_be_gone_back_to(pavel, player, okafor):
    edit(player, okafor, set_to("money", -200))
    assert revert(pavel, okafor, edit(player, okafor, set_to("money", 50))).status_code == 204
    assert fresh(okafor).sheet.money == -200


def test_a_point_that_has_been_spent_is_refused_in_plain_words(db):
    player = make_member(make_campaign("underground"), "Pavel")
    tess = make_character(player, sheet=player.campaign.game.blank(player.campaign.rulebook))
    gained = edit(player, tess, set_to("karma", 2))
    edit(player, tess, set_to("karma", 0))
    assert words(revert(Seated(player), tess, gained)) == (
        "That would take Karma below 0. Take back the later change first, or edit it by hand."
    )


def test_damage_that_has_been_healed_is_not_undone_past_a_full_track(db):
    gm = make_member(make_campaign("freeform"), "Greta", Role.GM)
    hero = make_character(gm, sheet=generate(gm.campaign.rulebook, SeededDice(1)).sheet)
    actions.make_gm_move(gm, [hero.uid], Intent(move="damage", values={"amount": "2"}))
    blow = last_entry(gm.campaign)
    actions.make_gm_move(gm, [hero.uid], Intent(move="heal"))
    with pytest.raises(Refusal, match=r"That would leave Okafor with .* at \d+ of \d+"):
        results.undo(gm, blow.uid)


def test_undoing_a_revealed_result_marks_the_copy_that_the_table_saw(pavel, greta, odile, lind, campaign):
    shoot(pavel, make_character(pavel.member, sheet=trooper(RIFLE)), lind, audience="gm")
    shot = last_entry(campaign)
    greta.post("log_reveal", shot.uid)
    greta.post("undo_result", shot.uid)
    assert "Undone" in odile.log
    greta.post("redo_result", shot.uid)
    assert "Undone" not in odile.log
