"""What one move has spent, another cannot."""

from campaigns.core.members import Role
from play.models import Run
from play.moves import running
from rules.dice import Scripted
from rules.games.underworld.sheet import UnderworldSheet
from tests.play.fights.fighting import RIFLE
from tests.rules.games.bughunters.squad import trooper
from tests.support.books import every_game_with_guns
from tests.support.cast import fresh, make_campaign, make_character, make_member
from tests.support.changes import edit, set_to
from tests.support.table import Seated, allow_real_dice, last_entry, words


def test_blind_bursts_empty_the_magazine(pavel, lind):
    sheet = trooper(RIFLE)
    sheet.gear[0].charges = sheet.gear[0].row["burst"]
    okafor = make_character(pavel.member, sheet=sheet)
    form = {"subject": RIFLE, "target": lind.uid, "mode": "burst", "audience": "blind"}
    assert pavel.post("move", okafor.uid, "attack", **form).status_code == 204
    assert "is empty" in words(pavel.post("move", okafor.uid, "attack", **form))
    assert fresh(okafor).sheet.gear[0].charges == 0


@every_game_with_guns
def test_in_every_game_a_blind_shot_spends_its_round_at_once(db, slug):
    pavel = Seated(make_member(make_campaign(slug, setting="wild-west" * (slug == "twurps")), "Pavel"))
    gm = Seated(make_member(pavel.member.campaign, "Greta", Role.GM))
    game, book = pavel.member.campaign.game, pavel.member.campaign.rulebook
    for gun in (item for item in game.stock(book, "gear") if game.capacity(item) > 1 and item.table == "weapons"):
        shooter, target = (make_character(pavel.member, sheet=game.blank(book)) for _ in range(2))
        edit(pavel.member, shooter, set_to("gear", [gun]))
        if (
            pavel.post("move", shooter.uid, "attack", subject=gun.id, target=target.uid, audience="blind").status_code
            == 204
        ):
            break
    while run := Run.objects.first():
        gm.post("answer_prompt", run.uid, prompt=gm.waiting[0].prompt.key, answer="0")
    assert fresh(shooter).sheet.gear[0].charges < gun.charges


def test_money_that_a_blind_bribe_has_spent_is_not_spent_again(db, monkeypatch):
    campaign = make_campaign("underworld")
    greta, pavel = Seated(make_member(campaign, "Greta", Role.GM)), Seated(make_member(campaign, "Pavel"))
    vito = make_character(pavel.member, "Vito", sheet=UnderworldSheet(money=100))
    monkeypatch.setattr(running, "SystemDice", lambda: Scripted(6, 6))
    bribe = {"credits": 80, "modifier": 5, "audience": "blind"}
    pavel.post("move", vito.uid, "bribe", **bribe)
    taken = last_entry(campaign)
    assert fresh(vito).sheet.money == 100
    assert "has only" in words(pavel.post("move", vito.uid, "bribe", **bribe))
    assert "still waiting" in words(pavel.post("move_money", vito.uid, to="stash", amount="21"))
    assert pavel.post("move_money", vito.uid, to="stash", amount="20").status_code == 204
    greta.post("apply_result", taken.uid)
    assert fresh(vito).sheet.money == 0


def test_a_weapon_is_not_given_away_in_the_middle_of_its_shot(pavel, lind, campaign):
    allow_real_dice(campaign)
    okafor = make_character(pavel.member, sheet=trooper(RIFLE))
    pavel.post("move", okafor.uid, "attack", subject=RIFLE, target=lind.uid, audience="public", real_dice="on")
    assert "still waiting" in words(pavel.post("move_item", okafor.uid, RIFLE, to=lind.uid))


def test_healing_that_was_worked_out_earlier_stops_at_what_is_left_to_heal(db):
    campaign = make_campaign("underworld", allows_real_dice=True)
    pavel = Seated(make_member(campaign, "Pavel"))
    vito = make_character(pavel.member, "Vito", sheet=UnderworldSheet(damage=5))
    pavel.post("move", vito.uid, "first-aid", target=vito.uid, modifier=5, audience="public", real_dice="on")
    edit(pavel.member, vito, set_to("damage", 1))
    for faces in ("6 6", "6"):
        [waiting] = pavel.waiting
        assert pavel.post("answer_prompt", waiting.uid, prompt=waiting.prompt.key, faces=faces).status_code == 204
    assert fresh(vito).sheet.damage == 0
