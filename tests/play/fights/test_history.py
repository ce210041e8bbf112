import re
from contextlib import suppress

from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns.log.journal import writing
from characters.core.models import Status
from characters.roster.actions.joining import set_status
from play.fights.actions import rulings, staging
from play.moves.actions import make_gm_move, make_move
from play.moves.setups import Intent
from play.undo.queries import to_redo, to_undo
from rules.refusal import Refusal
from tests.play.fights.fighting import RIFLE, shoot
from tests.support.cast import fresh
from tests.support.table import last_entry, words


def ammunition_and_wounds(shooter, target):
    return fresh(shooter).sheet.gear[0].charges, fresh(target).sheet.physical.damage


def test_undo_and_redo_go_step_by_step_across_rounds(duel, pavel, greta, okafor, raider, campaign):
    shoot(pavel, okafor, raider)
    greta.post("apply_result", last_entry(campaign).uid)
    duel.end_turn(3)
    later = duel.fight.plan
    duel.undo(3)
    assert (duel.turns.round, duel.acting, duel.gm.campaign.clock) == (1, ["Okafor"], 0)
    assert "Undo: 9 damage to Raider" in words(greta.get("table_part", "party"))
    duel.undo()
    assert ammunition_and_wounds(okafor, raider) == (199, 0)
    duel.undo()
    assert (ammunition_and_wounds(okafor, raider), duel.fight.plan.deeds) == ((200, 0), [])
    assert "at Raider Undone Pavel" in pavel.log
    duel.redo(5)
    assert (ammunition_and_wounds(okafor, raider), duel.fight.plan) == ((199, 9), later)


def test_a_new_step_clears_redo(duel, gm, lind):
    duel.end_turn()
    duel.undo()
    rulings.skip(gm, duel.uid, lind.uid)
    assert to_redo(gm, duel.uid) is None
    duel.undo()
    duel.redo()
    assert (duel.turns.get(lind.uid).done, to_redo(gm, duel.uid)) == (True, None)


def test_undo_on_a_result_agrees_with_the_tracker(duel, gm, pavel, greta, okafor, raider, campaign):
    shoot(pavel, okafor, raider)
    shot = last_entry(campaign)
    greta.post("apply_result", shot.uid)
    duel.end_turn(3)
    greta.post("undo_result", shot.uid)
    assert (ammunition_and_wounds(okafor, raider), duel.turns.round) == ((200, 0), 2)
    assert to_redo(gm, duel.uid).uid == shot.uid
    greta.post("redo_result", shot.uid)
    duel.redo()
    assert (ammunition_and_wounds(okafor, raider), to_redo(gm, duel.uid)) == ((199, 9), None)


def test_a_stale_page_undoes_nothing_else(duel, gm, greta):
    duel.end_turn(2)
    offered = to_undo(gm, duel.uid).uid
    assert [greta.post("fight_undo", duel.uid, step=offered).status_code for _ in range(2)] == [204, 422]
    assert duel.acting == ["Raider"]


def test_undo_keeps_an_unrelated_edit(duel, greta, player, okafor):
    greta.post("gm_move", "damage", characters=okafor.uid, amount=10)
    greta.post("gm_move", "add-condition", characters=okafor.uid, condition="burning")
    with writing(player) as journal, journal.editing(fresh(okafor)) as document:
        document.sheet.money, document.sheet.physical.damage = 5, 12
    assert fresh(okafor).sheet.conditions
    duel.undo(2)
    sheet = fresh(okafor).sheet
    assert (sheet.money, sheet.physical.damage, sheet.conditions) == (5, 2, [])


