"""Revealing one secret passage."""

import html
import re
from io import BytesIO
from zipfile import ZipFile

import pytest

from campaigns.sessions import actions as sessions
from lore.recaps.material import material_of
from lore.vaults.exporting import _Writer
from lore.vaults.outgoing import Export
from lore.wiki.actions import editing, handouts, pictures, revealing
from lore.wiki.actions.editing import Sharing
from lore.wiki.content import Content
from lore.wiki.passages import EVERYONE, Reveal, part
from lore.wiki.reading import text_for
from lore.wiki.retelling import with_reveals_of
from tests.lore.wiki.pages import Editing, a_picture_file, everything_read, make_page, read
from tests.support.cast import client_of, fresh
from tests.support.programs import Program
from tests.support.table import Seated, head_of, words

TEXT = "Wet. %%It is mined.%% Cold. %%Vosk owns it.%%"


def tell(gm, page, number, *readers):
    page.refresh_from_db()
    revealing.reveal(gm, page.uid, page.parted.addresses[number], [getattr(each, "uid", each) for each in readers])
    page.refresh_from_db()


def exported(member, page):
    with ZipFile(BytesIO(), "w") as zipped:
        _Writer(Export(member), zipped).add_page(fresh(page))
        return zipped.read(zipped.namelist()[0]).decode()


def everywhere(member, page, host):
    seat = Seated(member)
    return {
        "page": read(member, page),
        "embed": read(member, host),
        "preview": seat.get("wiki_excerpt", page.uid).text,
        "search": words(seat.get("search", q="mined", **{"in": "pages"})).replace(" .", "."),
        "log": seat.log,
        "log search": words(seat.get("search", q="mined", **{"in": "log"})).replace(" .", "."),
        "api": Program(member).get(f"pages/{page.uid}").text,
        "export": exported(member, page),
    }


def test_a_passage_reaches_those_told_everywhere_and_leaves_when_taken_back(gm, player, other_player):
    page, host = make_page(gm, text=TEXT), make_page(gm, "Harbour", "![[Dock Nine]]")
    tell(gm, page, 0, player)
    seen = everywhere(player, page, host)
    assert [where for where, text in seen.items() if "It is mined." not in text or "Vosk" in text] == []
    assert [where for where, text in everywhere(other_player, page, host).items() if "It is mined" in text] == []
    assert "Revealed to Pavel" in read(gm, page)
    assert "It is mined." in client_of(gm).get(f"/as/{player.uid}{page.get_absolute_url()}").text

    tell(gm, page, 0)
    assert [where for where, text in everywhere(player, page, host).items() if "It is mined" in text] == []
    assert "A secret was taken back." in Seated(player).log


def test_others_receive_no_byte(gm, player, other_player):
    page, since = make_page(gm, text=TEXT), head_of(gm.campaign)
    odile, pushed, changed_at = Seated(other_player), Seated(other_player).open_regions(), page.changed_at
    before = read(other_player, page)
    tell(gm, page, 0, player)
    assert re.search("It is mined.*wiki", Seated(player).streamed(since), re.DOTALL)
    edited = head_of(gm.campaign)
    Editing(gm, page).open_them(text=TEXT.replace("is mined", "is not mined"))
    assert "wiki" in Seated(player).streamed(edited)
    tell(gm, page, 0)
    assert (odile.streamed(since), pushed(), page.changed_at, read(other_player, page)) == ("", {}, changed_at, before)


def test_it_is_revealed_by_the_button_on_it_and_only_while_it_says_the_same(gm, player, spectator):
    page, seat = make_page(gm, text=TEXT), Seated(gm)
    first, second = map(html.unescape, re.findall(r'hx-get="([^"]+)"', read(gm, page)))
    assert "Vosk owns it." in seat.client.get(second).text
    address, _, passage = second.partition("?passage=")
    assert seat.client.post(address, {"passage": passage, "to": "chosen"}).status_code == 422
    assert seat.client.post(address, {"passage": passage, "to": "everyone"}).status_code == 204
    assert words(read(spectator, page)) == "Wet. Cold. Vosk owns it."
    assert "hx-get" not in read(player, page)

    Editing(gm, page).replace("It is mined.", "It is his grave.")
    assert seat.client.post(address, {"passage": first.partition("=")[2], "to": "everyone"}).status_code == 422
    assert "grave" not in read(player, page)


def test_a_handout_has_only_what_everyone_has_been_told(gm, player):
    page = make_page(gm, text=TEXT)
    tell(gm, page, 0, EVERYONE), tell(gm, page, 1, player)
    handout = handouts.show_page(gm, page.uid)
    for member in (gm, player):
        shown = Seated(member).get("handout", handout.uid).context["body"]
        assert ("mined" in shown, "Vosk" in shown, "hx-get" in shown) == (True, False, False)


