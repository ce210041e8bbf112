import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.jobs.attempts import abandon, claim, perform
from campaigns.jobs.kinds import kind_of
from campaigns.models import Job, Page, PageName, Picture
from campaigns.vaults import importing, vault
from campaigns.wiki import actions, purging
from tests.campaigns.vaults.zipping import a_zip, bring_in, preview, warnings_of
from tests.campaigns.wiki.pages import a_picture_file, make_page, read
from tests.cast import client_of
from tests.jobs import run_jobs
from tests.table import Seated, head_of, words

PNG = a_picture_file().read()
SMALL = {"A.md": "[[B]] ![[map.png]]", "B.md": "Two", "C.md": "Three", "map.png": PNG}


def led_to(member, page):
    return re.findall(r'<a href="/c/[^/]+/wiki/(\w{12})/', read(member, page))


def test_every_form_of_link_reaches_its_note(gm):
    forms = {
        "[[dock nine]]": "[[Dock Nine]]",
        "[[Places/Dock Nine]]": "[[Dock Nine]]",
        "[[Dock Nine.md|the dock]]": "[[Dock Nine|the dock]]",
        "[[Dock Nine#Yard#The crane]]": "[[Dock Nine#The crane]]",
        "[[Dock Nine#^a1b2c3]]": "[[Dock Nine]]",
        "[here](../Places/Dock%20Nine.md#The%20crane)": "[[Dock Nine#The crane|here]]",
        '[here](<Places/Dock Nine.md> "Title")': "[[Dock Nine|here]]",
        "![[Dock Nine]]": "[[Dock Nine]]",
        "[[The Wharf]](at night)": "[[The Wharf]](at night)",
        "| [x](Dock%20Nine.md) |\n|-|": "| [[Dock Nine\\|x]] |\n|-|",
    }
    dock = "---\naliases: The Wharf\n---\n## The crane"
    pages = bring_in(gm, {"Vault/Log/One.md": "\n\n".join(forms), "Vault/Places/Dock Nine.md": dock})
    assert pages["One"].text == "\n\n".join(forms.values())
    assert led_to(gm, pages["One"]) == [pages["Dock Nine"].uid] * len(forms)
    assert pages["Dock Nine"].kind == "place"


def test_two_notes_of_one_name_keep_their_own_links(gm):
    files = {"East/Bob.md": "east", "West/Bob.md": "west", "West/Inn.md": "[[Bob]] [[East/Bob]]", "Z.md": "[[Bob]]"}
    assert "fits 2 files" in warnings_of(preview(gm, files))["Z.md"][0]
    inn = bring_in(gm, files)["Inn"]
    assert [Page.objects.get(uid=uid).text for uid in led_to(gm, inn)] == ["west", "east"]


@pytest.mark.parametrize("name", ["Zoe\u0308", "山田", "O'Brien-Smith", "d20", "Table: one", "Map.png"])
def test_a_note_of_any_name_can_be_linked_to(gm, name):
    pages = bring_in(gm, {f"x/{name}.md": "", "From.md": f"[[{name.replace('e' + chr(0x308), 'ë')}]]"})
    assert led_to(gm, pages.pop("From")) == [page.uid for page in pages.values()]


@pytest.mark.parametrize(("choice", "reached", "count"), [("keep", "new", 3), ("skip", "old", 2)])
def test_a_page_that_is_already_there_is_never_changed(gm, choice, reached, count):
    make_page(gm, "Bob", "old")
    older = make_page(gm, "Older", "[[Bob]]", audience="gm")
    files = {"bob.md": "new", "Inn.md": "[[Bob]]"}
    assert warnings_of(preview(gm, files)) == {"bob.md": ["The wiki already has a page called “Bob”."]}
    inn = bring_in(gm, files, clashes=choice)["Inn"]
    assert [Page.objects.get(uid=led_to(gm, page)[0]).text for page in (inn, older)] == [reached, "old"]
    assert Page.objects.count() == count + 1


def test_pictures_come_from_any_folder_and_secret_ones_stay_secret(gm, player):
    text = "![[map_1.png|200]] ![Old map|20x20](art/deep/map_1.png) %%![[lair.PNG]]%% <!-- see [[x/Town]] -->"
    town = bring_in(gm, {"x/Town.md": text, "art/deep/map_1.png": PNG, "lair.PNG": PNG, "unused.png": PNG})["Town"]
    actions.share(gm, town.uid, actions.Sharing("everyone"))
    seen = Picture.objects.visible_to(player).get()
    assert town.text == f"![map_1](picture:{seen.uid}) ![Old map](picture:{seen.uid})"
    assert town.parted.secrets[1] == " see [[Town]] "
    assert Picture.objects.count() == 2
    assert Seated(player).get("wiki_picture", seen.uid).status_code == 200


