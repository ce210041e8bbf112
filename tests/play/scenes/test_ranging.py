import re

import pytest

from play.moves import running
from play.scenes.actions import staging
from rules.dice import Scripted
from rules.games.bughunters.mechanics.equipment import arms
from rules.geometry import Grid
from tests.play.fights.fighting import RIFLE, shoot
from tests.play.scenes.mapping import centre
from tests.support.table import head_of, words

GRENADE = "frag-grenade"


def distances(who, shooter):
    return {
        each.name: each.distance for each in who.get("move", shooter.uid, "attack", subject=RIFLE).context["targets"]
    }


def aim(who, hall, thrower, column, row):
    return who.get("token_blast", hall.uid, thrower.uid, radius=20, **centre(column, row)._asdict()).json()


def test_each_target_comes_with_its_distance(greta, pavel, okafor, skirmish):
    assert distances(pavel, okafor) == {"Raider": 24, "Thug": 28, "Lind": 4}
    assert distances(greta, okafor)["Sniper"] == 25


def test_a_target_under_cover_has_no_distance_and_can_still_be_shot(greta, pavel, hall, okafor, skirmish):
    hall.cover(15, 0, 30, 20)
    assert (distances(pavel, okafor)["Thug"], distances(greta, okafor)["Thug"]) == (None, 28)
    assert shoot(pavel, okafor, skirmish.thug).status_code == 204


def test_off_the_board_or_without_a_scene_the_typed_distance_stands(gm, pavel, hall, okafor, skirmish):
    shoot(pavel, okafor, skirmish.raider, **{f"distance-{skirmish.raider.uid}": 77})
    assert distances(pavel, okafor)["Raider"] == 24
    hall.put(skirmish.raider, -1, -1)
    assert distances(pavel, okafor)["Raider"] == 77
    staging.show(gm, hall.uid, showing=False)
    assert distances(pavel, okafor) == {"Raider": 77, "Thug": None, "Lind": None}
    assert pavel.get("move", okafor.uid, "blast", subject=GRENADE).context["board"] is None


def test_a_blast_lists_those_in_sight_by_their_distance_from_it(pavel, hall, okafor, lind, skirmish):
    raider, thug = skirmish.raider.uid, skirmish.thug.uid
    assert b'data-radius="20"' in pavel.get("move", okafor.uid, "blast", subject=GRENADE).content
    assert aim(pavel, hall, okafor, 17, 2) == {
        "obstacle": "",
        "sheltered": [],
        "at": [875, 125],
        "range": 30,
        "distances": {okafor.uid: 30, lind.uid: 30, raider: 6, thug: 2},
        "caught": [thug, raider],
    }
    hall.cover(15, 0, 30, 20)
    assert thug not in str(aim(pavel, hall, okafor, 17, 2))


def test_a_gms_blast_measures_to_the_hidden_but_leaves_them_to_be_chosen(greta, hall, okafor, skirmish):
    blast = aim(greta, hall, okafor, 14, 3)
    assert blast["distances"][skirmish.sniper.uid] == 4
    assert skirmish.sniper.uid not in blast["caught"]


@pytest.mark.parametrize(
    ("faces", "told", "ring"),
    [
        ((1,), ["Sniper (4 yards from it)."], ["20"]),
        ((99, 3, 3, 3), ["Sniper (13 yards from it)."], ["11"]),
        ((99, 6, 6, 6), [], ["2"]),
    ],
)
def test_the_gm_alone_hears_of_the_hidden_where_a_blast_lands(
    greta, pavel, okafor, skirmish, campaign, monkeypatch, faces, told, ring
):
    since, dice = head_of(campaign), Scripted(*faces)
    monkeypatch.setattr(running, "SystemDice", lambda: dice)
    form = {"subject": GRENADE, "audience": "public", "spot-x": 725, "spot-y": 175}
    assert pavel.post("move", okafor.uid, "blast", **form).status_code == 204
    assert re.findall(r"unseen and not rolled for: (.*?\.)", greta.log) == told
    assert re.findall(r'"radius": ([\d.]+)', pavel.streamed(since)) == ring
    assert "Sniper" not in pavel.log + pavel.streamed(since)


def test_a_distance_keeps_the_scales_fraction_from_the_map_to_the_rules(gm, pavel, hall, okafor, skirmish):
    staging.configure(gm, hall.uid, "The hive", Grid(size=50, scale=1.5))
    hall.put(skirmish.raider, 5, 2)
    field = f"distance-{skirmish.raider.uid}"
    assert f'name="{field}" value="4.5"' in pavel.get("move", okafor.uid, "attack", subject=RIFLE).text
    assert "is 9,000.5 yards away" in words(shoot(pavel, okafor, skirmish.raider, **{field: "9000.5"}))
    assert "Enter a number" in words(shoot(pavel, okafor, skirmish.raider, **{field: "nan"}))
    assert shoot(pavel, okafor, skirmish.raider, **{field: "4.5"}).status_code == 204
    staging.show(gm, hall.uid, showing=False)
    assert distances(pavel, okafor)["Raider"] == 4.5


def test_a_blow_shows_how_far_off_its_target_is_and_is_still_allowed(pavel, hall, okafor, lind, skirmish):
    hall.put(lind, 3, 3).cover(15, 0, 30, 20)
    blow = next(each.id for each in arms(okafor.campaign.rulebook, okafor.sheet) if not each.weapon.ranged)
    form = pavel.get("move", okafor.uid, "attack", subject=blow)
    assert {each.name: each.apart for each in form.context["targets"]} == {"Raider": 24, "Thug": None, "Lind": None}
    assert words(form).count("yards away") == form.content.count(b"badge warning") == 1
    assert "24 yards away" in words(form)
    assert pavel.post("move", okafor.uid, "attack", subject=blow, target=skirmish.raider.uid).status_code == 204


def test_a_form_that_was_open_while_its_target_moved_shoots_at_where_it_stands(pavel, hall, okafor, skirmish):
    raider = skirmish.raider

    def shot_from(typed):
        shoot(pavel, okafor, raider, **{f"measured-{raider.uid}": "24", f"distance-{raider.uid}": typed})
        return skirmish.staged.fight.plan.deeds[-1].targets

    hall.put(raider, 4, 2)
    assert shot_from("24") == ((raider.uid, 4),)
    assert shot_from("30") == ((raider.uid, 30),)


def test_a_blast_catches_its_targets_where_they_stand_when_it_is_thrown(pavel, hall, okafor, skirmish):
    raider, (x, y) = skirmish.raider, centre(14, 2)
    hall.put(raider, 28, 2)
    form = {"spot-x": x, "spot-y": y, f"measured-{raider.uid}": "0", f"distance-{raider.uid}": "0"}
    pavel.post("move", okafor.uid, "blast", subject=GRENADE, target=raider.uid, **form)
    assert "nobody caught" in pavel.log
