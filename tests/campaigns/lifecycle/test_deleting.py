from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.core.members import Role
from campaigns.lifecycle.actions import deleting
from campaigns.members.actions.inviting import admits_newcomers, invite
from campaigns.models import Campaign, Event
from campaigns.sessions import actions as sessions
from characters.core.models import Character
from characters.roster.actions.deleting import delete as delete_character
from tests.support.cast import client_of, fresh, make_character
from tests.support.jobs import run_jobs


def delete(gm, typed="Hive Run"):
    return client_of(gm, htmx=True).post(reverse("campaign_delete", args=[gm.campaign.slug]), {"confirmation": typed})


def press(gm, verb):
    return client_of(gm).post(reverse(f"campaign_{verb}", args=[gm.campaign.slug]))


def purge_after(days):
    Campaign.with_deleted.exclude(deleted_at=None).update(deleted_at=timezone.now() - timedelta(days=days))
    deleting.purge_campaigns()
    run_jobs()


@pytest.fixture
def uploads(player, outsider, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    for seat in (player, outsider):
        make_character(seat)
        (tmp_path / seat.campaign.slug).mkdir()
        (tmp_path / seat.campaign.slug / "portrait.webp").touch()
    return tmp_path


def test_deleting_needs_the_name(gm):
    answer = delete(gm, "Hive")
    assert answer.status_code == 422
    assert 'data-field="confirmation"' in answer.text
    assert Campaign.objects.exists()


def test_a_deleted_campaign_is_nowhere_but_in_its_gms_list(campaign, gm, player, outsider):
    make_character(player)
    invitation = invite(gm, Role.PLAYER, timedelta(days=1))
    delete(gm, "hive  run ")
    assert [client_of(seat).get(campaign.get_absolute_url()).status_code for seat in (gm, player)] == [404, 404]
    assert client_of(outsider).get(invitation.get_absolute_url()).status_code == 404
    assert not admits_newcomers(invitation.token)
    home = client_of(player).get("/").text
    assert ("Hive Run" in home, "Okafor" in home) == (False, False)
    assert "Restore Hive Run" in client_of(gm).get("/").text


def test_it_comes_back_whole_on_the_last_day(campaign, gm, player, uploads):
    sessions.start(gm)
    delete(gm)
    purge_after(days=29.9)
    assert press(gm, "restore").url == campaign.get_absolute_url()
    assert "Okafor" in client_of(player).get(reverse("characters", args=[campaign.slug])).text
    assert (uploads / campaign.slug / "portrait.webp").exists()
    assert fresh(campaign).live_session is None


def test_after_thirty_days_its_rows_and_uploads_go_and_no_others(gm, player, outsider, uploads):
    delete_character(player, make_character(player, "Lind").uid)
    sessions.start(gm)
    delete(gm)
    purge_after(days=30.1)
    assert [folder.name for folder in uploads.iterdir()] == [outsider.campaign.slug]
    assert (Campaign.with_deleted.get(), Character.with_deleted.get().owner) == (outsider.campaign, outsider)
    assert not Event.objects.exists()


def test_a_gm_need_not_wait(gm):
    delete(gm)
    press(gm, "destroy")
    assert press(gm, "restore").status_code == 404
    deleting.purge_campaigns()
    run_jobs()
    assert not Campaign.with_deleted.exists()
