"""What was stored while marks paired blindly, in a database or in an archive."""

from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from campaigns.sessions import actions as sessions
from lore.recaps.models import Note, Recap
from lore.wiki import history, indexing
from lore.wiki.models import Page
from lore.wiki.passages import part
from lore.wiki.upgrading import BLIND_PAIR
from tablekeep.archive.exporting import export
from tests.lore.wiki.pages import Editing, make_page
from tests.tablekeep.archive.samples import imported, packed, unpacked

MIGRATION = "0005_secrets_fail_closed"


def saved_blindly(author, page, text):
    parted = part(text, [found.span() for found in BLIND_PAIR.finditer(text)])
    page.text, page.passages = parted.text, parted.stored_passages
    page.save()
    indexing.index(page, author)
    history.record(page, author)


@pytest.fixture(params=["database", "archive"])
def upgraded(request, gm, tmp_path, settings):
    """Upgrades the campaign, and gives the one that results."""

    def database():
        settings.MIGRATION_MODULES = {}
        apps = MigrationLoader(connection).project_state().apps
        import_module(f"campaigns.migrations.{MIGRATION}").upgrade(apps, None)
        return gm.campaign

    def archive():
        export(gm, tmp_path / "new.zip")
        contents = unpacked(tmp_path / "new.zip")
        contents["campaign.json"] = contents["campaign.json"].replace(b'"version": 2', b'"version": 1')
        return imported(packed(contents, tmp_path / "old.zip")).campaign

    return {"database": database, "archive": archive}[request.param]


def test_a_page_keeps_its_text_and_hides_what_either_reading_would(gm, upgraded):
    texts = {
        "%%A monk. %%[[MARKER]]%% Bees.%%": "",
        "Tax: 10%% of it. %%MARKER%% Old.%%": "Tax: 10",
        "Map:\n```\n%% MARKER\n```\nMARKER %%MARKER%%%%": "Map:\n```",
        "Kind. %%MARKER%% Old.": "Kind. Old.",
    }
    for text in texts:
        saved_blindly(gm, make_page(gm), text)
    pages = list(Page.objects.filter(campaign=upgraded()).order_by("pk"))
    assert {page.parted.whole: page.text for page in pages} == texts
    assert not any("MARKER" in revision.text for page in pages for revision in page.revisions.all())
    assert list(pages[0].links.values_list("secret", flat=True)) == [True]


def test_history_loses_what_a_gm_has_hidden_and_a_player_keeps_their_own_link(gm, player, upgraded):
    page = make_page(gm, text="Old.")
    saved_blindly(gm, page, "Old. He is a vampire")
    saved_blindly(gm, page, "Old. %%He is a vampire.%% [[Traitor|him]]")
    saved_blindly(player, page, "Old. %%He is a vampire.%% [[Traitor|him]] [[Inn|there]]")
    page = Page.objects.get(campaign=upgraded())
    assert [each.text for each in page.revisions.filter(audience="gm")] == ["Old. He is a vampire"]
    assert (page.typed_links, page.locked) == ([["Inn|there", player.uid]], False)


def test_a_recap_hides_as_much_as_it_did_and_a_gms_note_is_parted(gm, player, upgraded):
    session = sessions.start(gm)
    Recap.objects.create(campaign=gm.campaign, session=session, text="We won.\n```\n%% MARKER\n```\nMARKER")
    for author in (gm, player):
        Note.objects.create(campaign=gm.campaign, session=session, author=author, text="Met him %%a vampire%%")
    campaign = upgraded()
    assert Recap.objects.get(campaign=campaign).public_text == "We won."
    assert [note.text for note in Note.objects.filter(campaign=campaign)] == ["Met him", "Met him %%a vampire%%"]


def test_a_recap_hides_the_secrets_that_it_quoted_from_notes(gm, upgraded):
    lines = {
        r"- Met the mayor %\%a vampire%\% (Greta)": "- Met the mayor (Greta)",
        r"- Twice %\%\%\%a ghoul%\%\%\% (Greta)": "- Twice (Greta)",
        r"- Unclosed %\%a ghost (Greta)": "- Unclosed",
        r"- Got 10%\% off (Pavel)": r"- Got 10%\% off (Pavel)",
        r"- Hidden %%since %\%a witch%\% too%% (Greta)": "- Hidden (Greta)",
    }
    Recap.objects.create(campaign=gm.campaign, session=sessions.start(gm), text="\n".join(lines))
    recap = Recap.objects.get(campaign=upgraded())
    assert recap.public_text.splitlines() == list(lines.values())
    assert recap.parted.secrets[:3] == ["a vampire", "a ghoul", "a ghost (Greta)"]


def test_a_page_whose_marks_do_not_pair_can_still_be_renamed(gm):
    saved_blindly(gm, page := make_page(gm), "10%% of it. %%A spy%%%%")
    Editing(gm, page).save(title="Tax")
    assert page.title == "Tax"


def test_what_a_gm_hid_in_another_tools_way_becomes_secret(gm, player, upgraded):
    make_page(gm, text="Warm. %%Old.%%\n\n> [!secret] Bar\n> [[MARKER]]\n\nDry.")
    make_page(player, text="## Secrets\nMine.")
    gms, players = Page.objects.filter(campaign=upgraded()).order_by("pk")
    assert {gms.text, gms.revisions.get().text} == {"Warm.\n\nDry."}
    assert ("MARKER" in gms.parted.whole, gms.links.get().secret) == (True, True)
    assert players.text == "## Secrets\nMine."