def test_a_clue_from_a_closed_page_comes_without_the_page(gm, player):
    session, page = sessions.start(gm), make_page(gm, "The killer", TEXT, "gm")
    since = head_of(gm.campaign)
    tell(gm, page, 0, EVERYONE)
    sent = Seated(player).streamed(since) + Program(player).get("log").text
    assert "It is mined." in sent
    assert not re.search(f"killer|{page.uid}", sent)
    assert "The killer" in Seated(gm).log
    assert material_of(fresh(session))[-1].highlight.text == "It is mined."


def test_its_links_and_pictures_are_the_readers_as_far_as_they_may_know_them(gm, player, other_player):
    plan, crane = pictures.upload(gm, a_picture_file()).uid, make_page(gm, "The murder weapon", audience="gm")
    page = make_page(gm, text=f"Wet. %%[[Baron the Traitor|He]] hid [[The murder weapon]] ![](picture:{plan})%%")
    editing.edit(gm, crane.uid, Content("The crane"))
    editing.share(gm, crane.uid, Sharing("everyone"))
    tell(gm, page, 0, player)

    seat = Seated(player)
    sent = read(player, page) + seat.log + text_for(player, page.parted, page)
    assert not re.search("Traitor|murder", sent)
    assert crane.get_absolute_url() in sent
    for member, told in ((player, True), (other_player, False)):
        assert (Seated(member).get("wiki_picture", plan).status_code == 200) is told
        assert ("Dock Nine" in Seated(member).get("wiki_page", crane.uid).text) is told
    tell(gm, page, 0)
    assert seat.get("wiki_picture", plan).status_code == 404


def test_a_passage_inside_a_link_does_not_unmask_it(gm, player):
    page = make_page(gm, text="[[Baron the Traitor %%one\ntwo%%|the baron]]")
    tell(gm, page, 0, player)
    assert "Traitor" not in read(player, page) + text_for(player, page.parted, page)


def test_it_survives_edits_by_either_and_makes_no_version(gm, player, other_player):
    page = make_page(gm, text=TEXT)
    tell(gm, page, 1, player)
    assert page.revisions.count() == 1
    assert "Vosk" not in Editing(player, page).fields["text"]
    Editing(other_player, page).replace("Cold.", "Very cold.")
    Editing(gm, page).replace("Wet.", "%%New.%% Damp.")
    assert text_for(player, page.parted, page) == "Damp. Very cold. Vosk owns it."
    editing.restore(gm, page.uid, page.revisions.earliest("pk").uid, consent=_consent_to_restore(gm, page))
    assert text_for(player, fresh(page).parted, page) == "Wet. Cold. Vosk owns it."
    assert "Vosk" not in everything_read(other_player, page)


def _consent_to_restore(gm, page):
    return Seated(gm).post("wiki_restore", page.uid, page.revisions.earliest("pk").uid).context["opening"].consent


def test_new_words_in_a_revealed_passage_are_asked_about(gm, player):
    page = make_page(gm, text=TEXT)
    tell(gm, page, 1, player)
    editor, text = Editing(gm, page), TEXT.replace("owns it", "owns it, and is a ghoul")
    assert editor.asked(text=text).stretches == ["Vosk owns it, and is a ghoul."]
    assert "ghoul" not in read(player, page)
    editor.open_them(text=text)
    assert "ghoul" in read(player, page)


@pytest.mark.parametrize(
    ("after", "told"),
    [
        ("Ann %%He lies.%% Bob %%He lies.%% Cy %%New.%%", "Ann Bob He lies. Cy"),
        ("Zed %%He lies.%% Ann %%He lies.%% Bob %%He lies.%% Cy", "Zed Ann Bob He lies. Cy"),
        ("Ann Bob %%He lies.%% Cy", "Ann Bob He lies. Cy"),
        ("Ann %%He lies.%% Bob Cy", "Ann Bob Cy"),
        ("Ann %%He lies.%% Bob %%Drowned in May.%% Cy", "Ann Bob Cy"),
    ],
)
def test_of_two_passages_with_the_same_words_only_the_one_told_stays_told(after, told):
    before = part("Ann %%He lies.%% Bob %%He lies.%% Cy")
    before = before.stored(before.text, before.passages, [Reveal(1, EVERYONE, "entry")])
    assert with_reveals_of(before, part(after)).read_by(EVERYONE) == told


@pytest.mark.parametrize(
    ("whole", "number", "told"),
    [
        ("Clues:\n\n- %%a%%\n- %%b%%\n- %%c%%\n\nEnd", 1, "Clues:\n\n- b\n\nEnd"),
        ("%%a%%\n\n%%b%%\n\nEnd", 1, "b\n\nEnd"),
        ("One %%a%%\n\n%%b%%", 1, "One\n\nb"),
        ("One %%a%% %%b%% two", 0, "One a two"),
    ],
)
def test_its_neighbours_leave_no_gap(whole, number, told):
    assert "".join(piece for piece, _ in part(whole).pieces_among([number])) == told
