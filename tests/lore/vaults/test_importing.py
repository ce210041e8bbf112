import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from foundation.jobs.attempts import perform, wind_up
from foundation.jobs.types import attempt_at
from foundation.models import Job
from foundation.uploads import images
from lore.models import Page, PageName, Picture
from lore.vaults import actions as importing
from lore.vaults import vault
from lore.wiki.actions import editing, purging
from tests.foundation.uploads.making import flat, saved
from tests.lore.vaults.zipping import a_zip, bring_in, preview, take_out, warnings_of
from tests.lore.wiki.pages import a_picture_file, make_page, read
from tests.support.cast import client_of
from tests.support.jobs import claim, run_jobs
from tests.support.table import Seated, head_of, words

PNG = a_picture_file().read()
SMALL = {"A.md": "[[B]] ![[map.png]]", "B.md": "Two", "C.md": "Three", "map.png": PNG}


def led_to(member, page):
    return re.findall(r'<a href="/c/[^/]+/wiki/(\w{12})/', read(member, page))


def test_every_form_of_link_reaches_its_note(gm):
    forms = {
        "[[dock nine]]": "[[Dock Nine]]",
        "[[Places/Dock Nine]]": "[[Dock Nine]]",
        "[[Dock Nine.md|the dock]]": "[[Dock Nine|the dock]]",
        "[[dock nine#Yard#The crane]]": "[[Dock Nine#Yard#The crane]]",
        "[[Dock Nine#^a1b2c3]]": "[[Dock Nine#^a1b2c3]]",
        "[here](../Places/Dock%20Nine.md#The%20crane)": "[[Dock Nine#The crane|here]]",
        '[here](<Places/Dock Nine.md> "Title")': "[[Dock Nine|here]]",
        "![[Places/Dock Nine#^a1b2c3]]": "![[Dock Nine#^a1b2c3]]",
        "See![](Dock%20Nine.md)": "See ![[Dock Nine]]",
        "<A class=x HREF='../Places/Dock Nine.md'><b>there</b></A>": "[[Dock Nine|there]]",
        "[by][Ref] boat": "[[Dock Nine|by]] boat",
        "[[The Wharf]](at night)": "[[The Wharf]](at night)",  # The title would give the alias away.
        "| [x](Dock%20Nine.md) |\n|-|": "| [[Dock Nine\\|x]] |\n|-|",
    }
    dock = "---\naliases: The Wharf\n---\n## The crane"
    one = "\n\n".join([*forms, "[ref]: <Places/Dock Nine.md> 'The dock'"])
    pages = bring_in(gm, {"Vault/Log/One.md": one, "Vault/Places/Dock Nine.md": dock})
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
    editing.share(gm, town.uid, editing.Sharing("everyone"))
    seen = Picture.objects.visible_to(player).get()
    assert town.text == f"![map_1|200](picture:{seen.uid}) ![Old map|20](picture:{seen.uid})"
    assert town.parted.secrets[1] == " see [[Town]] "
    assert Picture.objects.count() == 2
    assert Seated(player).get("wiki_picture", seen.uid).status_code == 200


def test_pictures_in_html_and_by_reference_are_brought_in(gm):
    text = '<img alt="A &amp; B" width=90px src="a%20b.png"> ![Plan][p] <img hidden src="c.png">\n\n[p]: a%20b.png'
    page = bring_in(gm, {"A.md": text, "a b.png": PNG, "c.png": PNG})["A"]
    assert re.sub(r"picture:\w+", "P", page.parted.whole) == "![A & B|90](P) ![Plan](P) %%![c](P)%%"


def test_a_bad_picture_is_a_warning_and_the_others_come_in(gm):
    files = {"A.md": "![[cut.png]] ![[empty.jpg]] ![[a.HEIC]]", "cut.png": PNG[:-30], "empty.jpg": b""}
    files["a.HEIC"] = saved(flat("red"), "HEIC")
    assert words(client_of(gm).get(preview(gm, files).get_absolute_url())).count("Left out. That file is not") == 2
    assert bring_in(gm, files)["A"].text == f"`cut.png` `empty.jpg` ![a](picture:{Picture.objects.get().uid})"


def test_a_picture_that_fails_only_at_full_size_does_not_fail_the_import(gm, monkeypatch):
    def failing(upload, **options):
        raise images.BadPicture("It is damaged.")

    monkeypatch.setattr(images, "redraw", failing)
    assert bring_in(gm, SMALL)["A"].text == "[[B]] map (`map.png`)"
    shown = words(client_of(gm).get(Job.objects.get(kind="import-notes").get_absolute_url()))
    assert "3 pages and 0 pictures" in shown
    assert "map.png is left out, and only its name is kept. It is damaged." in shown


def test_what_its_author_hid_is_previewed_and_stays_hidden_once_shared(gm, player):
    note = "---\naliases: [SECRET name]\ntags: [SECRET]\n---\nA baker.\n\n> [!gm] SECRET one\n\n## DM only\nSECRET two"
    shown = words(client_of(gm).get(preview(gm, {"Bo.md": note}).get_absolute_url()))
    assert "A callout for the GM, line 7: [!gm] SECRET one A section for the GM, line 9: DM only SECRET two" in shown
    assert "Its other names: SECRET name Its tags: SECRET" in shown
    page = bring_in(gm, {"Bo.md": note})["Bo"]
    editing.share(gm, page.uid, editing.Sharing("everyone"))
    seen = client_of(player).get(page.get_absolute_url()).text + take_out(player)["Other/Bo.md"].decode()
    assert "A baker." in seen
    assert "SECRET" not in seen


def test_a_preview_warns_by_file_and_changes_nothing(gm, campaign):
    files = {
        "A.md": "[[Lost/Ghost]] ![[gone.png]] ![[bad.png]] [rules](b.pdf) ![](https://x.example/a.png) [[2d6]] <foo>",
        "<b>.md": "é".encode("cp1252"),
        "Long.md": "x" * 1_000_001,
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
        "Some of its HTML will show as text.",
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
    job, stage = claim(Job.objects.get(state="waiting").uid), editing.stage

    def dying(journal, member, content, **names):
        if content.title == "C":
            raise SystemExit
        stage(journal, member, content, **names)

    with monkeypatch.context() as patched:
        patched.setattr(editing, "stage", dying)
        patched.setattr(importing, "SECONDS_A_BATCH", 0)
        with pytest.raises(SystemExit):
            perform(attempt_at(job))
    assert Page.objects.count() == 2
    return job


def test_a_killed_import_shows_nothing_and_starts_afresh(gm, killed):
    assert "No pages yet" in words(Seated(gm).get("wiki"))
    wind_up(killed, retry=True)
    assert run_jobs().state == "done"
    assert (Page.objects.count(), Page.objects.visible_to(gm).count(), Picture.objects.count()) == (3, 3, 1)


def test_an_import_that_is_given_up_leaves_nothing(gm, killed, settings, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        wind_up(killed)
    perform(attempt_at(killed))  # Its process was only slow.
    assert not any(model.objects.exists() for model in (Page, PageName, Picture))
    assert not list((Path(settings.MEDIA_ROOT) / gm.campaign.slug).iterdir())


def test_pages_whose_import_was_forgotten_are_purged(killed):
    Page.objects.filter(title="A").update(created_at=killed.created_at - timedelta(days=31))
    purging.purge()
    assert Page.objects.get().title == "B"
