"""Foes on the map before, during and after a fight."""

import pytest

from campaigns.log.journal import writing
from characters.core.models import Character, Status
from characters.roster.actions import deleting
from play.fights.actions import joining, rulings
from play.fights.actions import staging as fights
from play.fights.actions.turn_taking import roll_the_rest
from play.loot.holders import Holders
from play.scenes.actions import staging
from play.tokens import actions as tokens
from tests.play.fights.fighting import RIFLE, Staged
from tests.play.scenes.mapping import centre, pieces, shown_to
from tests.support.cast import fresh
from tests.support.table import head_of, words


def targets(who, actor):
    return [each.name for each in who.get("move", actor.uid, "attack", subject=RIFLE).context["targets"]]


def foes_shown(who):
    return sorted(set(pieces(who)) - {"Okafor", "Lind"})


def kill(gm, character):
    with writing(gm) as journal, journal.editing(fresh(character)) as document:
        document.status = Status.DEAD


@pytest.fixture
def ghouls(crypt):
    """One each in the porch, the nave and the vault."""
    return [crypt.foes("Ghoul", column, 3)[0] for column in (3, 10, 15)]


def test_a_foe_is_out_of_the_order_and_the_targets_until_it_comes_into_sight(pavel, crypt, okafor, ghouls):
    staged = crypt.fight(*ghouls)
    assert (targets(pavel, okafor), foes_shown(pavel)) == (["Ghoul", "Lind"], ["Ghoul"])
    assert ghouls[1].uid not in pavel.get("table").text
    before = pavel.get("table_part", "party").text
    pavel.post("door_state", crypt.uid, crypt.nave_door, state="open")
    assert targets(pavel, okafor) == ["Ghoul", "Ghoul 2", "Lind"]
    assert "Ghoul 2 comes into sight." in pavel.log
    assert "only a GM can take it back" in words(pavel.post("scene_undo", crypt.uid))
    staged.undo()
    assert (pavel.get("table_part", "party").text, crypt.knows(10, 3)) == (before, False)
    staged.redo()
    assert (foes_shown(pavel), crypt.knows(10, 3)) == (["Ghoul", "Ghoul 2"], True)


def test_a_foe_who_was_met_stays_in_the_order_when_it_walks_away(pavel, crypt, okafor, ghouls):
    crypt.put(ghouls[0], 9, 5).fight(*ghouls)
    assert (targets(pavel, okafor), foes_shown(pavel)) == (["Ghoul", "Lind"], [])


def test_players_follow_the_turn_and_state_of_one_who_was_met_but_not_its_place(
    gm, greta, pavel, crypt, okafor, ghouls
):
    met, unmet, _ = ghouls
    staged = crypt.put(met, 9, 5).fight(*ghouls)
    roll_the_rest(gm, staged.uid)
    rulings.separate(gm, staged.uid, unmet.uid)
    staged.line_up(okafor)
    pushed, since = pavel.open_regions(), head_of(gm.campaign)

    def afflict(foe):
        answer = greta.post("gm_move", "add-condition", characters=foe.uid, name="Burning", unit="hour", count=1)
        assert answer.status_code == 204

    afflict(unmet)
    rulings.give_turn(gm, staged.uid, unmet.uid)
    assert (pushed(), pavel.streamed(since)) == ({}, "")
    afflict(met)
    rulings.give_turn(gm, staged.uid, met.uid)
    assert ("Burning" in str(news := pushed()), "turn" in news, "scene" in news) == (True, True, True)
    assert met.uid not in shown_to(pavel)


def test_a_hidden_foe_stays_hidden_in_plain_sight_and_one_revealed_elsewhere_waits(gm, pavel, crypt, okafor):
    [near], [far] = crypt.foes("Shade", 3, 3, hidden=True), crypt.foes("Wight", 15, 3, hidden=True)
    crypt.fight(near, far)
    crypt.put(okafor, 4, 3)
    assert targets(pavel, okafor) == ["Lind"]
    tokens.set_hidden(gm, crypt.uid, [near.uid, far.uid], hidden=False)
    assert targets(pavel, okafor) == ["Shade", "Lind"]
    crypt.put(far, 5, 5)
    assert foes_shown(pavel) == ["Shade", "Wight"]