def test_a_kanka_export_gives_titles_kinds_tags_and_links(gm):
    files = {
        "characters/zoe_41.md": "![avatar](https://kanka.example/a.png)\n\n# Zoë\n\n"
        "- **Tags:** [Old Guard](tags/old-guard_7)\n\nOf [Dock 9](locations/dock-9_5) and [Mars](locations/mars_6).",
        "locations/dock-9_5.md": "\n# Dock 9\n",
    }
    pages = bring_in(gm, files)
    zoe = pages["Zoë"]
    assert (zoe.kind, zoe.tags, pages["Dock 9"].kind) == ("person", ["Old Guard"], "place")
    assert zoe.text.endswith("Of [[Dock 9]] and [[Mars]].")
    assert "<img" not in read(gm, zoe)


def test_a_preview_warns_by_file_and_changes_nothing(gm, campaign):
    files = {
        "A.md": "[[Lost/Ghost]] ![[gone.png]] ![[bad.png]] [rules](b.pdf) ![](https://x.example/a.png) [[2d6]] <br>",
        "<b>.md": "é".encode("cp1252"),
        "Long.md": "x" * 100_001,
        **dict.fromkeys(["bad.png", "b.pdf", ".obsidian/a.md", "x/.trash/b.md", "__MACOSX/._A.md"], "?"),
    }
    head, job = head_of(campaign), preview(gm, files)
    assert (Page.objects.count(), Picture.objects.count(), head_of(campaign)) == (0, 0, head)
    assert [row[1] for row in job.notes["pages"]["rows"]] == ["A"]
    assert [path for path, _ in job.notes["left_out"]["rows"]] == ["<b>.md", "Long.md", "b.pdf", "bad.png"]
    assert warnings_of(job)["A.md"] == [
        "The link to “Ghost” leads to nothing yet.",
        "“gone.png” is not in the zip, so only its name is kept.",
        "“bad.png” cannot be imported, so only its name is kept.",
        "“b.pdf” cannot be imported, so only its name is kept.",
        "A picture on another site is not fetched, and becomes a link.",
        "Its HTML will show as text.",
    ]
    assert "<b>.md Left out. It is not UTF-8 text." in words(client_of(gm).get(job.get_absolute_url()))


def test_players_learn_nothing_of_an_import(gm, player, campaign):
    head = head_of(campaign)
    pages = bring_in(gm, SMALL)
    assert {page.audience for page in pages.values()} == {"gm"}
    assert Seated(player).streamed(head) == ""
    assert not Picture.objects.visible_to(player)
    assert "imports 3 pages" in Seated(gm).log
    assert "Three" in words(Seated(gm).get("search", q="three"))


def test_confirming_twice_imports_once(gm):
    job = preview(gm, SMALL)
    for _ in range(2):
        Seated(gm).post("notes_confirm", job.uid)
        run_jobs()
    assert Page.objects.count() == 3


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (lambda: SimpleUploadedFile("a.zip", b"# Notes"), "not a zip"),
        (lambda: SimpleUploadedFile("a.zip", a_zip(SMALL).read()[:-40]), "cut short"),
        (lambda: a_zip({"../a.md": ""}), "leaves its folder"),
        (lambda: a_zip({"a.docx": ""}), "no Markdown notes"),
        (lambda: a_zip({f"{number}.md": "" for number in range(4)}), "4 notes, and the limit is 3"),
    ],
)
def test_a_bad_zip_is_refused_by_its_cause(gm, monkeypatch, upload, cause):
    monkeypatch.setattr(vault, "MOST_NOTES", 3)
    Seated(gm).post("notes_import", upload=upload())
    assert cause in run_jobs().error


@pytest.fixture
def killed(gm, monkeypatch):
    """An import whose process died with two of its three pages written."""
    Seated(gm).post("notes_confirm", preview(gm, SMALL).uid)
    job, stage = claim(Job.objects.get(state="waiting").uid), actions.stage

    def dying(journal, member, content, **names):
        if content.title == "C":
            raise SystemExit
        stage(journal, member, content, **names)

    with monkeypatch.context() as patched:
        patched.setattr(actions, "stage", dying)
        patched.setattr(importing, "SECONDS_A_BATCH", 0)
        with pytest.raises(SystemExit):
            perform(kind_of(job))
    assert Page.objects.count() == 2
    return job


def test_a_killed_import_shows_nothing_and_starts_afresh(gm, killed):
    assert "No pages yet" in words(Seated(gm).get("wiki"))
    abandon(killed, retry=True)
    assert run_jobs().state == "done"
    assert (Page.objects.count(), Page.objects.visible_to(gm).count(), Picture.objects.count()) == (3, 3, 1)


def test_an_import_that_is_given_up_leaves_nothing(gm, killed, settings, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        abandon(killed)
    perform(kind_of(killed))  # Its process was only slow.
    assert not any(model.objects.exists() for model in (Page, PageName, Picture))
    assert not list((Path(settings.MEDIA_ROOT) / gm.campaign.slug).iterdir())


def test_pages_whose_import_was_forgotten_are_purged(killed):
    Page.objects.filter(title="A").update(created_at=killed.created_at - timedelta(days=31))
    purging.purge()
    assert Page.objects.get().title == "B"
