"""Walls in the way of attacks and blasts."""

import pytest

from play.fights.actions.turn_taking import roll_the_rest
from play.scenes.actions import fogging
from tests.play.fights.fighting import RIFLE
from tests.play.scenes.mapping import centre
from tests.support.table import words

GRENADE = "frag-grenade"


@pytest.fixture
def ghoul(crypt, okafor, lind):
    """In the nave at (9, 1), where Lind sees it and Okafor, whose turn it is, does not. The door is open."""
    [ghoul] = crypt.foes("Ghoul", 9, 1)
    crypt.put(lind, 12, 6).put(okafor, 3, 3).set_door(crypt.nave_door, "open")
    staged = crypt.fight(ghoul)
    while staged.turns.unrolled:
        roll_the_rest(crypt.gm, staged.uid)
    staged.line_up(okafor, ghoul, lind)
    return ghoul


def choice(who, actor):
    return who.get("move", actor.uid, "attack", subject=RIFLE).context["targets"][0]


def fire(who, actor, target, **data):
    return who.post("move", actor.uid, "attack", subject=RIFLE, target=target.uid, audience="public", **data)


def throw(who, actor, spot, target, **data):
    place = {"spot-x": spot.x, "spot-y": spot.y} if spot else {}
    form = {"subject": GRENADE, "audience": "public", "target": target.uid, f"distance-{target.uid}": 2}
    return who.post("move", actor.uid, "blast", **form, **place, **data)


def aim(who, crypt, actor, spot):
    return who.get("token_blast", crypt.uid, actor.uid, radius=20, **spot._asdict()).json()


def test_a_target_behind_a_wall_is_marked_and_only_a_gm_can_overrule_that(greta, pavel, okafor, ghoul):
    assert (choice(pavel, okafor).obstacle, choice(pavel, okafor).distance) == ("behind a wall", 13)
    assert "Ghoul is behind a wall." in words(fire(pavel, okafor, ghoul))
    assert fire(pavel, okafor, ghoul, overrule="yes").status_code == 403
    assert "Overrule" in words(fire(greta, okafor, ghoul))
    assert fire(greta, okafor, ghoul, overrule="yes").status_code == 204
    assert "Okafor fires" in pavel.log


def test_a_foe_out_of_sight_tells_a_player_the_same_wherever_it_is(pavel, crypt, okafor, ghoul):
    def told(*place):
        crypt.put(ghoul, *place)
        answers = fire(pavel, okafor, ghoul), throw(pavel, okafor, centre(9, 3), ghoul), pavel.get("aim", ghoul.uid)
        return choice(pavel, okafor), aim(pavel, crypt, okafor, centre(12, 3)), *map(words, answers)

    near = told(13, 3)
    assert near == told(25, 15)
    assert (near[0].obstacle, near[0].distance) == ("out of sight", None)
    assert near[2] == near[3] == "Ghoul is out of sight."


def test_a_window_does_not_stop_a_shot_and_a_closed_door_does(pavel, crypt, okafor, ghoul):
    crypt.put(ghoul, 9, 3).set_door(crypt.nave_door, "window")
    assert choice(pavel, okafor).obstacle == ""
    crypt.set_door(crypt.nave_door, "closed")
    assert choice(pavel, okafor).obstacle == "behind a wall"


def test_a_large_token_shoots_and_is_shot_at_by_any_of_its_cells(greta, crypt, okafor, ghoul):
    crypt.put(ghoul, 9, 2)
    assert choice(greta, okafor).obstacle == choice(greta, ghoul).obstacle == "behind a wall"
    crypt.change(ghoul, size=3)
    assert choice(greta, okafor).obstacle == choice(greta, ghoul).obstacle == ""
    assert choice(greta, okafor).distance == choice(greta, ghoul).distance == 10


def test_a_wall_shelters_from_a_blast_unless_a_gm_overrules_it(greta, pavel, crypt, okafor, ghoul):
    blast = aim(pavel, crypt, okafor, centre(6, 1))
    assert (blast["caught"], ghoul.uid in blast["sheltered"]) == ([okafor.uid], True)
    assert "A wall shelters Ghoul" in words(throw(pavel, okafor, centre(6, 1), ghoul))
    assert "That spot is behind a wall." in words(throw(pavel, okafor, centre(9, 1), ghoul))
    assert "Ghoul is behind a wall." in words(throw(pavel, okafor, None, ghoul))
    assert ghoul.uid in aim(pavel, crypt, okafor, centre(9, 3))["caught"]
    assert throw(greta, okafor, centre(6, 1), ghoul, overrule="yes").status_code == 204


def test_a_blast_stays_on_its_own_side_of_a_wall_that_cuts_its_cell(pavel, crypt, okafor, ghoul):
    crypt.wall((5.3, 1), (5.3, 3))
    spot = centre(5, 1)._replace(x=255)
    blast = aim(pavel, crypt, okafor, spot)
    assert (blast["at"], blast["obstacle"], blast["caught"]) == ([255, 75], "", [okafor.uid])


def test_aiming_a_blast_into_the_dark_finds_no_walls(gm, pavel, crypt, okafor, ghoul):
    crypt.darken().change(okafor, light=1)
    fogging.forget(gm, crypt.uid)
    assert {aim(pavel, crypt, okafor, centre(column, 3))["obstacle"] for column in (6, 12, 15)} == {"out of sight"}


def test_the_gm_hears_of_the_unseen_whom_no_wall_shelters(greta, pavel, crypt, okafor, ghoul, dice_show):
    dice_show(1)
    crypt.foes("Shade", 10, 3, hidden=True), crypt.foes("Wight", 13, 3)
    assert throw(pavel, okafor, centre(9, 3), ghoul).status_code == 204
    assert "unseen and not rolled for: Shade (2 yards from it)." in greta.log