def test_undo_leaves_a_value_changed_by_hand_says_so_and_goes_on(duel, gm, greta, player, okafor, lind):
    duel.end_turn()
    greta.post("gm_move", "damage", characters=[okafor.uid, lind.uid], amount=10)
    with writing(player) as journal, journal.editing(fresh(okafor)) as document:
        document.sheet.physical.damage = 4

    def wounds():
        return [fresh(each).sheet.physical.damage for each in (okafor, lind)]

    undone = greta.post("fight_undo", duel.uid, step=to_undo(gm, duel.uid).uid)
    assert re.search("changed since: Okafor.*Physical", undone["HX-Trigger"])
    assert wounds() == [4, 0]
    duel.undo()
    assert duel.acting == ["Okafor"]
    duel.redo(2)
    assert (wounds(), duel.acting) == ([4, 10], ["Raider"])


def test_undo_and_redo_go_on_past_a_weapon_that_has_left_the_sheet(duel, pavel, player, okafor, raider):
    shoot(pavel, okafor, raider)
    shoot(pavel, okafor, raider)
    duel.undo()
    with writing(player) as journal, journal.editing(fresh(okafor)) as document:
        document.sheet.gear = []
    duel.redo()
    assert len(duel.fight.plan.deeds) == 2
    duel.undo(2)
    assert (duel.fight.plan.deeds, fresh(okafor).sheet.gear) == ([], [])


def test_a_death_that_ended_the_round_is_undone_and_redone_whole(duel, gm, lind):
    duel.end_turn(2)
    set_status(gm, lind.uid, Status.DEAD)
    later = duel.fight.plan
    duel.undo()
    assert (fresh(lind).status, duel.acting, duel.turns.round) == (Status.ACTIVE, ["Lind"], 1)
    duel.redo()
    assert (fresh(lind).status, duel.fight.plan, later.turns.round) == (Status.DEAD, later, 2)


def test_the_end_of_a_fight_can_be_undone(duel, gm):
    staging.end(gm, duel.uid)
    duel.undo()
    assert (duel.fight.plan.running, duel.acting) == (True, ["Okafor"])


def test_a_players_private_roll_is_never_named_on_the_undo_button(duel, gm, pavel, okafor, raider):
    before = to_undo(gm, duel.uid)
    shoot(pavel, okafor, raider, "90", audience="private")
    assert to_undo(gm, duel.uid) == before


def commands(staged, gm):
    def shot(uid):
        make_move(gm, uid, Intent(move="attack", subject=RIFLE, targets=((staged.turns.combatants[0].id, None),)))

    return {
        "end": lambda uid: staged.end_turn(2),
        "add": lambda uid: staged.add("drone", 2, hidden=True),
        "shoot": shot,
        "hurt": lambda uid: make_gm_move(gm, [uid], Intent(move="damage", values={"amount": 40})),
        "burn": lambda uid: make_gm_move(gm, [uid], Intent(move="add-condition", values={"condition": "burning"})),
        "kill": lambda uid: set_status(gm, uid, Status.DEAD),
        "reveal": lambda uid: rulings.reveal(gm, staged.uid, uid),
        "remove": lambda uid: rulings.remove(gm, staged.uid, uid),
        "hurry": lambda uid: rulings.rearrange(gm, staged.uid, uid, score=20),
    }


KINDS = st.sampled_from(["end", "end", "add", "shoot", "hurt", "burn", "kill", "reveal", "remove", "hurry"])


@settings(max_examples=8, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(run=st.lists(st.tuples(KINDS, st.integers(0, 9)), min_size=8, max_size=12))
def test_undoing_any_run_of_commands_restores_the_start(duel, gm, run):
    def everything():
        fight = duel.fight
        return fight.plan, gm.campaign.clock, {uid: each.document() for uid, each in fight.characters.items()}

    with transaction.atomic():
        start, last_before = everything(), to_undo(gm, duel.uid)
        for kind, place in run:
            if cast := duel.turns.combatants:
                with suppress(Refusal):
                    commands(duel, gm)[kind](cast[place % len(cast)].id)
        while to_undo(gm, duel.uid) != last_before:
            duel.undo()
        assert everything() == start
        transaction.set_rollback(True)
