from campaigns.log import undoing
from campaigns.log.journal import writing
from campaigns.models import Event
from characters.core.models import CharacterKind
from play.clock import automatic
from play.clock.passing import tick
from rules.procedures import GM, Roll, Tell
from rules.sheets import Condition
from tests.rules.games.bughunters.squad import trooper
from tests.support.cast import client_of, make_character


def pinned(until):
    sheet = trooper()
    sheet.conditions = [Condition(id="pinned", name="Pinned", until=until)]
    return sheet


def conditions_of(character):
    character.refresh_from_db()
    return [each["name"] for each in character.stored_sheet["conditions"]]


def table_of(member):
    return client_of(member).get(f"/c/{member.campaign.slug}/table/").text


def test_a_round_ends_conditions_in_the_fight_and_the_party_and_can_be_undone(gm, player, campaign):
    okafor, lind = make_character(player, sheet=pinned(3)), make_character(player, "Lind", sheet=pinned(4))
    drone = make_character(None, "Drone", sheet=pinned(3), campaign=campaign, kind=CharacterKind.NPC)
    with writing(gm) as journal:
        tick(journal, 3, [drone])
    campaign.refresh_from_db()
    assert (campaign.clock, *map(conditions_of, (okafor, lind, drone))) == (3, [], ["Pinned"], [])
    assert "Drone" not in table_of(player)

    with writing(gm) as journal:
        undoing.retrace(journal, Event.objects.earliest("sequence"), back=True)
    campaign.refresh_from_db()
    assert (campaign.clock, conditions_of(okafor), conditions_of(drone)) == (0, ["Pinned"], ["Pinned"])


def test_a_quiet_round_reads_only_the_fight_and_the_party_and_sends_players_nothing(
    gm, player, campaign, django_assert_num_queries
):
    make_character(player, sheet=trooper())
    drones = [
        make_character(None, "Drone", sheet=trooper(), campaign=campaign, kind=CharacterKind.NPC) for _ in range(9)
    ]
    with writing(gm) as journal, django_assert_num_queries(2):
        tick(journal, 3, drones)
    assert not Event.objects.visible_to(player).exists()


def test_upkeep_rolls_applies_and_keeps_the_gms_lines_from_players(gm, player):
    def burn(situation):
        heat = yield from Roll("heat", "Flames", "1d1+4")
        yield Tell("The flames draw a stalker.", about=GM)
        with situation.effect(situation.actor, "5 damage") as sheet:
            sheet.physical.damage += heat.total
        return heat.total

    okafor = make_character(player, sheet=trooper())
    with writing(gm) as journal:
        assert automatic.perform(journal, okafor, burn) == 5
    okafor.refresh_from_db()
    assert okafor.stored_sheet["physical"]["damage"] == 5
    assert all(words in table_of(gm) for words in ("Flames", "5 damage", "stalker"))
    assert [words in table_of(player) for words in ("Flames", "5 damage", "stalker")] == [True, True, False]
