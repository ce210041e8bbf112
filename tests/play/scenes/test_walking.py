"""Players' tokens among walls, and what the party explores."""

import pytest

from characters.core.models import Status
from play.scenes.actions import building, fogging, staging
from play.state.explorations import GLIMPSES_KEPT
from play.tokens import actions as tokens
from rules.games.twurps.sheet import Drift
from rules.geometry import Tiling
from tests.play.fights.fighting import Staged
from tests.play.scenes.mapping import Crypt, Mapped, centre, listed, pieces, shown_to
from tests.support.cast import make_campaign, make_character, make_member, queries_of
from tests.support.table import Seated, head_of, words


def test_a_drag_through_a_wall_is_refused_alike_whatever_is_behind_it(pavel, odile, crypt, okafor, campaign):
    crypt.foes("Rat", 9, 3)
    since, before = head_of(campaign), shown_to(pavel)
    answers = {words(crypt.drag(pavel, okafor, *to)) for to in ((9, 3), (7, 1), (15, 3), (25, 15))}
    assert answers == {"Something is in the way. Drag your token round it."}
    assert (shown_to(pavel), odile.streamed(since)) == (before, "")


def test_a_walk_follows_its_waypoints_and_explores_on_the_way(odile, crypt, lind, okafor):
    crypt.put(okafor, 1, 1).set_door(crypt.nave_door, "open")
    assert crypt.drag(odile, lind, 8, 6).status_code == 422
    assert not crypt.knows(7, 1)
    crypt.drag(odile, lind, 2, 5, via=[(6, 3), (9, 3), (6, 3)])
    assert (crypt.place_of(lind), crypt.knows(7, 1)) == (centre(2, 5), True)


def test_a_walk_stops_at_the_last_waypoint_before_a_wall(odile, crypt, lind):
    assert crypt.drag(odile, lind, 2, 2, via=[(5, 5), (9, 5)])["X-Stopped-Short"] == "yes"
    assert crypt.place_of(lind) == centre(5, 5)
    assert "X-Stopped-Short" not in crypt.drag(odile, lind, 2, 2, via=[(2, 5)])


def test_a_player_cannot_get_past_a_wall_by_way_of_the_bench(pavel, crypt, okafor):
    assert "Only a GM can take a token off" in words(crypt.drag(pavel, okafor, -3, 2))
    assert crypt.place_of(okafor) == centre(6, 3)


def test_a_latecomer_is_put_down_beside_the_party(gm, pavel, okafor, lind):
    crypt = Crypt(gm)
    assert "A GM puts the first" in words(crypt.drag(pavel, okafor, 3, 3))
    crypt.put(lind, 9, 3).put(lind, 3, 3)
    explored, unknown = (words(crypt.drag(pavel, okafor, column, 3)) for column in (9, 15))
    assert explored == unknown == "Put your token where one of the party could walk straight to it."
    assert crypt.drag(pavel, okafor, 5, 5).status_code == 204


def test_a_walk_is_taken_back_round_its_corners_but_not_through_a_door_that_has_shut(odile, crypt, lind):
    crypt.set_door(crypt.nave_door, "open")
    crypt.drag(odile, lind, 8, 6, via=[(6, 3), (8, 3)])
    crypt.set_door(crypt.nave_door, "locked")
    assert "Something is in the way now" in words(odile.post("scene_undo", crypt.uid))
    crypt.set_door(crypt.nave_door, "open")
    assert odile.post("scene_undo", crypt.uid).status_code == 204
    assert crypt.place_of(lind) == centre(1, 6)


def test_a_dead_character_does_not_scout(gm, pavel, crypt, okafor):
    Staged(gm).start()
    crypt.set_door(crypt.nave_door, "open")
    fogging.forget(gm, crypt.uid)
    okafor.status = Status.DEAD
    okafor.save()
    assert crypt.drag(pavel, okafor, 7, 6, via=[(7, 3), (8, 5)]).status_code == 204
    assert not crypt.knows(8, 6)


