import pytest

from campaigns.accounts.actions import appoint, set_storage
from campaigns.pictures import files
from campaigns.pictures.quota import MEGABYTE, storage_of
from play.scenes.actions import staging as scenes
from rules.refusal import Refusal
from tests.characters.editing import picture
from tests.support.cast import client_of, fresh, make_campaign, make_character
from tests.support.table import Seated, words


@pytest.fixture
def full(campaign):
    set_storage(1)
    return files.store(campaign, bytes(MEGABYTE))


def test_a_full_campaign_takes_no_picture_of_any_kind_and_others_still_do(full, gm, player):
    character = make_character(player)
    refused = Seated(player).post("portrait_change", character.uid, picture=picture())
    assert "no room for that in this campaign’s 1 MB" in words(refused)
    assert not fresh(character).portrait
    with pytest.raises(Refusal, match="no room"):
        scenes.create(gm, "Cellar", picture())
    assert storage_of(gm.campaign).used == MEGABYTE
    assert files.store(make_campaign(), b"picture")


def test_deleting_frees_room(full, gm, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        files.discard(gm.campaign, [full])
    assert scenes.create(gm, "Cellar", picture()).picture


def test_the_gm_sees_what_is_used_of_what_the_administrator_allows(full, gm):
    appoint(gm.user)
    browser = client_of(gm, htmx=True)
    answers = [browser.post("/site/storage/", {"megabytes": typed}).status_code for typed in ("50", "0", "lots")]
    assert answers == [204, 422, 422]
    assert "1.0 MB of 50.0 MB" in words(Seated(gm).get("campaign_settings"))
