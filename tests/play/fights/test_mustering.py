import pytest

from characters.core.models import Character, CharacterKind
from play.fights.actions import rulings, staging
from play.state.encounters import Encounter
from rules.refusal import Refusal
from tests.play.fights.fighting import Staged
from tests.support.cast import fresh, make_character
from tests.support.table import words

SKETCH = {"sketch-called": "Vent thing", "sketch-physical": 33, "sketch-damage": "3d6"}


def test_a_fight_is_prepared_with_the_party_and_numbered_stock_opponents(greta, okafor, lind):
    greta.post("fight_new", name="Cargo bay")
    uid = Encounter.objects.get().uid
    assert greta.post("fight_add", uid, "stock", opponent="drone", count=3, together="on").status_code == 204
    page = words(greta.get("fight", uid))
    assert all(name in page for name in ("Okafor", "Lind", "Drone 1", "Drone 3"))
    assert "Cargo bay Prepared 3 × Drone" in words(greta.get("fights"))


def test_identical_opponents_act_together_unless_the_gm_says_not(staged):
    drones, reapers = staged.add("drone", 2), staged.add("reaper", 2, together=False)
    staged.start(drones[0], *reapers)
    assert staged.acting == ["Drone 1", "Drone 2"]
    staged.end_turn()
    assert len(staged.acting) == 1


def test_a_sketch_takes_a_name_and_a_few_numbers(greta, duel):
    greta.post("fight_add", duel.uid, "sketch", **SKETCH)
    assert Character.objects.get(name="Vent thing").sheet.physical.score == 33
    assert "Vent thing joins the fight." in greta.log


@pytest.mark.parametrize(
    ("source", "data", "field"),
    [
        ("sketch", SKETCH | {"sketch-damage": "lots"}, "sketch-damage"),
        ("sketch", SKETCH | {"sketch-called": " "}, "sketch-called"),
        ("stock", {"opponent": "drone", "count": 41}, "count"),
        ("stock", {"opponent": "dragon"}, "opponent"),
        ("stock", {}, "opponent"),
        ("characters", {}, "characters"),
    ],
)
def test_a_bad_arrival_is_refused_beside_its_field(greta, staged, source, data, field):
    response = greta.post("fight_add", staged.uid, source, **data)
    assert (response.status_code, response.context["refusal"].field) == (422, field)
    assert Character.objects.count() == 2


@pytest.mark.parametrize("source", ["stock", "characters", "sketch", "generated"])
def test_each_way_of_adding_has_its_form(greta, staged, source):
    assert "Hidden from players" in words(greta.get("fight_add", staged.uid, source))


def test_one_click_generates_an_npc(greta, staged):
    greta.post("fight_add", staged.uid, "generated")
    assert staged.names[2] == Character.objects.get(kind=CharacterKind.NPC).name


def test_an_extra_stays_out_of_the_lists_until_it_is_saved(greta, staged, raider):
    def listed():
        return ["Raider" in words(greta.get(name)) for name in ("characters", "table")]

    assert listed() == [False, False]
    greta.post("combatant_ruling", staged.uid, raider.uid, "save")
    assert listed() == [True, True]


def test_an_npc_can_be_made_outside_any_fight_and_join_one_later(greta, staged):
    greta.post("npc_new", "sketch", **SKETCH)
    assert "Vent thing" in words(greta.get("characters"))
    greta.post("fight_add", staged.uid, "characters", characters=Character.objects.get(kind=CharacterKind.NPC).uid)
    assert staged.turns.combatants[-1].side == "Opponents"


def test_a_copy_takes_the_next_number_and_opens_for_editing(greta, staged):
    drone = staged.add("drone", 2)[0]
    response = greta.post("combatant_ruling", staged.start().uid, drone.uid, "copy", edit="yes")
    assert response["HX-Redirect"] == Character.objects.get(name="Drone 3").get_absolute_url()


def test_a_name_that_the_gm_has_given_survives_renumbering(staged, gm):
    first, second, third = staged.add("drone", 3)
    Character.objects.filter(pk=third.pk).update(name="Old Scar")
    rulings.remove(gm, staged.uid, first.uid)
    assert [fresh(each).name for each in (second, third)] == ["Drone 1", "Old Scar"]


def test_a_replacement_joins_in_mid_fight_with_an_initiative(greta, duel, player):
    newcomer = make_character(player, "Reyes")
    assert "Join the fight" in words(greta.get("table_part", "party"))
    greta.post("fight_add", duel.uid, "characters", characters=newcomer.uid)
    assert duel.turns.get(newcomer.uid).initiative
    assert duel.acting == ["Okafor"]


def test_deleting_a_fight_takes_its_extras_but_not_those_saved(staged, gm):
    kept, _ = staged.add("drone", 2)
    rulings.save(gm, staged.uid, kept.uid)
    staging.delete(gm, staged.uid)
    assert list(Character.objects.filter(kind=CharacterKind.NPC)) == [kept]


def test_one_fight_runs_at_a_time_and_a_paused_one_resumes_where_it_was(duel, gm):
    duel.end_turn()
    other = Staged(gm)
    with pytest.raises(Refusal, match="still going on"):
        other.start()
    staging.pause(gm, duel.uid)
    staging.end(gm, other.start().uid)
    assert duel.start().acting == ["Raider"]
