import pytest

from campaigns.log.journal import writing
from characters.core.models import Character
from tests.play.fights.fighting import RIFLE, shoot
from tests.rules.games.bughunters.squad import trooper
from tests.support.cast import make_character
from tests.support.table import allow_real_dice, last_entry, words


@pytest.fixture
def rifleman(player, campaign):
    allow_real_dice(campaign)
    return make_character(player, "Okafor", sheet=trooper(RIFLE))


def state(shooter, target):
    sheets = [Character.objects.get(pk=each.pk).sheet for each in (shooter, target)]
    return sheets[0].gear[0].charges, sheets[1].physical.damage


def test_a_hit_spends_its_round_at_once_and_holds_its_damage_for_the_gm(pavel, greta, rifleman, lind, campaign):
    shoot(pavel, rifleman, lind, "30", "4 5")
    assert state(rifleman, lind) == (199, 0)
    assert "once the GM applies it" in pavel.log
    assert "Apply to Lind: 9 damage" in greta.log


def test_a_stale_page_never_applies_damage_twice(pavel, greta, rifleman, lind, campaign):
    shoot(pavel, rifleman, lind, "30", "4 5")
    for _ in range(2):
        assert greta.post("apply_result", last_entry(campaign).uid).status_code == 204
    assert state(rifleman, lind) == (199, 9)


def test_a_campaign_can_apply_damage_by_itself(pavel, rifleman, lind, campaign):
    campaign.applies_damage = True
    campaign.save()
    shoot(pavel, rifleman, lind, "30", "4 5")
    assert state(rifleman, lind) == (199, 9)


def test_undo_takes_back_the_shot_and_its_damage_but_no_later_edit(pavel, greta, rifleman, lind, campaign):
    shoot(pavel, rifleman, lind, "30", "4 5")
    shot = last_entry(campaign)
    greta.post("apply_result", shot.uid)
    with writing(greta.member) as journal, journal.editing(Character.objects.get(pk=lind.pk)) as document:
        document.sheet.physical.damage += 3
    greta.post("undo_result", shot.uid)
    assert state(rifleman, lind) == (200, 3)
    assert "Undone" in pavel.log
    assert "has been undone" in words(greta.post("apply_result", shot.uid))
    greta.post("redo_result", shot.uid)
    greta.post("apply_result", shot.uid)
    assert state(rifleman, lind) == (199, 12)


def test_the_form_shows_the_chance_before_the_dice_fall(pavel, rifleman, lind):
    assert words(pavel.get("move", rifleman.uid, "attack", subject=RIFLE, target=lind.uid, preview="")).startswith(
        "62%"
    )


def test_only_the_gm_overrules_an_objection(pavel, greta, rifleman, lind):
    too_far = {f"distance-{lind.uid}": "900"}
    refused = shoot(pavel, rifleman, lind, **too_far)
    assert refused.status_code == 422
    assert "Overrule" not in words(refused)
    assert "Overrule" in words(shoot(greta, rifleman, lind, **too_far))
    assert shoot(pavel, rifleman, lind, overrule="yes", **too_far).status_code == 403
    shoot(greta, rifleman, lind, "90", overrule="yes", **too_far)
    assert "Overruled" in pavel.log
