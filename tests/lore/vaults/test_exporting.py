import re

import pytest
import yaml
from django.utils import timezone

from campaigns.core.members import Role
from campaigns.models import GameSession
from foundation.uploads.names import FreeNames
from lore.models import Recap
from lore.wiki.actions import editing, pictures
from lore.wiki.content import Content
from tests.lore.vaults.zipping import bring_in, preview, take_out
from tests.lore.wiki.pages import a_picture_file, make_page, read
from tests.support.cast import make_campaign, make_member
from tests.support.table import words


@pytest.fixture
def wiki(gm, player, other_player):
    shown, hidden = (pictures.upload(gm, a_picture_file()).uid for _ in range(2))
    lair = make_page(gm, "Lair SECRET", "SECRET", "gm", aliases=("Cave",))
    dock = make_page(gm, "Dock", kind="place", tags=("wet", "007"), aliases=("No",))
    text = f"[[Dock]] [[No#Yard|yard]] [[Cave]] [[2d6]] ![Map](picture:{shown}) %%SECRET ![Key](picture:{hidden})%%"
    make_page(gm, "Who? What: 1/2", text, kind="quest", done=True)
    editing.edit(gm, dock.uid, Content("Dock: Nine", "## Yard", "place", ("wet", "007"), ("No",)))
    make_page(other_player, "Diary", "PRIVATE", "private")
    editing.delete(gm, make_page(gm, "Gone", "DELETED").uid)
    for number, text, published in [(1, "At [[No]]. %%SECRET%%", timezone.now()), (2, "SECRET", None)]:
        session = GameSession.objects.create(campaign=gm.campaign, number=number, started_at=timezone.now())
        Recap.objects.create(campaign=gm.campaign, session=session, text=text, published_at=published)
    return shown, lair


def test_a_player_gets_only_what_they_may_read(player, wiki):
    files, picture = take_out(player), f"Pictures/{wiki[0]}.webp"
    recaps = ["Recaps/In play.md", "Recaps/Session 1.md"]
    assert sorted(files) == [picture, "Places/Dock Nine.md", "Quests/Who What 1 2.md", *recaps, "Timeline.md"]
    assert not re.search(b"SECRET|PRIVATE|DELETED|%%", b"".join(files[name] for name in files if name != picture))
    assert files["Quests/Who What 1 2.md"].decode() == (
        "---\ntitle: 'Who? What: 1/2'\nkind: quest\ndone: true\n---\n"
        f"[[Dock Nine|Dock: Nine]] [[Dock Nine#Yard|yard]] [[Cave]] [[2d6]] ![Map](../{picture})\n"
    )


def test_a_gm_gets_the_secrets_but_not_a_private_page(gm, wiki):
    files = take_out(gm)
    assert len(files) == 9
    assert b"[[Lair SECRET|Cave]]" in files["Quests/Who What 1 2.md"]
    assert b"draft: true" in files["Recaps/Session 2.md"]
    assert not re.search(b"PRIVATE|DELETED", b"".join(files.values()))


def test_an_export_imports_as_it_was(gm, wiki):
    make_page(gm, "dock: nine", "[[Dock: Nine]]")
    files, elsewhere = take_out(gm), make_member(make_campaign(), "Greta", Role.GM)
    assert preview(elsewhere, files).notes["left_out"]["count"] == 0
    copies = bring_in(elsewhere, files)
    for page in editing.Page.objects.visible_to(gm):
        copy = copies[page.title]
        assert (copy.kind, copy.done, copy.tags, copy.aliases) == (page.kind, page.done, page.tags, page.aliases)
        assert words(read(elsewhere, copy)) == words(read(gm, page))
        assert len(copy.passages) == len(page.passages)
    assert copies["Dock: Nine"].uid in read(elsewhere, copies["dock: nine"])
    assert read(elsewhere, copies["Who? What: 1/2"]).count("<img") == 2


def test_tags_suit_obsidian_and_come_back_as_they_were(gm, player):
    names = {"tags": ("Old Guard", "007", "R&D/king’s"), "secret_tags": ("Old-Guard", "SECRET plot")}
    page = make_page(gm, "Bo", aliases=("Baker",), secret_aliases=("SECRET",), **names)
    front = yaml.safe_load(take_out(gm)["Other/Bo.md"].split(b"---")[1])
    assert front["tags"] == ["Old-Guard", "_007", "R-D/kings", "SECRET-plot"]
    assert front["aliases"] == ["Baker", "SECRET"]
    assert b"SECRET" not in take_out(player)["Other/Bo.md"]
    elsewhere = make_member(make_campaign(), "Greta", Role.GM)
    assert Content.of(bring_in(elsewhere, take_out(gm))["Bo"], elsewhere) == Content.of(page, gm)


def test_embeds_rolls_and_links_by_a_secret_name_come_back_as_they_were(gm):
    text = (
        "![[Bo]] ![[Bo#^a]] [[Bo#A#B|b]] [[Killer]] [[/r 1d4/2]]{half} [[/check dex]] `dice: 2d6` ==a==[^1]\n\n[^1]: b"
    )
    make_page(gm, "Bo", "One ^a", secret_aliases=("Killer",))
    make_page(gm, "Inn", f"Run![[Bo]] {text}")
    files = take_out(gm)
    assert files["Other/Inn.md"].decode().endswith(f"Run\\![[Bo]] {text}\n")
    assert bring_in(make_member(make_campaign(), "Greta", Role.GM), files)["Inn"].text.endswith(text)


def test_file_names_suit_every_disk():
    names = {
        "Zoë": "Zoë",
        "ZOE\u0308": "ZOË (2)",
        "Zoë (2)": "Zoë (2) (2)",
        "../../etc": "etc",
        "con": "con_",
        "NUL.txt": "NUL_.txt",
        "Conrad...": "Conrad",
        '<>:"|?*[#]^': "Untitled",
        "山" * 120: "山" * 33,
    }
    assert list(map(FreeNames().take, names)) == list(names.values())


def test_html_that_shows_as_text_is_exported_as_text(gm, player):
    make_page(gm, "Inn", "<u>Stew</u> <img src=x onerror=go()> <script>go()</script> `<script>`")
    exported = take_out(player)["Other/Inn.md"].decode()
    assert exported.endswith("<u>Stew</u> &lt;img src=x onerror=go()> &lt;script>go()&lt;/script> `<script>`\n")