def test_a_player_who_was_away_has_all_that_was_explored_without_the_tokens_in_it(gm, campaign, crypt, okafor):
    crypt.foes("Rat", 9, 5)
    crypt.put(okafor, 9, 3).put(okafor, 3, 3)
    markup = shown_to(Seated(make_member(campaign, "Nadia")))
    assert 'data-bounds="50 50 650 350"' in markup
    assert "Rat" not in markup


def test_undo_takes_back_a_drop_in_the_wrong_room_and_what_it_showed(greta, pavel, crypt, okafor):
    crypt.foes("Wight", 15, 5)
    before = shown_to(pavel)
    crypt.put(okafor, 15, 3)
    assert "Wight" in pieces(pavel)
    greta.post("scene_undo", crypt.uid)
    assert (shown_to(pavel), crypt.sight.memory.met) == (before, set())


def test_undo_still_forgets_after_the_older_glimpses_have_been_merged(gm, greta, okafor):
    hall, count = Mapped(gm).darken().put(okafor, 0, 0), 2 * GLIMPSES_KEPT + 2
    hall.change(okafor, light=0.2)
    cells = [(2 * (number % 15), 2 + 2 * (number // 15)) for number in range(count)]
    for cell in cells:
        hall.put(okafor, *cell)
    for _ in range(5):
        greta.post("scene_undo", hall.uid)
    sight = hall.sight
    assert [sight.knows(centre(*cell)) for cell in cells] == [True] * (count - 5) + [False] * 5


def test_one_gms_undo_leaves_what_the_other_has_done_and_what_is_still_in_sight(campaign, greta, crypt, okafor, lind):
    gustav = Seated(make_member(campaign, "Gustav", "gm"))
    crypt.put(okafor, 9, 3)
    crypt.drag(gustav, lind, 10, 3)
    greta.post("scene_undo", crypt.uid)
    assert (crypt.place_of(okafor), crypt.place_of(lind), crypt.knows(12, 6)) == (centre(6, 3), centre(10, 3), True)


def test_taking_back_a_charted_area_leaves_what_the_party_sees(gm, greta, pavel, crypt, okafor):
    crypt.set_door(crypt.nave_door, "open")
    fogging.chart(gm, crypt.uid, centre(0, 0), centre(20, 8))
    assert crypt.knows(15, 3)
    crypt.drag(pavel, okafor, 9, 3)
    greta.post("scene_undo", crypt.uid)
    assert (crypt.knows(15, 3), crypt.knows(7, 6)) == (False, True)


def test_undoing_a_sighting_leaves_the_party_the_ground_that_it_sees(gm, crypt, okafor):
    staged = crypt.fight(*crypt.foes("Wight", 15, 3))
    staging.show(gm, crypt.uid, showing=False)
    crypt.put(okafor, 16, 3)
    staging.show(gm, crypt.uid)
    staged.undo()
    assert crypt.knows(16, 3)


def test_a_scene_is_explored_only_while_it_is_shown(gm, crypt, okafor):
    staging.show(gm, crypt.uid, showing=False)
    crypt.put(okafor, 15, 3).put(okafor, 9, 3)
    staging.show(gm, crypt.uid)
    assert (crypt.knows(15, 3), crypt.knows(9, 3)) == (False, True)


def test_the_dark_is_seen_only_by_lights_fixed_or_carried(gm, pavel, okafor):
    hall = Mapped(gm).darken().put(okafor, 2, 2)
    hall.foes("Rat", 5, 2), hall.foes("Bat", 20, 2)
    [guard] = hall.foes("Guard", 20, 15)
    assert list(pieces(pavel)) == ["Okafor"]
    hall.change(okafor, light=3)
    building.add_light(gm, hall.uid, centre(21, 2), 1)
    assert (list(pieces(pavel)), hall.knows(6, 2)) == (["Okafor", "Rat", "Bat"], False)
    tokens.set_hidden(gm, hall.uid, [guard.uid], hidden=True)
    hall.change(guard, light=2)
    assert not hall.knows(20, 15)
    tokens.set_hidden(gm, hall.uid, [guard.uid], hidden=False)
    assert ("Guard" in pieces(pavel), hall.knows(22, 15)) == (True, True)


def test_the_party_sees_through_the_eyes_of_a_token_that_the_gm_lends_it(gm, pavel, crypt):
    drone = crypt.thing("Camera", 15, 3)
    tokens.change(gm, crypt.uid, [drone], {"sees": True})
    assert ("Camera" in pieces(pavel), crypt.knows(18, 6), crypt.knows(9, 3)) == (True, True, False)


def test_a_player_moves_their_characters_together_and_all_or_none(player, pavel, crypt, okafor, lind):
    mule = make_character(player, "Mule")
    crypt.put(okafor, 3, 3).put(mule, 4, 3)

    def lead(column, *others):
        place = centre(column, 4)._asdict()
        return pavel.post("token_move", crypt.uid, okafor.uid, **place, **{"with": " ".join(others)}).status_code

    assert (lead(6, mule.uid), lead(5, lind.uid), crypt.place_of(okafor)) == (422, 403, centre(3, 3))
    assert (lead(5, mule.uid), crypt.place_of(mule)) == (204, centre(6, 4))
    pavel.post("scene_undo", crypt.uid)
    assert (crypt.place_of(okafor), crypt.place_of(mule)) == (centre(3, 3), centre(4, 3))


def test_too_many_waypoints_are_refused_and_not_dropped(pavel, crypt, okafor):
    assert "100 waypoints" in words(crypt.drag(pavel, okafor, 2, 2, via=[(3, 3), (4, 4)] * 51))


def test_a_drifting_token_stops_at_a_wall(db):
    gm = make_member(make_campaign("twurps", setting="cyberpunk"), "Greta", "gm")
    floater = make_character(gm)
    floater.sheet.drift = Drift(weightless=True, adrift=True, north=5)
    floater.stored_sheet = floater.sheet.stored()
    floater.save()
    station = Mapped(gm, scale=1).wall((0, 6), (9, 6)).put(floater, 2, 8)
    Staged(gm).start().end_turn()
    assert station.place_of(floater) == centre(2, 6)


@pytest.mark.parametrize("tiling", list(Tiling))
def test_everyone_is_placed_in_the_room_that_was_tapped_however_small(gm, greta, okafor, lind, tiling):
    hall = Mapped(gm, tiling=tiling).room(2, 2, 4, 4).wall((10, 2), (14, 6), (10, 6), (10, 2))
    staged = Staged(gm)
    foes = staged.add(count=12)
    staged.start()
    greta.post("scene_place", hall.uid, points=listed([centre(2, 2), centre(10, 5)]))
    scene, places = hall.scene, {uid: each.at for uid, each in hall.sight.figures.items()}
    assert not any(scene.bars(centre(2, 2), places[each.uid]) for each in (okafor, lind))
    assert not any(scene.bars(centre(10, 5), places[each.uid]) for each in foes)
    assert places[okafor.uid] != places[lind.uid]


def test_a_walk_and_a_view_take_no_more_queries_on_a_fuller_map(gm, greta, pavel, crypt, okafor):
    def queries(row):
        [foe] = crypt.foes("Rat", 9, row)
        group = {"with": " ".join(uid for uid, each in crypt.sight.figures.items() if not each.in_party)}
        requests = (
            lambda: shown_to(greta),
            lambda: shown_to(pavel),
            lambda: crypt.drag(pavel, okafor, 3, row),
            lambda: greta.post("token_move", crypt.uid, foe.uid, **centre(10, row)._asdict(), **group),
        )
        return [queries_of(each) for each in requests]

    crypt.thing("Chest", 15, 2), crypt.foes("Bat", 15, 5)
    few = queries(2)
    crypt.foes("Bat", 15, 4, count=12)
    for row in range(1, 6):
        crypt.thing("Crate", 17, row), crypt.door((21, row), (22, row))
    assert queries(4) == few
