import re
from zipfile import ZipFile

import pytest

from campaigns.log.models import Change, Event
from lore.relations.actions import editing
from lore.wiki.actions import editing as wiki
from tablekeep.archive.exporting import export
from tablekeep.personal.actions import close
from tests.lore.relations.harbour import Harbour, known, newest, relate, tree_for, undo
from tests.lore.wiki.pages import make_page
from tests.support.table import Seated, head_of, words


@pytest.fixture
def it(gm):
    return Harbour(gm)


def test_secrets_change_no_byte_of_a_players_pages_or_stream(it, gm, player):
    for source, how, target in [(it.dock, "in", it.port), (it.mara, "owes", it.vex), (it.mara, "belongs", it.guild)]:
        relate(gm, source, how, target)
    streets, seat = it.add_map(it.port), Seated(player)
    it.pin(streets, it.dock)

    def everything():
        routes = [("places",), ("relations",), ("place_map", streets.uid), ("pin_new", streets.uid)]
        routes += [
            (name, page.uid) for name in ("wiki_page", "page_relations", "fact_new") for page in (it.port, it.mara)
        ]
        return [
            re.sub(r'(csrfmiddlewaretoken|key)" value="[^"]*', "", seat.get(*each, live="").text) for each in routes
        ]

    before, head = everything(), head_of(gm.campaign)
    relate(gm, it.port, "in", it.lair)
    relate(gm, it.lair, "in", it.reach)
    relate(gm, it.lair, "shelters", it.vex)
    for source, how, target in [(it.dock, "in", it.reach), (it.vex, "hunts", it.guild), (it.mara, "in", it.port)]:
        added = relate(gm, source, how, target, secret="on")
    undo(gm, added)
    undo(gm, added, redo=True)
    editing.reword(gm, editing.Fact.objects.get(words="hunts").uid, "stalks")
    it.pin(streets, it.lair)
    Seated(gm).post("pin_move", it.pin(streets, it.vex, secret=True).uid, x=1, y=2)
    it.pin(it.add_map(it.port, secret=True), it.mara)
    assert everything() == before
    assert seat.streamed(head) == ""


def test_a_fact_between_chosen_pages_is_told_to_those_who_read_both(it, gm, player, other_player):
    both, one = (make_page(gm, "Plan", "", "chosen", readers) for readers in ([player, other_player], [player]))
    head = head_of(gm.campaign)
    relate(gm, both, "needs", one)
    assert "wiki" in Seated(player).streamed(head)
    assert Seated(other_player).streamed(head) == ""


def test_a_player_neither_disturbs_a_secret_nor_is_refused_for_it(it, gm, player):
    relate(gm, it.port, "in", it.dock, secret="on")
    relate(gm, it.mara, "owes", it.vex, secret="on")
    relate(gm, it.mara, "in", it.lair)
    for source, how, target in [(it.dock, "in", it.port), (it.mara, "owes", it.vex), (it.mara, "in", it.reach)]:
        assert relate(player, source, how, target).status_code == 204
    assert set(known(gm)) - set(known(player)) == {
        "Port is in Dock (secret)",
        "Mara owes Vex (secret)",
        "Mara is in Lair",
    }
    assert tree_for(player) == ["Port", ".Dock", "Reach"]
    assert tree_for(gm) == ["Dock", ".Port", "Lair", "Reach"]
    assert [step.outer.title for step in Seated(gm).get("wiki_page", it.port.uid).context["facts"].trail] == ["Dock"]


def test_a_players_undo_does_not_tell_a_hidden_fact_from_a_removed_one(it, gm, player):
    answers = []
    for how, route in (("owes", "fact_hide"), ("hunts", "fact_remove")):
        added = relate(player, it.mara, how, it.vex)
        Seated(gm).post(route, newest().uid)
        answers.append(((refusal := undo(player, added)).status_code, words(refusal)))
    assert answers[0] == answers[1]
    assert known(gm) == ["Mara owes Vex (secret)"]


def test_a_private_pages_facts_are_kept_from_the_gm_and_their_archive(it, gm, player, tmp_path):
    relate(gm, it.mara, "in", it.port)
    diary, head = make_page(player, "HUSH diary", "", "private"), head_of(gm.campaign)
    relate(player, it.mara, "in", diary)
    relate(player, diary, "HUSH suspects", it.mara)
    undo(player, Seated(player).post("fact", newest().uid, words="HUSH loves"))
    assert (known(gm), Seated(gm).streamed(head)) == (["Mara is in Port"], "")
    assert "HUSH" not in Seated(gm).get("page_relations", it.mara.uid).text
    export(gm, tmp_path / "archive.zip")
    with ZipFile(tmp_path / "archive.zip") as archive:
        assert not any(b"HUSH" in archive.read(name) for name in archive.namelist())


def test_a_fact_comes_and_goes_with_its_other_page(it, gm, player):
    relate(gm, it.port, "in", it.lair)
    assert tree_for(player) == ["Dock", "Port", "Reach"]
    wiki.share(gm, it.lair.uid, wiki.Sharing("everyone"))
    assert tree_for(player) == ["Dock", "Lair", ".Port", "Reach"]
    wiki.delete(gm, it.lair.uid)
    assert tree_for(player) == ["Dock", "Port", "Reach"]


def test_closing_an_account_leaves_no_word_of_its_private_pages_relations(gm, player):
    diary = make_page(player, "HUSH diary", "", "private")
    relate(player, diary, "suspects", make_page(gm))
    Seated(player).post("fact", newest().uid, words="HUSH accuses")
    close(player.user)
    assert "HUSH" not in str([*Event.objects.values_list("payload"), *Change.objects.values_list("before", "after")])
