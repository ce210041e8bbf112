import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from play.models import RandomTable
from tests.play.random_tables.shelf import chances_in, digest_in, form_of, make_table
from tests.support.cast import fresh, queries_for
from tests.support.table import Seated, words


@pytest.fixture
def greta(gm):
    return Seated(gm)


def edit(greta, stored, **changes):
    sent = form_of(greta.get("random_table_edit", stored.uid))
    return greta.post("random_table_edit", stored.uid, **sent | changes)


def bring(greta, data, filename, *uid, **fields):
    route = "random_table_replace" if uid else "random_table_import"
    return greta.post(route, *uid, upload=SimpleUploadedFile(filename, data), **fields)


@pytest.mark.parametrize(
    "typed", [{"dice": "d10", "label": ["1-7", "8-9", "10"]}, {"weighted": "on", "label": ["7", "2", ""]}]
)
def test_a_table_keeps_its_chances_when_copied_exported_and_imported(greta, typed):
    greta.post("random_table_new", name="Sky", text=["Clear", "Rain", "Storm"], **typed)
    greta.post("random_table_copy", RandomTable.objects.get().uid)
    data = greta.get("random_table_csv", RandomTable.objects.get(name="Sky (2)").uid).content
    bring(greta, data, "Sky.csv", confirmed=digest_in(bring(greta, data, "Sky.csv")))
    edit(greta, RandomTable.objects.get(name="Sky"), switch="1")
    chances = {each.name: chances_in(greta.get("random_table", each.uid)) for each in RandomTable.objects.all()}
    assert chances == {name: ["70%", "20%", "10%"] for name in ("Sky", "Sky (2)", "Sky (3)")}


def test_empty_ranges_take_the_next_totals_and_the_editor_shows_their_chances(greta):
    sent = {"name": "Mood", "dice": "2d2", "label": ["", "", "", ""], "text": ["Sour", "", "Flat", "Warm"]}
    assert 'data-chances="25%  50% 25%"' in greta.post("random_table_outlook", **sent).content.decode()
    assert not RandomTable.objects.exists()
    greta.post("random_table_new", **sent)
    assert RandomTable.objects.get().table.rows == ((2, 2, "Sour"), (3, 3, "Flat"), (4, 4, "Warm"))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"label": ["1", "often"]}, "Row 2: “often” is not a range"),
        ({"label": ["2-1", "2"]}, "Row 1: its range runs backwards"),
        ({"label": ["1", "0"], "weighted": "on"}, "Row 2: “0” is not a weight"),
        ({"dice": "d6 +"}, "stops too soon"),
        ({"name": "GEMS"}, "already a table called “Gems”"),
        ({"text": ["[[table:sky]]", "Sun"]}, "loop: Sky → Sky."),
        ({"text": ["[[table:Loot]]", "Sun"]}, "loop: Sky → Loot → Gems → Sky."),
        ({"text": ["[[table:Gems]]", "Sun"], "name": "Air"}, "loop: Air → Gems → Air."),
    ],
)
def test_a_faulty_edit_is_refused_with_its_cause(greta, gm, changes, reason):
    sky = make_table(gm, "Sky", "Rain", "Sun")
    make_table(gm, "Gems", "[[table:Sky]]")
    make_table(gm, "Loot", "[[2 x table:Gems]]")
    assert reason in words(edit(greta, sky, **changes))
    assert fresh(sky).table == sky.table


def test_a_loop_cannot_be_closed_by_a_table_that_arrives_later(greta, gm):
    loot = make_table(gm, "Loot", "[[table:Gems]]")
    assert "No table is called “Gems” yet" in words(greta.get("random_table", loot.uid))
    assert "loop: Gems → Loot → Gems" in words(greta.post("random_table_import", name="Gems", pasted="[[table:Loot]]"))


def test_calls_survive_a_rename(greta, gm):
    gems, loot = make_table(gm, "Gems", "jet"), make_table(gm, "Loot", "Box of [[2 x table:gems]]")
    edit(greta, gems, name=r"Zoë’s \1 stones")
    make_table(gm, "Gems", "glass")
    greta.post("random_table_roll", loot.uid)
    assert "Box of jet, jet" in greta.log


