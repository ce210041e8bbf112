from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.core.models import Character, CharacterKind
from characters.history.queries import history_page
from characters.roster.actions.deleting import purge_characters
from foundation.db.restorable import purge_line
from tests.characters.editing import address, picture, post
from tests.support.cast import client_of, fresh, make_character


@pytest.fixture
def folder(settings, campaign):
    return Path(settings.MEDIA_ROOT, campaign.slug)


def upload(member, character):
    post(member, "portrait_change", character, picture=picture())
    return fresh(character).portrait


def fetch(member, character, name):
    response = client_of(member).get(address("portrait", character, name))
    response.getvalue()  # Reading a file to its end closes it.
    return response


def test_a_portrait_is_kept_under_a_random_name_and_cached_privately(player, spectator, folder):
    okafor = make_character(player)
    name = upload(player, okafor)
    response = fetch(spectator, okafor, name)
    assert [path.name for path in folder.iterdir()] == [name]
    assert (response["Content-Type"], response["Cache-Control"].split(",")[0]) == ("image/webp", "private")


def test_an_npcs_portrait_cannot_be_reached_even_through_ones_own_character(campaign, gm, player):
    npc = make_character(None, campaign=campaign, kind=CharacterKind.NPC)
    name = upload(gm, npc)
    assert [fetch(player, each, name).status_code for each in (npc, make_character(player))] == [404, 404]


def test_an_old_portrait_is_for_the_history_alone_and_can_be_brought_back(player, other_player):
    okafor = make_character(player)
    old, _ = upload(player, okafor), upload(player, okafor)
    assert [fetch(member, okafor, old).status_code for member in (player, other_player)] == [200, 404]
    post(player, "character_revert", okafor, path="portrait", events=history_page(okafor, player).lines[0].events[0])
    assert fresh(okafor).portrait == old


def test_purging_a_character_deletes_every_portrait_it_had(player, folder, django_capture_on_commit_callbacks):
    okafor = make_character(player)
    upload(player, okafor)
    upload(player, okafor)
    post(player, "portrait_remove", okafor)
    Character.objects.update(deleted_at=purge_line())
    with django_capture_on_commit_callbacks(execute=True):
        purge_characters()
    assert list(folder.iterdir()) == []


def test_a_refused_file_is_explained_beside_the_field_and_not_kept(player, folder):
    response = post(player, "portrait_change", make_character(player), picture=SimpleUploadedFile("a.png", b"<svg/>"))
    assert 'data-field="picture">That file is not a picture' in response.text
    assert not folder.exists()
