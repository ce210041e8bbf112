import pytest

from characters.core.models import Character, CharacterKind
from play.models import Run
from tests.rules.games.bughunters.squad import SMALL_ARMS, trooper
from tests.support.cast import make_character
from tests.support.table import allow_real_dice, head_of, last_entry, words


def ask(greta, *characters, **data):
    return greta.post("ask", "check", **{"characters": [each.uid for each in characters], "subject": SMALL_ARMS} | data)


def answer(who, prompt="check", **data):
    return who.post("answer_prompt", Run.objects.first().uid, prompt=prompt, **data)


def test_one_tap_rolls_a_skill_against_its_chance(pavel, odile, okafor, campaign):
    assert pavel.check(okafor, SMALL_ARMS, **{"check-difficulty": "difficult"}).status_code == 204
    [line] = last_entry(campaign).body.lines
    assert line.target == "31 or less"
    assert ("uccess" in odile.log) == (line.result.total <= 31)


def test_modifiers_are_remembered_and_change_the_chance_shown(pavel, okafor):
    assert "Small Arms 62%" in words(pavel.get("table_part", "panel"))
    pavel.post("modifiers", **{"check-gravity": "low", "check-modifier": "5"})
    panel = words(pavel.get("table_part", "panel"))
    assert "Modifiers Low-G Modifier +5" in panel
    assert "Small Arms 36%" in panel
    pavel.post("modifiers", clear="yes")
    assert "Small Arms 62%" in words(pavel.get("table_part", "panel"))


def test_the_gm_asks_everyone_and_each_player_sees_only_their_own_prompt(greta, pavel, odile, okafor, lind):
    ask(greta, okafor, lind)
    assert words(pavel.get("table_part", "prompts")).startswith(
        "The GM asks Okafor for Weapons, Small Arms d%, 62 or less · 62%"
    )
    assert "Lind" not in words(pavel.get("table_part", "prompts"))
    assert "The GM asks for Weapons, Small Arms" in pavel.streamed()
    assert words(greta.get("table_part", "prompts")).count("Roll for them") == 2
    answer(pavel)
    assert "Okafor checks Weapons, Small Arms" in odile.log
    assert [run.actor for run in Run.objects.all()] == [lind]


def test_asking_one_player_tells_the_others_nothing(greta, odile, okafor):
    ask(greta, okafor)
    assert odile.streamed() == words(odile.get("table_part", "prompts")) == ""


def test_a_prompt_is_answered_once(greta, pavel, okafor, campaign):
    ask(greta, okafor)
    uid = Run.objects.get().uid
    answer(greta)
    head = head_of(campaign)
    assert "already been answered" in words(pavel.post("answer_prompt", uid, prompt="check"))
    assert head_of(campaign) == head


def test_the_gm_cancels_a_prompt(greta, pavel, okafor):
    ask(greta, okafor)
    greta.post("cancel_prompt", Run.objects.get().uid)
    assert words(pavel.get("table_part", "prompts")) == pavel.log == ""


def test_a_request_uses_the_sheet_as_it_stands_when_the_dice_fall(greta, pavel, okafor):
    ask(greta, okafor)
    Character.objects.update(stored_sheet=trooper(areas={SMALL_ARMS: 70}).stored())
    answer(pavel)
    assert "70 or less" in pavel.log


def test_a_request_follows_a_character_who_is_lent(greta, odile, okafor):
    ask(greta, okafor)
    Character.objects.update(borrower=odile.member)
    assert answer(odile).status_code == 204


def test_a_blind_request_hides_the_result_and_what_it_does_to_the_sheet(greta, pavel, okafor, campaign):
    allow_real_dice(campaign)
    ask(greta, okafor, audience="blind", gravity="high")
    while Run.objects.exists():
        form = pavel.waiting[0]
        answer(pavel, form.prompt.key, faces="99" if form.prompt.dice == "d%" else "6")
    assert pavel.log == "Okafor rolled blind. Blind"
    assert Character.objects.get().sheet.physical.damage == 0
    greta.post("apply_result", last_entry(campaign).uid)
    assert Character.objects.get().sheet.physical.damage == 6


@pytest.mark.parametrize("own_setting", ["gm", "private"])
def test_a_players_secrecy_holds_for_a_request_but_the_gm_always_sees_it(own_setting, greta, pavel, odile, okafor):
    ask(greta, okafor)
    answer(pavel, audience=own_setting)
    assert "Okafor checks" in greta.log
    assert odile.log == ""


def test_with_real_dice_a_check_waits_for_the_faces(pavel, odile, okafor, campaign):
    allow_real_dice(campaign)
    pavel.check(okafor, SMALL_ARMS, audience="public", real_dice="on")
    assert odile.log == ""
    assert "has a roll waiting" in words(pavel.check(okafor, SMALL_ARMS))
    assert 'data-field="faces"' in answer(pavel, faces="101").content.decode()
    answer(pavel, faces="06")
    assert odile.log.endswith("Real dice Special success")


def test_a_player_cannot_cancel_their_way_out_of_a_bad_roll(pavel, okafor, campaign):
    allow_real_dice(campaign)
    pavel.check(okafor, SMALL_ARMS, audience="public", real_dice="on", **{"check-gravity": "high"})
    answer(pavel, pavel.waiting[0].prompt.key, faces="99")
    assert pavel.post("cancel_prompt", Run.objects.get().uid).status_code == 403


def test_the_gm_rolls_for_an_npc_without_giving_away_its_figures(greta, pavel, campaign):
    drone = make_character(None, "Drone", campaign=campaign, kind=CharacterKind.NPC, sheet=trooper())
    greta.check(drone, SMALL_ARMS)
    assert "62 or less" in greta.log
    assert "Drone checks" in pavel.log
    assert "62 or less" not in pavel.log + pavel.streamed()
    assert drone.uid not in pavel.streamed()


@pytest.mark.parametrize(
    "data", [{"check": "check:nonsense"}, {"check": "nonsense"}, {"check": "check:mental", "check-modifier": "lots"}]
)
def test_a_check_that_makes_no_sense_is_refused_and_logs_nothing(data, pavel, okafor, campaign):
    assert pavel.post("check", okafor.uid, **data).status_code == 422
    assert head_of(campaign) == 0


def test_the_sheet_shows_a_chance_wherever_it_differs_from_the_skill(pavel, okafor):
    assert "Roll Weapons, Small Arms 62%" not in words(pavel.get("sheet", okafor.uid))
    pavel.post("modifiers", **{"check-difficulty": "difficult"})
    assert "Roll Weapons, Small Arms 31%" in words(pavel.get("sheet", okafor.uid))
