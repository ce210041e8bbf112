import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse

from campaigns.lifecycle.actions import deleting
from campaigns.log.events import Notice
from campaigns.log.journal import writing
from campaigns.log.models import Audience
from campaigns.members.actions.seating import hand_over, leave, remove
from campaigns.models import Campaign, User
from campaigns.pictures import files
from campaigns.tokens.models import ApiToken
from characters.roster.actions import ownership
from lore.recaps.models import Note
from lore.wiki.actions import editing as wiki
from lore.wiki.content import Content
from lore.wiki.models import Page
from play.chat.models import SavedRoll
from tests.lore.wiki.pages import make_page
from tests.support.cast import PASSWORD, client_of, fresh, make_character
from tests.support.jobs import run_jobs


@pytest.fixture
def okafor(campaign, gm, player):
    """With all else that a player gathers. Whatever they must not see says HIDDEN."""
    for title, audience in (("Diary", "private"), ("Bar", "everyone"), ("HIDDEN since", "gm")):
        secret = [[0, "HIDDEN passage"]]
        Page.objects.create(campaign=campaign, author=player, title=title, audience=audience, passages=secret)
    for author, text, private in ((player, "Hunch", True), (player, "Clue", False), (gm, "HIDDEN note", True)):
        Note.objects.create(campaign=campaign, author=author, text=text, private=private)
    SavedRoll.objects.create(campaign=campaign, member=player, name="Stab", expression="d4")
    with writing(player) as journal:
        journal.record(Notice(text="Said aloud"))
        for audience in (Audience.BLIND, Audience.SECRET):
            journal.record(Notice(text="HIDDEN roll"), audience)
    ApiToken.objects.create(user=player.user, name="Bot", digest="HIDDEN", read_only=True)
    User.objects.update(calendar_token="HIDDEN")
    return make_character(player, gm_notes="HIDDEN", notes="Owes money", portrait=files.store(campaign, b"face"))


def data_of(member):
    client = client_of(member)
    client.post(reverse("account_data"))
    with ZipFile(BytesIO(client.get(reverse("job_download", args=[run_jobs().uid])).getvalue())) as archive:
        return {name.rpartition("/")[2]: archive.read(name).decode() for name in archive.namelist()}


def close(person, password=PASSWORD):
    return client_of(person).post(reverse("account_delete"), {"password": password})


def test_the_download_holds_what_is_theirs_and_nothing_hidden(player, okafor):
    data = data_of(player)
    everything = "".join(data.values())
    assert [
        word for word in ("pavel", "Diary", "Bar", "Hunch", "Clue", "Stab", "Said aloud") if word not in everything
    ] == []
    assert (json.loads(data["characters.json"])[0]["sheet"], data[okafor.portrait]) == (okafor.stored_sheet, "face")
    assert ("HIDDEN" in everything, player.user.password in everything) == (False, False)


def test_after_losing_a_seat_only_their_private_things_are_left_to_them(gm, player, okafor):
    client_of(player).post(reverse("account_data"))
    earlier = run_jobs()
    remove(gm, player.uid)
    assert client_of(player).get(reverse("job_download", args=[earlier.uid])).status_code == 404
    everything = "".join(data_of(player).values())
    assert [word for word in ("Diary", "Hunch", "Bar", "Clue", "Okafor") if word in everything] == ["Diary", "Hunch"]


def test_a_journal_that_was_shared_stays_without_its_private_past(player, gm):
    journal = make_page(player, "Diary", "I took the money.", audience="private")
    wiki.edit(player, journal.uid, Content("Diary", "Someone took the money."))
    wiki.share(player, journal.uid, wiki.Sharing("everyone"))
    close(player)
    assert [revision.text for revision in journal.revisions.all()] == ["Someone took the money."]
    assert client_of(gm).get(reverse("wiki_edit", args=[gm.campaign.slug, journal.uid])).status_code == 200


def test_the_campaign_carries_on_without_them(campaign, gm, player, other_player, okafor):
    lind = make_character(other_player, "Lind")
    ownership.lend(gm, lind.uid, player.uid)
    assert "not your password" in close(player, "guess").text
    assert close(player).url == reverse("account_login")
    seat = fresh(okafor).owner
    assert (seat.user, seat.name, bool(seat.left_at), fresh(lind).borrower) == (None, "Former member", True, None)
    assert {page.title for page in Page.objects.all()} == {"Bar", "HIDDEN since"}
    assert ({note.text for note in Note.objects.all()}, SavedRoll.objects.count()) == ({"Clue", "HIDDEN note"}, 0)
    assert not ApiToken.objects.exists()
    pages = [reverse(name, args=[campaign.slug]) for name in ("campaign", "table", "members", "characters")]
    assert {client_of(gm).get(page).status_code for page in (*pages, okafor.get_absolute_url())} == {200}


def test_a_sole_gm_must_first_hand_over(gm, player):
    assert "only GM of <strong>Hive Run" in client_of(gm).get(reverse("account_delete")).text
    close(gm)
    assert fresh(gm).user
    hand_over(gm, player.uid)
    close(gm)
    assert (fresh(gm).user, fresh(player).is_gm) == (None, True)


def test_a_campaign_with_nobody_else_goes_with_its_gm(gm, player):
    leave(player)
    assert "destroyed too" in client_of(gm).get(reverse("account_delete")).text
    close(gm)
    deleting.purge_campaigns()
    run_jobs()
    assert (Campaign.with_deleted.count(), User.objects.get()) == (0, player.user)


def test_the_last_administrator_must_first_appoint_another(player):
    ada = User.objects.create_superuser("ada", password=PASSWORD)
    close(ada)
    client_of(fresh(ada)).post(reverse("site_appoint", args=[player.user_id]))
    close(ada)
    assert User.objects.administrators().get() == player.user
