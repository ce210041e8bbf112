import re
from itertools import combinations
from math import dist

from play.undo.queries import to_undo
from rules.games.twurps.sheet import Drift
from rules.geometry import Tiling
from tests.play.fights.fighting import Staged
from tests.play.scenes.mapping import CELL, Mapped, centre, pieces, shown_to
from tests.support.cast import make_campaign, make_character, make_member, queries_of
from tests.support.table import Seated, head_of, words

SIDES = "375,700 1125,700"


def test_a_move_snaps_and_reaches_the_table_without_a_refetch(pavel, odile, hall, okafor, skirmish, campaign):
    since = head_of(campaign)
    pavel.post("token_move", hall.uid, okafor.uid, x=260, y=149)
    assert f'"token": "{okafor.uid}", "at": [275, 125]' in odile.streamed(since)
    assert "topics" not in odile.streamed(since)
    assert pieces(odile)["Okafor"].at == centre(5, 2)


def test_tokens_show_side_condition_and_turn(pavel, skirmish):
    okafor, raider = pieces(pavel)["Okafor"], pieces(pavel)["Raider"]
    assert (okafor.colour, okafor.acting) == (0, True)
    assert (raider.colour, raider.acting, raider.health.state) == (1, False, "unhurt")
    assert re.findall(r'data-name="(\w+)"[^>]*data-movable', shown_to(pavel)) == ["Okafor"]


def test_a_player_cannot_move_an_opponent(pavel, hall, skirmish):
    assert hall.drag(pavel, skirmish.raider, 1, 1).status_code == 404
    assert hall.place_of(skirmish.raider) == centre(14, 2)


def test_a_token_dragged_off_the_board_waits_beside_it(pavel, hall, okafor):
    hall.drag(pavel, okafor, -3, 2)
    assert pieces(pavel)["Okafor"].waiting


def test_a_move_is_a_step_of_the_fight(gm, greta, pavel, hall, okafor, skirmish):
    hall.drag(pavel, okafor, 5, 2)
    assert "Undo: Okafor’s move" in words(greta.get("fight", skirmish.staged.uid, steps=""))
    skirmish.staged.undo()
    assert hall.place_of(okafor) == centre(2, 2)
    skirmish.staged.redo()
    assert hall.place_of(okafor) == centre(5, 2)


def test_a_player_takes_back_their_own_moves_in_turn_and_nobody_elses(pavel, odile, hall, okafor, lind, skirmish):
    hall.drag(pavel, okafor, 5, 2)
    hall.drag(pavel, okafor, 6, 2)
    hall.drag(odile, lind, 7, 7)
    for column in (5, 2):
        pavel.post("scene_undo", hall.uid)
        assert hall.place_of(okafor) == centre(column, 2)
    assert "nothing to take back" in words(pavel.post("scene_undo", hall.uid))
    assert hall.place_of(lind) == centre(7, 7)


def test_taking_back_never_overrides_the_gm(pavel, hall, okafor):
    hall.drag(pavel, okafor, 5, 2)
    hall.put(okafor, 8, 8)
    assert "has been changed since" in words(pavel.post("scene_undo", hall.uid))
    assert hall.place_of(okafor) == centre(8, 8)


def test_everyone_waiting_is_placed_in_one_step(gm, greta, hall, skirmish):
    skirmish.staged.add(count=25)
    greta.post("scene_place", hall.uid, points=SIDES)
    placed = pieces(greta).values()
    assert len({each.at for each in placed if not each.waiting}) == 30
    assert to_undo(gm, skirmish.staged.uid).label == "placing everyone"
    greta.post("scene_undo", hall.uid)
    assert sum(each.waiting for each in pieces(greta).values()) == 25


def test_a_weightless_token_drifts_each_round_and_stops_at_the_edge(db):
    gm = make_member(make_campaign("twurps", setting="cyberpunk"), "Greta", "gm")
    floater = make_character(gm)
    floater.sheet.drift = Drift(weightless=True, adrift=True, north=3, south_east=2)
    floater.stored_sheet = floater.sheet.stored()
    floater.save()
    station = Mapped(gm, tiling=Tiling.HEX_COLUMNS, scale=1).put(floater, 0, 4)
    staged = Staged(gm).start()
    assert station.place_of(floater) == (112, 125)
    staged.end_turn()
    assert station.place_of(floater) == (198, 25)
    staged.undo()
    assert station.place_of(floater) == (112, 125)
    staged.end_turn(3)
    assert 0 <= station.place_of(floater).y <= 25


def test_a_marker_is_added_renamed_removed_and_brought_back(pavel, odile, hall):
    pavel.post("marker_new", hall.uid, label="<b>Hatch</b>", x=90, y=90)
    assert "&lt;b&gt;Hatch" in shown_to(odile)
    marker = hall.layout.markers[0].id
    pavel.post("marker", hall.uid, marker, label="Jammed hatch")
    pavel.post("marker", hall.uid, marker, remove="yes")
    assert "Marker:" not in shown_to(odile)
    pavel.post("scene_undo", hall.uid)
    assert "Jammed hatch" in shown_to(odile)


def test_a_ping_reaches_the_table_and_stays_out_of_the_log(pavel, odile, hall, campaign):
    since, log = head_of(campaign), odile.log
    pavel.post("scene_ping", hall.uid, x=90, y=80)
    assert '"ping": "Pavel", "at": [90, 80]' in odile.streamed(since)
    assert odile.log == log


def test_the_table_and_a_move_take_no_more_queries_for_more_tokens(greta, pavel, hall, okafor, skirmish):
    def queries(column):
        counts = []
        for request in (
            lambda: shown_to(greta),
            lambda: pavel.get("table"),
            lambda: hall.drag(pavel, okafor, column, 1),
        ):
            counts.append(queries_of(request))
        return counts

    few = queries(3)
    skirmish.staged.add(count=20)
    greta.post("scene_place", hall.uid, points=SIDES)
    assert queries(4) == few
    assert max(few[:2]) <= 15


def test_placing_everyone_leaves_gaps_and_keeps_clear_of_the_edges_and_the_fog(gm, okafor, lind):
    hall = Mapped(gm)
    fight = Staged(gm)
    fight.add(count=4)
    fight.start()
    hall.cover(0, 0, 30, 11)
    Seated(gm).post("scene_place", hall.uid, points=SIDES)
    places = [each.at for each in pieces(Seated(gm)).values()]
    assert not any(hall.scene.covers(at) for at in places)
    assert min(at.x for at in places) > 3 * CELL
    assert all(dist(*pair) >= 2 * CELL for pair in combinations(places, 2))


def test_the_unseen_do_not_change_where_the_rest_are_placed(gm, hall, skirmish):
    def placed():
        for each in (skirmish.raider, skirmish.thug):
            hall.put(each, -1, -1)
        Seated(gm).post("scene_place", hall.uid, points=SIDES)
        return [hall.place_of(each) for each in (skirmish.raider, skirmish.thug)]

    first = placed()
    hall.put(skirmish.sniper, first[0].x // CELL, first[0].y // CELL)
    assert placed() == first
    hall.put(skirmish.sniper, -1, -1)
    assert placed() == first


def test_a_label_is_short_and_says_nothing_of_the_unhurt(gm, hall):
    make_character(gm, "Shopping mall warden 12")
    labels = re.findall(r'<g class="token-label">(.*?)</g>', shown_to(Seated(gm)))
    assert labels == [f"<text>{name}</text>" for name in ("Okafor", "Lind", "Shopping mal… 12")]
