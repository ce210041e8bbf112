"""Links in chat, notes and markers."""

import re

import pytest

from campaigns.log.events import ONLOOKER
from campaigns.sessions import actions as sessions
from characters.core.models import Character
from lore.recaps import actions as recaps
from lore.recaps.drafting import extended
from lore.recaps.material import material_of
from lore.wiki.actions import editing
from lore.wiki.actions.editing import Sharing
from play.scenes.actions import marking
from play.scenes.actions import staging as scenes
from rules.dice.chat import read_line
from rules.geometry import Point
from tests.lore.wiki.pages import make_page
from tests.play.random_tables.shelf import make_table
from tests.play.scenes.mapping import Mapped
from tests.support.cast import client_of, fresh, make_character, queries_of
from tests.support.programs import Program
from tests.support.systems import bank, make_prop, switch_game
from tests.support.table import Seated, head_of, last_entry

HIDDEN = "[[Baron the Traitor|the baron]]"


def addresses(member, holder):
    return Seated(member).get("wiki_addresses", **{"in": holder}).json()[holder]


def said(member, text):
    assert Seated(member).say(text).status_code == 204
    return f"entry.{last_entry(member.campaign).uid}"


@pytest.mark.parametrize("inside", ["1d6", "d20 to hit", "2d6+", "@Str+2", "5+3", "hit 1d20", "max(1,2)", "4dF", ""])
def test_dice_are_a_roll_even_when_mistyped(inside):
    assert read_line(f"[[{inside}]]").rolls


@pytest.mark.parametrize("inside", ["Dock Nine", "7th Legion", "Room D12", "Dfoo", "D20 Modern ~k3v9q2m87d5d", "山田"])
def test_a_name_is_a_link(inside):
    assert not read_line(f"[[{inside}]]").rolls


def test_a_link_in_chat_leads_each_reader_only_where_they_may_go(gm, player, outsider):
    dock = make_page(gm, "Dock Nine", "# Crane\n%%\n# Cellar\n%%", secret_aliases=("The Fang",))
    baron, okafor = make_page(gm, "Baron the Traitor", audience="gm"), make_character(player)
    sky = make_table(gm, "Sky", "Rain", shared=True)
    line = (
        f"[[dock nine#Crane]] [[1d1]] {HIDDEN} [[The Fang]] [[Dock Nine#Cellar|x]] [[character:Okafor]] [[table:Sky]]"
    )
    entry = said(gm, line)
    dock_url, baron_url, *others = (each.get_absolute_url() for each in (dock, baron, okafor, sky))

    assert addresses(gm, entry) == [f"{dock_url}#h-crane", baron_url, dock_url, f"{dock_url}#h-cellar", *others]
    assert addresses(player, entry) == [f"{dock_url}#h-crane", "", "", dock_url, *others]
    assert addresses(outsider, entry) == []
    assert last_entry(gm.campaign).body.words() == "Greta: dock nine 1 (1d1) the baron The Fang x Okafor Sky"
    editing.share(gm, baron.uid, Sharing("chosen", [player.uid]))
    assert addresses(player, entry)[1] == baron_url


def test_a_line_reads_the_same_whether_or_not_its_page_is_there(gm, player):
    def received():
        since = head_of(gm.campaign)
        entry = said(gm, f"{HIDDEN} and [[Baron the Traitor]]")
        sent = Seated(player).streamed(since) + str(addresses(player, entry))
        return re.sub(r'datetime=\\"[^"]*', "", sent.replace(entry.removeprefix("entry."), ""))

    without = received()
    make_page(gm, "Baron the Traitor", audience="gm")
    assert received() == without


def test_the_links_of_a_whisper_or_a_blind_roll_are_for_those_who_read_it(gm, player, other_player):
    dock = make_page(gm).get_absolute_url()
    whisper, blind = said(gm, "/w Pavel [[Dock Nine]]"), said(player, "[[Dock Nine]] [[/br d6]]")
    assert [addresses(each, whisper) for each in (player, other_player)] == [[dock], []]
    assert [addresses(each, blind) for each in (gm, player)] == [[dock], []]


def test_saying_a_link_takes_no_more_queries_than_saying_words(player):
    seat = Seated(player)
    seat.say("Hello")
    assert queries_of(lambda: seat.say("[[Dock Nine]]")) == queries_of(lambda: seat.say("Dock Nine"))


def test_a_note_links_for_those_who_may_read_the_page_and_gives_others_the_label(gm, player):
    session, baron = sessions.start(gm), make_page(gm, "Baron the Traitor", audience="gm")
    recaps.jot(gm, f"<b>Met</b> {HIDDEN}")
    link = f'&lt;b&gt;Met&lt;/b&gt; <a href="{baron.get_absolute_url()}">the baron</a>'
    assert link in Seated(gm).get("notes", session.uid).text
    assert "&lt;b&gt;Met&lt;/b&gt; the baron</p>" in Seated(player).get("notes", session.uid).text
    assert "Met" in (found := Seated(player).get("search", q="baron").text)
    assert "Traitor" not in found + extended(session, "", material_of(fresh(session)))
    assert "Traitor" not in Program(player).get(f"sessions/{session.uid}").text