def test_a_second_editor_is_warned_before_saving_over_the_first(greta, gm):
    sky = make_table(gm, "Sky", "Rain")
    late = form_of(greta.get("random_table_edit", sky.uid)) | {"text": "Hail"}
    edit(greta, sky, text="Snow")
    warned = greta.post("random_table_edit", sky.uid, **late)
    assert (warned.status_code, fresh(sky).table.rows[0].text) == (409, "Snow")
    assert 'name="revision" value="2"' in warned.content.decode()
    greta.post("random_table_edit", sky.uid, **late | {"revision": 2})
    assert fresh(sky).table.rows[0].text == "Hail"


def test_an_import_changes_nothing_until_what_was_previewed_is_confirmed(greta):
    text = "Sky\n1-2|Rain\n4|Sun"
    preview = greta.post("random_table_import", pasted=text)
    assert "Row 2: There is a gap before it: no row has 3." in words(preview)
    altered = greta.post("random_table_import", pasted=text, dice="d6", confirmed=digest_in(preview))
    assert "no longer what you previewed" in words(altered)
    assert not RandomTable.objects.exists()
    for _ in range(2):
        greta.post("random_table_import", pasted=text, confirmed=digest_in(preview), key="0123456789abcdef")
    assert list(RandomTable.objects.values_list("name", "dice", "shared")) == [("Sky", "1d4", False)]


def test_rows_replaced_from_a_file_keep_the_tables_name_and_are_no_longer_shared(greta, gm):
    sky, data = make_table(gm, "Sky", "Rain", shared=True), b"Hail\nSnow"
    bring(greta, data, "other.txt", sky.uid, confirmed=digest_in(bring(greta, data, "other.txt", sky.uid)))
    assert (fresh(sky).name, fresh(sky).row_count, fresh(sky).shared) == ("Sky", 2, False)


def test_ten_thousand_rows_are_previewed_read_and_edited_a_page_at_a_time(greta):
    results = [{"range": [at, at], "text": f"Surge {at}", "img": "x" * 170} for at in range(1, 10_001)]
    data = json.dumps({"name": "Surges", "formula": "1d10000", "results": results}).encode()
    preview = bring(greta, data, "surges.json", page=100)
    assert (len(data) > 2_000_000, len(chances_in(preview)), "Surge 10000" in words(preview)) == (True, 100, True)
    bring(greta, data, "surges.json", confirmed=digest_in(preview))
    surges = RandomTable.objects.get()
    sent = form_of(greta.get("random_table_edit", surges.uid, page=50))
    sent["text"][0] = "Frogs"
    assert greta.post("random_table_edit", surges.uid, **sent, turn=51)["HX-Redirect"].endswith("edit/?page=51")
    assert fresh(surges).table.rows == (*surges.table.rows[:4900], (4901, 4901, "Frogs"), *surges.table.rows[4901:])
    found = greta.get("random_table", surges.uid, q="frogs")
    assert "4901 Frogs 0.01%" in words(found)
    assert b"edit/?page=50" in found.content


def test_queries_stay_flat_as_tables_are_added(greta, gm, player):
    loot = make_table(gm, "Loot", "[[table:T1]]", "[[table:T2]]", shared=True)
    pages = [greta.address("random_tables"), greta.address("random_table", loot.uid)]
    before = [queries_for(each, page) for each in (gm, player) for page in pages]
    for at in range(5):
        make_table(gm, f"T{at}", "Thing", shared=True)
    assert [queries_for(each, page) for each in (gm, player) for page in pages] == before
    assert max(before) <= 15


def test_the_gm_chooses_among_a_notes_tables(greta):
    note = b"# Sky\n|d2|Result|\n|-|-|\n|1|Sun|\n|2|Hail|\n# Wind\n|d2|Result|\n|-|-|\n|1|Calm|\n|2|Gale|"
    asked = bring(greta, note, "moor.md")
    assert "Sky (1d2 · 2 rows) Wind (1d2 · 2 rows)" in words(asked)
    assert b'name="confirmed"' not in asked.content
    assert b'name="confirmed"' not in bring(greta, note, "moor.md", table=2, source="of another file").content
    bring(greta, note, "moor.md", table=2, confirmed=digest_in(bring(greta, note, "moor.md", table=2)))
    assert [(each.name, each.table.rows[1].text) for each in RandomTable.objects.all()] == [("Wind", "Gale")]
