import pytest

from campaigns.pictures import files
from play.scenes import pictures
from tests.play.scenes.mapping import Mapped, centre, picture, picture_seen, pieces, shown_to, tile_addresses
from tests.support.table import head_of


def redness(who, *points):
    seen = picture_seen(who)
    return [seen.getpixel(point)[0] > 128 for point in points]


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_covered_pixels_are_painted_out_for_players_alone(gm, greta, pavel, mode):
    hall = Mapped(gm, picture(colour=(255, 0, 0, 200)[: len(mode)], mode=mode))
    hall.cover(10, 0, 30, 20)
    hall.cover(20, 0, 22, 2, covered=False)
    points = (490, 10), (510, 10), (1050, 50), (1499, 999)
    assert redness(pavel, *points) == [True, False, True, False]
    assert redness(greta, *points) == [True] * 4


def test_a_tiles_address_changes_with_its_own_fog_alone_and_the_old_one_is_refused(gm, greta, pavel):
    hall = Mapped(gm, picture())
    bare = tile_addresses(shown_to(pavel))
    hall.cover(0, 0, 2, 2)
    first = tile_addresses(shown_to(pavel))
    hall.cover(2, 2, 4, 4)
    second = tile_addresses(shown_to(pavel))
    assert {key for key in bare if bare[key] != second[key]} == {(level, 0, 0) for level in range(4)}
    assert [pavel.client.get(each[0, 0, 0]).status_code for each in (bare, first, second)] == [404, 404, 200]
    assert "immutable" in pavel.client.get(second[0, 0, 0])["Cache-Control"]
    greta.post("scene_undo", hall.uid)
    assert tile_addresses(shown_to(pavel)) == first
    assert redness(pavel, (10, 10), (150, 150)) == [False, True]


def test_a_tile_is_painted_once_for_the_whole_table(gm, pavel, odile, monkeypatch):
    Mapped(gm, picture()).cover(0, 0, 4, 4)
    assert redness(pavel, (10, 10)) == [False]
    monkeypatch.delattr(pictures, "_stencil")
    assert redness(odile, (10, 10), (220, 220)) == [False, True]


def test_moving_a_hidden_token_changes_nothing_that_a_player_receives(greta, pavel, hall, skirmish, campaign):
    since, before = head_of(campaign), shown_to(pavel)
    hall.put(skirmish.sniper, 3, 3).put(skirmish.sniper, -1, -1)
    greta.post("scene_undo", hall.uid)
    assert (pavel.streamed(since), shown_to(pavel)) == ("", before)
    assert skirmish.sniper.uid not in before
    assert pieces(greta)["Sniper"].hidden


def test_a_token_under_cover_vanishes_and_moves_unheard(pavel, hall, skirmish, campaign):
    hall.cover(20, 0, 30, 20)
    since = head_of(campaign)
    hall.put(skirmish.raider, 22, 2)
    assert ('"scene"' in pavel.streamed(since), "signal" in pavel.streamed(since)) == (True, False)
    since = head_of(campaign)
    hall.put(skirmish.raider, 25, 9)
    assert pavel.streamed(since) == ""
    assert skirmish.raider.uid not in shown_to(pavel)
    hall.cover(24, 8, 26, 10, covered=False)
    assert pieces(pavel)["Raider"].at == centre(25, 9)


def test_under_cover_a_player_keeps_their_own_token_alone(pavel, odile, hall, okafor, campaign):
    hall.cover(0, 0, 30, 20)
    since = head_of(campaign)
    hall.put(okafor, 9, 9)
    assert (list(pieces(pavel)), list(pieces(odile))) == (["Okafor"], ["Lind"])
    assert ('"scene"' in pavel.streamed(since), odile.streamed(since)) == (True, "")


def test_secret_and_covered_markers_stay_with_the_gms(greta, pavel, hall, campaign):
    hall.cover(20, 0, 30, 20)
    since, before = head_of(campaign), shown_to(pavel)
    greta.post("marker_new", hall.uid, label="Trapdoor", x=90, y=90, secret="on")
    greta.post("marker_new", hall.uid, label="Nest", x=1200, y=90)
    assert (pavel.streamed(since), shown_to(pavel)) == ("", before)
    assert [pavel.get("marker", hall.uid, each.id).status_code for each in hall.layout.markers] == [404, 404]
    assert all(label in shown_to(greta) for label in ("Trapdoor", "Nest"))


def test_an_opponents_portrait_is_served_only_while_its_token_is_seen(pavel, hall, skirmish, campaign):
    def status(foe):
        foe.portrait = files.store(campaign, b"a face")
        foe.save()
        return pavel.get("token_portrait", hall.uid, foe.uid, foe.portrait).status_code

    hall.cover(16, 0, 30, 20)
    assert [status(foe) for foe in (skirmish.raider, skirmish.thug, skirmish.sniper)] == [200, 404, 404]
