"""A scene that the party has half explored, with a fight running on it."""

import json
import re
from io import StringIO
from types import SimpleNamespace

import pytest
from django.core.management import call_command

from campaigns.models import Campaign, Member
from foundation.uploads import tiles
from play.scenes.actions import moving
from play.scenes.actions import staging as scenes
from play.tokens import actions as tokens
from rules.geometry import Point
from rules.refusal import Refusal
from tablekeep.archive.exporting import export
from tests.foundation.uploads.making import cut
from tests.play.scenes.mapping import shown_to, tile_addresses
from tests.rules.maps.exported import painted
from tests.support.cast import make_character
from tests.support.table import Seated
from tests.tablekeep.archive import samples
from tests.tablekeep.archive.samples import imported, packed, rows_in, stored, unpacked, with_rows


@pytest.fixture
def crypt(gm, player, tmp_path):
    uid, hero = samples.crypt(gm), make_character(player, "Okafor")
    scenes.show(gm, uid)
    moving.move(gm, uid, hero.uid, Point(125, 175))
    ghoul = gm.campaign.character_set.get(name="Ghoul")
    tokens.fight_with(gm, uid, [ghoul.uid])
    export(gm, path := tmp_path / "crypt.zip")
    return SimpleNamespace(uid=uid, hero=hero.uid, ghoul=ghoul.uid, path=path, contents=unpacked(path))


def seat_of(player, gm):
    """The same person, in their seat in the copy."""
    gm.campaign.member_set.filter(uid=player.uid).update(user=player.user)
    return Seated(Member.objects.get(campaign=gm.campaign, uid=player.uid))


def view_of(who):
    """The scene's markup, and every picture that it leads to."""
    markup = shown_to(who)
    addresses = [*tile_addresses(markup).values(), *re.findall(r'<image href="([^"]+)"', markup)]
    return markup.replace(who.member.campaign.slug, "slug"), [who.client.get(each).getvalue() for each in addresses]


def test_a_player_sees_the_same_after_a_move_and_the_unsighted_appear_when_seen(crypt, gm, player):
    copy = imported(crypt.path)
    assert stored(copy) | {"member": None} == stored(gm) | {"member": None}  # The GM has another name.
    assert len(stored(copy)["uploads"]) == 4
    ada = seat_of(player, copy)
    markup, pictures = view_of(ada)
    assert (markup, pictures) == view_of(Seated(player))
    assert ("Crate" in markup, "Ghoul" in markup, {each[:4] for each in pictures}) == (True, False, {b"RIFF"})
    assert copy.campaign.encounter_set.get().document().unsighted == [crypt.ghoul]

    door = copy.campaign.scene_set.get().layout.doors[0]
    Seated(copy).post("door_state", crypt.uid, door.id, state="open")
    Seated(copy).post("token_move", crypt.uid, crypt.hero, x=225, y=125)
    assert "Ghoul" in shown_to(ada)
    assert copy.campaign.encounter_set.get().document().unsighted == []


def test_an_earlier_picture_is_brought_back_by_undo_after_a_move(gm, tmp_path):
    uid = scenes.create(gm, "Hall", samples.picture("red")).uid
    scenes.show(gm, uid)
    before = view_of(Seated(gm))[1]
    scenes.replace_picture(gm, uid, samples.picture("blue"))
    copy = Seated(samples.moved(gm, tmp_path))
    assert view_of(copy)[1] != before
    assert copy.post("scene_undo", uid).status_code == 204
    assert view_of(copy)[1] == before


def edited(contents, table, path, value):
    row = rows = rows_in(contents, table)
    *steps, last = (int(step) if step.isdigit() else step for step in f"0.{path}".split("."))
    for step in steps:
        row = row[step]
    row[last] = value
    return with_rows(contents, table, rows)


EDITS = {
    ("scenes", "picture", "../a.tiles"): "picture",
    ("scenes", "width", 8193): "width: This must be at most 8,192",
    ("scenes", "layout.walls.0.points.0.0", 1e9): "walls.0.points.0.0: This must be at most",
    ("scenes", "layout.doors.0.state", "ajar"): "doors.0.state",
    ("scenes", "layout.grid.size", 1e-9): "its grid is too fine",
    ("tokens", "size", 0): "size: This must be at least 0.5",
    ("tokens", "art", "a.tiles"): "art",
    ("explorations", "glimpses.latest.0.area", "MULTIPOLYGON (((0 0, 1"): "explorations.jsonl, line 1",
    ("explorations", "glimpses.latest.0.area", "MULTIPOLYGON (((0 0, 999999 0, 0 9, 0 0)))"): "far off the map",
    ("explorations", "scene", "nowhere"): "the scene “nowhere”, which the archive lacks",
}


def test_an_edited_row_that_does_not_fit_is_named(crypt, tmp_path):
    for edit, cause in EDITS.items():
        with pytest.raises(Refusal, match=re.escape(cause)):
            imported(packed(edited(crypt.contents, *edit), tmp_path / "edited.zip"))


def test_damaged_tiles_are_left_out_with_a_warning_and_the_scene_plays_on_a_blank_board(crypt, gm, player, tmp_path):
    [now] = (f"uploads/{row['picture']}" for row in rows_in(crypt.contents, "scenes"))
    [earlier] = {
        f"uploads/{name}" for name in json.loads(crypt.contents["campaign.json"])["uploads"] if ".tiles" in name
    } - {now}
    bad = {now: cut(painted((400, 240))), earlier: tiles.packed((500, 300), [])}
    path = packed(crypt.contents | bad, tmp_path / "edited.zip")
    call_command("importcampaign", path, gm=gm.user.username, stdout=StringIO(), stderr=(said := StringIO()))
    assert f"{now}, the map of Crypt, is left out. It is not the size that its scene gives." in said.getvalue()
    assert f"{earlier}, an earlier map, is left out. It is not a whole set of a map’s tiles." in said.getvalue()
    copy = Campaign.objects.latest("pk").member_set.get(uid=gm.uid)
    assert "Crate" in shown_to(seat_of(player, copy))
    assert copy.campaign.scene_set.get().picture == ""
