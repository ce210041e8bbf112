import re

import pytest

from tests.play.scenes.mapping import pieces, shown_to
from tests.support.table import Seated, words


def doors(who):
    return re.findall(r'class="door (\w+)(?: out-of-sight)?"', shown_to(who))


def turn(who, crypt, state="open", door=None):
    return who.post("door_state", crypt.uid, door or crypt.nave_door, state=state)


def test_a_player_opens_the_door_beside_their_token_and_the_party_sees_through_it(pavel, odile, crypt):
    crypt.foes("Rat", 10, 3)
    assert (doors(odile), crypt.knows(10, 3)) == (["closed"], False)
    assert turn(pavel, crypt).status_code == 204
    assert (doors(odile), "Rat" in pieces(odile)) == (["open"], True)
    turn(pavel, crypt, "closed")
    assert (doors(odile), "Rat" in pieces(odile), crypt.knows(10, 3)) == (["closed"], False, True)


@pytest.mark.parametrize(("place", "status"), [((6, 2), 204), ((6, 4), 204), ((5, 3), 422), ((6, 1), 422)])
def test_a_door_is_within_reach_of_the_next_cell_and_its_neighbours(pavel, crypt, okafor, place, status):
    crypt.put(okafor, *place)
    assert turn(pavel, crypt).status_code == status


def test_a_door_cannot_be_reached_through_a_wall_or_by_someone_elses_token(pavel, odile, crypt, okafor):
    assert "beside the door" in words(turn(odile, crypt))
    crypt.wall((5, 3), (7, 3)).put(okafor, 6, 2)
    assert "beside the door" in words(turn(pavel, crypt))


def test_only_someone_who_tries_a_door_learns_that_it_is_locked(greta, pavel, odile, crypt):
    from_afar = words(turn(odile, crypt))
    crypt.set_door(crypt.nave_door, "locked")
    assert (doors(pavel), doors(greta)) == (["closed"], ["locked", "secret"])
    assert words(turn(odile, crypt)) == from_afar
    assert "It is locked." in words(turn(pavel, crypt))


def test_a_player_can_only_open_and_close_and_a_spectator_not_even_that(pavel, spectator, crypt):
    assert {turn(pavel, crypt, state).status_code for state in ("locked", "secret", "window")} == {403}
    assert pavel.post("door_state", crypt.uid, crypt.nave_door, remove="yes").status_code == 403
    assert turn(Seated(spectator), crypt).status_code == 403


def test_a_secret_door_is_a_wall_until_the_gm_says_otherwise(pavel, crypt, okafor):
    crypt.put(okafor, 12, 3)
    assert (doors(pavel), turn(pavel, crypt, door=crypt.vault_door).status_code) == (["closed"], 404)
    crypt.set_door(crypt.vault_door, "closed")
    assert turn(pavel, crypt, door=crypt.vault_door).status_code == 204
    assert crypt.knows(15, 3)


def test_a_door_is_remembered_as_it_was_last_seen(pavel, crypt, okafor):
    crypt.set_door(crypt.vault_door, "closed")
    crypt.put(okafor, 12, 3).put(okafor, 3, 3)
    crypt.set_door(crypt.vault_door, "open")
    assert (doors(pavel), crypt.knows(15, 3)) == (["closed", "closed"], False)
    crypt.put(okafor, 9, 1)
    assert doors(pavel) == ["closed", "open"]


def test_a_window_is_seen_through_but_not_walked_through_or_opened(pavel, crypt, okafor):
    crypt.set_door(crypt.nave_door, "window")
    assert (doors(pavel), crypt.knows(10, 3)) == (["window"], True)
    assert crypt.drag(pavel, okafor, 8, 3).status_code == 422
    assert "That is a window." in words(turn(pavel, crypt))


def test_a_player_takes_back_opening_a_door_and_what_it_showed_but_only_from_beside_it(pavel, crypt, okafor):
    turn(pavel, crypt)
    crypt.put(okafor, 2, 2)
    assert "beside the door" in words(pavel.post("scene_undo", crypt.uid))
    Seated(crypt.gm).post("scene_undo", crypt.uid)
    pavel.post("scene_undo", crypt.uid)
    assert (doors(pavel), crypt.knows(10, 3)) == (["closed"], False)
