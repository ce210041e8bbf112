from dataclasses import replace

import pytest

from lore.wiki.rendering import render
from play.models import RandomTable
from play.random_tables.actions import editing
from rules.refusal import Refusal
from tests.play.random_tables.shelf import digest_in, form_of, make_table
from tests.support.cast import fresh
from tests.support.table import Seated, allow_real_dice, head_of, last_entry, words


def test_a_roll_for_the_gm_reaches_no_player_until_it_is_revealed(gm, player, campaign):
    greta, pavel, sky = Seated(gm), Seated(player), make_table(gm, "Sky", "Ashfall", shared=True)
    greta.post("set_secrecy", audience="gm")
    since = head_of(campaign)
    greta.post("random_table_roll", sky.uid)
    assert "Ashfall" in greta.log
    assert (pavel.streamed(since), "Sky" in pavel.log) == ("", False)
    greta.post("log_reveal", last_entry(campaign).uid)
    assert "Ashfall" in pavel.streamed(since)
    assert "rolls on Sky" in pavel.log


def test_a_blind_roller_learns_only_that_they_rolled(gm, player):
    pavel, sky = Seated(player), make_table(gm, "Sky", "Ashfall", shared=True)
    pavel.post("random_table_roll", sky.uid, audience="blind")
    assert "Pavel rolled on Sky blind." in pavel.log
    assert "Ashfall" not in pavel.log + pavel.streamed()
    assert "Ashfall" in Seated(gm).log


@pytest.mark.parametrize("roller", ["gm", "player"])
def test_a_shared_table_betrays_nothing_of_a_secret_one_that_it_calls(gm, player, campaign, roller, request):
    plot = make_table(gm, "MARKER plot", "MARKER twist")
    loot = make_table(gm, "Loot", "A box [[table:MARKER plot]] of nails", shared=True)
    pavel = Seated(player)
    Seated(request.getfixturevalue(roller)).post("random_table_roll", loot.uid)
    pages = [pavel.get(name) for name in ("random_tables", "random_table_picker", "table")]
    pages += [pavel.get(name, loot.uid) for name in ("random_table", "random_table_csv")]
    received = "".join(page.content.decode() for page in pages) + pavel.streamed()
    assert "MARKER" not in received
    assert plot.uid not in received
    assert all("A box of nails" in words(page) for page in pages[2:])
    assert "No row matches" in words(pavel.get("random_table", loot.uid, q="plot"))
    assert "MARKER twist" in Seated(gm).log


def test_work_on_a_secret_table_sends_players_nothing(gm, player, campaign):
    greta, plot = Seated(gm), make_table(gm, "Plot", "Twist")
    make_table(gm, "Loot", "[[table:Plot]]", shared=True)
    since = head_of(campaign)
    greta.post("random_table_edit", plot.uid, **form_of(greta.get("random_table_edit", plot.uid)) | {"name": "Scheme"})
    greta.post("random_table_copy", plot.uid)
    greta.post("random_table_delete", plot.uid)
    assert "random-tables" in greta.streamed(since)
    assert Seated(player).streamed(since) == ""


def test_a_page_rolls_a_table_for_those_who_may_see_it(gm, player):
    sky = make_table(gm, "Sky", "Ashfall")
    address = Seated(gm).address("random_table_roll", sky.uid)
    assert address in render(gm, f"[[table:Old name ~{sky.uid}]]")
    assert render(player, "[[table:Sky]]") == render(player, "[[table:Sea]]").replace("Sea", "Sky")
    editing.share(gm, sky.uid, shared=True)
    assert address in render(player, "[[table:sky]]")


def test_real_dice_and_a_modifier_pick_the_row(gm, campaign):
    greta, sky = Seated(gm), make_table(gm, "Sky", "Rain", "Hail", "Snow")
    assert "not allowed real dice" in words(greta.post("random_table_roll", sky.uid, faces="1"))
    allow_real_dice(campaign)
    greta.post("random_table_roll", sky.uid, faces="1", modifier="1")
    assert last_entry(campaign).body.gist() == "Greta rolls on Sky: Hail"


def test_markup_stays_text(gm):
    greta, markup = Seated(gm), "<img src=x onerror=alert(1)>"
    make_table(gm, f"{markup}2", markup)
    odd = make_table(gm, markup, f"{markup} [[table:{markup}2]] [[{markup}]] [[table:{markup}3]]")
    greta.post("random_table_roll", odd.uid)
    pages = [greta.get(name, odd.uid) for name in ("random_table", "random_table_edit", "random_table_replace")]
    pages += [greta.get(name) for name in ("table", "random_tables", "random_table_picker")]
    for page in [*pages, greta.post("random_table_import", pasted=f"{markup}\n1|{markup}\n{markup}|x")]:
        assert b"&lt;img src=x" in page.content
        assert b"<img src=x" not in page.content


