"""Tokens for anything, and their menu."""

from itertools import combinations
from math import dist

import pytest

from play.models import Token
from play.scenes.ranging import Ruler
from play.tokens import actions as tokens
from tests.play.scenes.mapping import CELL, centre, picture, pieces
from tests.support.cast import make_character
from tests.support.table import Seated, words


def add(who, hall, source, column=5, row=5, **data):
    return who.post("token_add", hall.uid, source, **centre(column, row)._asdict(), **{"size": "1"} | data)


def test_a_thing_has_a_name_a_size_and_art_that_players_get_while_they_see_it(greta, pavel, crypt):
    assert add(greta, crypt, "thing", 3, 3, name="[[Rover]]", size="2", art=picture((40, 40))).status_code == 204
    rover = pieces(pavel)["Rover"]
    assert (rover.at, rover.size, rover.side, rover.movable) == ((200, 200), 2, "", False)
    assert pavel.get("token_portrait", crypt.uid, rover.uid, rover.portrait).status_code == 200
    greta.post("token_move", crypt.uid, rover.uid, x=500, y=200)
    assert pavel.get("token_portrait", crypt.uid, rover.uid, rover.portrait).status_code == 404


def test_opponents_and_saved_characters_stand_on_a_scene_with_no_fight(gm, greta, pavel, hall):
    baron = make_character(gm, "Baron", kind="npc")
    add(greta, hall, "stock", opponent="drone", count=3)
    add(greta, hall, "characters", 9, 9, characters=baron.uid)
    assert list(pieces(pavel)) == ["Okafor", "Lind", "Baron", "Drone"]
    assert len({each.at for each in hall.sight.figures.values()}) == 6
    assert pieces(pavel)["Baron"].health.tracks == ()


@pytest.mark.parametrize("size", [0.5, 2, 3])
def test_several_large_tokens_are_put_clear_of_each_other_and_of_the_walls(crypt, size):
    places = [crypt.place_of(each) for each in crypt.foes("Ogre", 7, 1, count=3, size=size)]
    assert all(dist(*pair) >= size * CELL for pair in combinations(places, 2))
    reach = size * CELL / 2
    assert all(350 + reach <= x <= 650 - reach and 50 + reach <= y <= 350 - reach for x, y in places)


def test_a_hidden_token_leaves_no_gap_among_new_ones(gm, hall):
    def places():
        foes = hall.foes("Rat", 9, 9, count=3)
        found = [hall.place_of(each) for each in foes]
        tokens.remove(gm, hall.uid, [each.uid for each in foes])
        return found

    first = places()
    hall.foes("Shade", 9, 9, hidden=True)
    assert places() == first


@pytest.mark.parametrize(("size", "distance"), [(0.5, 16), (1, 16), (2, 16), (3, 14), (5, 12)])
def test_a_distance_is_to_the_nearest_cell_of_a_large_token(gm, hall, okafor, size, distance):
    [foe] = hall.foes("Ogre", 10, 2, size=size)
    ruler = Ruler(gm, hall.sight)
    assert ruler.distance(okafor, foe, None) == ruler.distance(foe, okafor, None) == distance


def test_a_large_foe_is_seen_by_any_of_its_cells_but_not_through_a_wall(pavel, crypt, okafor):
    crypt.put(okafor, 1, 3).put(okafor, 2, 3)
    crypt.foes("Ogre", 7, 5, size=5)
    assert "Ogre" not in pieces(pavel)
    crypt.set_door(crypt.nave_door, "open")
    assert "Ogre" in pieces(pavel)


def test_a_gm_moves_things_and_characters_together_in_formation(greta, hall, okafor, lind):
    cart = hall.thing("Cart", 3, 3)
    greta.post("token_move", hall.uid, cart, **centre(13, 8)._asdict(), **{"with": f"{okafor.uid} {lind.uid} {cart}"})
    assert (hall.place_of(okafor), hall.place_of(lind)) == (centre(12, 7), centre(12, 9))
    assert "only within the map" in words(greta.post("token_move", hall.uid, cart, x=-9, y=0, **{"with": lind.uid}))


def test_a_menu_offers_each_member_what_they_may_do(greta, pavel, spectator, crypt, okafor):
    [rat] = crypt.foes("Rat", 3, 3)

    def menu(who, *chosen):
        return words(who.get("token_menu", crypt.uid, token=[each.uid for each in chosen]))

    assert menu(pavel, rat) == menu(Seated(spectator), rat) == "Rat Unhurt"
    assert "Sheet" in menu(pavel, okafor)
    assert all(each in menu(greta, rat) for each in ("65/65", "Start a fight", "Sheet", "Hide", "Remove", "Damage"))
    assert "Hide" not in menu(greta, okafor)
    assert menu(pavel, rat, okafor, *crypt.foes("Wight", 15, 3)) == "2 tokens Rat, Okafor"


def test_a_gms_move_lists_only_the_standing_foes_who_were_picked_on_the_map(greta, hall):
    [rat], [ogre] = hall.foes("Rat", 5, 5), hall.foes("Ogre", 9, 9)
    form = greta.get("gm_move", "damage", characters=rat.uid).content.decode()
    assert (f'value="{rat.uid}" checked' in form, ogre.uid in form) == (True, False)


def test_a_change_to_several_tokens_leaves_what_was_not_changed(greta, hall):
    [rat], [ogre] = hall.foes("Rat", 5, 5), hall.foes("Ogre", 9, 9, size=3)
    greta.post("token_ruling", hall.uid, "change", token=[rat.uid, ogre.uid], size="1", light="9")
    assert list(Token.objects.filter(stays=True).order_by("pk").values_list("size", "light")) == [(1, 4.5), (3, 4.5)]


def test_too_many_tokens_are_refused(greta, hall, okafor, monkeypatch):
    monkeypatch.setattr(tokens, "MOST_TOKENS", 4)
    assert "A scene can have 4 tokens." in words(add(greta, hall, "stock", opponent="drone", count=3))
    assert add(greta, hall, "stock", opponent="drone", count=2).status_code == 204
    assert add(greta, hall, "characters", characters=okafor.uid).status_code == 204