def test_a_marker_links_only_while_it_can_be_seen(gm, player):
    dock, hall = make_page(gm).get_absolute_url(), Mapped(gm)
    marking.add_marker(player, hall.uid, "Hatch", Point(20, 20))
    marking.add_marker(gm, hall.uid, "[[Dock Nine]]", Point(40, 20), secret=True)
    own, secret = (each.id for each in hall.layout.markers)
    Seated(gm).post("marker", hall.uid, own, label=f"{HIDDEN} at [[Dock Nine]]")
    seat = Seated(player)
    assert "Traitor" not in seat.get("table").text + seat.get("marker", hall.uid, own).text
    assert addresses(player, f"marker.{hall.uid}-{own}") == ["", dock]
    assert [addresses(each, f"marker.{hall.uid}-{secret}") for each in (gm, player)] == [[dock], []]
    scenes.show(gm, hall.uid, showing=False)
    assert addresses(player, f"marker.{hall.uid}-{own}") == []
    assert Seated(gm).post("marker", hall.uid, own, label="x" * 61).status_code == 422


def test_a_random_tables_result_links_as_chat_does(gm, player):
    dock, baron = make_page(gm), make_page(gm, "Baron the Traitor", audience="gm")
    make_table(gm, "Where", "at [[Dock Nine]]", shared=True)
    rumours = make_table(gm, "Rumours", f"%%[[Dock Nine|Lair]]%% `{HIDDEN}` is [[table:Where]]", shared=True)
    seat = Seated(player)
    Seated(gm).post("random_table_roll", rumours.uid)
    entry = last_entry(gm.campaign)

    assert entry.body.view_for(ONLOOKER).gist().endswith(": `the baron` is at Dock Nine")
    assert addresses(player, f"entry.{entry.uid}") == ["", dock.get_absolute_url()]
    assert addresses(gm, f"entry.{entry.uid}") == [each.get_absolute_url() for each in (dock, baron, dock)]
    assert 'data-nth="1">Dock Nine<' in seat.get("table").text
    pages = seat.get("table"), seat.get("random_table", rumours.uid), seat.get("search", q="baron")
    assert "Traitor" not in seat.get("random_table_csv", rumours.uid).text
    assert all("baron" in page.text and "Traitor" not in page.text for page in pages)
    assert "No row matches" in seat.get("random_table", rumours.uid, q="traitor").text
    own = Seated(gm).get("random_table", rumours.uid).text
    assert (baron.uid in own, "stays text" in own) == (True, False)


def test_a_sheets_notes_list_their_links_and_take_no_hidden_one_from_a_gm(gm, player):
    dock, okafor = make_page(gm), make_character(player, notes="[[Dock Nine]] [[Baron the Traitor]]")
    baron = make_page(gm, "Baron the Traitor", audience="gm")
    sheet = Seated(player).get("sheet", okafor.uid).text
    assert (dock.uid in sheet, baron.uid in sheet) == (True, False)
    assert baron.uid in Seated(gm).get("sheet", okafor.uid).text
    assert "Baron" not in Seated(gm).get("wiki_suggestions", typed="bar", among="open").text

    def write(path, text):
        seen = re.search(rf'data-path="{path}" data-seen="([^"]*)"', Seated(gm).get("sheet", okafor.uid).text)[1]
        return Seated(gm).post("sheet_field", okafor.uid, path=path, value=text, seen=seen).text

    assert "names a secret" in write("notes", HIDDEN)
    write("gm_notes", HIDDEN), write("notes", "[[Dock Nine|the dock]]")
    assert Character.objects.values_list("notes", "gm_notes").get() == ("[[Dock Nine|the dock]]", HIDDEN)


def test_a_props_notes_link_as_a_sheets_do(gm, player):
    dock, baron = make_page(gm), make_page(gm, "Baron the Traitor", audience="gm")
    for each in (gm, player):
        switch_game(each.campaign, "twurps", "cyberpunk")
    prop = make_prop(gm.campaign, bank(), notes="[[Dock Nine]]", gm_notes=HIDDEN)
    his, hers = (client_of(each).get(prop.get_absolute_url()).text for each in (player, gm))
    assert (dock.uid in his, baron.uid in his, baron.uid in hers) == (True, False, True)

    seen = re.search(r'data-path="notes" data-seen="([^"]*)"', hers)[1]
    assert "names a secret" in Seated(gm).post("prop_field", prop.uid, path="notes", value=HIDDEN, seen=seen).text


def test_a_preview_is_the_page_as_its_reader_has_it(gm, player):
    page = make_page(gm, text=f"Wet. %%Mined.%% {HIDDEN}\n" + "Words. " * 3000 + HIDDEN)
    shown = Seated(player).get("wiki_excerpt", page.uid).text
    assert "Wet." in shown
    assert "Read on" in shown
    assert not re.search("Mined|Traitor", shown)
    assert "Mined." in Seated(gm).get("wiki_excerpt", page.uid).text
    secret = Seated(gm).address("wiki_excerpt", make_page(gm, audience="gm").uid)
    assert client_of(gm).get(f"/as/{player.uid}{secret}").status_code == 404