def test_a_link_follows_a_rename_from_any_name_that_its_reader_could_know(gm, player):
    def rename(name):
        editing.change(gm, sky.uid, fresh(sky).revision, lambda table: replace(table, name=name))

    sky = make_table(gm, "Signs of the eruption", "Ashfall")
    rename("Sky")
    editing.share(gm, sky.uid, shared=True)
    rename("Weather")

    text = "[[table:Signs of the eruption]] [[table:Sky]]"
    assert [render(each, text).count("Weather</button>") for each in (gm, player)] == [2, 1]


def test_the_search_finds_a_table_while_it_is_shared_and_never_by_its_calls(gm, player):
    def finders(query):
        return [each for each in (gm, player) if sky.uid in Seated(each).get("search_suggestions", q=query).text]

    sky = make_table(gm, "Ciel d’été", "Ashfall [[table:Eruption]]")
    assert finders("ete") == finders("ashfall") == [gm]
    editing.share(gm, sky.uid, shared=True)
    assert (finders("ete ashf"), finders("eruption")) == ([gm, player], [])
    assert "Eruption" not in Seated(player).get("search", q="ashfall").text
    editing.delete(gm, sky.uid)
    assert finders("ashfall") == []


def test_players_are_offered_a_roll_only_while_a_table_is_shared(gm, player, campaign):
    pavel, sky = Seated(player), make_table(gm, "Sky", "Ashfall")
    assert "Roll on a table" not in words(pavel.get("table")) + words(pavel.get("shared_tables"))
    since = head_of(campaign)
    editing.share(gm, sky.uid, shared=True)
    assert "random-tables" in pavel.streamed(since)
    assert words(pavel.get("shared_tables")) == "Roll on a table"


@pytest.mark.parametrize("roller", ["gm", "player"])
def test_a_passage_in_a_row_or_a_description_is_for_gms(gm, player, roller, request):
    names = make_table(gm, "Names", "Ek", shared=True)
    rumours = make_table(gm, "Rumours", "The mayor is ill %%MARKER: [[table:Names]] did it%%.", shared=True)
    editing.change(gm, rumours.uid, rumours.revision, lambda table: replace(table, note="Heard %%MARKER%% at the inn"))
    pavel = Seated(player)
    Seated(request.getfixturevalue(roller)).post("random_table_roll", rumours.uid)
    pages = [pavel.get(name, rumours.uid) for name in ("random_table", "random_table_csv")]
    pages += [pavel.get("search", q="mayor"), pavel.get("table")]
    assert all("MARKER" not in page.text and "ill." in page.text for page in pages)
    assert "MARKER" not in pavel.streamed()
    assert "Rumours" not in pavel.get("random_table", names.uid).text
    assert "MARKER: Ek did it" in Seated(gm).log


@pytest.mark.parametrize("way", ["imported", "typed"])
def test_html_that_hid_words_elsewhere_hides_them_here(gm, player, way):
    greta, row = Seated(gm), 'The mayor is ill <span class="secret">MARKER</span>'
    if way == "typed":
        greta.post("random_table_new", name="Rumours", dice="d1", label=["1"], text=[row])
    else:
        sent = {"pasted": f"<!-- MARKER -->\n| d1 | Rumours |\n|---|---|\n| 1 | {row} |"}
        greta.post("random_table_import", **sent, confirmed=digest_in(greta.post("random_table_import", **sent)))
    uid = RandomTable.objects.get().uid
    editing.share(gm, uid, shared=True)
    pavel = Seated(player)
    pavel.post("random_table_roll", uid)
    pages = [pavel.get("random_table", uid), pavel.get("random_table_csv", uid), pavel.get("table")]
    assert all("MARKER" not in page.text and "mayor is ill" in page.text for page in pages)
    assert "MARKER" in greta.log


def test_a_row_whose_marks_do_not_pair_is_refused(gm):
    with pytest.raises(Refusal, match="Row 2: a %% has no partner"):
        make_table(gm, "Rumours", "Rain", "Ill %%poisoned")


def test_an_edit_that_would_open_a_rows_secret_shows_it_and_asks(gm, player):
    rumours = make_table(gm, "Rumours", "Rain %%MARKER%%", "Ill %%by poison%%", shared=True)
    greta, pavel = Seated(gm), Seated(player)
    sent = form_of(greta.get("random_table_edit", rumours.uid)) | {"text": ["Snow %%MARKER%%", "Ill by poison"]}
    asking = greta.post("random_table_edit", rumours.uid, **sent).context["opening"]
    assert asking.stretches == ["by poison"]
    assert "poison" not in pavel.get("random_table", rumours.uid).text
    greta.post("random_table_edit", rumours.uid, **sent, consent=asking.consent)
    assert "Ill by poison" in pavel.get("random_table", rumours.uid).text