def test_a_newcomer_among_walls_waits_to_be_placed_and_seen(pavel, crypt, okafor, ghouls):
    [drone] = crypt.fight(ghouls[0]).add()
    assert foes_shown(pavel) == ["Ghoul"]
    crypt.put(drone, 4, 4)
    assert targets(pavel, okafor) == ["Ghoul", "Drone", "Lind"]


def test_a_copy_of_an_unseen_foe_appears_on_sight_too(gm, pavel, crypt, ghouls):
    copy = joining.copy(gm, crypt.fight(*ghouls).uid, ghouls[2].uid)
    crypt.put(copy, 4, 4)
    assert foes_shown(pavel) == ["Ghoul", "Ghoul 2"]


def test_a_prepared_fights_foes_are_seen_only_once_it_starts_and_only_if_in_sight(gm, pavel, crypt, okafor):
    staged = Staged(gm)
    near, far = staged.add(count=2)
    staging.configure(gm, crypt.uid, "The hive", crypt.layout.grid, staged.uid)
    crypt.put(far, 4, 4).put(near, 15, 3)
    assert foes_shown(pavel) == []
    staged.start()
    assert (foes_shown(pavel), targets(pavel, okafor)) == (["Drone"], ["Drone", "Lind"])


@pytest.mark.parametrize("way", ["pause", "end", "undo the start", "take it out", "delete"])
def test_a_foe_who_is_met_outside_its_fight_has_no_mark_that_counts_the_others(gm, pavel, crypt, okafor, ghouls, way):
    staged = crypt.fight(*ghouls)
    if way == "undo the start":
        staged.undo()
    elif way == "take it out":
        rulings.remove(gm, staged.uid, ghouls[2].uid)
    else:
        (fights.end if way == "end" else fights.pause)(gm, staged.uid)
    if way == "delete":
        fights.delete(gm, staged.uid)
    crypt.put(okafor, 16, 3)
    assert ghouls[2].uid in shown_to(pavel)
    assert foes_shown(pavel) == ["Ghoul"]


def test_a_paused_fight_goes_on_with_what_has_happened_on_the_map(gm, pavel, crypt, okafor, ghouls):
    [shade] = crypt.foes("Shade", 4, 4, hidden=True)
    staged = crypt.fight(*ghouls, shade)
    fights.pause(gm, staged.uid)
    tokens.set_hidden(gm, crypt.uid, [shade.uid], hidden=False)
    tokens.set_hidden(gm, crypt.uid, [ghouls[0].uid], hidden=True)
    crypt.put(okafor, 9, 3).put(okafor, 6, 3)
    staged.start()
    assert [each.id for each in staged.turns.combatants if each.hidden] == [ghouls[0].uid, ghouls[2].uid]
    assert (staged.fight.plan.unsighted, foes_shown(pavel)) == ([ghouls[2].uid], ["Shade"])


def test_a_foe_revealed_in_a_paused_fights_unseen_room_still_waits_to_be_seen(gm, pavel, crypt, okafor):
    staged = Staged(gm)
    [drone] = staged.add(hidden=True)
    staging.configure(gm, crypt.uid, "The hive", crypt.layout.grid, staged.uid)
    crypt.put(drone, 15, 3)
    fights.pause(gm, staged.start().uid)
    tokens.set_hidden(gm, crypt.uid, [drone.uid], hidden=False)
    staged.start()
    assert targets(pavel, okafor) == ["Lind"]


def test_a_foe_hidden_from_the_order_while_its_map_was_away_stays_hidden_there(gm, pavel, crypt, ghouls):
    staged = crypt.fight(ghouls[0])
    staging.show(gm, crypt.uid, showing=False)
    rulings.hide(gm, staged.uid, ghouls[0].uid)
    fights.end(gm, staged.uid)
    staging.show(gm, crypt.uid)
    assert foes_shown(pavel) == []


