from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from campaigns.models import Change
from characters.core.models import Character, CharacterKind, Status
from characters.roster.actions import ownership
from characters.roster.actions.deleting import purge_characters
from characters.roster.actions.joining import set_status
from tests.characters.editing import post
from tests.support.cast import client_of, fresh, make_character


def page(member, name):
    return client_of(member).get(reverse(name, args=[member.campaign.slug])).text


def test_a_deleted_character_is_gone_until_it_is_restored(gm, player, other_player):
    okafor = make_character(player)
    ownership.lend(gm, okafor.uid, other_player.uid)
    post(player, "character_delete", okafor)
    assert client_of(gm).get(okafor.get_absolute_url()).status_code == 404
    assert all(okafor.uid not in page(gm, name) for name in ("characters", "table", "party_overview"))
    assert "Okafor" not in client_of(player).get("/").text

    assert post(player, "character_restore", okafor)["HX-Redirect"] == okafor.get_absolute_url()
    back = fresh(okafor)
    assert (back.stored_sheet, back.owner, back.borrower) == (okafor.stored_sheet, player, None)


def test_players_find_only_their_own_among_the_deleted(campaign, gm, player, other_player):
    for character in (make_character(player), make_character(None, "Drone", campaign=campaign, kind=CharacterKind.NPC)):
        post(gm, "character_delete", character)
    lists = [page(member, "characters_deleted") for member in (gm, player, other_player)]
    assert [("Okafor" in each, "Drone" in each) for each in lists] == [(True, True), (True, False), (False, False)]


def test_after_thirty_days_it_is_destroyed_with_its_history(player):
    old, recent = make_character(player), make_character(player, "Lind")
    for character, days in ((old, 30.1), (recent, 29.9)):
        set_status(player, character.uid, Status.RETIRED)
        Character.objects.filter(pk=character.pk).update(deleted_at=timezone.now() - timedelta(days=days))
    assert post(player, "character_restore", old).status_code == 404
    purge_characters()
    assert Character.with_deleted.get() == recent
    assert {change.subject for change in Change.objects.all()} == {recent.uid}
