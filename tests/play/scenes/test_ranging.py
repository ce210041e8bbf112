from play.scenes import actions
from rules.games.bughunters.arms import arms
from tests.play.encounters.fighting import RIFLE, shoot
from tests.play.scenes.mapping import centre
from tests.table import head_of, words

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
    actions.show(gm, hall.uid, showing=False)
    assert distances(pavel, okafor) == {"Raider": 77, "Thug": None, "Lind": None}
    assert pavel.get("move", okafor.uid, "blast", subject=GRENADE).context["board"] is None


def test_a_blast_lists_those_in_sight_by_their_distance_from_it(pavel, hall, okafor, lind, skirmish):
    raider, thug = skirmish.raider.uid, skirmish.thug.uid
    assert b'data-radius="20"' in pavel.get("move", okafor.uid, "blast", subject=GRENADE).content
    assert aim(pavel, hall, okafor, 17, 2) == {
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


def test_the_gm_alone_hears_of_the_hidden_in_a_players_blast(greta, pavel, okafor, skirmish, campaign):
    since, raider = head_of(campaign), skirmish.raider.uid
    form = {"subject": GRENADE, "audience": "public", "target": raider, f"distance-{raider}": 2}
    assert pavel.post("move", okafor.uid, "blast", **form, **{"spot-x": 725, "spot-y": 175}).status_code == 204
    assert "unseen and not rolled for: Sniper (4 yards from it)." in greta.log
    assert '"radius": 20' in pavel.streamed(since)
    assert "Sniper" not in pavel.log + pavel.streamed(since)


def test_a_blow_shows_how_far_off_its_target_is_and_is_still_allowed(pavel, hall, okafor, lind, skirmish):
    hall.put(lind, 3, 3).cover(15, 0, 30, 20)
    blow = next(each.id for each in arms(okafor.campaign.rulebook, okafor.sheet) if not each.weapon.ranged)
    form = pavel.get("move", okafor.uid, "attack", subject=blow)
    assert {each.name: each.apart for each in form.context["targets"]} == {"Raider": 24, "Thug": None, "Lind": None}
    assert words(form).count("yards away") == form.content.count(b"badge warning") == 1
    assert "24 yards away" in words(form)
    assert pavel.post("move", okafor.uid, "attack", subject=blow, target=skirmish.raider.uid).status_code == 204