@pytest.mark.parametrize("put_away", [False, True])
def test_the_fallen_lie_where_they_fell_until_the_end_is_undone(gm, pavel, crypt, put_away):
    staged = Staged(gm)
    [drone] = staged.add()
    staged.start()
    crypt.put(drone, 4, 4)
    kill(gm, drone)
    staging.show(gm, crypt.uid, showing=not put_away)
    fights.end(gm, staged.uid)
    staging.show(gm, crypt.uid)
    assert (pieces(pavel)["Drone"].at, pieces(pavel)["Drone"].health.down) == (centre(4, 4), True)
    assert "Loot" in words(pavel.get("token_menu", crypt.uid, token=drone.uid))
    staged.undo()
    assert not crypt.sight.figures[drone.uid].token.stays


def test_a_body_can_be_looted_once_it_is_in_sight(gm, player, crypt, okafor, ghouls):
    def bodies():
        return [uid for uid, each in Holders(fresh(player)).everyone.items() if each.fallen]

    kill(gm, ghouls[2])
    assert bodies() == []
    crypt.put(okafor, 16, 3)
    assert bodies() == [ghouls[2].uid]


def test_one_map_serves_several_fights(gm, greta, pavel, crypt, okafor, ghouls):
    first = crypt.fight(ghouls[0])
    kill(gm, ghouls[0])
    fights.end(gm, first.uid)
    assert "on their feet" in words(greta.post("token_ruling", crypt.uid, "fight", token=ghouls[0].uid))
    second = crypt.put(okafor, 9, 3).fight(*ghouls[:2])
    assert (second.uid != first.uid, second.names.count("Ghoul")) == (True, 1)
    assert {ghouls[0].uid, ghouls[1].uid} <= set(crypt.sight.figures)
    assert crypt.fight(ghouls[2]).uid == second.uid
    assert targets(pavel, okafor) == ["Ghoul", "Lind"]


def test_a_fight_with_foes_of_the_scenes_prepared_fight_is_that_fight(gm, pavel, crypt, okafor, ghouls):
    staged = Staged(gm)
    drones = staged.add(count=2, hidden=True)
    staging.configure(gm, crypt.uid, "The hive", crypt.layout.grid, staged.uid)
    crypt.put(drones[0], 4, 4)
    assert crypt.fight(drones[0], ghouls[0]).uid == staged.uid
    assert targets(pavel, okafor) == ["Ghoul", "Lind"]


def test_an_extra_lasts_for_as_long_as_a_fight_or_a_scene_has_it(gm, crypt, ghouls):
    def living():
        return set(Character.objects.exclude(extra_in="").values_list("uid", flat=True))

    first = crypt.fight(ghouls[0])
    placed, _ = first.add(count=2)
    crypt.put(placed, 4, 4)
    fights.end(gm, first.uid)
    second = crypt.fight(placed)
    tokens.remove(gm, crypt.uid, [placed.uid])
    fights.delete(gm, first.uid)
    assert living() == {each.uid for each in (*ghouls, placed)}
    staging.delete(gm, crypt.uid)
    assert living() == {placed.uid}
    fights.end(gm, second.uid)
    fights.delete(gm, second.uid)
    assert living() == set()


def test_the_map_goes_on_when_someone_on_it_is_deleted(gm, greta, pavel, crypt, okafor, lind, ghouls):
    staged = crypt.put(lind, 9, 3).fight(*ghouls)
    for each in (lind, ghouls[2]):
        deleting.delete(gm, each.uid)
    assert len(pieces(pavel)) == 2
    assert crypt.drag(pavel, okafor, 5, 5).status_code == 204
    assert greta.post("scene_undo", crypt.uid).status_code == 204
    fights.pause(gm, staged.uid)
    assert staged.fight.plan.unsighted == []
